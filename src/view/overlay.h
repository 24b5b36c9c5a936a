/* What lies over the world: the collision overlay and the counter. */
#ifndef VIEW_OVERLAY_H
#define VIEW_OVERLAY_H

#include "view/lesson.h"

/* Draws and labels a lesson, with its panel clear of the contact. The lowest
 * `rows_kept` rows are left to other text. */
void overlay_explain(Canvas *canvas, const Lesson *lesson, int rows_kept);

/* Stands in for the panel when the ball has no collision ahead. */
void overlay_nothing_ahead(Canvas *canvas, uint32_t ball);

void overlay_counter(Canvas *canvas, uint64_t collisions);

#endif
