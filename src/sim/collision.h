/* One ball's side of a collision. */
#ifndef SIM_COLLISION_H
#define SIM_COLLISION_H

#include "sim/world.h"

typedef struct {
    uint32_t ball;
    Target target;
    Ball before; /* the flight that has ended */
    Ball after;  /* the one that begins: `since` is the time of the collision */
    Vec normal;  /* of any length, pointing at the ball */
} Collision;

#endif
