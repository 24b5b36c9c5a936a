/* What shapes answer with. */
#ifndef SIM_TOUCH_H
#define SIM_TOUCH_H

#include "base/vec.h"

/* What a ball can hit. Simultaneous hits of one ball happen in this order. */
typedef enum { HIT_NONE, HIT_EDGE, HIT_WALL, HIT_END, HIT_PEG, HIT_BALL } HitKind;

/* A distance or a time to a shape, and the part of it that is meant: HIT_WALL, HIT_END or HIT_PEG.
 */
typedef struct {
    double amount;
    HitKind part;
} Reach;

/* A place where a shape faces a ball. A curve may touch one ball in several. */
typedef struct {
    Reach reach; /* from the ball's centre */
    Vec normal;  /* of any length, pointing at the ball */
    /* Of a curve's face: the curvature of the path on which the centre would slide along it. It is
     * positive on the hollow side and negative on the other. All else has 0. */
    double bend;
} Touch;

enum { MOST_TOUCHES = 6 };

/* Of two places where a ball is within `slack` of touching, the one that it runs into the faster.
 * Otherwise it is the nearer one. */
static inline Touch touch_struck(Touch a, Touch b, Vec vel, double slack)
{
    if (fabs(a.reach.amount - b.reach.amount) > slack)
        return a.reach.amount < b.reach.amount ? a : b;
    return vec_dot(vel, vec_unit(a.normal)) <= vec_dot(vel, vec_unit(b.normal)) ? a : b;
}

#endif
