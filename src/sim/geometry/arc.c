/* A ball of radius r touches a circle of radius R when its centre is R - r or R + r from the
 * circle's. As with a straight wall, that is a hit if the foot lies between the ends. */
#include "sim/geometry/arc.h"

#include "sim/geometry/circle.h"

/* Share of a circle's radius. A ball with less room to move inside it all but fills it. */
#define SNUG_FIT 0.01

Arc arc_new(Vec centre, double radius, double from, double to)
{
    /* Angles such as 0.1 and 360.1 are a turn apart but for rounding. */
    double sweep = remainder(to - from, 360);
    if (fabs(sweep) <= 2 * DBL_EPSILON * (fabs(from) + fabs(to)))
        sweep = 0;
    return (Arc){centre,
                 radius,
                 from,
                 to,
                 sweep > 0 ? sweep : sweep + 360,
                 {vec_heading(1, from), vec_heading(1, to)}};
}

/* The tangent at an end, pointing away from the arc. */
static Vec past_end(const Arc *arc, int end)
{
    return vec_scale(vec_turn(arc->spokes[end]), end == 0 ? -1 : 1);
}

/* Whether the arc lies in that direction from its centre. */
static bool spans(const Arc *arc, Vec direction)
{
    bool within_first = vec_dot(direction, past_end(arc, 0)) <= 0;
    bool within_last = vec_dot(direction, past_end(arc, 1)) <= 0;
    if (arc->sweep > 180)
        return arc_is_whole(arc) || within_first || within_last;
    return within_first && within_last &&
           (arc->sweep > 90 || vec_dot(direction, arc->spokes[0]) >= 0);
}

/* The unit vector from the centre towards a point. From the centre itself, any will do. */
static Vec spoke_to(const Arc *arc, Vec point)
{
    Vec offset = vec_sub(point, arc->centre);
    return vec_dot(offset, offset) > 0 ? vec_unit(offset)
                                       : vec_heading(1, arc->from + arc->sweep / 2);
}

Capsule arc_bounds(const Arc *arc)
{
    if (arc->sweep > 180)
        return (Capsule){arc->centre, arc->centre, arc->radius};
    /* A flat arc is far smaller than its circle: it lies between its chord and its height. */
    double sine = sin(arc->sweep * (PI / 720)), half_height = arc->radius * sine * sine;
    Vec lift = vec_scale(vec_heading(1, arc->from + arc->sweep / 2), half_height);
    return (Capsule){vec_add(arc_end(arc, 0), lift), vec_add(arc_end(arc, 1), lift),
                     half_height + GRAZE_DEPTH * arc->radius};
}

Vec arc_foot(const Arc *arc, Vec point, bool *on_arc)
{
    Vec spoke = spoke_to(arc, point);
    *on_arc = spans(arc, spoke);
    return vec_step(arc->centre, spoke, arc->radius);
}

static Touch face_touch(const Arc *arc, Vec centre)
{
    Vec offset = vec_sub(centre, arc->centre);
    double distance = vec_length(offset), side = distance < arc->radius ? -1 : 1;
    return (Touch){{fabs(distance - arc->radius), HIT_WALL},
                   vec_scale(distance > 0 ? offset : spoke_to(arc, centre), side),
                   -side / greater(distance, DBL_EPSILON * arc->radius)};
}

static Touch end_touch(const Arc *arc, int end, Vec centre)
{
    Vec normal = vec_sub(centre, arc_end(arc, end));
    return (Touch){{vec_length(normal), HIT_END}, normal, 0};
}

Nearest arc_nearest(const Arc *arc, Vec point)
{
    if (spans(arc, vec_sub(point, arc->centre)))
        return face_touch(arc, point).nearest;
    return (Nearest){
        lesser(vec_distance(point, arc_end(arc, 0)), vec_distance(point, arc_end(arc, 1))),
        HIT_END};
}

