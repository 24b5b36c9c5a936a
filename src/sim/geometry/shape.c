#include "sim/geometry/shape.h"

#include <stdlib.h>

#include "sim/geometry/circle.h"

/* The face on the side of the unit vector `normal`, whose direction is uncertain by `noise`. */
static inline double face_span(const Sweep *sweep, Segment wall, Vec normal, double noise)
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
        Flight across = {.vel = {0, rate}, .law = {accel, flight->law.drag}};
        if (span == INFINITY || flight_vel(&across, span).y > 0)
            return INFINITY;
    }
    double depth = -vec_dot(vec_sub(flight_pos(flight, span), wall.a), normal);
    return depth + sweep->radius < EMBEDDED_DEPTH * sweep->radius ? span : INFINITY;
}

static double segment_face_impact(Segment wall, const Sweep *sweep)
{
    double length = vec_distance(wall.a, wall.b);
    if (length <= GRAZE_DEPTH * sweep->extent)
        return INFINITY;
    Vec normal = vec_unit(vec_turn(vec_sub(wall.b, wall.a)));
    /* The ends are rounded, so the direction of a short wall is uncertain. */
    double noise = APPROACH_NOISE + DBL_EPSILON * sweep->extent / length;
    if (vec_dot(vec_sub(sweep->flight.pos, wall.a), normal) < 0)
        normal = vec_scale(normal, -1);
    double span = face_span(sweep, wall, normal, noise);
    if (!flight_is_straight(&sweep->flight)) /* it may come round to the far face */
        span = lesser(span, face_span(sweep, wall, vec_scale(normal, -1), noise));
    return span;
}

/* The hit on a wall's face, unless one on an end is sooner. Each end is a peg of no radius. */
static inline Strike face_or_end(const Shape *wall, const Sweep *sweep, double on_face)
{
    Strike first = {on_face, HIT_WALL};
    /* This is generous, so that a ball touching a chain slides over its joints without a bump. */
    double graze = brush_depth(sweep->extent, sweep->radius);
    Vec ends[2];
    for (int i = 0, count = shape_ends(wall, ends); i < count; i++) {
        double span =
            circle_time_to_disc(&sweep->flight, ends[i], sweep->radius, graze, sweep->horizon);
        if (span < first.span && shape_nearest(wall, flight_pos(&sweep->flight, span)).distance >
                                     sweep->radius * (1 - EMBEDDED_DEPTH))
            first = (Strike){span, HIT_END};
    }
    return first;
}

static Strike peg_impact(Disc peg, const Sweep *sweep)
{
    double graze =
        sweep->lossy ? brush_depth(sweep->extent, sweep->radius) : GRAZE_DEPTH * sweep->extent;
    return (Strike){circle_time_to_disc(&sweep->flight, peg.centre, sweep->radius + peg.radius,
                                        graze, sweep->horizon),
                    HIT_PEG};
}

Strike shape_impact(const Shape *shape, const Sweep *sweep)
{
    double drag = sweep->flight.law.drag;
    if (drag != 0 && flight_is_straight(&sweep->flight)) { /* the same path, by a slower clock */
        Sweep steady = *sweep;
        steady.flight.law.drag = 0;
        Strike hit = shape_impact(shape, &steady);
        return (Strike){drag_time_of_glide(drag, hit.span), hit.part};
    }
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        return face_or_end(shape, sweep, segment_face_impact(shape->segment, sweep));
    case SHAPE_ARC:
        return face_or_end(shape, sweep, arc_face_impact(&shape->arc, sweep));
    case SHAPE_ELLIPSE:
        return (Strike){ellipse_impact(&shape->ellipse, sweep), HIT_WALL};
    case SHAPE_PEG:
        return peg_impact(shape->peg, sweep);
    }
    abort();
}

Capsule shape_bounds(const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        return (Capsule){shape->segment.a, shape->segment.b, 0};
    case SHAPE_ARC:
        return arc_bounds(&shape->arc);
    case SHAPE_ELLIPSE:
        return ellipse_bounds(&shape->ellipse);
    case SHAPE_PEG:
        return (Capsule){shape->peg.centre, shape->peg.centre, shape->peg.radius};
    }
    abort();
}

Shape shape_moved(const Shape *shape, Vec pivot, double degrees, Vec shift)
{
    Shape moved = *shape;
    bool turns = degrees != 0 && shape->kind != SHAPE_ELLIPSE;
    Vec turn = turns ? vec_polar(1, degrees * (PI / 180)) : (Vec){1, 0}, *points[2];
    for (int i = shape_points(&moved, points); i-- > 0;) {
        if (turns)
            *points[i] = vec_add(pivot, vec_rotate(vec_sub(*points[i], pivot), turn));
        *points[i] = vec_add(*points[i], shift);
    }
    if (shape->kind == SHAPE_ARC) {
        moved.arc.from += degrees;
        moved.arc.to += degrees;
        for (int end = 0; end < 2; end++)
            moved.arc.spokes[end] = vec_rotate(shape->arc.spokes[end], turn);
    }
    return moved;
}

