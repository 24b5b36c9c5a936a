/* The centre of a ball that touches an ellipse does not lie on an ellipse, so there is no formula
 * for the hit. But the ellipse is convex: it lies wholly behind each of its tangents. So the time
 * at which a ball would hit a tangent is never too late for a ball outside, and never too early for
 * one inside. Taking the tangent at the foot each time closes in on the hit from that safe side,
 * which is Newton's method.
 *
 * Points and flights in the static functions are seen from the ellipse's centre. */
#include "sim/geometry/ellipse.h"

/* Share of the world's largest coordinate, by which rounding may be out in a distance. */
#define DISTANCE_NOISE (GRAZE_DEPTH / 8)

/* Share of gravity. A ball that it presses on the outside by less may be about to fly off. */
#define SURELY_PRESSED 1e-9

/* The point of the ellipse that is nearest to another. */
typedef struct {
    Vec point;
    Vec outward;   /* the unit normal there */
    double height; /* of the other point above it, which is negative inside */
} Foot;

/* The cosine and sine of the foot (a cos, b sin), for a >= b and a point with x, y >= 0.
 *
 * The point lies on the foot's normal if cos = a x / (s + a^2 - b^2) and sin = b y / s for some s,
 * and the nearest foot has the one s > 0 that makes those a unit vector. One over their length is
 * concave and nearly straight in s, so Newton's method climbs to it from below. */
static Vec foot_angle(double a, double b, double x, double y)
{
    double focal = (a - b) * (a + b);
    if (y <= DBL_EPSILON * DBL_EPSILON * b) {
        double cosine = a * x < focal ? a * x / focal : 1;
        return (Vec){cosine, sqrt((1 - cosine) * (1 + cosine))};
    }
    double s = greater(b * y, a * x - focal);
    Vec angle = {1, 0};
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        angle = (Vec){a * x / (s + focal), b * y / s};
        double squared = vec_dot(angle, angle), excess = sqrt(squared) - 1;
        double next =
            s + excess * squared / (angle.x * angle.x / (s + focal) + angle.y * angle.y / s);
        if (!(next > s))
            break;
        s = next;
    }
    return vec_unit(angle);
}

static Foot foot_of(Vec half, Vec point)
{
    Vec angle;
    if (half.x >= half.y) {
        angle = foot_angle(half.x, half.y, fabs(point.x), fabs(point.y));
    } else {
        Vec swapped = foot_angle(half.y, half.x, fabs(point.y), fabs(point.x));
        angle = (Vec){swapped.y, swapped.x};
    }
    angle = (Vec){copysign(angle.x, point.x), copysign(angle.y, point.y)};
    Foot foot = {.point = {half.x * angle.x, half.y * angle.y},
                 .outward = vec_unit((Vec){half.y * angle.x, half.x * angle.y})};
    foot.height = vec_dot(vec_sub(point, foot.point), foot.outward);
    return foot;
}

/* As in Touch. */
static double bend_at(Vec half, Foot foot)
{
    double support = vec_dot(foot.point, foot.outward), product = half.x * half.y;
    double radius = product * product / (support * support * support);
    return (foot.height < 0 ? 1 : -1) / greater(radius + foot.height, DBL_EPSILON * radius);
}

Capsule ellipse_bounds(const Ellipse *ellipse)
{
    double minor = lesser(ellipse->half_axes.x, ellipse->half_axes.y);
    Vec reach = vec_sub(ellipse->half_axes, (Vec){minor, minor});
    return (Capsule){vec_sub(ellipse->centre, reach), vec_add(ellipse->centre, reach), minor};
}

Vec ellipse_foot(const Ellipse *ellipse, Vec point)
{
    return vec_add(ellipse->centre,
                   foot_of(ellipse->half_axes, vec_sub(point, ellipse->centre)).point);
}

int ellipse_touches(const Ellipse *ellipse, Vec centre, Touch touches[2])
{
    Vec half = ellipse->half_axes, point = vec_sub(centre, ellipse->centre);
    Foot foot = foot_of(half, point);
    /* The gradient is not a rounded unit vector, which would make the speed drift. */
    Vec gradient = {foot.point.x * half.y / half.x, foot.point.y * half.x / half.y};
    Vec normal = vec_scale(gradient, foot.height < 0 ? -1 : 1);
    touches[0] = (Touch){{fabs(foot.height), HIT_WALL}, normal, bend_at(half, foot)};

    /* A ball that is wider than the tip lodges on the long axis, and touches both sides. */
    bool wide = half.x >= half.y;
    double major = greater(half.x, half.y), minor = lesser(half.x, half.y);
    if (foot.height >= 0 || fabs(wide ? point.x : point.y) >= major - minor * minor / major)
        return 1;
    Vec flip = wide ? (Vec){1, -1} : (Vec){-1, 1};
    Vec opposite = {flip.x * foot.point.x, flip.y * foot.point.y};
    touches[1] = (Touch){{vec_distance(point, opposite), HIT_WALL},
                         {flip.x * normal.x, flip.y * normal.y},
                         touches[0].bend};
    return 2;
}

Touch ellipse_struck(const Ellipse *ellipse, Vec centre, Vec vel, double slack)
{
    Touch touches[2];
    int count = ellipse_touches(ellipse, centre, touches);
    return touch_struck(touches[0], touches[count - 1], vel, slack);
}

