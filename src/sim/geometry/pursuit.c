/* No formula gives the time, so it is found by conservative advancement in the shape's own frame.
 *
 * There the shape stands still, and the ball has an acceleration of at most some A, the Coriolis
 * and centrifugal ones included. A convex shape lies wholly behind its tangent, so after h seconds
 * the gap is at least gap + rate h - A h^2 / 2. A step to that parabola's root cannot pass a
 * contact, and such steps close in on one as fast as Newton's method. A hollow side adds a term for
 * its bend to A. */
#include "sim/geometry/pursuit.h"

#include <stdlib.h>

/* Shares of the world's largest coordinate: a gap that counts as shut; and how far a ball that is
 * not approaching may be let into the shape, since its steps would otherwise have no length. */
#define SHUT (GRAZE_DEPTH / 2)
#define SKIN 1e-12

/* A step's cost, in tests of a pair. */
enum { STEP_WORK = 10 };

/* The ball at one moment, as the shape sees it. */
typedef struct {
    const Sweep *sweep;
    Vec pos, vel, pivot;
    Vec pull, swing_pull;      /* gravity, and the swing's acceleration at its greatest */
    double spin, drag;         /* the first is in radians a second, either way */
    double speed, swing_speed; /* the ball's own, and the most that the swing adds */
    double arm;                /* from the pivot */
    /* The sum of the speeds that were added to make `vel`, which scales its rounding error. */
    double rounded;
} Seen;

/* The distance from the pivot is the same in a frame that does not spin, where far less pulls at
 * the ball. Without this, one that lies against a spinning circle would take a million steps a
 * second. */
static Seen seen_round(const Seen *seen, Vec centre)
{
    Seen steady = *seen;
    if (vec_equal(centre, seen->pivot)) {
        steady.vel = vec_step(seen->vel, vec_turn(vec_sub(seen->pos, centre)), seen->spin);
        steady.spin = 0;
        /* Taking the spin out again leaves its rounding, on which a lossy ball must not bounce. */
        steady.rounded = seen->sweep->lossy ? seen->rounded : seen->speed + seen->swing_speed;
    }
    return steady;
}

/* The most that a gap along `normal` can be pulled shut within so many seconds. `room` is the
 * radius of the circle that holds the ball's centre in, or INFINITY. */
static double most_pull(const Seen *seen, Vec normal, double room, double seconds)
{
    double gravity = vec_length(seen->pull), own = seen->speed + gravity * seconds,
           speed = own + seen->swing_speed;
    if (seen->spin == 0 && room == INFINITY)
        return fabs(vec_dot(seen->swing_pull, normal)) - vec_dot(seen->pull, normal) +
               seen->drag * own;
    double arm = seen->arm + speed * seconds;
    double pull = gravity + seen->drag * own + vec_length(seen->swing_pull) +
                  fabs(seen->spin) * (2 * speed + fabs(seen->spin) * arm);
    speed = vec_length(seen->vel) + pull * seconds;
    return pull + speed * speed / room;
}

/* `gap` grows at `rate`, along the unit `normal`. */
static double safe_span(const Seen *seen, double gap, double rate, Vec normal, double room)
{
    const Sweep *sweep = seen->sweep;
    if (gap <= SHUT * sweep->extent) {
        if (rate < -APPROACH_NOISE * seen->rounded)
            return 0;
        /* One that hops clear needs no skin, and would sink by that much at every hop. */
        double skin = SKIN * sweep->extent;
        rate = greater(rate, 0);
        if (rate == 0 || rate * rate <= 4 * most_pull(seen, normal, room, 0) * (skin - gap))
            gap = skin;
    }
    /* The bound grows with the step, so it is taken over a step that can only be too long. Where
     * that was far too long, one between the two is tried. */
    double longest = lesser(roots_line(gap, rate, -most_pull(seen, normal, room, 0)), 1e12);
    for (;;) {
        double span = roots_line(gap, rate, -most_pull(seen, normal, room, longest));
        if (!(span < longest / 4) || span == 0)
            return lesser(span, longest);
        longest = sqrt(span * longest);
    }
}

/* A ball that a wall was drawn through passes out of it. */
static double span_to_pass_out(const Seen *seen, double depth)
{
    return lesser(
        roots_line(depth, -vec_length(seen->vel), -fabs(most_pull(seen, (Vec){0, 0}, DBL_MAX, 0))),
        1e12);
}

/* For anything convex whose nearest point is `foot`, with the ball `reach` from that at a contact.
 */
static double span_outside(const Seen *seen, Vec foot, double reach)
{
    Vec away = vec_sub(seen->pos, foot), normal = vec_unit(away);
    double gap = vec_length(away) - reach;
    if (gap < -EMBEDDED_DEPTH * seen->sweep->radius)
        return span_to_pass_out(seen, -gap);
    return safe_span(seen, gap, vec_dot(seen->vel, normal), normal, INFINITY);
}

/* For a centre that must stay within `room` of another. (room^2 - d^2) / 2 room stands in for the
 * gap, since it is smooth at the middle. */
static double span_inside(const Seen *seen, Vec centre, double room)
{
    Vec offset = vec_sub(seen->pos, centre);
    double distance = vec_length(offset);
    room = greater(room, brush_depth(seen->sweep->extent, seen->sweep->radius));
    return safe_span(seen, (room - distance) * (room + distance) / (2 * room),
                     -vec_dot(offset, seen->vel) / room, (Vec){0, 0}, room);
}

