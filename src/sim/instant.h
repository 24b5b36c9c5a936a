/* A time on the simulation's clock, held as the sum of two doubles.
 *
 * One double resolves only 1e-10 s after a week, in which a fast ball moves a tenth of the least
 * radius. With two, the length of a flight is as exact in the last week as in the first. */
#ifndef SIM_INSTANT_H
#define SIM_INSTANT_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double seconds;  /* the nearest double */
    double residual; /* what rounding left out of it */
} Instant;

#define INSTANT_NEVER ((Instant){INFINITY, 0})

static inline Instant instant_at(double seconds)
{
    return (Instant){seconds, 0};
}

static inline Instant instant_after(Instant start, double span)
{
    if (span == INFINITY)
        return INSTANT_NEVER;
    double sum = start.seconds + span;
    double span_kept = sum - start.seconds;
    double lost = (start.seconds - (sum - span_kept)) + (span - span_kept) + start.residual;
    double seconds = sum + lost;
    return (Instant){seconds, lost - (seconds - sum)};
}

static inline double instant_span(Instant from, Instant to)
{
    return (to.seconds - from.seconds) + (to.residual - from.residual);
}

static inline bool instant_before(Instant a, Instant b)
{
    return a.seconds < b.seconds || (a.seconds == b.seconds && a.residual < b.residual);
}

static inline Instant instant_earlier(Instant a, Instant b)
{
    return instant_before(a, b) ? a : b;
}

#endif
