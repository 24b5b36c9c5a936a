/* Each ball has one plan, and a queue tells whose is due first. A plan is the
 * ball's first collision, or its crossing into another cell of the grid if that comes sooner.
 *
 * A ball makes its plan whenever it bounces or crosses, and then looks only at the balls in the
 * cells round it. That misses no collision. Take two balls that will meet, and of the two the one
 * that bounced or crossed last. At that moment both were already on their final flights and in
 * neighbouring cells, so it saw the other. It planned their meeting, or else something earlier; and
 * when that earlier thing is due, it looks again.
 *
 * Nobody is told when a partner bounces off elsewhere. The plan just stays in the queue, and is
 * found to be void when its time comes. This is known as lazy invalidation. */
#include "sim/plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { NEAR_SPACINGS = 4 }; /* how far a ball in a crowd looks for walls at first */

/* Orders simultaneous hits. A meeting has the same rank from either side. */
static uint64_t rank(uint32_t ball, Target target)
{
    bool swap = target.kind == HIT_BALL && target.index < ball;
    uint64_t first = swap ? target.index : ball, second = swap ? ball : target.index;
    return first << 34 | (uint64_t)target.kind << 30 | second;
}

static bool goes_first(const void *context, uint32_t ball, uint32_t rival)
{
    const Plan *plans = context;
    Instant mine = plan_due(&plans[ball]), theirs = plan_due(&plans[rival]);
    if (mine.seconds != theirs.seconds || mine.residual != theirs.residual)
        return instant_before(mine, theirs);
    return rank(ball, plans[ball].hit.target) < rank(rival, plans[rival].hit.target);
}

static void enqueue(Sim *sim, uint32_t index)
{
    const Plan *plan = &sim->plans[index];
    queue_set(&sim->queue, index, lesser(plan->crossing.seconds, plan->hit.time.seconds));
}

static inline void plan_obstacle(Sim *sim, uint32_t index, double limit)
{
    const Ball *ball = &sim->world->balls[index];
    Impact *obstacle = &sim->plans[index].obstacle;
    limit = ball->held != 0 ? sim->settling.tick * 1.125 : limit;
    *obstacle = impact_first(sim->world, ball, limit, &sim->work);
    if (ball->held != 0 && obstacle->span >= limit) /* the next tick will restate it first */
        *obstacle = (Impact){INFINITY, NO_TARGET};
}

static void plan_meetings(Sim *sim, uint32_t index, GridStep step)
{
    const World *world = sim->world;
    const Ball *ball = &world->balls[index];
    Plan *plan = &sim->plans[index];
    uint32_t *others = sim->grid.found;
    uint32_t count = grid_neighbours(&sim->grid, index, step), on_course = 0;
    bool all_fall_freely = world->law.drag == 0 && !sim->settling.balls; /* none can be held */

    /* Most pairs miss, in no pattern that a processor can predict, so sift them without a branch.
     * Under drag the sifting would cost as much as the answer. */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = others[i];
        count = grid_follow(&sim->grid, other, count);
        others[on_course] = other;
        const Ball *that = &world->balls[other];
        on_course += all_fall_freely || world->law.drag + ball->held + that->held == 0
                         ? roots_on_course(impact_approach(world, ball, that))
                         : !impact_is_too_slow(world, ball, that);
    }
    sim->work += count;
    for (uint32_t i = 0; i < on_course; i++) {
        Event meeting = {impact_pair(world, ball, &world->balls[others[i]]), {HIT_BALL, others[i]}};
        if (instant_before(plan->hit.time, meeting.time))
            continue;
        if (instant_before(meeting.time, plan->hit.time) ||
            rank(index, meeting.target) < rank(index, plan->hit.target)) {
            plan->hit = meeting;
            plan->partner_bounces = sim->bounce_counts[others[i]];
        }
    }
}

static inline void plan_crossing(Sim *sim, uint32_t index)
{
    Plan *plan = &sim->plans[index];
    const Ball *ball = &sim->world->balls[index];
    Flight flight = ball_flight(ball, sim->world->law);
    flight = flight_from(&flight, instant_span(ball->since, sim->now));
    double span = grid_exit(&sim->grid, index, &flight, &plan->step);
    plan->crossing = instant_after(sim->now, span);
}