/* Each of these tells how long a part of the shape is surely not hit: 0 if it is hit now. */
static Strike clear_of_segment(const Seen *seen, Segment wall)
{
    double foot = segment_foot(wall, seen->pos);
    return (Strike){span_outside(seen, segment_point(wall, clamp(foot, 0, 1)), seen->sweep->radius),
                    foot > 0 && foot < 1 ? HIT_WALL : HIT_END};
}

/* A face is safe until the ball has reached both its circle and its sector. */
static Strike clear_of_arc(const Seen *seen, const Arc *arc)
{
    double radius = seen->sweep->radius,
           height = vec_distance(seen->pos, arc->centre) - arc->radius;
    double depth = radius - fabs(height), on_face = 0, on_end = INFINITY, to_sector = INFINITY;
    double sunk = radius - arc_nearest(arc, seen->pos).distance;
    if (sunk > EMBEDDED_DEPTH * radius)
        return (Strike){span_to_pass_out(seen, sunk), HIT_WALL};
    bool in_sector;
    arc_foot(arc, seen->pos, &in_sector);
    Seen round = seen_round(seen, arc->centre);
    if (in_sector || depth < 0)
        on_face = height > 0 ? span_outside(&round, arc->centre, arc->radius + radius)
                             : span_inside(&round, arc->centre, arc->radius - radius);
    for (int end = 0; end < 2 && !arc_is_whole(arc); end++) {
        on_end = lesser(on_end, span_outside(seen, arc_end(arc, end), radius));
        Vec foot = vec_step(arc->centre, arc->spokes[end],
                            greater(vec_dot(vec_sub(seen->pos, arc->centre), arc->spokes[end]), 0));
        /* It aims a little past the sector's side, or it would never get in. */
        Vec normal = vec_unit(vec_sub(seen->pos, foot));
        to_sector = lesser(
            to_sector, safe_span(seen, vec_distance(seen->pos, foot) + SKIN * seen->sweep->extent,
                                 vec_dot(seen->vel, normal), normal, INFINITY));
    }
    on_face = in_sector ? on_face : greater(on_face, to_sector);
    return on_face <= on_end ? (Strike){on_face, HIT_WALL} : (Strike){on_end, HIT_END};
}

/* Inside, the largest circle that touches the ellipse at the foot lies wholly within it. */
static Strike clear_of_ellipse(const Seen *seen, const Ellipse *ellipse)
{
    Vec half = ellipse->half_axes, foot = ellipse_foot(ellipse, seen->pos),
        from_centre = vec_sub(foot, ellipse->centre);
    Vec outward =
        vec_unit((Vec){from_centre.x / (half.x * half.x), from_centre.y / (half.y * half.y)});
    double radius = seen->sweep->radius, minor = lesser(half.x, half.y);
    if (vec_dot(vec_sub(seen->pos, foot), outward) > -(1 - EMBEDDED_DEPTH) * radius)
        return (Strike){span_outside(seen, foot, radius), HIT_WALL};
    double inscribed = minor * minor / vec_dot(from_centre, outward);
    return (Strike){span_inside(seen, vec_step(foot, outward, -inscribed), inscribed - radius),
                    HIT_WALL};
}

static Strike clear_of(const Seen *seen, const Shape *shape)
{
    switch (shape->kind) {
    case SHAPE_SEGMENT:
        return clear_of_segment(seen, shape->segment);
    case SHAPE_ARC:
        return clear_of_arc(seen, &shape->arc);
    case SHAPE_ELLIPSE:
        return clear_of_ellipse(seen, &shape->ellipse);
    case SHAPE_PEG: {
        Seen round = seen_round(seen, shape->centre);
        double reach = shape->peg.radius + seen->sweep->radius;
        return (Strike){span_outside(&round, shape->centre, reach), HIT_PEG};
    }
    }
    abort();
}

Strike pursuit_impact(const Shape *shape, const Motion *motion, Pose pose, const Sweep *sweep,
                      size_t *work)
{
    double spin = motion_rate(motion), swing = motion_swing_rate(motion);
    Seen seen = {.sweep = sweep,
                 .pivot = motion->pivot,
                 .spin = spin,
                 .drag = sweep->flight.law.drag,
                 .swing_speed = swing * vec_length(motion->swing) / 2};
    for (double time = 0; time <= sweep->horizon;) {
        Flight now = flight_from(&sweep->flight, time);
        double angle = 2 * PI * pose.turns + spin * time,
               phase = 2 * PI * pose.phase + swing * time;
        Vec back = angle != 0 ? vec_polar(1, -angle) : (Vec){1, 0},
            cycle = phase != 0 ? vec_polar(1, phase) : (Vec){1, 0};
        Vec arm = vec_rotate(
            vec_sub(now.pos, vec_step(motion->pivot, motion->swing, (1 - cycle.x) / 2)), back);
        seen.pos = vec_add(motion->pivot, arm);
        seen.vel =
            vec_step(vec_rotate(vec_step(now.vel, motion->swing, -swing * cycle.y / 2), back),
                     vec_turn(arm), -spin);
        seen.pull = vec_rotate((Vec){0, now.law.gravity}, back);
        seen.swing_pull = vec_rotate(vec_scale(motion->swing, swing * swing / 2), back);
        seen.speed = vec_length(now.vel);
        seen.arm = vec_length(arm);
        seen.rounded = seen.speed + seen.swing_speed + fabs(spin) * seen.arm;
        Strike clear = clear_of(&seen, shape);
        *work += STEP_WORK;
        if (clear.span == 0)
            return (Strike){time, clear.part};
        time = greater(time + clear.span, time * (1 + DBL_EPSILON));
    }
    return (Strike){INFINITY, HIT_WALL};
}
