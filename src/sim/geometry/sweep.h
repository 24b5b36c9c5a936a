/* A ball in flight, as the things that stand still see it: all that they need to find when it hits
 * them, and nothing of the world but its tolerances. */
#ifndef SIM_GEOMETRY_SWEEP_H
#define SIM_GEOMETRY_SWEEP_H

#include "sim/geometry/flight.h"

typedef struct {
    Flight flight;
    double radius;
    double horizon; /* seconds, past which no hit matters */
    double extent;  /* the world's largest coordinate, which sets the size of rounding errors */
    bool lossy;     /* by its bounces or by drag */
} Sweep;

/* The overlap that still counts as touching. */
static inline double touch_depth(double extent, double radius)
{
    return lesser(TOUCH_DEPTH * extent, EMBEDDED_DEPTH / 2 * radius);
}

/* A path that cuts no deeper than this into a wall's end is no hit. With loss, nor is one that
 * cuts no deeper into a peg, or rises no further into a ceiling. */
static inline double brush_depth(double extent, double radius)
{
    return touch_depth(extent, radius) / 2;
}

/* As drag_line_root. But a lossy ball may brush a ceiling, or it could not hop
 * along a channel of just its width. */
static inline double sweep_to_line(const Sweep *sweep, double gap, double rate, double accel)
{
    double drag = sweep->flight.law.drag;
    if (sweep->lossy && accel > 0) {
        double deeper = gap + brush_depth(sweep->extent, sweep->radius);
        if (drag != 0 ? drag_time_to_line(drag, deeper, rate, accel) == INFINITY
                      : rate * rate <= 2 * accel * deeper)
            return INFINITY;
    }
    return drag_line_root(drag, gap, rate, accel);
}

#endif
