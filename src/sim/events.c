#include "sim/events.h"

#include <stdlib.h>

#include "sim/bounce.h"
#include "sim/contact.h"
#include "sim/effects.h"
#include "sim/plan.h"
#include "sim/puzzle.h"
#include "sim/settle/rest.h"
#include "sim/settle/tick.h"
#include "sim/tap.h"

static inline void tell(Sim *sim, const Collision *side)
{
    if (world_is_puzzle(sim->world))
        puzzle_judge(sim->world, side);
    if (sim->listener && !sim->listener(sim->context, side) && sim->status == SIM_BUSY)
        sim->status = SIM_STOPPED;
}

static Grid *grid_of(Sim *sim)
{
    return world_balls_meet(sim->world) && !sim->world->at_rest ? &sim->grid : NULL;
}

void sim_admit_ball(Sim *sim)
{
    const World *world = sim->world;
    uint32_t index = world->ball_count - 1;
    settling_add_ball(&sim->settling, world, &world->balls[index]);
    plan_arrival(sim, index);
}

void sim_remove_ball(Sim *sim, uint32_t index)
{
    world_remove_ball(sim->world, index);
    settling_remove_ball(&sim->settling, index);
    plan_removal(sim, index);
}

/* Gives a ball another place or size. */
static void replace_ball(Sim *sim, uint32_t index, Ball ball)
{
    sim->world->balls[index] = ball;
    sim->settling.quiet_ticks = 0;
    plan_replacement(sim, index);
}

void sim_steer_ball(Sim *sim, uint32_t index, Vec pos, Vec vel)
{
    Ball ball = world_ball_at(sim->world, index, sim->now), moved = ball;
    moved.pos = pos;
    if (contacts_leave_room(sim->world, NULL, &moved, index, &sim->work))
        ball = moved;
    ball.vel = vel;
    ball.held = 0;
    replace_ball(sim, index, ball);
}

static void give_birth(Sim *sim, Ball ball, uint32_t source, uint16_t effects)
{
    world_add_ball(sim->world, ball);
    sim_admit_ball(sim);
    tell(sim, &(Collision){sim->world->ball_count - 1,
                           {HIT_NONE, source},
                           .fate = FATE_BORN,
                           effects,
                           ball,
                           ball});
}

static void end_flight(Sim *sim, Collision end)
{
    Ball *ball = &sim->world->balls[end.ball];
    end.before = *ball;
    *ball = end.after = world_ball_at(sim->world, end.ball, sim->now);
    sim->bounce_counts[end.ball]++;
    plan_flight(sim, end.ball);
    tell(sim, &end);
    if (collision_ends_ball(&end))
        sim_remove_ball(sim, end.ball);
}

void event_restate(Sim *sim, uint32_t index, Fate fate)
{
    end_flight(sim, (Collision){index, .fate = (uint8_t)fate});
}

void event_cross_rim(Sim *sim, uint32_t index, uint32_t shape)
{
    Collision end = {index, .target = {HIT_NONE, shape}};
    if (impact_is_within_rim(sim->world, &sim->world->balls[index], shape)) {
        effects_break(sim->world, &end);
        sim->settling.quiet_ticks = 0;
    }
    end_flight(sim, end);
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
        else if (index != NO_BALL &&
                 effects_heed_touch(sim->world, grid_of(sim), index, end->target.index))
            event_collide(sim, index, end->target);
    }
    free(relief.ends);
}

/* The body now stops this group. A flight of theirs that comes near it may have passed through it
 * already, and so must begin anew. */
static void shut_out(Sim *sim, const Body *body, uint8_t group)
{
    const World *world = sim->world;
    Disc bounds = world_body_bounds(world, body);
    for (uint32_t i = 0; i < world->ball_count && group != 0; i++)
        if (world->balls[i].group == group && impact_comes_near(world, &world->balls[i], bounds))
            event_restate(sim, i, FATE_NONE);
}

/* Returns whether the ball is still where it bounced. */
static bool strike_body(Sim *sim, Collision *side)
{
    uint32_t index = side->ball;
    uint8_t group = world_body_of(sim->world, side->target.index)->group;
    Hit hit = effects_act(sim->world, grid_of(sim), side);
    bool warps = side->effects & EFFECTS_WARP, goes = side->effects & EFFECTS_END;
    sim->work += hit.work;
    if (side->fate == FATE_BREAKS_TARGET || group != hit.body->group)
        sim->settling.quiet_ticks = 0;
    plan_flight(sim, index);
    tell(sim, side);
    if (warps || collision_has(side, EFFECT_GROW)) {
        replace_ball(sim, index, hit.ball);
        tell(sim, &(Collision){index, .fate = FATE_MOVED, side->effects & EFFECTS_WARP, side->after,
                               hit.ball});
    }
    if (collision_has(side, EFFECT_SPLIT))
        give_birth(sim, hit.twin, index, 1U << EFFECT_SPLIT);
    if (collision_has(side, EFFECT_CLAIM))
        shut_out(sim, hit.body, group);
    if (goes)
        event_restate(sim, index, hit.body->is_goal ? FATE_FINISHED : FATE_ABSORBED);
    return !warps && !goes;
}

void event_collide(Sim *sim, uint32_t index, Target target)
{
    World *world = sim->world;
    Collision sides[2];
    int count = bounce(world, &sim->settling, index, target, sim->now, sides);
    sim->collisions++;
    for (int i = 0; i < count; i++)
        sim->bounce_counts[sides[i].ball]++;
    if (world->has_effects && contact_is_shape(sides->target)) {
        if (!strike_body(sim, sides))
            return;
    } else {
        for (int i = 0; i < count; i++) {
            plan_flight(sim, sides[i].ball);
            tell(sim, &sides[i]);
        }
    }
    relieve(sim, stall_check(&sim->settling, world, &sim->grid, sides, count));
}

static void begin_rest(Sim *sim, bool settled)
{
    World *world = sim->world;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball before = world->balls[i];
        world->balls[i] = rest_ball(world, &sim->grid, i, sim->now, settled);
        tell(sim, &(Collision){i, .before = before, .after = world->balls[i]});
    }
    world->at_rest = true;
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
    Ball ball = tap_ball(tap);
    ball.since = sim->now;
    if (!tap_take_turn(world, tap, grid_of(sim), &ball, &sim->work))
        return;
    if (world->at_rest) {
        world_rebase(world, sim->now);
        sim_restart(sim);
    }
    give_birth(sim, ball, (uint32_t)(tap - world->taps), 0);
}

void event_stop(Sim *sim)
{
    World *world = sim->world;
    for (uint32_t i = 0; i < world->body_count; i++)
        motion_halt(&world->bodies[i].motion, sim->now);
    for (uint32_t i = 0; i < world->tap_count; i++)
        world->taps[i].owed = 0;
    world->stir = world->longest_flight = 0;
    world->ended = sim->now.seconds;
    if (!world->at_rest)
        begin_rest(sim, false);
}
