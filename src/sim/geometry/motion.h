/* How a body moves: it spins about a pivot, and swings to and fro together with that.
 *
 * Its shapes stay as they were stated, and a pose says where they are at a time. */
#ifndef SIM_GEOMETRY_MOTION_H
#define SIM_GEOMETRY_MOTION_H

#include "sim/geometry/shape.h"
#include "sim/instant.h"

/* All zero for a body that stands where it was stated. */
typedef struct {
    Vec pivot;
    double spin;   /* degrees a second, clockwise on screen */
    double turned; /* degrees, at time 0 */
    Vec swing;     /* to the far end of the swing */
    double period; /* seconds; 0 if it does not swing */
    double phase;  /* turns, at time 0 */
} Motion;

static inline bool motion_moves(const Motion *motion)
{
    return motion->spin != 0 || motion->period != 0;
}

/* Whether it may be anywhere but where it was stated. */
static inline bool motion_is_displaced(const Motion *motion)
{
    return motion_moves(motion) || motion->turned != 0 || motion->phase != 0;
}

typedef struct {
    double turns, phase; /* of the spin and of the swing */
} Pose;

/* It is as exact after a week as at the start. */
Pose motion_pose(const Motion *motion, Instant time);

/* How far the pivot has swung. */
Vec motion_shift(const Motion *motion, Pose pose);

Shape motion_place(const Motion *motion, Pose pose, const Shape *shape);

/* Those of the point of the body, or of the space that turns with it, that is at `place`. */
Vec motion_velocity(const Motion *motion, Pose pose, Vec place);
Vec motion_acceleration(const Motion *motion, Pose pose, Vec place);

/* Of the spin and of the swing, in radians a second. */
static inline double motion_rate(const Motion *motion)
{
    return motion->spin * (PI / 180);
}

static inline double motion_swing_rate(const Motion *motion)
{
    return motion->period != 0 ? 2 * PI / motion->period : 0;
}

/* The most that any point of the shape has of each. */
double motion_top_speed(const Motion *motion, const Shape *shape);
double motion_top_acceleration(const Motion *motion, const Shape *shape);

/* All that the shape ever sweeps. */
Capsule motion_bounds(const Motion *motion, const Shape *shape);

/* These change the motion from `time` on, with no jump. */
void motion_set_spin(Motion *motion, double spin, Instant time);
void motion_reverse(Motion *motion, Instant time);
void motion_halt(Motion *motion, Instant time);

#endif
