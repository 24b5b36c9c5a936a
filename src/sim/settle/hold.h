/* When a ball is held. A lossy ball that settles would bounce infinitely often in a finite time. So
 * once its bounces are too small to see, it flies straight, and the ticks give it its gravity and
 * the pushes of what it leans on.
 *
 * A ball that leans only on walls is lying, and still meets other balls exactly. One that leans on
 * balls is crowded: its slow meetings are no events, and are left to the ticks. */
#ifndef SIM_SETTLE_HOLD_H
#define SIM_SETTLE_HOLD_H

#include "sim/settle/hop.h"
#include "sim/settle/settling.h"

/* The `held` of a lying ball. It is above 0 but below any real speed, so all its meetings stay
 * events. A power of two is the same as a float and as a double. */
#define LYING 0x1p-120F

/* Holds a ball from its own time. Unless it is crowded already, it leaves meetings under that speed
 * to the ticks. */
void hold_ball(Settling *settling, uint32_t index, Ball *ball, double slow);

/* The speed of approach up to which a touch only bears the ball's weight. `press` is how hard the
 * gap is pulled shut. */
double hold_bearing_speed(const Settling *settling, const World *world, const Ball *ball,
                          double press);

/* The speed at which a straight flight must leave a hollow or moving wall, to be no nearer to it a
 * tick later. Here and in the next, the ball's velocity is as the wall sees it. */
double hold_lift(const Settling *settling, const World *world, const Ball *ball, Target wall,
                 Touch touch);

/* These two may hold the balls. The first bounces one off a wall, and the second notes a meeting.
 */
void hold_off_wall(Settling *settling, const World *world, Collision *side, Touch touch,
                   const Surface *surface);
void hold_note_meeting(Settling *settling, const World *world, Collision sides[2], double approach);

#endif
