/* How a world's balls lie, which is what a grid needs to know to suit them. */
#ifndef SIM_SPREAD_H
#define SIM_SPREAD_H

#include "sim/world.h"

typedef struct {
    Box bounds;
    double spacing; /* between a ball and its neighbours */
    int repeat;     /* 0; or a power of two, if the bounds hold far more spacings than balls */
} Spread;

/* Of balls that fill `bounds` evenly. */
Spread spread_even(Box bounds, uint32_t count);

/* Of the balls as they are at `time`, which may be in tight swarms far apart. */
Spread spread_measure(const World *world, Instant time);

#endif
