/* A ball that moves along the hollow side of a curve is pressed on it as if by gravity, and would
 * bounce infinitely often. So it has a least hop, for which it is turned and not sped up. */
#ifndef SIM_SLIDE_H
#define SIM_SLIDE_H

#include "sim/contact.h"

/* Turns the velocity so that it leaves at `leave` along the unit `normal`, and has that speed. */
void slide_turn(Ball *ball, Vec normal, double leave, double speed);

/* Call after a ball that came with `incoming` has bounced. Its hop is at most `highest`. */
void slide_along_hollow(const World *world, Ball *ball, Target target, Touch touch, Vec incoming,
                        double highest);

#endif
