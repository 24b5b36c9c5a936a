#include "app/live/apply.h"

#include <stdlib.h>

#include "base/memory.h"
#include "scene/fold.h"
#include "scene/place/overlap.h"

static void apply_ball(Run *run, const Edit *edit)
{
    Scene *scene = &run->scene;
    World *world = &scene->world;
    uint32_t index = scene_find_ball(scene, edit->name);
    Ball ball = {edit->to.pos, edit->to.vel, run->sim.now, edit->radius, 0};
    if (index != NO_BALL && !edit->to.present) {
        uint32_t number = world->numbers[index];
        Ball last = world_ball_at(world, index, run->sim.now);
        if (edit->move == MOVE_DO)
            past_burst_ball(&run->picture.past, scene, index, &last);
        scene_drop_style(scene, index);
        sim_remove_ball(&run->sim, index);
        past_remove_ball(&run->picture.past, index);
        permanent_forget(&run->picture.past.permanent, &run->scene.world, number, number);
    } else if (index == NO_BALL && edit->to.present && world->ball_count < MOST_BALLS &&
               overlap_find_room(world, &ball)) {
        fold_new_ball(scene, edit, ball);
        scene_paint_newcomer(scene, world->ball_count - 1);
        sim_admit_ball(&run->sim);
    }
}

static void apply_steer(Run *run, const Edit *edit)
{
    uint32_t index = scene_find_ball(&run->scene, edit->name);
    if (index == NO_BALL)
        return;
    past_end_flight(&run->picture.past, &run->scene, index, run->sim.now);
    sim_steer_ball(&run->sim, index, edit->to.pos, edit->to.vel);
}

/* A body that moves changes how every flight is searched, so then the simulation starts afresh. */
static void apply_wall(Run *run, const Draft *draft, const Edit *edit)
{
    World *world = &run->scene.world;
    uint32_t body = scene_find_body(&run->scene, edit->name);
    bool moves =
        edit->kind == EDIT_SPIN || (body != NO_BALL && motion_moves(&world->bodies[body].motion));
    if (edit->kind == EDIT_WALL && edit->move == MOVE_DO && !edit->to.present && body != NO_BALL)
        picture_burst_body(&run->picture, body, &(Ball){.vel = {0, -1}, .since = run->sim.now});
    if (moves)
        run_restate(run);
    fold_wall(&run->scene, &draft->log, edit, run->sim.now);
    if (moves) {
        world_index(world);
        sim_restart(&run->sim);
    } else {
        run_follow_bodies(run);
    }
}

/* The balls that `goes` picks are removed, from a run that has been restated. */
static void remove_balls(Run *run, const bool *goes)
{
    uint32_t first = UINT32_MAX, last = 0;
    for (uint32_t i = run->scene.world.ball_count; i-- > 0;) {
        if (!goes[i])
            continue;
        first = (uint32_t)lesser(first, run->scene.world.numbers[i]);
        last = (uint32_t)greater(last, run->scene.world.numbers[i]);
        scene_drop_style(&run->scene, i);
        world_remove_ball(&run->scene.world, i);
        past_remove_ball(&run->picture.past, i);
    }
    permanent_forget(&run->picture.past.permanent, &run->scene.world, first, last);
}

static void apply_crowd(Run *run, const Draft *draft, uint32_t crowd)
{
    Scene *scene = &run->scene;
    uint32_t before = scene->world.ball_count;
    if (crowd > scene->crowd) {
        fold_larger_crowd(scene, crowd, &draft->wishes, run->sim.now);
        for (uint32_t i = before; i < scene->world.ball_count; i++)
            scene_paint_newcomer(scene, i);
        return;
    }
    bool *goes = memory_zeroed(before, sizeof *goes);
    for (uint32_t i = 0; i < before; i++)
        goes[i] =
            scene->styles[i].name.origin == NAMED_BY_SCENE && scene->styles[i].name.number > crowd;
    remove_balls(run, goes);
    scene->crowd = crowd;
    free(goes);
}

static bool build_clock(const Draft *draft, time_t time, Scene *scene)
{
    SceneWishes wishes = draft->wishes;
    wishes.time = time;
    return scene_setup(scene, &draft->source, &wishes, &(Problem){0});
}

static void burst_walls_not_in(Run *run, const Scene *made)
{
    for (uint32_t i = 0; i < run->scene.stencil.shape_count; i++) {
        Segment own = run->scene.world.shapes[i].segment;
        bool stays = false;
        for (uint32_t k = 0; k < made->stencil.shape_count && !stays; k++)
            stays = vec_equal(own.a, made->world.shapes[k].segment.a) &&
                    vec_equal(own.b, made->world.shapes[k].segment.b);
        if (!stays)
            picture_burst_body(&run->picture, i,
                               &(Ball){.pos = own.a, .vel = {0, -1}, .since = run->sim.now});
    }
}

