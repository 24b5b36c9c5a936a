/* Knows the next collision of the ball that the overlay follows. It finds that by running a copy of
 * the simulation ahead, and keeps the answer until the real one has passed it. */
#ifndef EXPLAIN_LOOKAHEAD_H
#define EXPLAIN_LOOKAHEAD_H

#include "sim/sim.h"

/* Starts as all zero, following the first ball. */
typedef struct {
    uint32_t number; /* of the ball; while there is none such, it follows the first */
    enum { NEXT_UNKNOWN, NEXT_KNOWN, NEXT_NONE, NEXT_OUT_OF_SIGHT } state;
    Collision next[2]; /* the ball's side, and the other ball's or else one that hits HIT_NONE */
    uint32_t ball_count, last_number; /* the world's then; indices last only while these do */
    size_t budget_spent;
    uint64_t collisions_then; /* the simulation's count when it was looked for */
} Lookahead;

/* The number of the ball that it follows now, or 0 in a world with none. */
uint32_t lookahead_number(const Lookahead *lookahead, const World *world);

/* Call when the world has been changed. */
static inline void lookahead_forget(Lookahead *lookahead)
{
    *lookahead = (Lookahead){.number = lookahead->number};
}

/* Looks as far ahead as a user would wait for. True if `next` is then known. */
bool lookahead_search(Lookahead *lookahead, const Sim *sim);

/* Hears the sides of collisions as they happen, and keeps the ball's on show until time moves on.
 * True if this side is of that collision. */
bool lookahead_hold(Lookahead *lookahead, const World *world, const Collision *side);

void lookahead_pick(Lookahead *lookahead, const Sim *sim, Vec near);

/* Looks a short way ahead, if what it knew has passed. */
void lookahead_refresh(Lookahead *lookahead, const Sim *sim);

#endif
