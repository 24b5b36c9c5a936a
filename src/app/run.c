#include "app/run.h"

void run_start(Run *run, Scene scene)
{
    *run = (Run){.scene = scene};
    sim_start(&run->sim, &run->scene.world, instant_at(0));
}

void run_free(Run *run)
{
    picture_free(&run->picture);
    sim_free(&run->sim);
    scene_free(&run->scene);
}

void run_show(Run *run, Display display)
{
    picture_init(&run->picture, &run->scene, display);
}

typedef struct {
    Picture *picture;
    SimListener *listener;
    void *context;
} Audience;

static bool record_and_pass_on(void *context, const Collision *collision)
{
    const Audience *audience = context;
    picture_hear(audience->picture, collision);
    return !audience->listener || audience->listener(audience->context, collision);
}

SimStatus run_advance(Run *run, Instant until, size_t budget, SimListener *listener, void *context)
{
    run_finish_edit(run);
    if (!run->picture.scene)
        return sim_advance(&run->sim, until, budget, listener, context);
    Audience audience = {&run->picture, listener, context};
    return sim_advance(&run->sim, until, budget, record_and_pass_on, &audience);
}

Scene *run_edit(Run *run)
{
    World *world = &run->scene.world;
    if (!run->editing) {
        for (uint32_t i = 0; i < world->ball_count && !world->at_rest; i++)
            picture_record(&run->picture, i, &world->balls[i], run->sim.now);
        world_rebase(world, run->sim.now);
    }
    run->editing = true;
    return &run->scene;
}

void run_finish_edit(Run *run)
{
    if (!run->editing)
        return;
    run->editing = false;
    Instant now = run->sim.now;
    uint64_t collisions = run->sim.collisions;
    sim_free(&run->sim);
    sim_start(&run->sim, &run->scene.world, now);
    run->sim.collisions = collisions;
    picture_refit(&run->picture);
}
