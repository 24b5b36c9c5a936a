/* Runs a world forward from collision to collision. No input, output or clock.
 *
 * Collisions at one instant go by the lower ball's number, then as impact_earlier says. How a run
 * is cut into calls never changes it. */
#ifndef SIM_SIM_H
#define SIM_SIM_H

#include "sim/collision.h"
#include "sim/search/grid.h"
#include "sim/search/queue.h"
#include "sim/settle/settling.h"

typedef enum { SIM_ARRIVED, SIM_BUSY, SIM_STOPPED, SIM_JAMMED } SimStatus;

typedef struct Plan Plan;

/* It points into itself, so it must stay where it was started. */
typedef struct {
    World *world;
    Instant now;
    uint64_t collisions; /* two balls meeting count once */
    uint32_t jammed_ball;
    Settling settling;

    /* Of the sim_advance that is under way. It goes on while the status is SIM_BUSY. */
    SimListener *listener;
    void *context;
    SimStatus status;

    Plan *plans;
    uint32_t *bounce_counts; /* a plan is stale once its partner's count has moved on */
    Queue queue;
    Grid grid;
    uint32_t upcoming[4]; /* balls whose events are due soon: one for each step of prefetch.c */
    size_t work, work_at_regrid;
} Sim;

/* Whether its stop has come, and no change has set it going again. */
static inline bool sim_has_ended(const Sim *sim)
{
    const World *world = sim->world;
    return world->ended < INFINITY && world->at_rest && sim->settling.began.seconds <= world->ended;
}

/* The world is indexed. */
void sim_start(Sim *sim, World *world, Instant now);
void sim_free(Sim *sim);

/* These three change a world in mid-run, and leave the other flights as they are. It must not be at
 * rest. The first takes in the ball that was last added to it, which is stated at the present. The
 * third moves the ball only if `pos` is free. */
void sim_admit_ball(Sim *sim);
void sim_remove_ball(Sim *sim, uint32_t index);
void sim_steer_ball(Sim *sim, uint32_t index, Vec pos, Vec vel);

/* Call after any other change, made to a world that was rebased to the present. */
void sim_restart(Sim *sim);

/* Goes on from a snapshot of a run: its balls and `at_rest`, now in `world`, its time, and its
 * settling, which is copied. The future is the same as that run's, bit for bit. */
void sim_resume(Sim *sim, World *world, Instant now, const Settling *settling);

/* Runs up to and including `until`, or returns SIM_BUSY after about `budget` tests of a pair.
 * `listener` may be NULL. */
SimStatus sim_advance(Sim *sim, Instant until, size_t budget, SimListener *listener, void *context);

#endif
