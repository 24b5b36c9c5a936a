/* One ball's side of a collision. */
#ifndef SIM_COLLISION_H
#define SIM_COLLISION_H

#include "sim/world.h"

typedef struct {
    uint32_t ball;
    Target target;
    bool solved; /* with a whole cluster, so that the target is only the nearest thing */
    Ball before; /* the flight that has ended */
    Ball after;  /* the one that begins: `since` is the time of the collision */
    Vec normal;  /* of any length, pointing at the ball */
} Collision;

/* The velocity with which the ball arrived. */
static inline Vec collision_arriving_vel(const Collision *side, Law law)
{
    return ball_at(&side->before, law, side->after.since).vel;
}

/* Hears each collision, once for each ball in it. Returning false stops the run after it.
 * When a cluster is solved as a whole, each ball that changes is heard once, as hitting the thing
 * nearest to it.
 *
 * It also hears of each flight that the world's coming to rest ends, before `at_rest` is set. The
 * target is then HIT_NONE and the normal is zero; that is no collision, and is not counted. */
typedef bool SimListener(void *context, const Collision *collision);

#endif
