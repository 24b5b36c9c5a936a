/* One ball's side of a collision. */
#ifndef SIM_COLLISION_H
#define SIM_COLLISION_H

#include "sim/world.h"

/* What else happens. A ball that is born or goes does so in a side of its own, with the target
 * HIT_NONE. */
typedef enum {
    FATE_NONE,
    FATE_BREAKS_TARGET, /* the target's index is a shape's, even where its kind is HIT_NONE */
    FATE_MOVED,         /* it has grown or warped, at the hit before this */
    FATE_BORN,
    FATE_ABSORBED,
    FATE_FINISHED, /* at a goal */
    FATE_CRUSHED,
    FATE_REMOVED /* by an edit, with no burst */
} Fate;

/* The rows of EFFECTS. */
typedef enum {
    EFFECT_ESCAPE,
    EFFECT_CLAIM,
    EFFECT_GROUP,
    EFFECT_HITS,
    EFFECT_GROW,
    EFFECT_SPLIT,
    EFFECT_HEAT,
    EFFECT_KICK,
    EFFECT_GOAL,
    EFFECT_ABSORB,
    EFFECT_WARP_X,
    EFFECT_WARP_Y,
    EFFECT_COUNT
} EffectId;

#define EFFECTS_END (1U << EFFECT_GOAL | 1U << EFFECT_ABSORB)
#define EFFECTS_WARP (3U << EFFECT_WARP_X)

typedef struct {
    uint32_t ball;
    Target target;
    bool bears; /* the touch only bears the weight of the ball, and so is no hit */
    uint8_t fate;
    uint16_t effects; /* a bit for each that has acted */
    Ball before;      /* the flight that has ended */
    Ball after;       /* the one that begins: `since` is the time of the collision */
    Vec normal;       /* of any length, pointing at the ball */
} Collision;

static inline bool collision_has(const Collision *side, EffectId effect)
{
    return side->effects >> effect & 1;
}

static inline bool collision_ends_ball(const Collision *side)
{
    return side->fate >= FATE_ABSORBED;
}

/* The velocity with which the ball arrived. */
static inline Vec collision_arriving_vel(const Collision *side, Law law)
{
    return ball_at(&side->before, law, side->after.since).vel;
}

/* Hears each collision, once for each ball in it. Returning false stops the run after it.
 *
 * It also hears of each flight that ends with no collision, as at a tick, or at the world's coming
 * to rest before `at_rest` is set. The target is then HIT_NONE, and it is not counted. In place of
 * the normal is the impulse with which walls have held the ball. A ball that is born is in the
 * world already, and the target's index is its tap's or, after EFFECT_SPLIT, that of the ball whose
 * twin it is. One that goes is still there. */
typedef bool SimListener(void *context, const Collision *collision);

#endif
