/* The overlay's panel of figures, shaped and placed so that it hides as little as it can. */
#ifndef EXPLAIN_PANEL_H
#define EXPLAIN_PANEL_H

#include "explain/geometry.h"
#include "explain/placing.h"

/* `reach` is how far from the contact the diagram goes. */
void panel_draw(Canvas *canvas, const Sim *sim, const Geometry *geometry, double reach,
                Placing placing);

#endif
