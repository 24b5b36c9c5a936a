#include "sim/geometry/drag.h"

/* Below this value of Kt, the closed form of `fall` subtracts nearly equal numbers. */
#define SERIES_BELOW 0.25
#define SHORT_SERIES_BELOW 0.008

Decay drag_decay(double drag, double time)
{
    double x = drag * time;
    if (fabs(x) >= SERIES_BELOW) {
        double kept = exp(-x), glide = (1 - kept) / drag;
        return (Decay){kept, glide, lesser((time - glide) / drag, DBL_MAX)};
    }
    /* fall / t^2 is 1/2! - x/3! + x^2/4! and so on. The next term is lost in rounding. */
    static const double terms[] = {1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800,
                                   1.0 / 362880,     1.0 / 40320,     1.0 / 5040,     1.0 / 720,
                                   1.0 / 120,        1.0 / 24,        1.0 / 6,        1.0 / 2};
    double sum = 0;
    /* Within a pile the times are short, and then so is the series. */
    if (fabs(x) < SHORT_SERIES_BELOW)
        sum = terms[11] - x * terms[10] +
              x * x * (terms[9] - x * terms[8] + x * x * (terms[7] - x * terms[6]));
    else
        for (unsigned i = 0; i < sizeof terms / sizeof *terms; i++)
            sum = terms[i] - x * sum;
    double share = 1 - x * sum;
    return (Decay){1 - x * share, time * share, lesser(time * time * sum, DBL_MAX)};
}

double drag_time_of_glide(double drag, double glide)
{
    double spent = drag * glide;
    if (glide == INFINITY || spent >= 1)
        return INFINITY;
    return fabs(spent) < DBL_EPSILON ? glide : -log1p(-spent) / drag;
}

typedef struct {
    double drag, gap, rate, pull;
} Gap;

static double newton_step(const Gap *gap, double time)
{
    Decay decay = drag_decay(gap->drag, time);
    return time - (gap->gap + gap->rate * decay.glide + gap->pull * decay.fall) /
                      (gap->rate * decay.kept + gap->pull * decay.glide);
}

/* Newton's method from the side on which it cannot overshoot. It goes forward in time if `sense`
 * is 1 and back if it is -1, until rounding turns it round. */
static double close_in(const Gap *gap, double time, double sense)
{
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        double next = newton_step(gap, time);
        if (!(sense * (next - time) > 0) || next == INFINITY)
            break;
        time = next;
    }
    return greater(time, 0);
}

/* The acceleration dies away but keeps its sign, so the gap is convex or concave throughout, and it
 * turns at most once. */
double drag_time_to_line(double drag, double gap, double rate, double pull)
{
    if (rate < 0 && gap <= 0)
        return 0;
    if (pull == 0)
        return rate < 0 ? drag_time_of_glide(drag, gap / -rate) : INFINITY;
    if (rate >= 0 && pull > 0)
        return INFINITY;
    Gap line = {drag, gap, rate, pull};
    double accel = pull - drag * rate, turn = 0;
    if ((rate < 0) != (pull < 0)) {
        turn = -drag_time_of_glide(drag, rate / pull);
        Decay decay = drag_decay(drag, turn);
        double gap_at_turn = gap + rate * decay.glide + pull * decay.fall;
        if (pull > 0 && gap_at_turn >= 0)
            return INFINITY;
        if (pull < 0 && gap_at_turn <= 0)
            return turn;
    }
    if (accel >= 0)
        return close_in(&line, 0, 1);
    /* From anywhere past the turn, one step lands beyond the root. */
    double guess = greater(roots_line(gap, rate, accel), 2 * turn);
    return guess > 0 ? close_in(&line, newton_step(&line, guess), -1) : 0;
}