static inline void replan(Sim *sim, uint32_t index)
{
    Plan *plan = &sim->plans[index];
    plan->hit = (Event){instant_after(sim->world->balls[index].since, plan->obstacle.span),
                        plan->obstacle.target};
    if (world_balls_meet(sim->world))
        plan_meetings(sim, index, GRID_NO_STEP);
    enqueue(sim, index);
}

void plan_flight(Sim *sim, uint32_t index)
{
    double limit = INFINITY;
    if (world_balls_meet(sim->world)) {
        /* Another ball will most likely come first, so walls further off can wait. */
        Vec vel = sim->world->balls[index].vel;
        limit = (NEAR_SPACINGS * sim->grid.spacing) / (fabs(vel.x) + fabs(vel.y) + DBL_MIN);
        plan_crossing(sim, index);
    }
    plan_obstacle(sim, index, limit);
    replan(sim, index);
}

void plan_again(Sim *sim, uint32_t index)
{
    if (sim->plans[index].hit.target.kind != HIT_BALL)
        plan_obstacle(sim, index, INFINITY);
    replan(sim, index);
}

void plan_cross(Sim *sim, uint32_t index)
{
    GridStep step = sim->plans[index].step;
    grid_move(&sim->grid, index, step);
    plan_crossing(sim, index);
    plan_meetings(sim, index, step);
    enqueue(sim, index);
}

void plan_regrid(Sim *sim)
{
    const World *world = sim->world;
    grid_free(&sim->grid);
    grid_init(&sim->grid, world->balls, world->ball_count, sim->queue.count,
              spread_measure(world, sim->now));
    for (uint32_t i = 0; i < world->ball_count; i++)
        grid_insert(&sim->grid, i, ball_at(&world->balls[i], world->law, sim->now).pos,
                    world->balls[i].radius);
    for (uint32_t i = 0; i < world->ball_count; i++) {
        plan_crossing(sim, i);
        replan(sim, i);
    }
    sim->work_at_regrid = sim->work;
}

void plan_free_all(Sim *sim)
{
    free(sim->plans);
    free(sim->bounce_counts);
    queue_free(&sim->queue);
    grid_free(&sim->grid);
}

static const Plan NO_PLAN = {.hit = {.time = {INFINITY, 0}}, .crossing = {INFINITY, 0}};

void plan_all(Sim *sim, uint32_t room)
{
    const World *world = sim->world;
    plan_free_all(sim);
    room = room ? room : 1; /* the queue must have a first item */
    sim->plans = memory_checked(aligned_alloc(_Alignof(Plan), room * sizeof(Plan)));
    sim->bounce_counts = memory_zeroed(room, sizeof(uint32_t));
    memset(sim->upcoming, 0, sizeof sim->upcoming);
    for (uint32_t i = 0; i < room; i++)
        sim->plans[i] = NO_PLAN;
    queue_init(&sim->queue, room, goes_first, sim->plans);
    if (world->at_rest)
        return;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        plan_obstacle(sim, i, INFINITY);
        if (!world_balls_meet(world))
            replan(sim, i);
    }
    if (world_balls_meet(world))
        plan_regrid(sim);
}

/* The ball counts as having just bounced, so only it needs a plan, and those that name its index
 * are void. */
void plan_arrival(Sim *sim, uint32_t index)
{
    Ball ball = world_ball_at(sim->world, index, sim->now);
    bool meets = world_balls_meet(sim->world), is_full = index == sim->queue.count;
    if (is_full || (meets && !grid_suits(&sim->grid, ball.radius))) {
        plan_all(sim, is_full ? 2 * index : sim->queue.count);
        return;
    }
    sim->bounce_counts[index]++;
    sim->plans[index] = NO_PLAN;
    if (meets)
        grid_insert(&sim->grid, index, ball.pos, ball.radius);
    plan_flight(sim, index);
}

void plan_replacement(Sim *sim, uint32_t index)
{
    if (world_balls_meet(sim->world))
        grid_remove(&sim->grid, index);
    plan_arrival(sim, index);
}

void plan_removal(Sim *sim, uint32_t index)
{
    uint32_t last = sim->world->ball_count;
    if (sim->world->collide && last == 1) { /* a lone ball needs no grid */
        plan_all(sim, sim->queue.count);
        return;
    }
    if (world_balls_meet(sim->world))
        grid_remove(&sim->grid, last);
    sim->bounce_counts[last]++;
    sim->plans[last] = NO_PLAN;
    enqueue(sim, last);
    memset(sim->upcoming, 0, sizeof sim->upcoming);
    if (index != last)
        plan_replacement(sim, index);
}
