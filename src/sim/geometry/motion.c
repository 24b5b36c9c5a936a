#include "sim/geometry/motion.h"

/* fmod is exact, so no digits are lost to the whole turns. */
static double turns_by(Instant time, double period)
{
    return (fmod(time.seconds, period) + time.residual) / period;
}

Pose motion_pose(const Motion *motion, Instant time)
{
    return (Pose){motion->turned / 360 +
                      (motion->spin != 0 ? turns_by(time, 360 / motion->spin) : 0),
                  motion->phase + (motion->period != 0 ? turns_by(time, motion->period) : 0)};
}

Vec motion_shift(const Motion *motion, Pose pose)
{
    return vec_scale(motion->swing, pose.phase != 0 ? (1 - cos(2 * PI * pose.phase)) / 2 : 0);
}

Shape motion_place(const Motion *motion, Pose pose, const Shape *shape)
{
    return shape_moved(shape, motion->pivot, 360 * pose.turns, motion_shift(motion, pose));
}

static Vec arm_to(const Motion *motion, Pose pose, Vec place)
{
    return vec_sub(place, vec_add(motion->pivot, motion_shift(motion, pose)));
}

Vec motion_velocity(const Motion *motion, Pose pose, Vec place)
{
    return vec_step(
        vec_scale(motion->swing, motion_swing_rate(motion) * sin(2 * PI * pose.phase) / 2),
        vec_turn(arm_to(motion, pose, place)), motion_rate(motion));
}

Vec motion_acceleration(const Motion *motion, Pose pose, Vec place)
{
    double swing = motion_swing_rate(motion), spin = motion_rate(motion);
    return vec_step(vec_scale(motion->swing, swing * swing * cos(2 * PI * pose.phase) / 2),
                    arm_to(motion, pose, place), -spin * spin);
}

static double longest_arm(const Motion *motion, const Shape *shape)
{
    Capsule bounds = shape_bounds(shape);
    return greater(vec_distance(bounds.a, motion->pivot), vec_distance(bounds.b, motion->pivot)) +
           bounds.radius;
}

double motion_top_speed(const Motion *motion, const Shape *shape)
{
    return motion_swing_rate(motion) * vec_length(motion->swing) / 2 +
           fabs(motion_rate(motion)) * longest_arm(motion, shape);
}

double motion_top_acceleration(const Motion *motion, const Shape *shape)
{
    double swing = motion_swing_rate(motion), spin = motion_rate(motion);
    return swing * swing * vec_length(motion->swing) / 2 + spin * spin * longest_arm(motion, shape);
}

Capsule motion_bounds(const Motion *motion, const Shape *shape)
{
    Shape turned = shape_moved(shape, motion->pivot, motion->turned, (Vec){0, 0});
    Capsule bounds = motion->spin != 0
                         ? (Capsule){motion->pivot, motion->pivot, longest_arm(motion, shape)}
                         : shape_bounds(&turned);
    /* It sweeps a parallelogram, whose shorter side goes into the radius. */
    Vec along = vec_sub(bounds.b, bounds.a);
    bool is_long = vec_length(along) > vec_length(motion->swing);
    Vec longer = is_long ? along : motion->swing, shorter = is_long ? motion->swing : along;
    Vec start = vec_step(bounds.a, shorter, 0.5);
    return (Capsule){start, vec_add(start, longer), bounds.radius + vec_length(shorter) / 2};
}

void motion_set_spin(Motion *motion, double spin, Instant time)
{
    double turns = motion_pose(motion, time).turns;
    motion->spin = spin;
    motion->turned += 360 * (turns - motion_pose(motion, time).turns);
}

void motion_reverse(Motion *motion, Instant time)
{
    motion_set_spin(motion, -motion->spin, time);
    if (motion->period != 0)
        motion->phase -= 2 * motion_pose(motion, time).phase;
}

void motion_halt(Motion *motion, Instant time)
{
    motion_set_spin(motion, 0, time);
    motion->phase = motion_pose(motion, time).phase;
    motion->period = 0;
}
