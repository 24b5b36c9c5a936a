/* Seeded random numbers (SplitMix64), so that a seed means the same with any C library. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

#include "base/vec.h"

typedef struct {
    uint64_t state;
} Random;

/* Streams of one seed are independent: drawing more from one does not shift another. */
Random random_stream(uint64_t seed, uint64_t stream);

uint32_t random_below(Random *random, uint32_t limit);
double random_between(Random *random, double low, double high);
double random_either_way(Random *random, double least, double most); /* or its negative */
Vec random_heading(Random *random, double length);
Vec random_point(Random *random, Box box);

#endif
