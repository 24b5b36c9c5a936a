/* What a run adds up from its collisions, for the measurements: the push on the edges and, among a
 * few balls, where and at what angle each met a wall. */
#ifndef EXPLAIN_TALLY_H
#define EXPLAIN_TALLY_H

#include "sim/collision.h"

/* More balls than this are a gas, and are measured as one. */
enum { TALLY_FEW_BALLS = 24 };

/* One bounce, in Birkhoff's coordinates. */
typedef struct {
    uint32_t boundary; /* a shape, or the number of shapes plus an edge */
    uint32_t ball;
    float along; /* from 0 to 1 */
    float sine;  /* of the angle from the normal at which the ball left */
} PhasePoint;

/* Starts as all zero. */
typedef struct {
    Instant since;
    Instant rested; /* when the world came to rest, after which its weight makes no collisions */
    double impulse; /* that the edges have given */
    PhasePoint *points; /* the latest, in no order */
    uint32_t point_count, next_point;
} Tally;

/* Forgets all, as it must when the world has changed. */
void tally_restart(Tally *tally, Instant now);
Tally tally_copy(const Tally *tally);
void tally_free(Tally *tally);

void tally_note(Tally *tally, const World *world, const Collision *collision);

/* The outline of a phase point's boundary. */
Outline tally_boundary(const World *world, uint32_t boundary);

#endif
