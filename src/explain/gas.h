/* The balls of one vessel, and which of the laws of a gas hold for them. */
#ifndef EXPLAIN_GAS_H
#define EXPLAIN_GAS_H

#include "scene/place/vessel.h"

/* So many balls are too few to be a gas. */
enum { FEW_BALLS = 24 };

typedef struct {
    uint32_t count;
    double kinetic;
    double cover; /* the area of its balls */
    /* Its motion as a rigid whole, which is no heat. It is zero unless it is more than chance. */
    Vec centre, drift;
    double spin; /* radians a second */

    bool is_thermal; /* its speeds tend to Maxwell's */
    bool is_even;    /* it presses alike everywhere and in all directions */
} Gas;

Gas gas_in(const World *world, Instant now, const Survey *survey, uint32_t vessel);

static inline double kinetic_energy(const Ball *ball)
{
    return ball->mass * vec_dot(ball->vel, ball->vel) / 2;
}

/* A ball's kinetic energy, as seen from the gas round it. */
double gas_heat_of(const Gas *gas, Ball ball);

#endif
