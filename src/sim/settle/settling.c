#include "sim/settle/settling.h"

#include <stdlib.h>

#include "base/memory.h"

Settling settling_new(const World *world, Instant now)
{
    /* With no gravity, drag only slows the clock, so nothing collapses that would not without it.
     */
    Settling settling = {.began = now,
                         .solves_from = now,
                         .hop_share = 1,
                         .first_speed = world_top_speed(world, now),
                         .next_check = world_can_rest(world) ? now : INSTANT_NEVER,
                         .lossy = world->restitution < 1 ||
                                  (world->law.drag != 0 && world->law.gravity != 0)};
    if (settling.lossy || world->longest_flight != 0) {
        settling.ball_count = world->ball_count;
        settling.balls = memory_zeroed(memory_room(world->ball_count), sizeof(BallSettling));
    }
    return settling;
}

Settling settling_copy(const Settling *settling)
{
    Settling copy = *settling;
    if (settling->balls)
        copy.balls = memory_copy(settling->balls, settling->ball_count, sizeof(BallSettling));
    return copy;
}

void settling_add_ball(Settling *settling, Vec pos)
{
    settling->quiet_checks = 0;
    if (!settling->balls)
        return;
    settling->balls = memory_extend(settling->balls, settling->ball_count, sizeof(BallSettling));
    settling->balls[settling->ball_count++] = (BallSettling){.anchor = pos};
}

void settling_remove_ball(Settling *settling, uint32_t index)
{
    settling->quiet_checks = 0;
    if (settling->balls)
        settling->balls[index] = settling->balls[--settling->ball_count];
}

void settling_free(Settling *settling)
{
    free(settling->balls);
    *settling = (Settling){0};
}
