/* What is next for one ball: its first collision, or its crossing into another cell. */
#ifndef SIM_PLAN_H
#define SIM_PLAN_H

#include "sim/impact.h"
#include "sim/sim.h"

typedef struct {
    Instant time;
    Target target;
} Event;

/* It fills one cache line, and starts on one. */
typedef struct Plan {
    _Alignas(64) Event hit;
    Impact obstacle; /* kept, since it holds for the whole flight */
    Instant crossing;
    GridStep step;
    uint32_t partner_bounces;
} Plan;

static inline bool plan_crosses_first(const Plan *plan)
{
    return instant_before(plan->crossing, plan->hit.time);
}

static inline Instant plan_due(const Plan *plan)
{
    return plan_crosses_first(plan) ? plan->crossing : plan->hit.time;
}

/* Makes every plan afresh, with room for so many balls. Plans follow from the balls alone, so this
 * changes no result. */
void plan_all(Sim *sim, uint32_t room);
void plan_free_all(Sim *sim);

/* Fitting the grid to the balls, not to the world, keeps a pile or a tight swarm fast. */
void plan_regrid(Sim *sim);

/* For a ball whose flight is new, whose plan is void, or whose crossing is due. */
void plan_flight(Sim *sim, uint32_t index);
void plan_again(Sim *sim, uint32_t index);
void plan_cross(Sim *sim, uint32_t index);

/* For a ball that is new; for one that has another place or size; and for the index from which
 * world_remove_ball has just taken one. */
void plan_arrival(Sim *sim, uint32_t index);
void plan_replacement(Sim *sim, uint32_t index);
void plan_removal(Sim *sim, uint32_t index);

#endif
