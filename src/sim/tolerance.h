/* Every tolerance of the simulation. None of them moves a ball: they only decide what counts. */
#ifndef SIM_TOLERANCE_H
#define SIM_TOLERANCE_H

#include <float.h>

/* Share of a ball's speed. A slower approach is rounding noise, which a bounce could not undo. */
#define APPROACH_NOISE (8 * DBL_EPSILON)

/* Share of the world's largest coordinate. A path that cuts no deeper into a round thing only
 * brushes it, so that rounding does not turn a tangent into a hit. */
#define GRAZE_DEPTH (64 * DBL_EPSILON)

/* Share of the world's largest coordinate. An overlap this small is touching. It is well above
 * what a run can build up, so any state that was written out loads again. */
#define TOUCH_DEPTH 1e-11

/* Share of a ball's radius. Only a wall drawn through a ball overlaps it this much, and the ball
 * passes out of such a wall. */
#define EMBEDDED_DEPTH 1e-3

/* World units. Under gravity a lossy bounce hops at least this high: too low to see, yet it keeps
 * a settling ball from bouncing infinitely often. */
#define LEAST_HOP 0.02

/* Units a second. A lossy bounce parts at least this fast, or clusters would collapse. */
#define LEAST_PARTING_SPEED 0.02

/* Share of the least hop's speed. A lossless ball that lands more slowly is lying on the surface.
 */
#define RESTING_SPEED 1e-3

/* Share of a ball's radius, and seconds. A flight shorter than both has made no headway. */
#define STALL_DISTANCE 1e-6
#define STALL_TIME 1e-6

#endif
