/* Random places that a world's balls can reach.
 *
 * Stand-ins for the balls each pick a random line through their place, and jump to a random point
 * of its free stretch. They never pass a wall, and in time they visit all that they can reach
 * evenly. No polygon has to be recognised as closed. */
#ifndef SCENE_PLACE_SAMPLER_H
#define SCENE_PLACE_SAMPLER_H

#include "base/random.h"
#include "sim/world.h"

enum { SAMPLER_SCOUTS = 16 };

typedef struct {
    World world; /* frozen */
    Ball scouts[SAMPLER_SCOUTS];
    uint32_t scout_count, turn;
    Random random;
} Sampler;

/* Scouts start from among the first `ball_count` balls. */
void sampler_start(Sampler *sampler, const World *world, uint32_t ball_count, Random random);
Vec sampler_next(Sampler *sampler);

/* Whether the way is clear from the last place given to another. */
bool sampler_can_reach(Sampler *sampler, Vec place);

#endif
