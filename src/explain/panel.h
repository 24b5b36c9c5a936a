/* The overlay's panel of figures, shaped and placed so that it hides as little as it can. */
#ifndef EXPLAIN_PANEL_H
#define EXPLAIN_PANEL_H

#include "explain/geometry.h"
#include "view/canvas.h"

/* `reach` is how far from the contact the drawing goes. The lowest `rows_kept` rows stay free. */
void panel_draw(Canvas *canvas, const Geometry *geometry, double reach, int rows_kept);

#endif
