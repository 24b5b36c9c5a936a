/* A parabola against a circle: the squared distance is a quartic in time.
 *
 * Its closed formula fails on grazing hits, so the roots are bracketed instead. Those of the second
 * derivative, a quadratic, separate those of the first; and those cut the flight into stretches
 * that only approach or only recede, each with at most one contact. */
#include "sim/roots.h"

#include "sim/ball.h"

enum { MOST_ITERATIONS = 200 };

typedef struct {
    Ball flight;
    double gravity;
} Arc;

/* Half of (distance^2 - radius^2) for order 0, else that derivative of it. Working from the
 * vectors, not from the quartic's coefficients, keeps the precision near the circle. */
static double derivative(const Arc *arc, int order, double t)
{
    Vec pos = ball_pos_after(&arc->flight, arc->gravity, t);
    Vec vel = ball_vel_after(&arc->flight, arc->gravity, t);
    if (order == 0)
        return 0.5 * (vec_dot(pos, pos) - arc->flight.radius * arc->flight.radius);
    return order == 1 ? vec_dot(pos, vel) : vec_dot(vel, vel) + arc->gravity * pos.y;
}

/* Newton's method, bisecting whenever it would leave the bracket. */
static double root_between(const Arc *arc, int order, double low, double high)
{
    bool rising = derivative(arc, order, low) < 0;
    double t = 0.5 * (low + high);
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        double value = derivative(arc, order, t);
        if ((value < 0) == rising)
            low = t;
        else
            high = t;
        double next = t - value / derivative(arc, order + 1, t);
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
static int find_turns(const Arc *arc, double horizon, double turns[5])
{
    double fall = arc->flight.vel.y;
    double spread = sqrt(greater(fall * fall - derivative(arc, 2, 0) / 1.5, 0));
    double one = clamp((-fall - spread) / arc->gravity, 0, horizon);
    double other = clamp((-fall + spread) / arc->gravity, 0, horizon);
    double knots[] = {0, lesser(one, other), greater(one, other), horizon};

    int count = 0;
    turns[count++] = 0;
    for (int i = 0; i < 3; i++)
        if ((derivative(arc, 1, knots[i]) < 0) != (derivative(arc, 1, knots[i + 1]) < 0))
            turns[count++] = root_between(arc, 1, knots[i], knots[i + 1]);
    turns[count++] = horizon;
    return count;
}

double roots_circle_falling(Approach in, double gravity, double horizon)
{
    Arc arc = {{.pos = in.pos, .vel = in.vel, .radius = in.radius}, gravity};
    double turns[5];
    int count = find_turns(&arc, horizon, turns);
    for (int i = 0; i + 1 < count; i++) {
        double from = vec_length(ball_pos_after(&arc.flight, gravity, turns[i]));
        double to = vec_length(ball_pos_after(&arc.flight, gravity, turns[i + 1]));
        if (to >= from || to >= in.radius - in.graze)
            continue;
        if (derivative(&arc, 0, turns[i]) > 0)
            return root_between(&arc, 0, turns[i], turns[i + 1]);
        if (from > in.radius * (1 - EMBEDDED_DEPTH))
            return turns[i];
    }
    return INFINITY;
}
