/* The motion of a point between two collisions.
 *
 * A flight carries its own law, so it can say by itself where it is at a time, how fast it goes and
 * which chords stand in for it. Nothing outside the simulation needs to know that it is a parabola.
 * Times are seconds from its start. */
#ifndef SIM_FLIGHT_H
#define SIM_FLIGHT_H

#include "sim/roots.h"

/* What acts on a ball in the air. All zero for a straight line at a steady speed. */
typedef struct {
    double gravity; /* downward acceleration */
} Law;

typedef struct {
    Vec pos, vel; /* at the start */
    Law law;
} Flight;

static inline Vec flight_pos(const Flight *flight, double time)
{
    return (Vec){flight->pos.x + flight->vel.x * time,
                 flight->pos.y + (flight->vel.y + 0.5 * flight->law.gravity * time) * time};
}

static inline Vec flight_vel(const Flight *flight, double time)
{
    return (Vec){flight->vel.x, flight->vel.y + flight->law.gravity * time};
}

static inline Vec flight_acceleration(const Flight *flight, double time)
{
    (void)time;
    return (Vec){0, flight->law.gravity};
}

/* The same motion, restated from a later time. */
static inline Flight flight_from(const Flight *flight, double time)
{
    return (Flight){flight_pos(flight, time), flight_vel(flight, time), flight->law};
}

/* Whether the path is a straight line. */
static inline bool flight_is_straight(const Flight *flight)
{
    return flight->law.gravity == 0;
}

/* When the flight first reaches a line, or INFINITY. `outward` points from the line to the start,
 * and `gap` is the distance between them times the length of `outward`. */
static inline double flight_time_to_line(const Flight *flight, double gap, Vec outward)
{
    return roots_line(gap, vec_dot(flight->vel, outward), flight->law.gravity * outward.y);
}

/* When it first meets a circle from outside, within `horizon` seconds, or INFINITY. A path that
 * cuts no deeper than `graze` misses, and one that starts deep inside passes out. */
double flight_time_to_circle(const Flight *flight, Vec centre, double radius, double graze,
                             double horizon);

/* A straight piece that stands in for a part of a flight. From the time `first` to `last` it is at
 * origin + (time - start) * vel. */
typedef struct {
    Vec origin, vel;
    double start, first, last;
} Chord;

typedef struct {
    const Flight *flight;
    double first, last, step;
    int next;
} Chords;

/* The chords of the times from `first` to `last`, which stray by `error` at most. They are the same
 * chords whichever part is asked for, so that a growing trail does not shimmer. */
Chords flight_chords(const Flight *flight, double first, double last, double error);
bool chords_take(Chords *chords, Chord *chord);

/* The control point of the quadratic Bezier curve that is the path between two times. */
Vec flight_control_point(const Flight *flight, double first, double last);

#endif
