/* The mathematics of drag, under which dv/dt = g - Kv. `drag` is that K.
 *
 * A flight is then pos + vel * glide + g * fall, where `glide` and `fall` depend on the time alone
 * and tend to t and t^2 / 2 as the drag vanishes. So with no gravity a ball keeps the path that it
 * would have without drag, and only the clock runs down: the glide never reaches 1 / K. */
#ifndef SIM_GEOMETRY_DRAG_H
#define SIM_GEOMETRY_DRAG_H

#include "sim/geometry/roots.h"

typedef struct {
    double kept;  /* the share of the first velocity that is left: exp(-Kt) */
    double glide; /* (1 - kept) / K, in seconds */
    double fall;  /* (t - glide) / K, in seconds squared */
} Decay;

/* Marking these as cold keeps their calls out of the way of the code for flights with no drag. */
#define DRAG_FUNCTION __attribute__((const, cold))

DRAG_FUNCTION Decay drag_decay(double drag, double time);

/* When the glide is that long, or INFINITY if it never is. */
DRAG_FUNCTION double drag_time_of_glide(double drag, double glide);

/* As roots_line, for the gap + rate * glide + pull * fall. The drag must be above 0. */
DRAG_FUNCTION double drag_time_to_line(double drag, double gap, double rate, double pull);

/* The same under any drag, or none. */
static inline double drag_line_root(double drag, double gap, double rate, double pull)
{
    return drag != 0 ? drag_time_to_line(drag, gap, rate, pull) : roots_line(gap, rate, pull);
}

#endif
