/* Events come in order of time and so from all over the world. In a large gas each one would wait
 * for the memory four times over: for the plan, which names the partner, whose place names the
 * cells, which name the neighbours. So an event that is due soon goes through those four steps in
 * advance, one for each event that is handled meanwhile. */
#include "sim/search/prefetch.h"

#include "base/memory.h"
#include "sim/plan.h"

enum {
    LOOKAHEAD_ROUNDS = 5,    /* of the queue's tournament, which makes it about 32 events ahead */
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

static void fetch_neighbours(Sim *sim, uint32_t ball, GridStep step)
{
    uint32_t count = grid_neighbours(&sim->grid, ball, step);
    for (uint32_t i = 0; i < count; i++)
        fetch_as_neighbour(sim, sim->grid.found[i]);
}

static Upcoming read_plan(const Sim *sim, uint32_t ball)
{
    const Plan *plan = &sim->plans[ball];
    if (plan_crosses_first(plan))
        return (Upcoming){ball, ball, plan->step};
    Target target = plan->hit.target;
    bool has_partner = target.kind == HIT_BALL && target.index < sim->world->ball_count;
    return (Upcoming){ball, has_partner ? target.index : ball, GRID_NO_STEP};
}

void prefetch_upcoming(Sim *sim, uint32_t handled)
{
    Upcoming *soon = sim->upcoming;
    soon[3] = soon[2];
    soon[2] = soon[1];
    soon[1] = soon[0];
    soon[0].ball = queue_finalist(&sim->queue, handled, LOOKAHEAD_ROUNDS);
    if (soon[0].ball >= sim->world->ball_count) /* a place that waits for a ball */
        soon[0].ball = 0;
    fetch_to_replan(sim, soon[0].ball);
    if (sim->world->ball_count < ALL_STEPS_BALLS)
        return;

    soon[1] = read_plan(sim, soon[1].ball);
    fetch_to_replan(sim, soon[1].partner);

    grid_prefetch(&sim->grid, soon[2].ball, soon[2].step);
    grid_prefetch(&sim->grid, soon[2].partner, GRID_NO_STEP);

    fetch_neighbours(sim, soon[3].ball, soon[3].step);
    if (soon[3].partner != soon[3].ball)
        fetch_neighbours(sim, soon[3].partner, GRID_NO_STEP);
}
