/* The things that stand still in a world: walls and pegs.
 *
 * A shape is one tagged value, and shape.c answers every question about it with one switch. The
 * rest of the program asks those questions, and knows no kinds. */
#ifndef SIM_SHAPE_H
#define SIM_SHAPE_H

#include "base/segment.h"
#include "sim/bvh.h"
#include "sim/sweep.h"

/* What a ball can hit. Simultaneous hits of one ball happen in this order. */
typedef enum { HIT_NONE, HIT_EDGE, HIT_WALL, HIT_END, HIT_PEG, HIT_BALL } HitKind;

typedef struct {
    Vec centre;
    double radius;
} Disc;

typedef struct {
    enum { SHAPE_SEGMENT, SHAPE_PEG } kind;
    uint32_t number; /* among the walls or among the pegs, from 0; set by world_index */
    union {
        Segment segment; /* of no thickness, solid from both sides and at both ends */
        Disc peg;
    };
} Shape;

static inline Shape shape_segment(Vec a, Vec b)
{
    return (Shape){.kind = SHAPE_SEGMENT, .segment = {a, b}};
}

static inline Shape shape_peg(Vec centre, double radius)
{
    return (Shape){.kind = SHAPE_PEG, .peg = {centre, radius}};
}

/* HIT_WALL or HIT_PEG: what users count it among. */
HitKind shape_family(const Shape *shape);

Capsule shape_bounds(const Shape *shape);

/* A distance or a time to a shape, and the part of it that is meant: HIT_WALL, HIT_END or HIT_PEG.
 */
typedef struct {
    double amount;
    HitKind part;
} Reach;

/* The distance from a point to the nearest part, which is negative inside a peg. */
Reach shape_nearest(const Shape *shape, Vec point);

/* The seconds until a ball first hits it, or INFINITY. */
Reach shape_impact(const Shape *shape, const Sweep *sweep);

/* The normal of that part, of any length, which points at a ball's centre. */
Vec shape_normal(const Shape *shape, HitKind part, Vec centre);

/* Returns how many ends it has: 0 or 2. */
int shape_ends(const Shape *shape, Vec ends[2]);

/* How a shape is drawn: as a line, or as an arc of an upright ellipse. */
typedef struct {
    bool curved, filled;
    Segment line;
    Vec centre, half_axes;
    double from, sweep; /* radians, clockwise on screen from +x */
} Outline;

Outline shape_outline(const Shape *shape);

#endif
