#include "sim/settle/settling.h"

#include <stdlib.h>

#include "base/memory.h"

/* Share of the least radius that a ball goes in a tick, at the speed that is called the pace. */
#define TICK_TRAVEL 0.1

enum { LOSSY_TICKS = 32 };

void support_add(Support *slots, int count, Support support)
{
    Support *slot = slots, *weakest = slots;
    for (; slot < slots + count && slot->key != 0 && slot->key != support.key; slot++)
        weakest = slot->force < weakest->force ? slot : weakest;
    support.force += slot < slots + count ? slot->force : 0;
    *(slot < slots + count ? slot : weakest) = support;
}

/* Under a load, the pace is about the speed that the load gives over a radius. */
void settling_fit_pace(Settling *settling, const World *world, Instant now)
{
    double pace = sqrt(settling->least_radius * settling_load(world));
    pace = pace != 0 ? pace : world_top_speed(world, now) / 4 + NO_SPEED;
    settling->tick = TICK_TRAVEL * settling->least_radius / pace;
    settling->slow = SLOW_CLOSING / TICK_TRAVEL * pace;
}

static void watch_balls(Settling *settling, const World *world)
{
    settling->ball_count = world->ball_count;
    if (!settling->balls)
        settling->balls = memory_zeroed(memory_room(world->ball_count), sizeof(BallSettling));
}

Settling settling_new(const World *world, Instant now)
{
    Settling settling = {now,
                         world_can_rest(world) ? now : INSTANT_NEVER,
                         world_top_speed(world, now),
                         greater(world->size.x, world->size.y),
                         .lossy_until = world_settles(world) ? INFINITY : 0,
                         .crushed = -INFINITY};
    for (uint32_t i = 0; i < world->ball_count; i++)
        settling.least_radius = lesser(settling.least_radius, world->balls[i].radius);
    settling_fit_pace(&settling, world, now);
    if (world_settles(world) || world->longest_flight != 0)
        watch_balls(&settling, world);
    return settling;
}

void settling_lose_for_a_while(Settling *settling, const World *world, Instant now)
{
    settling->lossy_until =
        greater(settling->lossy_until, now.seconds + LOSSY_TICKS * settling->tick);
    watch_balls(settling, world);
}

Settling settling_copy(const Settling *settling)
{
    Settling copy = *settling;
    if (settling->balls)
        copy.balls = memory_copy(settling->balls, settling->ball_count, sizeof(BallSettling));
    return copy;
}

void settling_add_ball(Settling *settling, const World *world, const Ball *ball)
{
    if (ball->radius < settling->least_radius) {
        settling->least_radius = ball->radius;
        settling_fit_pace(settling, world, ball->since);
    }
    settling->quiet_ticks = 0;
    if (settling->balls)
        APPEND(settling->balls, settling->ball_count, (BallSettling){0});
}

void settling_remove_ball(Settling *settling, uint32_t index)
{
    settling->quiet_ticks = 0;
    if (settling->balls)
        settling->balls[index] = settling->balls[--settling->ball_count];
}

void settling_free(Settling *settling)
{
    free(settling->balls);
    *settling = (Settling){0};
}
