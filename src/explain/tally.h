/* What a run adds up as it goes, for the measurements: the push on whatever holds the balls, the
 * energy over time, and where and at what angle balls met the walls. */
#ifndef EXPLAIN_TALLY_H
#define EXPLAIN_TALLY_H

#include "scene/scene.h"

/* More balls than the first are a gas. The energy of so many groups is kept apart. */
enum { TALLY_FEW_BALLS = 24, TALLY_PLOTTED_GROUPS = 4, TALLY_BINS = 13 };

/* Seconds. The latest push is kept in bins of this length. */
#define TALLY_BIN 0.25

/* One bounce, in Birkhoff's coordinates. */
typedef struct {
    uint32_t boundary; /* a shape, or the number of shapes plus an edge */
    Color color;
    float along; /* from 0 to 1 */
    float sine;  /* of the angle from the normal at which the ball left */
} PhasePoint;

/* Index 0 is of all the balls, and the rest of the first groups. */
typedef struct {
    double time, impulse;
    float kinetic[TALLY_PLOTTED_GROUPS + 1], potential[TALLY_PLOTTED_GROUPS + 1];
} Reading;

/* Starts as all zero. */
typedef struct {
    Instant since;  /* the last edit */
    Instant rested; /* when the world came to rest, after which its weight makes no collisions */
    double changed; /* when a ball or a wall last came or went */
    double impulse[MOST_GROUPS +
                   1]; /* that edges, walls and pegs have given all the balls, and each group */
    double bins[TALLY_BINS], last_bin; /* a ring, and the number of its latest since time 0 */
    Reading *readings; /* at even steps from time 0, which double as the run goes on */
    uint32_t reading_count, doublings;
    PhasePoint *points; /* the latest, in no order */
    uint32_t point_count, next_point;
} Tally;

/* Balls that meet in a gas have no orbits to show. */
static inline bool tally_suits_portrait(const World *world)
{
    return world->ball_count <= TALLY_FEW_BALLS || !world->collide;
}

/* Forgets the push and the bounces, as it must when the user has changed the world. */
void tally_restart(Tally *tally, Instant now);
Tally tally_copy(const Tally *tally);
size_t tally_size(const Tally *tally);
void tally_free(Tally *tally);

void tally_note(Tally *tally, const Scene *scene, const Collision *collision);

/* Call the second when the run has reached the time that the first gives. */
double tally_next_reading(const Tally *tally);
void tally_take_reading(Tally *tally, const Scene *scene);

/* The reading of this moment, which is not kept. */
Reading tally_read(const Tally *tally, const Scene *scene, Instant now);

/* The mean force of the last few seconds before `end`. */
double tally_recent_force(const Tally *tally, double end);

/* The outline of a phase point's boundary, where it was stated. */
Outline tally_boundary(const World *world, uint32_t boundary);

#endif
