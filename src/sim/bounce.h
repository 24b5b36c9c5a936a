/* How velocities change at a contact. Positions never do. */
#ifndef SIM_BOUNCE_H
#define SIM_BOUNCE_H

#include "sim/collision.h"
#include "sim/settle/settling.h"

/* Moves a ball, and the ball that it hits if any, to their contact at `now` and bounces them.
 * Returns how many sides the collision has; the lower ball's comes first. */
int bounce(World *world, Settling *settling, uint32_t ball, Target target, Instant now,
           Collision sides[2]);

#endif
