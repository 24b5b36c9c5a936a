/* What shapes are asked about a ball, and what they answer with. */
#ifndef SIM_GEOMETRY_TOUCH_H
#define SIM_GEOMETRY_TOUCH_H

#include "sim/geometry/flight.h"

/* A ball in flight, with all that a shape needs to find when it is hit, and nothing of the world
 * but its tolerances. */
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

/* What a ball can hit. Simultaneous hits of one ball happen in this order. HIT_RIM is
 * no collision: the ball passes into or out of the circle of an arc that it may escape. */
typedef enum { HIT_NONE, HIT_RIM, HIT_EDGE, HIT_WALL, HIT_END, HIT_PEG, HIT_BALL } HitKind;

/* In both of these, the part of the shape is HIT_WALL, HIT_END or HIT_PEG. */
typedef struct {
    double distance;
    HitKind part;
} Nearest;

typedef struct {
    double span; /* seconds from the start of the flight, or INFINITY */
    HitKind part;
} Strike;

/* A place where a shape faces a ball. A curve may touch one ball in several. */
typedef struct {
    Nearest nearest; /* from the ball's centre */
    Vec normal;      /* of any length, pointing at the ball */
    /* Of a curve's face: the curvature of the path on which the centre would slide along it. It is
     * positive on the hollow side and negative on the other. All else has 0. */
    double bend;
} Touch;

/* The points within `radius` of the segment from a to b, which is all that a search knows of a
 * shape. Any shape fits in one: a disc has a = b, and a flat arc takes its chord and its height. A
 * capsule of no radius must be the shape itself, since of equal ones only the first is kept. */
typedef struct {
    Vec a, b;
    double radius;
} Capsule;

static inline Box capsule_box(Capsule capsule)
{
    return box_grow(box_between(capsule.a, capsule.b), capsule.radius);
}

enum { MOST_TOUCHES = 6 };

/* Of two places where a ball is within `slack` of touching, the one that it runs into the faster.
 * Otherwise it is the nearer one. */
static inline Touch touch_struck(Touch a, Touch b, Vec vel, double slack)
{
    if (fabs(a.nearest.distance - b.nearest.distance) > slack)
        return a.nearest.distance < b.nearest.distance ? a : b;
    return vec_dot(vel, vec_unit(a.normal)) <= vec_dot(vel, vec_unit(b.normal)) ? a : b;
}

#endif
