/* The turns of the distance are found by Rolle's theorem: the roots of each derivative of the
 * squared distance separate those of the one before. For a parabola it is a quartic, whose second
 * derivative is a quadratic. Under drag it takes two more derivatives to reach a closed form. */
#include "sim/geometry/circle.h"

typedef struct {
    const Flight *flight; /* seen from the centre */
    double radius;
} Distance;

typedef struct {
    double value, slope;
} Sample;

/* The acceleration is the first one times exp(-Kt). That factor has no root, and order 3 leaves it
 * out, since it underflows. */
static Sample dragged_derivative(const Distance *distance, int order, double t)
{
    const Flight *flight = distance->flight;
    double drag = flight->law.drag;
    Decay decay = drag_decay(drag, t);
    Flight now = flight_decayed(flight, decay);
    Vec first = flight_acceleration(flight, 0);
    double third = 3 * vec_dot(now.vel, first) - drag * vec_dot(now.pos, first);
    if (order == 3)
        return (Sample){third,
                        3 * decay.kept * vec_dot(first, first) - drag * vec_dot(now.vel, first)};
    double orders[] = {0.5 * (vec_dot(now.pos, now.pos) - distance->radius * distance->radius),
                       vec_dot(now.pos, now.vel),
                       vec_dot(now.vel, now.vel) + decay.kept * vec_dot(now.pos, first),
                       decay.kept * third};
    return (Sample){orders[order], orders[order + 1]};
}

/* Half of (distance^2 - radius^2) for order 0, else that derivative of it. Working from the
 * vectors, not from a polynomial's coefficients, keeps the precision near the circle. */
static inline Sample derivative(const Distance *distance, int order, double t)
{
    if (distance->flight->law.drag != 0)
        return dragged_derivative(distance, order, t);
    Flight now = flight_from(distance->flight, t);
    double first = vec_dot(now.pos, now.vel);
    if (order == 0)
        return (Sample){0.5 * (vec_dot(now.pos, now.pos) - distance->radius * distance->radius),
                        first};
    return (Sample){first, vec_dot(now.vel, now.vel) + now.law.gravity * now.pos.y};
}

/* Newton's method, bisecting whenever it would leave the bracket. */
static inline double root_between(const Distance *distance, int order, double low, double high)
{
    bool rising = derivative(distance, order, low).value < 0;
    double t = 0.5 * (low + high);
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        Sample sample = derivative(distance, order, t);
        if ((sample.value < 0) == rising)
            low = t;
        else
            high = t;
        double next = t - sample.value / sample.slope;
        if (next == t)
            break;
        if (!(next > low && next < high))
            next = 0.5 * (low + high);
        if (next <= low || next >= high)
            break;
        t = next;
    }
    return t;
}

/* `knots` bound `count` stretches in which a derivative only rises or only falls. This puts its
 * roots in place of the inner ones, and returns the new count. */
static inline int cut_at_roots(const Distance *distance, int order, double *knots, int count)
{
    double from = knots[0];
    bool was_negative = derivative(distance, order, from).value < 0;
    int roots = 0;
    for (int i = 1; i <= count; i++) {
        double to = knots[i];
        if (to == from)
            continue;
        bool negative = derivative(distance, order, to).value < 0;
        if (negative != was_negative)
            knots[++roots] = root_between(distance, order, from, to);
        was_negative = negative;
        from = to;
    }
    knots[roots + 1] = from;
    return roots + 1;
}

/* Each of these two cuts the time at the roots of the second derivative. */
static int parabola_knots(const Distance *distance, double horizon, double *knots)
{
    double fall = distance->flight->vel.y, gravity = distance->flight->law.gravity;
    double spread = sqrt(greater(fall * fall - derivative(distance, 1, 0).slope / 1.5, 0));
    double one = clamp((-fall - spread) / gravity, 0, horizon);
    double other = clamp((-fall + spread) / gravity, 0, horizon);
    knots[1] = lesser(one, other);
    knots[2] = greater(one, other);
    knots[3] = horizon;
    return 3;
}

