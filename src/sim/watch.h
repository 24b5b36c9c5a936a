/* All that a run remembers besides its balls. The same balls and the same watch have the same
 * future, bit for bit, so a copy of the two is a whole snapshot. */
#ifndef SIM_WATCH_H
#define SIM_WATCH_H

#include "sim/world.h"

typedef struct {
    Vec anchor;       /* where the ball was when the world fell quiet */
    uint32_t stalled; /* bounces in a row that closed next to no gap */
    uint8_t solves;   /* of clusters that it was in, since it last closed a real gap */
    uint8_t rattles;  /* flights in a row that were much shorter than a least hop */
    uint8_t lows;     /* under drag: flights in a row that were too low to see */
    bool crowded;     /* it is in a clump that was too large to solve at once */
    bool cramped;     /* it has met a ceiling, and may have no room for a whole hop */
} BallWatch;

typedef struct {
    Instant began;
    double first_speed; /* of the fastest ball then */

    /* For stall.c. */
    uint64_t stalled;    /* with no loss: flights in a row, of any ball, that made no headway */
    Instant solves_from; /* since when clusters have been solved with no time passing */
    uint32_t solves;

    /* For rest.c. */
    Instant next_look;
    uint32_t quiet_looks;
    double quiet_energy;
    uint32_t restless_looks;
    double hop_share; /* of its full height, to which the least hop has been lowered */

    BallWatch *balls; /* NULL unless there is loss, or drag with gravity */
    uint32_t ball_count;
} Watch;

/* The watch of a run that begins at `now`. */
Watch watch_new(const World *world, Instant now);
Watch watch_copy(const Watch *watch);
void watch_free(Watch *watch);

#endif
