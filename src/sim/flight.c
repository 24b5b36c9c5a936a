#include "sim/flight.h"

enum { MOST_ITERATIONS = 200 };

/* Against a circle, a parabola's squared distance is a quartic in time.
 *
 * Its closed formula fails on grazing hits, so the roots are bracketed instead. Those of the second
 * derivative, a quadratic, separate those of the first; and those cut the flight into stretches
 * that only approach or only recede, each with at most one contact. */
typedef struct {
    Flight flight; /* seen from the circle's centre */
    double radius;
} Quartic;

/* Half of (distance^2 - radius^2) for order 0, else that derivative of it. Working from the
 * vectors, not from the quartic's coefficients, keeps the precision near the circle. */
static double derivative(const Quartic *quartic, int order, double t)
{
    Vec pos = flight_pos(&quartic->flight, t);
    Vec vel = flight_vel(&quartic->flight, t);
    if (order == 0)
        return 0.5 * (vec_dot(pos, pos) - quartic->radius * quartic->radius);
    return order == 1 ? vec_dot(pos, vel) : vec_dot(vel, vel) + quartic->flight.law.gravity * pos.y;
}

/* Newton's method, bisecting whenever it would leave the bracket. */
static double root_between(const Quartic *quartic, int order, double low, double high)
{
    bool rising = derivative(quartic, order, low) < 0;
    double t = 0.5 * (low + high);
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        double value = derivative(quartic, order, t);
        if ((value < 0) == rising)
            low = t;
        else
            high = t;
        double next = t - value / derivative(quartic, order + 1, t);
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

/* Fills `turns` with 0, the times at which the distance turns, and the horizon. */
static int find_turns(const Quartic *quartic, double horizon, double turns[5])
{
    double fall = quartic->flight.vel.y;
    double spread = sqrt(greater(fall * fall - derivative(quartic, 2, 0) / 1.5, 0));
    double one = clamp((-fall - spread) / quartic->flight.law.gravity, 0, horizon);
    double other = clamp((-fall + spread) / quartic->flight.law.gravity, 0, horizon);
    double knots[] = {0, lesser(one, other), greater(one, other), horizon};

    int count = 0;
    turns[count++] = 0;
    for (int i = 0; i < 3; i++)
        if ((derivative(quartic, 1, knots[i]) < 0) != (derivative(quartic, 1, knots[i + 1]) < 0))
            turns[count++] = root_between(quartic, 1, knots[i], knots[i + 1]);
    turns[count++] = horizon;
    return count;
}

double flight_time_to_circle(const Flight *flight, Vec centre, double radius, double graze,
                             double horizon)
{
    Vec offset = vec_sub(flight->pos, centre);
    if (flight_is_straight(flight))
        return roots_circle((Approach){offset, flight->vel, radius, graze},
                            vec_length(flight->vel));
    Quartic quartic = {{offset, flight->vel, flight->law}, radius};
    double turns[5];
    int count = find_turns(&quartic, horizon, turns);
    for (int i = 0; i + 1 < count; i++) {
        double from = vec_length(flight_pos(&quartic.flight, turns[i]));
        double to = vec_length(flight_pos(&quartic.flight, turns[i + 1]));
        if (to >= from || to >= radius - graze)
            continue;
        if (derivative(&quartic, 0, turns[i]) > 0)
            return root_between(&quartic, 0, turns[i], turns[i + 1]);
        if (from > radius * (1 - EMBEDDED_DEPTH))
            return turns[i];
    }
    return INFINITY;
}

Chords flight_chords(const Flight *flight, double first, double last, double error)
{
    /* A chord that lasts for t strays from a parabola by g t^2 / 8. */
    double step = sqrt(8 * error / fabs(flight->law.gravity));
    return (Chords){flight, first, last, step, (int)(first / step)};
}

bool chords_take(Chords *chords, Chord *chord)
{
    const Flight *flight = chords->flight;
    if (chords->step == INFINITY) {
        *chord = (Chord){flight->pos, flight->vel, 0, chords->first, chords->last};
        return chords->next++ == 0;
    }
    double start = chords->next++ * chords->step;
    *chord = (Chord){flight_pos(flight, start), flight_vel(flight, start + chords->step / 2), start,
                     greater(chords->first, start), lesser(chords->last, start + chords->step)};
    return start < chords->last;
}

Vec flight_control_point(const Flight *flight, double first, double last)
{
    return vec_step(flight_pos(flight, first), flight_vel(flight, first), (last - first) / 2);
}
