/* What a run adds up as it goes, for the measurements: the push on the walls and between the balls,
 * the energy over time, and where and at what angle balls met the walls. */
#ifndef EXPLAIN_TALLY_H
#define EXPLAIN_TALLY_H

#include "scene/scene.h"

/* Totals over some balls at one moment. */
typedef struct {
    uint32_t count;
    Color color; /* that they all have, or else COLOR_UNSET */
    double mass, kinetic;
    double potential; /* 0 on the edge towards which gravity pulls */
    Vec places, momentum;
    double wandering; /* the squared distances from where they began */
} Sums;

/* Index 0 is of all the balls, and the rest of the groups. */
void sums_of_groups(const Scene *scene, Instant now, Sums sums[MOST_GROUPS + 1]);

/* The history of so many groups is kept apart. */
enum { TALLY_PLOTTED_GROUPS = 4 };

/* One bounce, in Birkhoff's coordinates. */
typedef struct {
    uint32_t boundary; /* a shape, or the number of shapes plus an edge */
    Color color;
    float along; /* from 0 to 1 */
    float sine;  /* of the angle from the normal at which the ball left */
} PhasePoint;

/* Index 0 is of all the balls, and the rest of the first groups. */
typedef struct {
    double time, impulse[TALLY_PLOTTED_GROUPS + 1];
    float kinetic[TALLY_PLOTTED_GROUPS + 1], potential[TALLY_PLOTTED_GROUPS + 1];
} Reading;

/* The two sides of Clausius's virial theorem, each summed over the same recent time. */
typedef struct {
    double meetings; /* each impulse between two balls, times the distance of their centres */
    double flight;   /* twice the kinetic energy, over time, up to the end of the last batch */
    double kinetic;  /* at that moment */
} Virial;

/* Starts as all zero. */
typedef struct {
    double changed; /* when the user last changed the world, or a ball or a wall came or went */
    /* That edges, walls and pegs have given all the balls, and each group. Under gravity only
     * floors count. */
    double impulse[MOST_GROUPS + 1];
    Virial virials[MOST_GROUPS + 1];
    Instant batch_began;
    uint32_t batch_sides; /* of meetings, since then */
    Ball *stopped;        /* the balls as the scene's `stop` found them, or NULL */
    uint32_t stopped_count;
    Reading *readings; /* at even steps from time 0, which double as the run goes on */
    uint32_t reading_count, doublings;
    PhasePoint *points; /* the latest, in no order */
    uint32_t point_count, next_point;
} Tally;

/* Forgets the bounces and the pressure, as it must when the user has changed the world. */
void tally_restart(Tally *tally, const Scene *scene, Instant now);
Tally tally_copy(const Tally *tally);
size_t tally_size(const Tally *tally);
void tally_free(Tally *tally);

void tally_note(Tally *tally, const Scene *scene, const Collision *collision);

/* Call the second when the run has reached the time that the first gives. */
double tally_next_reading(const Tally *tally);
void tally_take_reading(Tally *tally, const Scene *scene);

/* The reading of this moment, which is not kept. */
Reading tally_read(const Tally *tally, const Scene *scene, Instant now);

/* What there is to measure. After a `stop`, that is the scene as the stop found it, and `now` is
 * put back to that moment. The result shares the memory of both. */
Scene tally_scene(const Tally *tally, const Scene *scene, Instant *now);

/* PA/NkT of a group that has this kinetic energy now, if it fills its vessel evenly. */
double tally_compressibility(const Tally *tally, uint32_t group, double kinetic, Instant now);

/* The outline of a phase point's boundary, where it is at a time. */
Outline tally_boundary(const World *world, uint32_t boundary, Instant time);

#endif
