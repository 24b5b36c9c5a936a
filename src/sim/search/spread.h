/* How a world's balls lie, which is what a grid needs to know to suit them. */
#ifndef SIM_SEARCH_SPREAD_H
#define SIM_SEARCH_SPREAD_H

#include "sim/world.h"

typedef struct {
    Box bounds;
    double spacing; /* between a ball and its neighbours */
    /* 0; or, if the bounds hold far more spacings than balls, the number of lists among which the
     * cells must be shared out. It is a power of two. */
    uint32_t buckets;
} Spread;

/* Which of `lists` a cell falls in. It is a hash, since any regular pattern would put the cells of
 * some row of balls into a few lists. */
static inline uint32_t spread_list(int column, int row, uint32_t lists)
{
    uint64_t mixed = ((uint64_t)row << 32 | (uint64_t)column) * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 32) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(mixed >> 32) & (lists - 1);
}

/* Of balls that fill `bounds` evenly. */
Spread spread_even(Box bounds, uint32_t count);

/* Of the balls as they are at `time`, which may be in tight swarms far apart. */
Spread spread_measure(const World *world, Instant time);

#endif
