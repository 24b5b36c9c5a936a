#include "sim/jam.h"

#include <stdlib.h>

#include "sim/memory.h"
#include "sim/tolerance.h"

void jam_init(JamWatch *watch, uint32_t ball_count)
{
    *watch = (JamWatch){.last_stall = memory_zeroed(ball_count, sizeof(uint64_t)), .stall = 1};
}

void jam_free(JamWatch *watch)
{
    free(watch->last_stall);
    *watch = (JamWatch){0};
}

/* A blow rings through a heap of touching balls many times, and a light ball pinned by a heavy one
 * takes pi * sqrt(mass ratio) collisions to turn it round. */
static double longest_burst(const JamWatch *watch)
{
    double pinned = lesser(8 * sqrt(watch->heaviest / watch->lightest), 1e7);
    return 50000 + 2000 * watch->involved + pinned;
}

bool jam_collapsing(const JamWatch *watch)
{
    return watch->bounces > 400 + 10 * watch->involved;
}

bool jam_note(JamWatch *watch, uint32_t ball, const Ball *flight, Instant time)
{
    double span = instant_span(flight->since, time);
    if (span > STALL_TIME || span * vec_length(flight->vel) > STALL_DISTANCE * flight->radius) {
        watch->stall++;
        watch->bounces = 0;
        return false;
    }
    if (watch->bounces++ == 0) {
        watch->involved = 0;
        watch->lightest = watch->heaviest = flight->mass;
    }
    if (watch->last_stall[ball] != watch->stall) {
        watch->last_stall[ball] = watch->stall;
        watch->involved++;
        watch->lightest = lesser(watch->lightest, flight->mass);
        watch->heaviest = greater(watch->heaviest, flight->mass);
    }
    return watch->bounces > longest_burst(watch);
}
