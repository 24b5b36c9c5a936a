#include "sim/foresee.h"

typedef struct {
    const World *ahead;
    uint32_t number, partner; /* of the two balls */
    bool caught;
    Collision *next;
} Catch;

/* The two sides of a meeting are heard one after the other, either of them first. */
static bool catch_collision(void *context, const Collision *collision)
{
    Catch *wanted = context;
    Target target = collision->target;
    uint32_t other = target.kind == HIT_BALL ? wanted->ahead->numbers[target.index] : 0;
    if (other == wanted->number)
        wanted->next[1] = *collision;
    if (wanted->ahead->numbers[collision->ball] == wanted->number && target.kind != HIT_NONE &&
        !wanted->caught) {
        wanted->next[0] = *collision;
        wanted->partner = other;
        wanted->caught = true;
    }
    return !wanted->caught;
}

SimStatus sim_foresee(const Sim *sim, uint32_t ball, size_t budget, Collision next[2])
{
    World world = *sim->world;
    /* Where balls ignore each other one is enough, unless they may rest together or change the
     * world. */
    bool alone =
        !world.collide && !world_can_rest(&world) && !world.has_effects && world.tap_count == 0;
    if (alone) {
        world.ball_count = 1;
        world.balls += ball;
        world.numbers += ball;
    }
    world = world_fork(&world);
    Sim ahead;
    Catch wanted = {.ahead = &world, .number = sim->world->numbers[ball], .next = next};
    next[1] = (Collision){0};
    sim_resume(&ahead, &world, sim->now, &sim->settling);
    SimStatus status = sim_advance(&ahead, INSTANT_NEVER, budget, catch_collision, &wanted);
    sim_free(&ahead);
    world_free_fork(&world);
    next[0].ball = next[1].target.index = ball;
    if (wanted.partner == 0)
        return status;
    next[1].ball = next[0].target.index = world_find_ball(sim->world, wanted.partner);
    return next[1].ball == NO_BALL ? SIM_BUSY : status;
}