/* Takes the walls of `made`, and keeps those that the user has drawn. */
static void take_walls(Scene *scene, Scene *made)
{
    World *world = &scene->world;
    for (uint32_t i = 0; i < world->body_count; i++) {
        Body body = world->bodies[i];
        if (scene->body_styles[i].name.origin != NAMED_BY_USER)
            continue;
        scene_add_shape(made, world->shapes[body.first], COLOR_UNSET);
        for (uint32_t k = 1; k < body.count; k++)
            world_extend_body(&made->world, world->shapes[body.first + k]);
        body.first = made->world.shape_count - body.count;
        made->world.bodies[made->world.body_count - 1] = body;
        made->body_styles[made->world.body_count - 1] = scene->body_styles[i];
    }
    Scene old = *scene;
    world->shapes = made->world.shapes;
    world->bodies = made->world.bodies;
    world->shape_count = made->world.shape_count;
    world->body_count = made->world.body_count;
    scene->body_styles = made->body_styles;
    scene->stencil.shape_count = made->stencil.shape_count;
    made->world.shapes = old.world.shapes;
    made->world.bodies = old.world.bodies;
    made->body_styles = old.body_styles;
    world_index(world);
}

/* The scene is made for the old time and for the new. Balls that start alike in the two belong to
 * digits that have not changed, so they fly on with their trails. */
static void apply_clock(Run *run, const Draft *draft, time_t time)
{
    Scene *scene = &run->scene, before = scene_new(), after = scene_new();
    if (build_clock(draft, scene->time, &before) && build_clock(draft, time, &after)) {
        bool *goes = memory_zeroed(scene->world.ball_count, sizeof *goes);
        bool *stays = memory_zeroed(after.world.ball_count, sizeof *stays);
        for (uint32_t i = 0; i < scene->world.ball_count; i++) {
            Name name = scene->styles[i].name;
            uint32_t own = name.number - 1;
            if (name.origin != NAMED_BY_SCENE || own >= before.world.ball_count)
                continue;
            goes[i] = own >= after.world.ball_count ||
                      !vec_equal(before.world.balls[own].pos, after.world.balls[own].pos);
            if (!goes[i])
                stays[own] = true;
        }
        remove_balls(run, goes);
        burst_walls_not_in(run, &after);
        take_walls(scene, &after);
        scene->crowd = (uint32_t)greater((double)scene->crowd + after.crowd - before.crowd, 1);
        for (uint32_t i = 0; i < after.world.ball_count && i < scene->crowd; i++) {
            after.world.balls[i].since = run->sim.now;
            if (!stays[i])
                scene_add_ball(scene, after.world.balls[i], after.styles[i]);
        }
        free(goes);
        free(stays);
    }
    scene->time = time;
    scene_free(&before);
    scene_free(&after);
}

static void apply_to_all(Run *run, const Draft *draft, const Edit *edit)
{
    World *world = &run->scene.world;
    run_restate(run);
    if (edit->kind == EDIT_SETTING)
        setting_put(&SETTINGS[edit->name.number], &run->scene, edit->to.value);
    if (edit->kind == EDIT_CROWD)
        apply_crowd(run, draft, (uint32_t)edit->to.value);
    if (edit->kind == EDIT_CLOCK)
        apply_clock(run, draft, (time_t)edit->to.value);
    for (uint32_t i = 0; edit->kind == EDIT_REVERSE && i < world->ball_count; i++)
        world->balls[i].vel = vec_scale(world->balls[i].vel, -1);
    for (uint32_t i = 0; edit->kind == EDIT_REVERSE && i < world->body_count; i++)
        motion_reverse(&world->bodies[i].motion, run->sim.now);
    sim_restart(&run->sim);
}

void apply_edit(Run *run, const Draft *draft, const Edit *edit)
{
    run_wake(run);
    if (edit->kind == EDIT_WALL || edit->kind == EDIT_SPIN)
        apply_wall(run, draft, edit);
    else if (edit->kind == EDIT_BALL)
        apply_ball(run, edit);
    else if (edit->kind == EDIT_STEER)
        apply_steer(run, edit);
    else
        apply_to_all(run, draft, edit);
    /* A ball that is carried is steered for every frame. */
    if (edit->kind != EDIT_STEER || !edit->casual)
        picture_refit(&run->picture);
    tally_restart(&run->tally, &run->scene, run->sim.now);
}
