/* Totals over the balls of a scene at one moment, and over each of its groups. */
#ifndef EXPLAIN_SUMS_H
#define EXPLAIN_SUMS_H

#include "scene/scene.h"

typedef struct {
    uint32_t count;
    Color color; /* that they all have, or else COLOR_UNSET */
    double mass, kinetic;
    double potential; /* 0 on the edge towards which gravity pulls */
    Vec places;
    double wandering; /* the squared distances from where they began */
} Sums;

/* Index 0 is of all the balls, and the rest of the groups. */
void sums_of_groups(const Scene *scene, Instant now, Sums sums[MOST_GROUPS + 1]);

static inline double kinetic_energy(const Ball *ball)
{
    return ball->mass * vec_dot(ball->vel, ball->vel) / 2;
}

#endif
