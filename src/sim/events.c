#include "sim/events.h"

#include <stdlib.h>

#include "sim/bounce.h"
#include "sim/contact.h"
#include "sim/plan.h"
#include "sim/settle/rest.h"
#include "sim/settle/tick.h"
#include "sim/tap.h"

static inline void tell(Sim *sim, const Collision *side)
{
    if (sim->listener && !sim->listener(sim->context, side) && sim->status == SIM_BUSY)
        sim->status = SIM_STOPPED;
}

void sim_admit_ball(Sim *sim)
{
    const World *world = sim->world;
    uint32_t index = world->ball_count - 1;
    settling_add_ball(&sim->settling, world, &world->balls[index]);
    if (index == sim->queue.count)
        plan_all(sim, 2 * index);
    else if (world_balls_meet(world) && !grid_suits(&sim->grid, world->balls[index].radius))
        plan_all(sim, sim->queue.count);
    else
        plan_take_in(sim, index);
}

void sim_remove_ball(Sim *sim, uint32_t index)
{
    World *world = sim->world;
    uint32_t last = world->ball_count - 1;
    bool met = world_balls_meet(world);
    world_remove_ball(world, index);
    settling_remove_ball(&sim->settling, index);
    if (met != world_balls_meet(world)) {
        plan_all(sim, sim->queue.count);
        return;
    }
    if (met)
        grid_remove(&sim->grid, last);
    if (met && index != last)
        grid_remove(&sim->grid, index);
    plan_drop_last(sim);
    if (index != last)
        plan_take_in(sim, index);
}

void sim_steer_ball(Sim *sim, uint32_t index, Vec pos, Vec vel)
{
    Ball *ball = &sim->world->balls[index];
    Ball steered = {pos, vel, sim->now, ball->radius, ball->mass, 0};
    if (!contacts_leave_room(sim->world, NULL, &steered, index, &sim->work))
        steered.pos = world_ball_at(sim->world, index, sim->now).pos;
    *ball = steered;
    if (world_balls_meet(sim->world))
        grid_remove(&sim->grid, index);
    sim->settling.quiet_ticks = 0;
    plan_take_in(sim, index);
}

void event_restate(Sim *sim, uint32_t index, Fate fate)
{
    Ball *ball = &sim->world->balls[index];
    Collision end = {.ball = index,
                     .fate = (uint8_t)fate,
                     .before = *ball,
                     .after = world_ball_at(sim->world, index, sim->now)};
    *ball = end.after;
    sim->bounce_counts[index]++;
    plan_flight(sim, index);
    tell(sim, &end);
    if (collision_ends_ball(&end))
        sim_remove_ball(sim, index);
}

/* After a crush the other balls may have room, or still have none, so a tick is due at once. */
static void crush(Sim *sim, uint32_t index)
{
    sim->settling.crushed = sim->now.seconds;
    sim->settling.next_tick = sim->now;
    event_restate(sim, index, FATE_CRUSHED);
}

/* Carries out what the settling has done. */
static void relieve(Sim *sim, Relief relief)
{
    if (relief.count == 0)
        return;
    Collision *first = relief.ends, *last = first + relief.count;
    if (relief.jammed) {
        sim->jammed_ball = first->ball;
        sim->status = SIM_JAMMED;
    }
    sim->work += relief.work;
    for (const Collision *end = first; end < last; end++)
        sim->bounce_counts[end->ball]++;
    for (Collision *end = first; end < last; end++) {
        Collision plain = *end;
        plain.target = NO_TARGET;
        plain.fate = FATE_NONE;
        plan_flight(sim, end->ball);
        tell(sim, &plain);
        end->ball = sim->world->numbers[end->ball]; /* indices change as balls go */
    }
    for (const Collision *end = first; end < last; end++) {
        bool goes_on = end->fate == FATE_NONE && end->target.kind == HIT_NONE;
        uint32_t index = goes_on ? NO_BALL : world_find_ball(sim->world, end->ball);
        if (index != NO_BALL && end->fate == FATE_CRUSHED)
            crush(sim, index);
        else if (index != NO_BALL && world_has_shape(sim->world, end->target.index))
            event_collide(sim, index, end->target);
    }
    free(relief.ends);
}

/* Wears down the body that was hit. Returns what becomes of the ball. */
static Fate strike_body(Sim *sim, Collision *side)
{
    World *world = sim->world;
    Body *body = &world->bodies[world->shapes[side->target.index].body];
    if (body->hits > 0 && !side->bears && --body->hits == 0) {
        body->gone = body->broken = true;
        side->fate = FATE_BREAKS_TARGET;
        sim->settling.quiet_ticks = 0;
    }
    return body->absorbs ? FATE_ABSORBED : FATE_NONE;
}

void event_collide(Sim *sim, uint32_t index, Target target)
{
    World *world = sim->world;
    Collision sides[2];
    int count = bounce(world, &sim->settling, index, target, sim->now, sides);
    sim->collisions++;
    Fate fate = world->has_effects && contact_is_shape(sides[0].target)
                    ? strike_body(sim, &sides[0])
                    : FATE_NONE;
    for (int i = 0; i < count; i++)
        sim->bounce_counts[sides[i].ball]++;
    for (int i = 0; i < count; i++) {
        plan_flight(sim, sides[i].ball);
        tell(sim, &sides[i]);
    }
    if (fate != FATE_NONE)
        event_restate(sim, index, fate);
    else
        relieve(sim, stall_check(&sim->settling, world, &sim->grid, sides, count));
}

static void begin_rest(Sim *sim, bool settled)
{
    if (!rest_begin(sim->world, &sim->grid, sim->now, settled, sim->listener, sim->context))
        sim->status = SIM_STOPPED;
}

void event_tick(Sim *sim)
{
    Settling *settling = &sim->settling;
    World *world = sim->world;
    Relief relief =
        settling->balls ? tick_step(settling, world, &sim->grid, sim->now, NO_BALL) : (Relief){0};
    settling->next_tick = INSTANT_NEVER;
    relieve(sim, relief);
    if (instant_before(sim->now, settling->next_tick) &&
        rest_check(settling, world, &sim->grid, sim->now))
        begin_rest(sim, true);
}

void event_pour(Sim *sim, Tap *tap)
{
    World *world = sim->world;
    Ball ball = {.since = sim->now, .radius = tap->radius, .mass = tap->mass};
    if (!tap_take_turn(world, tap, world_balls_meet(world) && !world->at_rest ? &sim->grid : NULL,
                       &ball, &sim->work))
        return;
    if (world->at_rest) {
        world_rebase(world, sim->now);
        sim_restart(sim);
    }
    world_add_ball(world, ball);
    sim_admit_ball(sim);
    tell(sim, &(Collision){world->ball_count - 1,
                           {HIT_NONE, (uint32_t)(tap - world->taps)},
                           .fate = FATE_BORN,
                           .before = ball,
                           .after = ball});
}

void event_stop(Sim *sim)
{
    World *world = sim->world;
    for (uint32_t i = 0; i < world->body_count; i++)
        motion_halt(&world->bodies[i].motion, sim->now);
    for (uint32_t i = 0; i < world->tap_count; i++)
        world->taps[i].owed = 0;
    world->stir = world->longest_flight = 0;
    if (!world->at_rest)
        begin_rest(sim, false);
}
