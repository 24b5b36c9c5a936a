#include "sim/watch.h"

#include <stdlib.h>

#include "base/memory.h"

Watch watch_new(const World *world, Instant now)
{
    Watch watch = {.began = now, .solves_from = now, .next_look = INSTANT_NEVER, .hop_share = 1};
    if (!world_can_rest(world))
        return watch;
    watch.first_speed = world_top_speed(world, now);
    watch.next_look = now;
    /* With no gravity, drag only slows the clock, so nothing collapses that would not without it.
     */
    if (world->restitution == 1 && world->law.gravity == 0)
        return watch;
    watch.ball_count = world->ball_count;
    watch.balls = memory_zeroed(world->ball_count, sizeof(BallWatch));
    return watch;
}

Watch watch_copy(const Watch *watch)
{
    Watch copy = *watch;
    if (watch->balls)
        copy.balls = memory_copy(watch->balls, watch->ball_count, sizeof(BallWatch));
    return copy;
}

void watch_free(Watch *watch)
{
    free(watch->balls);
    *watch = (Watch){0};
}
