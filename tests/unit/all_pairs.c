#include "all_pairs.h"

#include "sim/bounce.h"
#include "sim/contact.h"
#include "sim/effects.h"
#include "sim/impact.h"
#include "sim/settle/rest.h"
#include "sim/settle/tick.h"
#include "support.h"

/* The plain search: every ball against everything, in the order that settles ties. */
static Instant next_of_all_pairs(const World *world, uint32_t *ball, Target *target)
{
    Instant first = INSTANT_NEVER;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        const Ball *one = &world->balls[i];
        Impact edge = impact_edges(world, one), still = edge;
        if (world->longest_flight != 0)
            still = impact_earlier(still, (Impact){world->longest_flight, {HIT_NONE, 0}});
        for (uint32_t k = 0; k < world->shape_count; k++)
            still = impact_earlier(still,
                                   impact_shape(world, one, k, edge.span, INFINITY, &(size_t){0}));
        for (uint32_t k = i; k < (world->collide ? world->ball_count : i + 1); k++) {
            Instant time = k == i ? instant_after(one->since, still.span)
                                  : impact_pair(world, one, &world->balls[k]);
            if (instant_before(time, first)) {
                first = time;
                *ball = i;
                *target = k == i ? still.target : (Target){HIT_BALL, k};
            }
        }
    }
    return first;
}

/* A grid of one cell, which offers every ball to every query. */
static Grid one_cell(const World *world)
{
    Grid grid;
    grid_init(&grid, world->balls, world->ball_count, world->ball_count,
              (Spread){world_box(world), 1e9, 0});
    for (uint32_t i = 0; i < world->ball_count; i++)
        grid_insert(&grid, i, world->balls[i].pos, world->balls[i].radius);
    return grid;
}

typedef struct {
    World *world;
    Settling settling;
    Grid grid;
    Log log;
} Plain;

static void plain_collide(Plain *plain, uint32_t ball, Target target, Instant time);

/* These scenes crush and absorb nothing. */
static void plain_relieve(Plain *plain, Relief relief)
{
    for (uint32_t i = 0; i < relief.count; i++) {
        Collision end = relief.ends[i];
        assert_int_equal(end.fate, FATE_NONE);
        if (end.target.kind != HIT_NONE &&
            effects_heed_touch(plain->world, NULL, end.ball, end.target.index))
            plain_collide(plain, end.ball, end.target, end.after.since);
    }
    free(relief.ends);
}

/* After a claim, the flights of the old group that come near the body begin anew. */
static void plain_shut_out(World *world, const Body *body, uint8_t group, Instant time)
{
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (group && world->balls[i].group == group &&
            impact_comes_near(world, &world->balls[i], world_body_bounds(world, body)))
            world->balls[i] = world_ball_at(world, i, time);
}

static void plain_collide(Plain *plain, uint32_t ball, Target target, Instant time)
{
    World *world = plain->world;
    Collision sides[2];
    int count = bounce(world, &plain->settling, ball, target, time, sides);
    if (contact_is_shape(sides->target)) {
        uint8_t group = world_body_of(world, sides->target.index)->group;
        Hit hit = effects_act(world, NULL, sides);
        world->balls[ball] = hit.ball;
        if (collision_has(sides, EFFECT_SPLIT)) {
            world_add_ball(world, hit.twin);
            settling_add_ball(&plain->settling, world, &hit.twin);
        }
        if (collision_has(sides, EFFECT_CLAIM))
            plain_shut_out(world, hit.body, group, time);
        grid_free(&plain->grid);
        plain->grid = one_cell(world);
    }
    for (int i = 0; i < count; i++)
        log_collision(&plain->log, &sides[i]);
    if (!(sides->effects & EFFECTS_WARP))
        plain_relieve(plain, stall_check(&plain->settling, world, &plain->grid, sides, count));
}

static Log run_all_pairs(World *world, size_t rows)
{
    Plain plain = {world, settling_new(world, instant_at(0)), one_cell(world)};
    Settling *settling = &plain.settling;
    while (plain.log.count < rows && !world->at_rest) {
        uint32_t ball = 0;
        Target target = {HIT_NONE, 0};
        Instant time = next_of_all_pairs(world, &ball, &target), now = settling->next_tick;
        if (instant_earlier(time, now).seconds > 100 &&
            (settling->balls || world->longest_flight != 0))
            break;
        if (instant_before(now, time)) {
            if (settling->balls)
                plain_relieve(&plain, tick_step(settling, world, &plain.grid, now, NO_BALL));
            bool settled = rest_check(settling, world, NULL, now);
            for (uint32_t i = 0; i < world->ball_count && settled; i++)
                world->balls[i] = rest_ball(world, NULL, i, now, true);
            world->at_rest = settled;
        } else if (target.kind > HIT_RIM) {
            plain_collide(&plain, ball, target, time);
        } else {
            if (target.kind == HIT_RIM &&
                impact_is_within_rim(world, &world->balls[ball], target.index))
                effects_break(world, &(Collision){ball, .target = target});
            world->balls[ball] = world_ball_at(world, ball, time);
        }
    }
    grid_free(&plain.grid);
    settling_free(settling);
    return plain.log;
}

void assert_matches_all_pairs(World *world, size_t rows)
{
    World copy = copy_of(world);
    Log plain = run_all_pairs(&copy, rows), fast = {0};
    Sim sim;
    sim_start(&sim, world, instant_at(0));
    while (fast.count < plain.count)
        assert_int_equal(sim_advance(&sim, INSTANT_NEVER, 1, log_collision, &fast), SIM_BUSY);
    if (copy.at_rest)
        assert_int_equal(sim_advance(&sim, INSTANT_NEVER, SIZE_MAX, log_collision, &fast),
                         SIM_ARRIVED);
    assert_same_log(plain, fast);
    if (plain.count >= rows || copy.at_rest)
        assert_memory_equal(world->balls, copy.balls, world->ball_count * sizeof(Ball));
    free(plain.items);
    free(fast.items);
    sim_free(&sim);
    world_free(&copy);
}