int shape_points(Shape *shape, Vec *points[2])
{
    points[0] = shape->kind == SHAPE_SEGMENT ? &shape->segment.a : &shape->centre;
    points[1] = &shape->segment.b;
    return shape->kind == SHAPE_SEGMENT ? 2 : 1;
}

Nearest shape_nearest(const Shape *shape, Vec point)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT: {
        double foot = segment_foot(shape->segment, point);
        return (Nearest){segment_distance(shape->segment, point),
                         foot > 0 && foot < 1 ? HIT_WALL : HIT_END};
    }
    case SHAPE_ARC:
        return arc_nearest(&shape->arc, point);
    case SHAPE_ELLIPSE:
        return ellipse_struck(&shape->ellipse, point, (Vec){0, 0}, 0).nearest;
    case SHAPE_PEG:
        return (Nearest){vec_distance(shape->peg.centre, point) - shape->peg.radius, HIT_PEG};
    }
    abort();
}

Vec shape_foot(const Shape *shape, Vec point, bool *on_shape)
{
    *on_shape = true;
    switch (shape->kind) {
    case SHAPE_SEGMENT: {
        double foot = segment_foot(shape->segment, point);
        *on_shape = foot >= 0 && foot <= 1;
        return segment_point(shape->segment, foot);
    }
    case SHAPE_ARC:
        return arc_foot(&shape->arc, point, on_shape);
    case SHAPE_ELLIPSE:
        return ellipse_foot(&shape->ellipse, point);
    case SHAPE_PEG: {
        Arc rim = arc_new(shape->peg.centre, shape->peg.radius, 0, 360);
        return arc_foot(&rim, point, on_shape);
    }
    }
    abort();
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
Touch shape_struck(const Shape *shape, HitKind part, Vec centre, Vec vel, double slack)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        return (Touch){.normal = segment_normal(shape->segment, part, centre)};
    case SHAPE_ARC:
        return arc_struck(&shape->arc, part, centre, vel, slack);
    case SHAPE_ELLIPSE:
        return ellipse_struck(&shape->ellipse, centre, vel, slack);
    case SHAPE_PEG:
        return (Touch){.normal = vec_sub(centre, shape->peg.centre)};
    }
    abort();
}

int shape_touches(const Shape *shape, Vec centre, Touch touches[MOST_TOUCHES])
{
    switch (shape->kind) {
    case SHAPE_ARC:
        return arc_touches(&shape->arc, centre, touches);
    case SHAPE_ELLIPSE:
        return ellipse_touches(&shape->ellipse, centre, touches);
    case SHAPE_SEGMENT:
    case SHAPE_PEG: {
        Nearest nearest = shape_nearest(shape, centre);
        touches[0] = shape_struck(shape, nearest.part, centre, (Vec){0, 0}, 0);
        touches[0].nearest = nearest;
        return 1;
    }
    }
    abort();
}

int shape_ends(const Shape *shape, Vec ends[2])
{
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        ends[0] = shape->segment.a;
        ends[1] = shape->segment.b;
        return 2;
    case SHAPE_ARC:
        ends[0] = arc_end(&shape->arc, 0);
        ends[1] = arc_end(&shape->arc, 1);
        return arc_is_whole(&shape->arc) ? 0 : 2;
    case SHAPE_ELLIPSE:
    case SHAPE_PEG:
        return 0;
    }
    abort();
}

Outline shape_outline(const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        return (Outline){.line = shape->segment};
    case SHAPE_ARC:
        return (Outline){.curved = true,
                         .centre = shape->arc.centre,
                         .half_axes = {shape->arc.radius, shape->arc.radius},
                         .from = fmod(fmod(shape->arc.from, 360) + 360, 360) / 180 * PI,
                         .sweep = shape->arc.sweep / 180 * PI};
    case SHAPE_ELLIPSE:
        return (Outline){.curved = true,
                         .centre = shape->ellipse.centre,
                         .half_axes = shape->ellipse.half_axes,
                         .sweep = 2 * PI};
    case SHAPE_PEG:
        return (Outline){.curved = true,
                         .filled = true,
                         .centre = shape->peg.centre,
                         .half_axes = {shape->peg.radius, shape->peg.radius},
                         .sweep = 2 * PI};
    }
    abort();
}

bool shape_is_round_about(const Shape *shape, Vec point)
{
    Outline outline = shape_outline(shape);
    return outline.sweep == 2 * PI && outline.half_axes.x == outline.half_axes.y &&
           vec_equal(outline.centre, point);
}
