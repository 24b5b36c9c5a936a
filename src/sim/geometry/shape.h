/* What balls bounce off: straight walls, curved walls and pegs.
 *
 * A shape is one tagged value, and shape.c answers the questions about it. No switch there has a
 * default, so the compiler names each that lacks a new kind. The rest of the program asks those
 * questions, and seldom needs to know the kinds. */
#ifndef SIM_GEOMETRY_SHAPE_H
#define SIM_GEOMETRY_SHAPE_H

#include "base/segment.h"
#include "sim/geometry/arc.h"
#include "sim/geometry/ellipse.h"

typedef struct {
    Vec centre;
    double radius;
} Disc;

typedef struct {
    enum { SHAPE_SEGMENT, SHAPE_PEG, SHAPE_ARC, SHAPE_ELLIPSE } kind;
    uint32_t number; /* among the walls or among the pegs, from 0; set by world_index */
    uint32_t body;   /* set by the world */
    union {
        Segment segment; /* of no thickness, solid from both sides and at both ends */
        Disc peg;
        Arc arc;
        Ellipse ellipse;
        Vec centre; /* the first member of every kind but a segment */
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

/* It runs clockwise on screen. Angles count modulo 360, and equal ones give the whole circle. */
static inline Shape shape_arc(Vec centre, double radius, double from_degrees, double to_degrees)
{
    return (Shape){.kind = SHAPE_ARC, .arc = arc_new(centre, radius, from_degrees, to_degrees)};
}

/* Equal half-axes give a circle. */
static inline Shape shape_ellipse(Vec centre, Vec half_axes)
{
    if (half_axes.x == half_axes.y)
        return shape_arc(centre, half_axes.x, 0, 360);
    return (Shape){.kind = SHAPE_ELLIPSE, .ellipse = {centre, half_axes}};
}

/* HIT_WALL or HIT_PEG: what users count it among. */
static inline HitKind shape_family(const Shape *shape)
{
    return shape->kind == SHAPE_PEG ? HIT_PEG : HIT_WALL;
}

Capsule shape_bounds(const Shape *shape);

/* Turned about a pivot, and then shifted. An ellipse is only shifted. */
Shape shape_moved(const Shape *shape, Vec pivot, double degrees, Vec shift);

/* Lists the points that place it, for the caller to change, and returns how many. */
int shape_points(Shape *shape, Vec *points[2]);

/* The distance from a point to the nearest part, which is negative inside a peg. */
Nearest shape_nearest(const Shape *shape, Vec point);

/* The nearest point of the whole line, circle or ellipse that carries the shape, and whether that
 * lies on the shape. */
Vec shape_foot(const Shape *shape, Vec point, bool *on_shape);

/* Lists the places where it may hold a ball with that centre, and returns how many. */
int shape_touches(const Shape *shape, Vec centre, Touch touches[MOST_TOUCHES]);

/* The seconds until a ball first hits it, or INFINITY. */
Strike shape_impact(const Shape *shape, const Sweep *sweep);

/* The normal and the bend where a ball has hit that part. `slack` is as for touch_struck. */
Touch shape_struck(const Shape *shape, HitKind part, Vec centre, Vec vel, double slack);

/* Returns how many ends it has: 0 or 2. */
int shape_ends(const Shape *shape, Vec ends[2]);

/* Whether turning it about that point leaves it as it is. */
bool shape_is_round_about(const Shape *shape, Vec point);

/* How a shape is drawn: as a line, or as an arc of an upright ellipse. */
typedef struct {
    bool curved, filled;
    Segment line;
    Vec centre, half_axes;
    double from, sweep; /* radians, clockwise on screen from +x */
} Outline;

static inline Outline outline_line(Vec from, Vec to)
{
    return (Outline){.line = {from, to}};
}

static inline Outline outline_circle(Vec centre, double radius)
{
    return (Outline){
        .curved = true, .centre = centre, .half_axes = {radius, radius}, .sweep = 2 * PI};
}

/* The point of a curved outline at an angle, as `from` counts it. */
static inline Vec outline_point(const Outline *outline, double angle)
{
    return (Vec){outline->centre.x + outline->half_axes.x * cos(angle),
                 outline->centre.y + outline->half_axes.y * sin(angle)};
}

/* So far along any outline, from 0 to 1. */
static inline Vec outline_along(const Outline *outline, double share)
{
    return outline->curved ? outline_point(outline, outline->from + share * outline->sweep)
                           : segment_point(outline->line, share);
}

/* That of an ellipse is Ramanujan's estimate. */
static inline double outline_length(const Outline *outline)
{
    double a = outline->half_axes.x, b = outline->half_axes.y;
    return outline->curved ? outline->sweep / 2 * (3 * (a + b) - sqrt((3 * a + b) * (a + 3 * b)))
                           : vec_distance(outline->line.a, outline->line.b);
}

static inline Outline outline_shifted(Outline outline, Vec shift)
{
    outline.centre = vec_add(outline.centre, shift);
    outline.line = (Segment){vec_add(outline.line.a, shift), vec_add(outline.line.b, shift)};
    return outline;
}

Outline shape_outline(const Shape *shape);

#endif
