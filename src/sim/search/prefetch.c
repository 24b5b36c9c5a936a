/* Events come in order of time and so from all over the world. In a large gas each one would wait
 * for the memory four times over: for the plan, which names the partner, whose place names the
 * cells, which name the neighbours. So an event that is due soon goes through those four steps in
 * advance, one for each event that is handled meanwhile. */
#include "sim/search/prefetch.h"

#include "base/memory.h"
#include "sim/plan.h"

enum {
    LOOKAHEAD_ROUNDS = 6,    /* of the queue's tournament, which makes it about 64 events ahead */
    ALL_STEPS_BALLS = 16000, /* with fewer, only the first step saves more than it costs */
};

static void fetch_as_neighbour(const Sim *sim, uint32_t ball)
{
    memory_prefetch(&sim->world->balls[ball].pos);
    memory_prefetch(&sim->world->balls[ball].mass); /* it may lie across two lines */
    memory_prefetch(&sim->grid.places[ball]);
    memory_prefetch(&sim->bounce_counts[ball]);
}

static void fetch_to_replan(const Sim *sim, uint32_t ball)
{
    fetch_as_neighbour(sim, ball);
    memory_prefetch(&sim->plans[ball]);
    queue_prefetch(&sim->queue, ball);
}

/* A ball that crosses looks a step beyond its new cell, which is two from its present one. */
static void fetch_neighbours(Sim *sim, uint32_t ball, GridStep step)
{
    GridStep look = {(int16_t)(2 * step.columns), (int16_t)(2 * step.rows)};
    uint32_t count = grid_neighbours(&sim->grid, ball, look);
    for (uint32_t i = 0; i < count; i++)
        fetch_as_neighbour(sim, sim->grid.found[i]);
}

/* A ball with no partner is its own. */
static uint32_t partner_of(const Sim *sim, uint32_t ball)
{
    const Plan *plan = &sim->plans[ball];
    Target target = plan->hit.target;
    bool meets = !plan_crosses_first(plan) && target.kind == HIT_BALL;
    return meets && target.index < sim->world->ball_count ? target.index : ball;
}

static GridStep step_of(const Sim *sim, uint32_t ball)
{
    return plan_crosses_first(&sim->plans[ball]) ? sim->plans[ball].step : GRID_NO_STEP;
}

void prefetch_upcoming(Sim *sim, uint32_t handled)
{
    uint32_t *soon = sim->upcoming;
    soon[3] = soon[2];
    soon[2] = soon[1];
    soon[1] = soon[0];
    soon[0] = queue_finalist(&sim->queue, handled, LOOKAHEAD_ROUNDS);
    if (soon[0] >= sim->world->ball_count) /* a place that waits for a ball */
        soon[0] = 0;
    fetch_to_replan(sim, soon[0]);
    if (sim->world->ball_count < ALL_STEPS_BALLS)
        return;

    fetch_to_replan(sim, partner_of(sim, soon[1]));

    grid_prefetch(&sim->grid, soon[2], step_of(sim, soon[2]));
    if (partner_of(sim, soon[2]) != soon[2])
        grid_prefetch(&sim->grid, partner_of(sim, soon[2]), GRID_NO_STEP);

    fetch_neighbours(sim, soon[3], step_of(sim, soon[3]));
    if (partner_of(sim, soon[3]) != soon[3])
        fetch_neighbours(sim, partner_of(sim, soon[3]), GRID_NO_STEP);
}
