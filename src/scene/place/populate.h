/* Adds balls to a scene, at free places that its own balls can reach. */
#ifndef SCENE_PLACE_POPULATE_H
#define SCENE_PLACE_POPULATE_H

#include "scene/scene.h"

/* Adds balls like the last one, but for its colour, until there are `count`, or no more fit. With
 * `may_shrink`, all balls first shrink as far as it takes to leave them room to fly. The world is
 * indexed and has a ball, and all its balls are stated at one time. If it is interrupted, the scene
 * is valid but has fewer balls. */
void populate(Scene *scene, uint32_t count, bool may_shrink);

/* The share of the world that `count` balls would cover. */
double populate_cover(const World *world, uint32_t count);

#endif
