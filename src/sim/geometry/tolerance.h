/* The tolerances that several modules share, or that users can notice. None of them moves a ball:
 * they only decide what counts. */
#ifndef SIM_GEOMETRY_TOLERANCE_H
#define SIM_GEOMETRY_TOLERANCE_H

#include <float.h>

/* Share of a ball's speed. A slower approach is rounding noise, which a bounce could not undo. */
#define APPROACH_NOISE (8 * DBL_EPSILON)

/* A speed, which a collapse into a corner may leave. Its square is about to underflow, so to a
 * curve a slower ball stands still. */
#define NO_SPEED 1e-140

/* Share of the world's largest coordinate. A path that cuts no deeper into a round thing only
 * brushes it, so that rounding does not turn a tangent into a hit. */
#define GRAZE_DEPTH (64 * DBL_EPSILON)

/* Share of the world's largest coordinate. An overlap this small is touching. It is well above
 * what a run can build up, so any state that was written out loads again. */
#define TOUCH_DEPTH 1e-11

/* Share of a ball's radius. One that starts a flight on the hollow side of an arc, and heads into
 * it, goes this much further. */
#define CURVE_PLAY 1e-10

/* Share of a ball's radius. Only a wall drawn through a ball overlaps it this much, and the ball
 * passes out of such a wall. */
#define EMBEDDED_DEPTH 1e-3

/* Of any search for a root, which rounding ends long before. */
enum { MOST_ITERATIONS = 200 };

#endif
