/* The least change of velocities, weighted by mass, after which every contact opens at least as
 * fast as is asked. Where each is asked only not to close, this is the projection on a cone, and
 * it is the outcome of a wholly inelastic impact of all the balls at once. */
#ifndef SIM_SETTLE_CONE_H
#define SIM_SETTLE_CONE_H

#include <stddef.h>
#include <stdint.h>

#include "base/vec.h"

#define CONE_STILL UINT32_MAX

typedef struct {
    uint32_t ball, other; /* `other` is CONE_STILL for an obstacle */
    Vec normal;           /* of length 1, pointing at `ball` */
    double least;         /* the speed at which the contact must open */
} ConeLimit;

typedef struct {
    const double *masses;
    const ConeLimit *limits;
    uint32_t ball_count, limit_count;
    double slack; /* a speed by which a limit may be missed */
} Cone;

static inline Vec cone_relative(const ConeLimit *limit, const Vec *vels)
{
    Vec vel = vels[limit->ball];
    return limit->other == CONE_STILL ? vel : vec_sub(vel, vels[limit->other]);
}

/* Returns false if the limits contradict each other; it has then met those that it could. Adds the
 * effort to `work`. */
bool cone_project(const Cone *cone, Vec *vels, size_t *work);

#endif
