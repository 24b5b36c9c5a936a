/* How velocities change at a contact. Positions never do. */
#ifndef SIM_BOUNCE_H
#define SIM_BOUNCE_H

#include "sim/world.h"

/* Bounces a ball that touches an edge, wall, end or peg. Returns the normal, of any length, which
 * points at the ball. */
Vec bounce_obstacle(const World *world, Ball *ball, Target target);

/* Bounces two touching balls. Returns the normal that points at `a`. */
Vec bounce_pair(const World *world, Ball *a, Ball *b);

#endif
