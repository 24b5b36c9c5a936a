#include "explain/lookahead.h"

#include "sim/foresee.h"

/* Budgets for sim_foresee: a few hundredths of a second, and a few tenths. */
enum { GLANCE_WORK = 3000000, LOOK_WORK = 40000000, COLLISIONS_BETWEEN_GLANCES = 10000 };

static uint32_t index_of(const Lookahead *lookahead, const World *world)
{
    uint32_t index = world_find_ball(world, lookahead->number);
    return index == NO_BALL ? 0 : index;
}

uint32_t lookahead_number(const Lookahead *lookahead, const World *world)
{
    return world->ball_count ? world->numbers[index_of(lookahead, world)] : 0;
}

static void note_balls(Lookahead *lookahead, const World *world)
{
    lookahead->ball_count = world->ball_count;
    lookahead->last_number = world->last_number;
}

static bool look(Lookahead *lookahead, const Sim *sim, size_t budget)
{
    SimStatus status =
        sim->world->ball_count > 0
            ? sim_foresee(sim, index_of(lookahead, sim->world), budget, lookahead->next)
            : SIM_ARRIVED;
    lookahead->state = status == SIM_STOPPED   ? NEXT_KNOWN
                       : status == SIM_ARRIVED ? NEXT_NONE
                                               : NEXT_OUT_OF_SIGHT;
    lookahead->budget_spent = budget;
    note_balls(lookahead, sim->world);
    lookahead->collisions_then = sim->collisions;
    return lookahead->state == NEXT_KNOWN;
}

static bool out_of_date(const Lookahead *lookahead, const Sim *sim)
{
    if (lookahead->ball_count != sim->world->ball_count ||
        lookahead->last_number != sim->world->last_number)
        return true;
    if (lookahead->state == NEXT_KNOWN)
        return instant_before(lookahead->next[0].after.since, sim->now);
    if (lookahead->state == NEXT_OUT_OF_SIGHT)
        return sim->collisions - lookahead->collisions_then > COLLISIONS_BETWEEN_GLANCES;
    return lookahead->state == NEXT_UNKNOWN;
}

bool lookahead_search(Lookahead *lookahead, const Sim *sim)
{
    if (lookahead->state == NEXT_OUT_OF_SIGHT && lookahead->budget_spent == LOOK_WORK &&
        !out_of_date(lookahead, sim))
        return false;
    return look(lookahead, sim, LOOK_WORK);
}

bool lookahead_hold(Lookahead *lookahead, const World *world, const Collision *side)
{
    uint32_t ball = index_of(lookahead, world);
    bool own = side->ball == ball && side->target.kind != HIT_NONE;
    bool meeting = side->target.kind == HIT_BALL;
    bool partner = meeting && side->target.index == ball;
    if (own) {
        lookahead->state = NEXT_KNOWN;
        note_balls(lookahead, world);
    }
    if (own && !meeting)
        lookahead->next[1].target.kind = HIT_NONE;
    if (own || partner)
        lookahead->next[partner] = *side;
    return own;
}

void lookahead_pick(Lookahead *lookahead, const Sim *sim, Vec near)
{
    const World *world = sim->world;
    double nearest = INFINITY;
    uint32_t picked = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, sim->now);
        double gap = vec_distance(ball.pos, near) - ball.radius;
        if (gap < nearest) {
            nearest = gap;
            picked = world->numbers[i];
        }
    }
    if (picked != lookahead_number(lookahead, world))
        *lookahead = (Lookahead){.number = picked};
}

void lookahead_refresh(Lookahead *lookahead, const Sim *sim)
{
    if (out_of_date(lookahead, sim))
        look(lookahead, sim, GLANCE_WORK);
}
