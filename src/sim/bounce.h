/* How velocities change at a contact. Positions never do. */
#ifndef SIM_BOUNCE_H
#define SIM_BOUNCE_H

#include "sim/collision.h"
#include "sim/settle/settling.h"
#include "sim/settle/tolerance.h"

/* The least hop of a ball of this radius. */
static inline double bounce_hop_height(const World *world, double radius)
{
    return lesser(HOP_IN_BALL * radius, HOP_IN_WORLD * greater(world->size.x, world->size.y));
}

static inline double bounce_speed_to_reach(const World *world, double height)
{
    return sqrt(2 * fabs(world->law.gravity) * height);
}

static inline double bounce_hop_speed(const World *world, double radius)
{
    return bounce_speed_to_reach(world, bounce_hop_height(world, radius));
}

/* Moves a ball, and the ball that it hits if any, to their contact at `now` and bounces them.
 * Returns how many sides the collision has; the lower ball's comes first. */
int bounce(World *world, Settling *settling, uint32_t ball, Target target, Instant now,
           Collision sides[2]);

#endif
