#include "app/run.h"

#include "base/memory.h"
#include "scene/palette.h"
#include "scene/result.h"

void run_start(Run *run, Scene scene)
{
    *run = (Run){.scene = scene};
    for (uint32_t i = 0; i < scene.world.ball_count; i++)
        scene.styles[i].origin = scene.world.balls[i].pos;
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
    run_measure(run);
}

void run_measure(Run *run)
{
    tally_restart(&run->tally, &run->scene, run->sim.now);
    tally_take_reading(&run->tally, &run->scene);
}

typedef struct {
    Run *run;
    SimListener *listener;
    void *context;
} Audience;

static bool record_and_pass_on(void *context, const Collision *collision)
{
    const Audience *audience = context;
    Run *run = audience->run;
    if (collision->fate == FATE_BORN)
        scene_style_newborn(&run->scene, collision);
    if (collision->fate == FATE_MOVED && collision->effects & EFFECTS_WARP)
        run->scene.styles[collision->ball].warps++;
    if (collision->fate == FATE_FINISHED)
        result_note_finisher(&run->scene, collision);
    if (collision_has(collision, EFFECT_CLAIM))
        scene_paint_body(&run->scene, run->scene.world.shapes[collision->target.index].body,
                         collision->ball);
    if (collision->fate == FATE_BREAKS_TARGET && run->scene.on_break)
        run->scene.on_break(&run->scene, run->scene.world.shapes[collision->target.index].body,
                            collision->after.since.seconds);
    if (run->picture.scene)
        picture_hear(&run->picture, collision);
    if (run->tally.readings)
        tally_note(&run->tally, &run->scene, collision);
    bool go_on = !audience->listener || audience->listener(audience->context, collision);
    if (collision_ends_ball(collision))
        scene_drop_style(&run->scene, collision->ball);
    return go_on;
}

SimStatus run_advance(Run *run, Instant until, size_t budget, SimListener *listener, void *context)
{
    for (Audience audience = {run, listener, context};;
         tally_take_reading(&run->tally, &run->scene)) {
        Instant reading = instant_at(tally_next_reading(&run->tally));
        bool due =
            run->tally.readings && reading.seconds < INFINITY && !instant_before(until, reading);
        size_t work = run->sim.work;
        SimStatus status =
            sim_advance(&run->sim, due ? reading : until, budget, record_and_pass_on, &audience);
        if (!due || status != SIM_ARRIVED)
            return status;
        budget -= run->sim.work - work < budget ? run->sim.work - work : budget;
    }
}

void run_restate(Run *run)
{
    World *world = &run->scene.world;
    for (uint32_t i = 0; i < world->ball_count && !world->at_rest; i++)
        past_end_flight(&run->picture.past, &run->scene, i, run->sim.now);
    world_rebase(world, run->sim.now);
}

void run_remove_ball(Run *run, uint32_t index, Fate fate)
{
    Ball ball = run->scene.world.balls[index];
    record_and_pass_on(&(Audience){.run = run},
                       &(Collision){index, .fate = (uint8_t)fate, .before = ball, .after = ball});
    world_remove_ball(&run->scene.world, index);
}

void run_burst_body(Run *run, uint32_t body)
{
    if (run->scene.on_break)
        run->scene.on_break(&run->scene, body, run->sim.now.seconds);
    picture_burst_body(&run->picture, body, &(Ball){.vel = {0, -1}, .since = run->sim.now});
}

void run_steer_ball(Run *run, uint32_t index, Vec pos, Vec vel)
{
    if (run->scene.world.at_rest) {
        run_restate(run);
        sim_restart(&run->sim);
    }
    past_end_flight(&run->picture.past, &run->scene, index, run->sim.now);
    sim_steer_ball(&run->sim, index, pos, vel);
}

RunState run_save(const Run *run, const RunState *earlier)
{
    RunState state = {.scene = run->scene,
                      .now = run->sim.now,
                      .collisions = run->sim.collisions,
                      .settling = settling_copy(&run->sim.settling),
                      .past_bytes = past_size(&run->picture.past),
                      .tally = tally_copy(&run->tally)};
    state.past = past_copy(&run->picture.past);
    SceneArray arrays[SCENE_ARRAYS];
    scene_arrays(&state.scene, arrays);
    for (int i = 0; i < SCENE_ARRAYS; i++) {
        state.arrays[i] = shared_copy(earlier ? earlier->arrays[i] : NULL, array_items(arrays[i]),
                                      arrays[i].count * arrays[i].size);
        array_point_at(arrays[i], state.arrays[i]->content);
    }
    return state;
}

size_t run_state_bytes(const RunState *state)
{
    size_t bytes = sizeof *state + state->past_bytes +
                   memory_room(state->settling.ball_count) * sizeof(BallSettling) +
                   tally_size(&state->tally);
    for (int i = 0; i < SCENE_ARRAYS; i++)
        bytes += state->arrays[i]->bytes / state->arrays[i]->holders;
    return bytes;
}

void run_state_free(RunState *state)
{
    for (int i = 0; i < SCENE_ARRAYS; i++)
        shared_release(state->arrays[i]);
    settling_free(&state->settling);
    past_free(&state->past);
    tally_free(&state->tally);
}

void run_load(Run *run, const RunState *state)
{
    World *world = &run->scene.world;
    Scene loaded = scene_copy(&state->scene);
    if (shared_equals(state->arrays[ARRAY_SHAPES], world->shapes,
                      world->shape_count * sizeof(Shape)) &&
        shared_equals(state->arrays[ARRAY_BODIES], world->bodies,
                      world->body_count * sizeof(Body))) {
        loaded.world.index = world->index;
        world->index = (Bvh){0};
    } else {
        world_index(&loaded.world);
    }
    sim_free(&run->sim);
    scene_free(&run->scene);
    run->scene = loaded;
    sim_resume(&run->sim, world, state->now, &state->settling);
    run->sim.collisions = state->collisions;
    picture_recall(&run->picture, &state->past);
    tally_free(&run->tally);
    run->tally = tally_copy(&state->tally);
}
