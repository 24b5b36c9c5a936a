/* The motion of a point between two collisions.
 *
 * A flight carries its own law, so it can say by itself where it is at a time, how fast it goes and
 * which chords stand in for it. Nothing outside the simulation needs to know its formula.
 * Times are seconds from its start. */
#ifndef SIM_GEOMETRY_FLIGHT_H
#define SIM_GEOMETRY_FLIGHT_H

#include <stdint.h>

#include "sim/geometry/drag.h"

/* What acts on a ball in the air. All zero for a straight line at a steady speed. */
typedef struct {
    double gravity; /* downward acceleration */
    double drag;    /* the rate at which the velocity decays, a second */
} Law;

static inline bool law_is_free(Law law)
{
    return fabs(law.gravity) + law.drag == 0;
}

typedef struct {
    Vec pos, vel; /* at the start */
    Law law;
} Flight;

/* A flight under drag, restated from the time of that decay. */
static inline Flight flight_decayed(const Flight *flight, Decay decay)
{
    Vec pos = flight->pos, vel = flight->vel;
    double gravity = flight->law.gravity;
    return (Flight){
        {pos.x + vel.x * decay.glide, pos.y + (vel.y * decay.glide + gravity * decay.fall)},
        {vel.x * decay.kept, vel.y * decay.kept + gravity * decay.glide},
        flight->law};
}

/* The same motion, restated from another time. */
static inline Flight flight_from(const Flight *flight, double time)
{
    if (flight->law.drag != 0)
        return flight_decayed(flight, drag_decay(flight->law.drag, time));
    Vec pos = flight->pos, vel = flight->vel;
    double gravity = flight->law.gravity;
    return (Flight){{pos.x + vel.x * time, pos.y + (vel.y + 0.5 * gravity * time) * time},
                    {vel.x, vel.y + gravity * time},
                    flight->law};
}

static inline Vec flight_pos(const Flight *flight, double time)
{
    return flight_from(flight, time).pos;
}

static inline Vec flight_vel(const Flight *flight, double time)
{
    return flight_from(flight, time).vel;
}

/* It never changes its direction, so a path bends one way only. */
static inline Vec flight_acceleration(const Flight *flight, double time)
{
    Law law = flight->law;
    Vec first = vec_step((Vec){0, law.gravity}, flight->vel, -law.drag);
    return law.drag != 0 && time != 0 ? vec_scale(first, exp(-law.drag * time)) : first;
}

/* Whether the path is a straight line. Under drag the speed along it is not steady. */
static inline bool flight_is_straight(const Flight *flight)
{
    return flight->law.gravity == 0;
}

/* When the flight first reaches a line, or INFINITY. `outward` points from the line to the start,
 * and `gap` is the distance between them times the length of `outward`. */
static inline double flight_time_to_line(const Flight *flight, double gap, Vec outward)
{
    return drag_line_root(flight->law.drag, gap, vec_dot(flight->vel, outward),
                          flight->law.gravity * outward.y);
}

/* A flight that has been flown. Here `start` is on the run's clock. */
typedef struct {
    Flight flight;
    double start, span;
    uint32_t ball; /* its number */
    float radius;
} Leg;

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

/* The chords of the times from `first` to `last`, which at no time are further than `error` from
 * the flight. They are the same chords whichever part is asked for, so that a growing trail does
 * not shimmer. Under drag even an endless flight has only so many. */
Chords flight_chords(const Flight *flight, double first, double last, double error);
bool chords_take(Chords *chords, Chord *chord);

/* Where the path's tangents at two times meet. The quadratic Bezier curve with that control point
 * is the path between them. Under both gravity and drag it is only close, and only over times that
 * are short beside 1 / drag; the path still lies in the triangle of the three points. */
Vec flight_control_point(const Flight *flight, double first, double last);

#endif
