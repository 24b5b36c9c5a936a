/* What is next for one ball: its first collision, or its crossing into another cell. */
#ifndef SIM_PLAN_H
#define SIM_PLAN_H

#include "sim/impact.h"
#include "sim/search/grid.h"

typedef struct {
    Instant time;
    Target target;
} Event;

/* It fills one cache line. */
typedef struct Plan {
    Event hit;
    Impact obstacle; /* kept, since it holds for the whole flight */
    Instant crossing;
    GridStep step;
    uint32_t partner_bounces;
} Plan;

static inline bool plan_crosses_first(const Plan *plan)
{
    return instant_before(plan->crossing, plan->hit.time);
}

#endif
