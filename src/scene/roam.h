/* Random places that a world's balls can reach.
 *
 * Stand-ins for the balls each pick a random line through their place, and jump to a random point
 * of its free stretch. They never pass a wall, and in time they visit all that they can reach
 * evenly. No polygon has to be recognised as closed. */
#ifndef SCENE_ROAM_H
#define SCENE_ROAM_H

#include "sim/random.h"
#include "sim/world.h"

enum { ROAM_SCOUTS = 16 };

typedef struct {
    World world; /* a view of the real one, without gravity */
    Ball scouts[ROAM_SCOUTS];
    uint32_t scout_count, turn;
    Random random;
} Roam;

typedef struct {
    Box bounds;
    double area;
} Reach;

/* Scouts start from among the first `ball_count` balls, with their radii times `scale`. */
void roam_start(Roam *roam, const World *world, uint32_t ball_count, double scale, Random random);
Vec roam_next(Roam *roam);

/* Whether the way is clear from the last place given to another. */
bool roam_can_reach(const Roam *roam, Vec place);

/* Estimates the region that the balls' centres can reach. The same world gives the same answer,
 * unless it is interrupted. */
Reach roam_survey(const World *world, double scale);

#endif
