/* Draws a collision's geometry over the picture: the line, the perpendicular, the normal and the
 * two rays, with their labels. */
#ifndef EXPLAIN_DIAGRAM_H
#define EXPLAIN_DIAGRAM_H

#include "explain/geometry.h"
#include "view/canvas.h"

/* The rays and the normal are `length` long. */
void diagram_draw(Canvas *canvas, const Geometry *geometry, double length);

#endif
