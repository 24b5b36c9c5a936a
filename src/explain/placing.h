/* Finds room on the picture for a panel: the place along the screen's sides that hides least. */
#ifndef EXPLAIN_PLACING_H
#define EXPLAIN_PLACING_H

#include "sim/sim.h"
#include "view/canvas.h"

typedef struct {
    int rows_kept; /* the lowest ones, for other text */
    bool still; /* the picture stands still. If not, moving balls do not count, or the panel would
                   flee them */
} Placing;

typedef struct {
    Spot corner;
    Size size;
    double cost; /* in cells of wall that it hides, or things that are worth as much */
} Place;

/* What else a panel there would cost. */
typedef double PlaceCost(const void *context, Place place);

/* `extra` may be NULL. */
Place placing_choose(const Canvas *canvas, const Sim *sim, Size size, Placing placing,
                     PlaceCost *extra, const void *context);

/* Dots from a point to the place, up to `enough`; 0 if it covers the point. */
double placing_clearance(const Viewport *view, Place place, Vec point, double enough);

#endif
