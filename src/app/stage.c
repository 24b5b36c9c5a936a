#include "app/stage.h"

#include "term/terminal.h"

/* Real seconds: the longest that keys wait for the simulation, and the most that it catches up. */
#define MOMENT 0.02
#define MOST_BACKLOG 0.2

enum { SLICE_WORK = 5000 };

void stage_open(Stage *stage, Scene scene, Spot size, bool braille, double clock)
{
    bool trails_hidden = stage->picture.trails_hidden;
    stage->played += stage->sim.now.seconds;
    stage_free(stage);
    stage->scene = scene;
    stage->goal = instant_at(0);
    stage->explainer = (Explainer){0};
    sim_start(&stage->sim, &stage->scene.world, stage->goal);
    picture_init(&stage->picture, &stage->scene, size.x, size.y, braille);
    picture_hide_trails(&stage->picture, trails_hidden);
    stage_set_paused(stage, stage->paused, clock);
}

void stage_free(Stage *stage)
{
    picture_free(&stage->picture);
    sim_free(&stage->sim);
    scene_free(&stage->scene);
}

void stage_begin_edit(Stage *stage)
{
    World *world = &stage->scene.world;
    for (uint32_t i = 0; i < world->ball_count; i++)
        picture_record(&stage->picture, i, &world->balls[i], stage->sim.now);
    world_rebase(world, stage->sim.now);
}

void stage_end_edit(Stage *stage)
{
    World *world = &stage->scene.world;
    Instant now = stage->sim.now;
    uint64_t collisions = stage->sim.collisions;
    world_index(world);
    sim_free(&stage->sim);
    sim_start(&stage->sim, world, now);
    stage->sim.collisions = collisions;
    picture_refit(&stage->picture);
    uint32_t followed = stage->explainer.ball;
    stage->explainer = (Explainer){.ball = followed < world->ball_count ? followed : 0};
    stage->jumping = false;
    stage->goal = now;
}

static bool hear(void *context, const Collision *collision)
{
    Stage *stage = context;
    picture_record(&stage->picture, collision->ball, &collision->before, collision->after.since);
    if (!stage->jumping || collision->ball != stage->explainer.ball)
        return true;
    explainer_hold(&stage->explainer, collision);
    return false;
}

static Instant earlier(Instant a, Instant b)
{
    return instant_before(a, b) ? a : b;
}

SimStatus stage_advance(Stage *stage, double clock, double duration)
{
    if (stage->paused && !stage->jumping)
        return SIM_ARRIVED;
    if (!stage->jumping)
        stage->goal = instant_after(stage->goal, (clock - stage->ticked_at) * stage->pace);
    stage->ticked_at = clock;
    stage->goal = earlier(stage->goal, instant_at(greater(duration - stage->played, 0)));

    SimStatus status;
    do
        status = sim_advance(&stage->sim, stage->goal, SLICE_WORK, hear, stage);
    while (status == SIM_BUSY && terminal_clock() < clock + MOMENT);

    if (status == SIM_BUSY && !stage->jumping)
        stage->goal =
            earlier(stage->goal, instant_after(stage->sim.now, MOST_BACKLOG * stage->pace));
    if (status != SIM_BUSY && (stage->jumping || status == SIM_JAMMED))
        stage_set_paused(stage, true, clock);
    return status;
}

bool stage_finished(const Stage *stage, double duration)
{
    return stage->sim.now.seconds >= duration - stage->played;
}

bool stage_jump(Stage *stage)
{
    if (!explainer_look_ahead(&stage->explainer, &stage->sim))
        return false;
    stage->paused = stage->jumping = true;
    stage->goal = stage->explainer.next.after.since;
    return true;
}

void stage_set_paused(Stage *stage, bool paused, double clock)
{
    stage->paused = paused;
    stage->jumping = false;
    stage->goal = stage->sim.now;
    stage->ticked_at = clock;
}
