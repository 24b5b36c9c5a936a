/* Draws a scene's walls, pegs and border. */
#ifndef VIEW_WALLS_H
#define VIEW_WALLS_H

#include "scene/scene.h"
#include "view/canvas.h"

/* Whether they are letters with strokes too thin for blocks, which only dots can show. */
bool walls_are_fine_print(const Scene *scene, const Viewport *view);

/* In dots: half the width that suits these walls, or 0 if they are not to be solid. */
double walls_half_width(const Scene *scene, const Viewport *view);

/* Either the bodies that move, as they are now, or all the rest. If the canvas has a clip, that is
 * the silhouette of the letters, and is taken off once they are drawn. */
void walls_draw(Canvas *canvas, const Scene *scene, double half_width, bool moving, Instant now);

#endif