/* Steps from tangent to tangent, and so never passes a contact. */
static double time_from_outside(Vec half, const Sweep *sweep)
{
    double brush = brush_depth(sweep->extent, sweep->radius), gravity = sweep->flight.law.gravity;
    for (double time = 0; time <= sweep->horizon;) {
        Flight now = flight_from(&sweep->flight, time);
        Foot foot = foot_of(half, now.pos);
        double gap = foot.height - sweep->radius, rate = vec_dot(now.vel, foot.outward);
        double span = flight_time_to_line(&now, gap, foot.outward);
        if (gap <= DISTANCE_NOISE * sweep->extent || time + span == time) {
            double squared = vec_dot(now.vel, now.vel);
            double lift = gravity * foot.outward.y - squared * bend_at(half, foot);
            bool pressed = lift < -SURELY_PRESSED * fabs(gravity);
            bool cuts = rate < -APPROACH_NOISE * sqrt(squared) &&
                        rate * rate > 2 * lift * (brush + lesser(gap, 0));
            if (cuts || (pressed && (rate <= 0 || time + span == time)))
                return time;
            /* It only brushes the ellipse, so it may go a little way past the tangent. */
            if (!pressed)
                span = flight_time_to_line(&now, greater(gap, 0) + brush / 2, foot.outward);
        }
        time = greater(time + span, time * (1 + DBL_EPSILON));
    }
    return INFINITY;
}

/* Goes back from a time at which the ball has gone through the wall, to a contact before it. */
static double back_to_contact(Vec half, const Sweep *sweep, double time, bool leaving)
{
    const Flight *flight = &sweep->flight;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        Foot foot = foot_of(half, flight_pos(flight, time));
        if (-foot.height >= sweep->radius)
            break;
        Vec inward = vec_scale(foot.outward, -1);
        double gap = vec_dot(vec_sub(flight->pos, foot.point), inward) - sweep->radius;
        /* Rounding must not bring a ball that is not nearing the wall to hit it at once. */
        if (leaving && vec_dot(flight->vel, inward) <= 0)
            gap = greater(gap, DISTANCE_NOISE * sweep->extent);
        double sooner = flight_time_to_line(flight, gap, inward);
        if (!(sooner < time))
            break;
        time = sooner;
    }
    return time;
}

static double clearance(Vec half, Vec point)
{
    return -foot_of(half, point).height;
}

/* The places where the ball fits form a convex region, which a straight flight leaves just once. A
 * curved one may leave it and come back, so the way to the contact is checked piece by piece. A
 * piece lies in the triangle of its ends and its control point, and is clear if those three are. */
static double time_from_inside(Vec half, const Sweep *sweep)
{
    const Flight *flight = &sweep->flight;
    Touch touches[2];
    int count = ellipse_touches(&(Ellipse){.half_axes = half}, flight->pos, touches);
    Touch first = touch_struck(touches[0], touches[count - 1], flight->vel,
                               touch_depth(sweep->extent, sweep->radius));
    bool leaving = vec_dot(flight->vel, first.normal) >= 0;
    double graze = GRAZE_DEPTH * sweep->extent;
    /* It may brush the wall, as it may a straight ceiling, or it could not hop in a narrow wedge.
     */
    double least = lesser(sweep->radius - brush_depth(sweep->extent, sweep->radius),
                          touches[0].nearest.distance - graze);

    double end = sweep->horizon, contact = INFINITY;
    if (clearance(half, flight_pos(flight, end)) < least)
        contact = end = back_to_contact(half, sweep, end, leaving);
    for (double time = 0, step = end; time < end && !flight_is_straight(flight);) {
        double next = lesser(greater(time + step, time * (1 + 2 * DBL_EPSILON)), end);
        if (next < end && clearance(half, flight_pos(flight, next)) < least) {
            contact = end = back_to_contact(half, sweep, next, leaving);
        } else if (step <= DBL_EPSILON * end ||
                   clearance(half, flight_control_point(flight, time, next)) >= least - graze) {
            step = 2 * (next - time);
            time = next;
        } else {
            step = lesser(step, next - time) / 2;
        }
    }
    return contact;
}

/* When a ball that the ellipse was drawn through has passed out of it. */
static double time_to_pass_out(Vec half, const Sweep *sweep)
{
    double time = 0;
    while (time <= sweep->horizon) {
        Flight now = flight_from(&sweep->flight, time);
        double depth = sweep->radius - fabs(foot_of(half, now.pos).height);
        if (depth <= (time == 0 ? EMBEDDED_DEPTH * sweep->radius : 0))
            break;
        double way = greater(depth, EMBEDDED_DEPTH * sweep->radius);
        time += way / (vec_length(now.vel) + sqrt(fabs(now.law.gravity) * way));
    }
    return time;
}

double ellipse_impact(const Ellipse *ellipse, const Sweep *sweep)
{
    Vec half = ellipse->half_axes;
    Sweep seen = *sweep;
    seen.flight.pos = vec_sub(sweep->flight.pos, ellipse->centre);
    if (flight_is_straight(&seen.flight)) {
        double speed = vec_length(seen.flight.vel);
        if (speed <= NO_SPEED)
            return INFINITY;
        /* By then it has left the ellipse behind. */
        seen.horizon = (vec_length(seen.flight.pos) + vec_length(half) + sweep->radius) / speed;
    }
    double start = time_to_pass_out(half, &seen);
    if (start > seen.horizon)
        return INFINITY;
    seen.flight = flight_from(&seen.flight, start);
    seen.horizon -= start;
    Vec scaled = {seen.flight.pos.x / half.x, seen.flight.pos.y / half.y};
    return start + (vec_dot(scaled, scaled) < 1 ? time_from_inside(half, &seen)
                                                : time_from_outside(half, &seen));
}
