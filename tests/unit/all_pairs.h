/* A simulation with no search structure and no plans, against which the real one is checked. */
#ifndef TESTS_ALL_PAIRS_H
#define TESTS_ALL_PAIRS_H

#include "sim/world.h"

/* Runs the world both ways for so many rows of the log, and compares them bit for bit. */
void assert_matches_all_pairs(World *world, size_t rows);

#endif
