#include "sim/slide.h"

/* Radians. A ball that slides along the hollow side of a curve leaves it at this angle or more. It
 * is small, since the ball keeps it when it goes on along a straight wall. */
#define WHIRL_ANGLE 1e-3

/* Share of that angle. With no loss, a ball that meets the curve at less is sliding. */
#define SLIDING_ANGLE 0.1

void slide_turn(Ball *ball, Vec normal, double leave, double speed)
{
    Vec tangent = vec_turn(normal);
    double along = copysign(sqrt((speed - leave) * (speed + leave)), vec_dot(ball->vel, tangent));
    ball->vel = vec_step(vec_scale(tangent, along), normal, leave);
}

static void whirl(const World *world, Ball *ball, Touch touch, Vec incoming, double height)
{
    Vec normal = vec_unit(touch.normal);
    double speed = vec_length(ball->vel), leave = vec_dot(ball->vel, normal);
    double press = speed * speed * touch.bend - greater(world->law.gravity * normal.y, 0);
    if (press <= 0)
        return;

    double share = world->restitution < 1 ? 1 : SLIDING_ANGLE * SLIDING_ANGLE;
    double lowest = 4 * GRAZE_DEPTH * world->extent; /* rounding would hide a lower hop */
    if (leave * fabs(leave) >= 2 * press * greater(share * height, lowest))
        return;
    height = greater(contacts_headroom(world, ball, height, normal), 2 * lowest);
    double least = lesser(sqrt(2 * press * height), speed / 2);
    if (leave >= least)
        return;
    /* Nor does it lose that much of its approach, or sliding would have friction. */
    double kept = clamp(-vec_dot(incoming, normal), leave, least);
    slide_turn(ball, normal, least, sqrt(speed * speed + (kept - leave) * (kept + leave)));
}

/* A sliding ball should leave an arc along its last tangent, and so run on along a wall that joins
 * it smoothly. So its last hop is aimed that way, after a shorter one if that would be steep. */
static void slide_off_end(const World *world, Ball *ball, Touch touch, const Shape *shape,
                          double height)
{
    Vec normal = vec_unit(touch.normal);
    double speed = vec_length(ball->vel), angle = vec_dot(ball->vel, normal) / speed;
    double sliding = sqrt(2 * height * touch.bend);
    if (!(angle < (1 + SLIDING_ANGLE) * sliding))
        return;
    double turn = shape_turn_to_end(shape, ball->pos, ball->vel);
    bool rounding_hides = turn * turn < GRAZE_DEPTH * world->extent * touch.bend;
    if (turn < 2 * angle && !rounding_hides)
        slide_turn(ball, normal, speed * sin(turn > sliding ? turn / 3 : turn), speed);
}

void slide_along_hollow(const World *world, Ball *ball, Target target, Touch touch, Vec incoming,
                        double highest)
{
    double height = lesser(WHIRL_ANGLE * WHIRL_ANGLE / 2 / touch.bend, highest);
    whirl(world, ball, touch, incoming, height);
    if (world->law.gravity == 0)
        slide_off_end(world, ball, touch, &world->shapes[target.index], height);
}