int arc_touches(const Arc *arc, Vec centre, Touch touches[MOST_TOUCHES])
{
    Touch face = face_touch(arc, centre);
    Vec spoke = spoke_to(arc, centre);
    int count = 0;
    if (spans(arc, spoke))
        touches[count++] = face;
    for (int end = 0; end < 2 && !arc_is_whole(arc); end++)
        if (vec_dot(spoke, past_end(arc, end)) > 0)
            touches[count++] = end_touch(arc, end, centre);
    /* A ball that all but fills the circle is held on every side. */
    for (int i = 0; i < 3 && face.bend * arc->radius * SNUG_FIT > 1; i++) {
        spoke = vec_turn(spoke);
        double distance = vec_distance(centre, vec_step(arc->centre, spoke, arc->radius));
        if (spans(arc, spoke))
            touches[count++] = (Touch){{distance, HIT_WALL}, vec_scale(spoke, -1), face.bend};
    }
    return count;
}

Touch arc_struck(const Arc *arc, HitKind part, Vec centre, Vec vel, double slack)
{
    if (part == HIT_WALL)
        return face_touch(arc, centre);
    return touch_struck(end_touch(arc, 0, centre), end_touch(arc, 1, centre), vel, slack);
}

double arc_turn_to_end(const Arc *arc, Vec centre, Vec vel)
{
    Vec offset = vec_sub(centre, arc->centre);
    int end = vec_cross(offset, vel) > 0;
    double turn = atan2(-vec_dot(offset, past_end(arc, end)), vec_dot(offset, arc->spokes[end]));
    return turn > 0 && !arc_is_whole(arc) ? turn : INFINITY;
}

/* A foot beyond the ends is usually their business. But a ball that skims in over an end only
 * brushes it, so the face must catch that ball as the foot arrives. `time` is when it met the
 * circle, in a stretch that lasts until `last`. */
static double skim_span(const Arc *arc, const Flight *flight, Rim rim, double time, double last)
{
    Flight onward = flight_from(flight, time);
    double first = INFINITY;
    for (int end = 0; end < 2; end++) {
        Vec outward = past_end(arc, end);
        double beyond = vec_dot(onward.pos, outward);
        double span = beyond > 0 ? flight_time_to_line(&onward, beyond, outward) : INFINITY;
        if (span == INFINITY || time + span > last)
            continue;
        double reach = vec_dot(flight_pos(&onward, span), arc->spokes[end]);
        if (reach > 0 && fabs(reach - rim.radius) < rim.embedded)
            first = lesser(first, time + span);
    }
    return first;
}

static double face_span(const Arc *arc, const Stretches *stretches, Rim rim)
{
    for (int i = 0; i < stretches->count; i++) {
        double time = circle_contact(stretches, i, rim);
        if (time < INFINITY && !spans(arc, flight_pos(&stretches->flight, time)))
            time = skim_span(arc, &stretches->flight, rim, time, stretches->times[i + 1]);
        if (time < INFINITY)
            return time;
    }
    return INFINITY;
}

/* The distance from the arc's centre at which a ball hits the concave side. That is `room`, plus a
 * small tolerance where a hit at once would settle nothing. */
static double inner_radius(const Flight *flight, double room, const Sweep *sweep)
{
    double brush = brush_depth(sweep->extent, sweep->radius);
    double play = clamp(CURVE_PLAY * sweep->radius, GRAZE_DEPTH / 4 * sweep->extent, brush / 4);
    /* A ball of just the arc's radius would be at the very centre, where there is no normal. */
    double radius = greater(room, brush / 4);
    double distance = vec_length(flight->pos), outward = vec_dot(flight->pos, flight->vel);
    /* One that is let go where the wall is upright has as yet nothing to bounce with. */
    if (outward == 0 && distance > radius - play && distance < radius + 4 * brush)
        return greater(distance, radius) + play;
    /* In a track of just its width, one would be sent to and fro with no time passing. */
    return outward > 0 && fabs(distance - radius) < play / 2 ? radius + play : radius;
}

double arc_face_impact(const Arc *arc, const Sweep *sweep)
{
    double brush = brush_depth(sweep->extent, sweep->radius);
    double embedded = EMBEDDED_DEPTH * sweep->radius, room = arc->radius - sweep->radius;
    Stretches stretches;
    circle_stretches(&stretches, &sweep->flight, arc->centre, sweep->horizon);
    double on_face = face_span(arc, &stretches,
                               (Rim){arc->radius + sweep->radius, FROM_OUTSIDE, brush, embedded});
    if (room > -4 * brush) {
        Rim inner = {inner_radius(&stretches.flight, room, sweep), FROM_INSIDE, brush, embedded};
        on_face = lesser(on_face, face_span(arc, &stretches, inner));
    }
    return on_face;
}
