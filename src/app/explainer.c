#include "app/explainer.h"

#include "view/overlay.h"

/* Budgets for sim_foresee: a few hundredths of a second, and a few tenths. */
enum { GLANCE_WORK = 3000000, LOOK_WORK = 40000000, COLLISIONS_BETWEEN_GLANCES = 10000 };

static bool look(Explainer *explainer, const Sim *sim, size_t budget)
{
    SimStatus status = sim_foresee(sim, explainer->ball, budget, &explainer->next);
    explainer->state = status == SIM_STOPPED   ? NEXT_KNOWN
                       : status == SIM_ARRIVED ? NEXT_NONE
                                               : NEXT_OUT_OF_SIGHT;
    explainer->budget_spent = budget;
    explainer->collisions_then = sim->collisions;
    return explainer->state == NEXT_KNOWN;
}

static bool out_of_date(const Explainer *explainer, const Sim *sim)
{
    if (explainer->state == NEXT_KNOWN)
        return instant_before(explainer->next.after.since, sim->now);
    if (explainer->state == NEXT_OUT_OF_SIGHT)
        return sim->collisions - explainer->collisions_then > COLLISIONS_BETWEEN_GLANCES;
    return explainer->state == NEXT_UNKNOWN;
}

bool explainer_look_ahead(Explainer *explainer, const Sim *sim)
{
    if (explainer->state == NEXT_OUT_OF_SIGHT && explainer->budget_spent == LOOK_WORK &&
        !out_of_date(explainer, sim))
        return false;
    return look(explainer, sim, LOOK_WORK);
}

void explainer_hold(Explainer *explainer, const Collision *collision)
{
    explainer->next = *collision;
    explainer->state = NEXT_KNOWN;
}

void explainer_pick(Explainer *explainer, const Sim *sim, Vec near)
{
    const World *world = sim->world;
    double nearest = INFINITY;
    uint32_t picked = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, sim->now);
        double gap = vec_distance(ball.pos, near) - ball.radius;
        if (gap < nearest) {
            nearest = gap;
            picked = i;
        }
    }
    if (picked != explainer->ball)
        *explainer = (Explainer){.ball = picked};
}

void explainer_refresh(Explainer *explainer, const Sim *sim)
{
    if (out_of_date(explainer, sim))
        look(explainer, sim, GLANCE_WORK);
}

void explainer_draw(const Explainer *explainer, const Sim *sim, Canvas *canvas, int rows_kept)
{
    if (explainer->state != NEXT_KNOWN) {
        overlay_nothing_ahead(canvas, explainer->ball);
        return;
    }
    Lesson lesson = lesson_work_out(sim->world, &explainer->next, sim->now);
    overlay_explain(canvas, &lesson, rows_kept);
}
