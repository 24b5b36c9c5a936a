#include "sim/shape.h"

/* The face on the side of the unit vector `normal`, whose direction is uncertain by `noise`. */
static double face_span(const Sweep *sweep, Segment wall, Vec normal, double noise)
{
    const Flight *flight = &sweep->flight;
    double gravity = flight->law.gravity;
    double gap = vec_dot(vec_sub(flight->pos, wall.a), normal) - sweep->radius;
    double rate = vec_dot(flight->vel, normal);
    if (rate < 0 && -rate <= noise * vec_length(flight->vel))
        rate = 0;
    double accel = fabs(normal.y) > noise ? gravity * normal.y : 0;
    double span = sweep_to_line(sweep, gap, rate, accel);
    if (span == INFINITY)
        return span;

    /* A foot beyond an end is usually the end's business. But a ball that skims in over the end
     * only brushes it, so the face must catch that ball as the foot arrives. */
    double foot = segment_foot(wall, flight_pos(flight, span));
    if (foot < 0 || foot > 1) {
        Vec outward = foot < 0 ? vec_sub(wall.a, wall.b) : vec_sub(wall.b, wall.a);
        double beyond = (foot < 0 ? -foot : foot - 1) * vec_dot(outward, outward);
        Flight onward = flight_from(flight, span);
        span += flight_time_to_line(&onward, beyond, outward);
        if (span == INFINITY || rate + accel * span > 0)
            return INFINITY;
    }
    double depth = -vec_dot(vec_sub(flight_pos(flight, span), wall.a), normal);
    return depth + sweep->radius < EMBEDDED_DEPTH * sweep->radius ? span : INFINITY;
}

static double end_span(const Sweep *sweep, Segment wall, Vec end)
{
    /* Generous, so that a ball touching a chain slides over its joints without a bump. */
    double graze = brush_depth(sweep->extent, sweep->radius);
    double span = flight_time_to_circle(&sweep->flight, end, sweep->radius, graze, sweep->horizon);
    if (span == INFINITY)
        return span;
    double distance = segment_distance(wall, flight_pos(&sweep->flight, span));
    return distance > sweep->radius * (1 - EMBEDDED_DEPTH) ? span : INFINITY;
}

static Reach segment_impact(Segment wall, const Sweep *sweep)
{
    double on_face = INFINITY, length = vec_distance(wall.a, wall.b);
    if (length > GRAZE_DEPTH * sweep->extent) {
        Vec normal = vec_unit(vec_turn(vec_sub(wall.b, wall.a)));
        /* The ends are rounded, so the direction of a short wall is uncertain. */
        double noise = APPROACH_NOISE + DBL_EPSILON * sweep->extent / length;
        on_face = lesser(face_span(sweep, wall, normal, noise),
                         face_span(sweep, wall, vec_scale(normal, -1), noise));
    }
    double on_end = lesser(end_span(sweep, wall, wall.a), end_span(sweep, wall, wall.b));
    return on_face <= on_end ? (Reach){on_face, HIT_WALL} : (Reach){on_end, HIT_END};
}

static Reach peg_impact(Disc peg, const Sweep *sweep)
{
    double graze =
        sweep->lossy ? brush_depth(sweep->extent, sweep->radius) : GRAZE_DEPTH * sweep->extent;
    return (Reach){flight_time_to_circle(&sweep->flight, peg.centre, sweep->radius + peg.radius,
                                         graze, sweep->horizon),
                   HIT_PEG};
}

Reach shape_impact(const Shape *shape, const Sweep *sweep)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        return segment_impact(shape->segment, sweep);
    default:
        return peg_impact(shape->peg, sweep);
    }
}

HitKind shape_family(const Shape *shape)
{
    return shape->kind == SHAPE_PEG ? HIT_PEG : HIT_WALL;
}

Capsule shape_bounds(const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        return (Capsule){shape->segment.a, shape->segment.b, 0};
    default:
        return (Capsule){shape->peg.centre, shape->peg.centre, shape->peg.radius};
    }
}

Reach shape_nearest(const Shape *shape, Vec point)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT: {
        double foot = segment_foot(shape->segment, point);
        return (Reach){segment_distance(shape->segment, point),
                       foot > 0 && foot < 1 ? HIT_WALL : HIT_END};
    }
    default:
        return (Reach){vec_distance(shape->peg.centre, point) - shape->peg.radius, HIT_PEG};
    }
}

static Vec segment_normal(Segment wall, HitKind part, Vec centre)
{
    if (part == HIT_END)
        return vec_sub(centre, segment_nearer_end(wall, centre));
    Vec normal = vec_turn(vec_sub(wall.b, wall.a));
    return vec_dot(normal, vec_sub(centre, wall.a)) < 0 ? vec_scale(normal, -1) : normal;
}

/* Normals stay unnormalised: a rounded unit vector errs the same way at every bounce, and the
 * speed drifts. */
Vec shape_normal(const Shape *shape, HitKind part, Vec centre)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        return segment_normal(shape->segment, part, centre);
    default:
        return vec_sub(centre, shape->peg.centre);
    }
}

int shape_ends(const Shape *shape, Vec ends[2])
{
    if (shape->kind != SHAPE_SEGMENT)
        return 0;
    ends[0] = shape->segment.a;
    ends[1] = shape->segment.b;
    return 2;
}

Outline shape_outline(const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        return (Outline){.line = shape->segment};
    default:
        return (Outline){.curved = true,
                         .filled = true,
                         .centre = shape->peg.centre,
                         .half_axes = {shape->peg.radius, shape->peg.radius},
                         .sweep = 2 * PI};
    }
}
