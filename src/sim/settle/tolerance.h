/* The thresholds of settling. docs/settling.md says what users can notice of them. */
#ifndef SIM_SETTLE_TOLERANCE_H
#define SIM_SETTLE_TOLERANCE_H

#include "sim/geometry/tolerance.h"

/* Share of a ball's speed. A lossy bounce parts at least this fast, which rounding cannot hide. */
#define CLEAR_SPEED (8 * APPROACH_NOISE)

/* Shares of a ball's radius and of the world's longer side. Under gravity a lossy bounce hops at
 * least the lesser of the two: too low to see, yet it keeps a settling ball from bouncing
 * infinitely often. */
#define HOP_IN_BALL 0.01
#define HOP_IN_WORLD (1.0 / 8000)

/* Share of that height. The hop is lowered no further to let a light ball settle on a heavy one. */
#define LOWEST_HOP (1.0 / 4096)

/* Times that height. It is raised no further while a crowd flows. */
#define HIGHEST_HOP 16

/* Share of the mean mass, under which a ball is light in that sense. */
#define LIGHT_MASS 0.5

/* Share of the least hop's speed. A lossless ball that lands more slowly is lying on the surface.
 */
#define RESTING_SPEED 1e-3

/* A lossy ball that has made this many brief flights in a row is bearing weight. A passing
 * collapse of like balls has all but died away by then. */
#define BEARING_FLIGHTS 16

/* Radians. A ball that slides along the hollow side of a curve leaves it at this angle or more. It
 * is small, since the ball keeps it when it goes on along a straight wall. */
#define WHIRL_ANGLE 1e-3

/* Share of that angle. A lossless ball that meets the curve at less is sliding. */
#define SLIDING_ANGLE 0.1

/* Times the least hop's speed; and a restitution. Drag alone takes ever longer to still a hop. So
 * under drag, a ball whose hops have long been slower than the first keeps at most the second. */
#define LOW_HOP 3
#define LOW_RESTITUTION 0.5

/* Share of a ball's radius. With no loss, a shorter flight has made no headway; and the number of
 * such flights in a row at which the cause is first looked into. */
#define STALL_DISTANCE 1e-6
#define ELASTIC_STALL_BOUNCES 4096

/* Share of a ball's radius. A lossy ball whose bounces each close a smaller gap is collapsing. */
#define COLLAPSE_GAP 1e-5

/* A collapse is followed for this many bounces over (1 - restitution). What could still spring back
 * has by then shrunk by about exp(-32). The second figure bounds the wait. */
#define COLLAPSE_BOUNCES 64
#define MOST_COLLAPSE_BOUNCES 1e7

/* Share of a ball's radius. A bounce that closes a larger gap shows that the ball has left its
 * clump. */
#define CROWDED_GAP 1e-3

/* Radians. Surfaces that are this near to parallel leave a ball between them no way out. */
#define WEDGE_ANGLE 1e-6

/* Radians. A wall that closes on another at less than this crushes a ball, and does not shoot it
 * out. */
#define CRUSHING_ANGLE 0.01

/* Share of the least hop's speed or, with no gravity, of the run's first speed. A slower ball has
 * stopped, but for rounding. */
#define STILL_SPEED 1e-10

/* Share of the least hop's speed. Its own hops take a ball out of a wedge no faster than this. */
#define WEDGE_DRIFT 0.01

/* Shares of the world's longer side and of the largest radius. A ball that stays within the lesser
 * of the two looks still. */
#define UNSEEN_IN_WORLD (1.0 / 400)
#define UNSEEN_IN_BALL 0.5

/* Share of that distance. A ball with no further to glide or to swing has arrived. */
#define LAST_STRETCH 0.125

/* Share of a ball's radius. A ball that drag will stop within this has stopped. */
#define SPENT_GLIDE 1e-9

/* Share of the energy of a least hop. A quiet world that has lost more is still settling. */
#define SETTLED_LOSS 0.25

#endif
