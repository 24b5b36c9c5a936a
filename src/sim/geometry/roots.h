/* When a gap closes. Each function gives seconds from now, or INFINITY for never.
 *
 * Only a gap that is narrowing closes, and one that is already shut closes at once. */
#ifndef SIM_GEOMETRY_ROOTS_H
#define SIM_GEOMETRY_ROOTS_H

#include "base/vec.h"
#include "sim/geometry/tolerance.h"

/* The gap to a straight line is gap + rate t + accel t^2 / 2. Each root is written in the form
 * that does not subtract nearly equal numbers. */
static inline double roots_line(double gap, double rate, double accel)
{
    if (accel == 0)
        return rate < 0 ? greater(gap, 0) / -rate : INFINITY;
    double discriminant = rate * rate - 2 * accel * gap;
    if (rate < 0 && gap <= 0)
        return 0;
    if (rate < 0)
        return discriminant > 0 ? 2 * gap / (sqrt(discriminant) - rate) : INFINITY;
    return accel < 0 ? (rate + sqrt(greater(discriminant, 0))) / -accel : INFINITY;
}

/* A point in flight, seen from the centre of a circle. */
typedef struct {
    Vec pos, vel;
    double radius;
    double graze; /* a path that cuts no deeper than this is no hit */
} Approach;

/* A quick test, free of branches, that every straight flight with a root passes. */
static inline bool roots_on_course(Approach in)
{
    double aside = vec_cross(in.pos, in.vel);
    double room = in.radius * in.radius * vec_dot(in.vel, in.vel) - aside * aside;
    return lesser(-vec_dot(in.pos, in.vel), room) > 0;
}

/* A straight flight. `speed` is that of the bodies themselves, which sets the noise in `vel`. */
static inline double roots_circle(Approach in, double speed)
{
    double inward = -vec_dot(in.pos, in.vel);
    double aside = vec_cross(in.pos, in.vel);
    double speed_squared = vec_dot(in.vel, in.vel);
    /* The textbook b^2 - ac loses a small circle far away; this equal form does not. */
    double discriminant = in.radius * in.radius * speed_squared - aside * aside;
    if (inward <= 0 || discriminant <= 2 * in.radius * in.graze * speed_squared)
        return INFINITY;
    double inward_at_contact = sqrt(discriminant);
    if (lesser(inward, inward_at_contact) <= APPROACH_NOISE * in.radius * speed)
        return INFINITY;
    double gap = vec_dot(in.pos, in.pos) - in.radius * in.radius;
    return greater(gap, 0) / (inward + inward_at_contact);
}

/* A moving point, seen from the centre of a circle, goes out through it at the larger root. One
 * that never gets inside does so where it comes nearest. */
static inline double roots_circle_from_inside(Vec pos, Vec vel, double radius)
{
    double outward = vec_dot(pos, vel), aside = vec_cross(pos, vel);
    double speed_squared = vec_dot(vel, vel);
    double outward_at_contact = sqrt(greater(radius * radius * speed_squared - aside * aside, 0));
    return greater(outward_at_contact - outward, 0) / speed_squared;
}

#endif
