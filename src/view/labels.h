/* The balls' names, each beside its ball and in its colour. */
#ifndef VIEW_LABELS_H
#define VIEW_LABELS_H

#include "scene/label.h"
#include "view/canvas.h"

/* As much of a name as fits in so many columns, without the accents that the screen lacks. */
Phrase label_shown(const Canvas *canvas, const Scene *scene, uint32_t label, int columns);

/* The balls are on the canvas already. A name hides none of them and no other text, so where names
 * crowd, only those of the leaders show. */
void labels_draw(Canvas *canvas, const Scene *scene, Instant now);

#endif
