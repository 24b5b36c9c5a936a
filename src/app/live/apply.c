#include "app/live/apply.h"

#include <stdlib.h>

#include "base/memory.h"
#include "scene/fold.h"
#include "scene/place/overlap.h"

/* Removes the balls that `leaves` picks, and frees that list. Their paint goes with them. */
static void remove_balls(Run *run, bool *leaves, Fate fate)
{
    const World *world = &run->scene.world;
    uint32_t first = UINT32_MAX, last = 0;
    for (uint32_t i = world->ball_count; i-- > 0;) {
        if (!leaves[i])
            continue;
        first = (uint32_t)lesser(first, world->numbers[i]);
        last = (uint32_t)greater(last, world->numbers[i]);
        run_remove_ball(run, i, fate);
    }
    permanent_forget(&run->picture.past.permanent, world, first, last);
    free(leaves);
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
            run_burst_body(run, i);
    }
}

/* Takes the walls of `made`, and keeps those that the user has drawn. */
static void take_walls(Scene *scene, Scene *made)
{
    for (uint32_t i = 0; i < scene->world.body_count; i++)
        if (scene->body_styles[i].name.statement >= NAME_MADE)
            scene_copy_body(made, scene, i);
    scene->world.shape_count = scene->world.body_count = 0;
    for (uint32_t i = 0; i < made->world.body_count; i++)
        scene_copy_body(scene, made, i);
    scene->stencil.shape_count = made->stencil.shape_count;
}

static bool starts_alike(const World *a, const World *b, uint32_t ball)
{
    return ball < a->ball_count && ball < b->ball_count &&
           vec_equal(a->balls[ball].pos, b->balls[ball].pos);
}

/* The scene is made for the old time and for the new. Balls that start alike in the two belong to
 * digits that have not changed, so they fly on with their trails. */
static void apply_clock(Run *run, const Draft *draft, time_t time)
{
    Scene *scene = &run->scene, before = scene_new(), after = scene_new();
    if (draft_set_up(draft, scene->time, &before, &(Problem){0}) &&
        draft_set_up(draft, time, &after, &(Problem){0})) {
        bool *leaves = memory_zeroed(scene->world.ball_count, sizeof *leaves);
        for (uint32_t i = 0; i < scene->world.ball_count; i++)
            leaves[i] =
                scene->styles[i].name.statement == NAME_BALLS &&
                !starts_alike(&before.world, &after.world, scene->styles[i].name.member - 1);
        remove_balls(run, leaves, FATE_REMOVED);
        burst_walls_not_in(run, &after);
        take_walls(scene, &after);
        for (uint32_t i = 0; i < after.world.ball_count; i++) {
            after.world.balls[i].since = run->sim.now;
            if (!starts_alike(&before.world, &after.world, i))
                scene_add_ball(scene, after.world.balls[i], after.styles[i]);
        }
    }
    scene->time = time;
    scene_free(&before);
    scene_free(&after);
}

static void apply_statement(Run *run, const Edit *edit)
{
    Scene *scene = &run->scene;
    bool bursts = edit->move == MOVE_DO && edit->kind != EDIT_CROWD && !edit->to.text;
    uint32_t body = scene_find_body(scene, edit->name);
    if (bursts && body != NO_BALL)
        run_burst_body(run, body);
    remove_balls(run, fold_leavers(scene, edit), bursts ? FATE_ABSORBED : FATE_REMOVED);

    uint32_t before = scene->world.ball_count;
    fold_edit(scene, edit, run->sim.now);
    World others = scene->world;
    others.ball_count = before;
    if (edit->kind == EDIT_BALL && before < scene->world.ball_count &&
        !overlap_find_room(&others, &scene->world.balls[before]))
        world_keep_balls(&scene->world, before);
    for (uint32_t i = before; i < scene->world.ball_count; i++)
        scene_paint_newcomer(scene, i);
}

/* Every flight ends, and the simulation starts afresh from the changed world. A ball that is then
 * in a wall is moved out, since one that lies still would never pass out by itself. */
static void apply_to_all(Run *run, const Draft *draft, const Edit *edit, uint32_t count)
{
    World *world = &run->scene.world;
    run_restate(run);
    for (uint32_t i = 0; i < count && edit->kind <= EDIT_CROWD; i++)
        apply_statement(run, &edit[i]);
    if (edit->kind == EDIT_CLOCK)
        apply_clock(run, draft, (time_t)edit->to.value);
    for (uint32_t i = 0; edit->kind == EDIT_REVERSE && i < world->ball_count; i++)
        world->balls[i].vel = vec_scale(world->balls[i].vel, -1);
    for (uint32_t i = 0; edit->kind == EDIT_REVERSE && i < world->body_count; i++)
        motion_reverse(&world->bodies[i].motion, run->sim.now);
    if (edit->kind == EDIT_WALL || edit->kind == EDIT_CLOCK || count > 1)
        world_index(world);
    overlap_move_balls_clear(world, true);
    sim_restart(&run->sim);
}

/* Pouring and carrying make many edits a second, so those leave the other flights alone. */
void apply_edits(Run *run, const Draft *draft, const Edit *edits, uint32_t count)
{
    const Edit *edit = edits;
    bool pours = count == 1 && edit->kind == EDIT_TAP && edit->to.value > edit->from.value &&
                 edit->to.value < INFINITY;
    uint32_t steered =
        edit->kind == EDIT_STEER ? scene_find_ball(&run->scene, edit->name) : NO_BALL;
    if (pours)
        fold_edit(&run->scene, edit, run->sim.now);
    else if (steered != NO_BALL)
        run_steer_ball(run, steered, edit->to.pos, edit->to.vel);
    else
        apply_to_all(run, draft, edits, count);
    if (edit->is_shot)
        run->scene.shots = edit->move == MOVE_UNDO ? run->scene.shots - (run->scene.shots > 0)
                                                   : run->scene.shots + 1;
    if (!pours && !edit->carries)
        picture_refit(&run->picture);
    tally_restart(&run->tally, &run->scene, run->sim.now);
}