static int dragged_knots(const Distance *distance, double horizon, double *knots)
{
    /* The slope of order 3 falls in proportion to the glide. */
    double drag = distance->flight->law.drag, slope = derivative(distance, 3, 0).slope;
    Vec accel = flight_acceleration(distance->flight, 0);
    double glide = slope > 0 ? slope / (4 * drag * vec_dot(accel, accel)) : 0;
    knots[1] = lesser(drag_time_of_glide(drag, glide), horizon);
    knots[2] = horizon;
    return cut_at_roots(distance, 2, knots, cut_at_roots(distance, 3, knots, 2));
}

void circle_stretches(Stretches *stretches, const Flight *flight, Vec centre, double horizon)
{
    stretches->flight = (Flight){vec_sub(flight->pos, centre), flight->vel, flight->law};
    double *times = stretches->times;
    times[0] = 0;
    if (flight_is_straight(flight)) {
        double squared = vec_dot(flight->vel, flight->vel);
        stretches->count = squared > NO_SPEED * NO_SPEED ? 2 : 0;
        times[1] = greater(-vec_dot(stretches->flight.pos, flight->vel) / squared, 0);
        times[2] = INFINITY;
        return;
    }
    Distance distance = {&stretches->flight, 0};
    int count = flight->law.drag != 0 ? dragged_knots(&distance, horizon, times)
                                      : parabola_knots(&distance, horizon, times);
    stretches->count = cut_at_roots(&distance, 1, times, count);
}

/* The first stretch of a straight flight approaches, and the second recedes. */
static double straight_contact(const Stretches *stretches, int stretch, Rim rim)
{
    const Flight *flight = &stretches->flight;
    double depth =
        rim.side * (rim.radius - vec_length(flight_pos(flight, stretches->times[stretch])));
    if ((stretch == 0) != (rim.side == FROM_OUTSIDE) || depth >= rim.embedded)
        return INFINITY;
    if (rim.side == FROM_OUTSIDE)
        return roots_circle((Approach){flight->pos, flight->vel, rim.radius, rim.graze},
                            vec_length(flight->vel));
    return roots_circle_from_inside(flight->pos, flight->vel, rim.radius);
}

static inline double curved_contact(const Stretches *stretches, int stretch, Rim rim)
{
    double start = stretches->times[stretch], end = stretches->times[stretch + 1];
    double to = vec_length(flight_pos(&stretches->flight, end));
    if (rim.side * to >= rim.side * rim.radius - rim.graze)
        return INFINITY;
    double from = vec_length(flight_pos(&stretches->flight, start));
    if (rim.side * to >= rim.side * from)
        return INFINITY;
    Distance distance = {&stretches->flight, rim.radius};
    if (rim.side * derivative(&distance, 0, start).value > 0)
        return root_between(&distance, 0, start, end);
    return rim.side * (rim.radius - from) < rim.embedded ? start : INFINITY;
}

double circle_contact(const Stretches *stretches, int stretch, Rim rim)
{
    return flight_is_straight(&stretches->flight) ? straight_contact(stretches, stretch, rim)
                                                  : curved_contact(stretches, stretch, rim);
}

double circle_time_to_disc(const Flight *flight, Vec centre, double radius, double graze,
                           double horizon)
{
    if (flight_is_straight(flight))
        return roots_circle((Approach){vec_sub(flight->pos, centre), flight->vel, radius, graze},
                            vec_length(flight->vel));
    /* A ball never turns sideways in the air, so one that is clear and heading away is gone. */
    double aside = flight->pos.x - centre.x;
    if (fabs(aside) > radius && aside * flight->vel.x >= 0)
        return INFINITY;
    Stretches stretches;
    circle_stretches(&stretches, flight, centre, horizon);
    Rim rim = {radius, FROM_OUTSIDE, graze, EMBEDDED_DEPTH * radius};
    double time = INFINITY;
    for (int i = 0; i < stretches.count && time == INFINITY; i++)
        time = curved_contact(&stretches, i, rim);
    return time;
}
