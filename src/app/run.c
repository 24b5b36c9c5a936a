#include "app/run.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void run_start(Run *run, Scene scene)
{
    *run = (Run){.scene = scene};
    sim_start(&run->sim, &run->scene.world, instant_at(0));
}

void run_free(Run *run)
{
    tally_free(&run->tally);
    picture_free(&run->picture);
    sim_free(&run->sim);
    scene_free(&run->scene);
}

void run_show(Run *run, Display display)
{
    picture_init(&run->picture, &run->scene, display);
}

typedef struct {
    Run *run;
    SimListener *listener;
    void *context;
} Audience;

static bool record_and_pass_on(void *context, const Collision *collision)
{
    const Audience *audience = context;
    picture_hear(&audience->run->picture, collision);
    tally_note(&audience->run->tally, &audience->run->scene.world, collision);
    return !audience->listener || audience->listener(audience->context, collision);
}

SimStatus run_advance(Run *run, Instant until, size_t budget, SimListener *listener, void *context)
{
    if (!run->picture.scene)
        return sim_advance(&run->sim, until, budget, listener, context);
    Audience audience = {run, listener, context};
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
    tally_restart(&run->tally, now);
}

RunState run_save(const Run *run)
{
    const World *world = &run->scene.world;
    return (RunState){.now = run->sim.now,
                      .balls = memory_copy(world->balls, world->ball_count, sizeof(Ball)),
                      .ball_count = world->ball_count,
                      .at_rest = world->at_rest,
                      .collisions = run->sim.collisions,
                      .settling = settling_copy(&run->sim.settling),
                      .picture = picture_remember(&run->picture),
                      .tally = tally_copy(&run->tally)};
}

size_t run_state_bytes(const RunState *state)
{
    return memory_room(state->ball_count) * sizeof(Ball) + picture_memory_size(&state->picture) +
           memory_room(state->settling.ball_count) * sizeof(BallSettling) +
           memory_room(state->tally.point_count) * sizeof(PhasePoint);
}

void run_state_free(RunState *state)
{
    free(state->balls);
    settling_free(&state->settling);
    picture_memory_free(&state->picture);
    tally_free(&state->tally);
}

void run_load(Run *run, const Scene *scene, const RunState *state)
{
    World *world = &run->scene.world;
    sim_free(&run->sim);
    if (scene) {
        scene_free(&run->scene);
        run->scene = scene_copy(scene);
        world_index(world);
    }
    memcpy(world->balls, state->balls, state->ball_count * sizeof(Ball));
    world->at_rest = state->at_rest;
    sim_resume(&run->sim, world, state->now, &state->settling);
    run->sim.collisions = state->collisions;
    picture_recall(&run->picture, &state->picture);
    tally_free(&run->tally);
    run->tally = tally_copy(&state->tally);
}
