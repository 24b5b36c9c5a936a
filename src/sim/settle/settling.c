#include "sim/settle/settling.h"

#include <stdlib.h>

#include "base/memory.h"

Settling settling_new(const World *world, Instant now)
{
    Settling settling = {
        .began = now, .solves_from = now, .next_check = INSTANT_NEVER, .hop_share = 1};
    if (!world_can_rest(world))
        return settling;
    settling.first_speed = world_top_speed(world, now);
    settling.next_check = now;
    /* With no gravity, drag only slows the clock, so nothing collapses that would not without it.
     */
    if (world->restitution == 1 && world->law.gravity == 0)
        return settling;
    settling.ball_count = world->ball_count;
    settling.balls = memory_zeroed(memory_room(world->ball_count), sizeof(BallSettling));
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
