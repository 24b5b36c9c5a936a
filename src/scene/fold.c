#include "scene/fold.h"

#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "scene/place/overlap.h"
#include "scene/place/populate.h"

/* Enough to bring the largest radius down to the least. */
enum { MOST_HALVINGS = 30 };

/* A drawn wall is made even if it is gone, so that an undo finds it. */
void fold_wall(Scene *scene, const EditLog *log, const Edit *edit, Instant now)
{
    uint32_t body = scene_find_body(scene, edit->name);
    if (body == NO_BALL && edit->point_count == 0)
        return;
    if (body == NO_BALL) {
        body = scene->world.body_count;
        scene_add_chain(scene, log->points + edit->first_point, edit->point_count, COLOR_UNSET);
        scene->body_styles[body].name = edit->name;
    }
    if (edit->kind == EDIT_SPIN)
        motion_set_spin(&scene->world.bodies[body].motion, edit->to.value, now);
    else
        scene->world.bodies[body].gone = !edit->to.present;
}

void fold_new_ball(Scene *scene, const Edit *edit, Ball ball)
{
    BallStyle style = edit->style;
    style.name = edit->name;
    style.color = style.own_color;
    ball.mass = edit->mass;
    scene_add_ball(scene, ball, style);
}

void fold_larger_crowd(Scene *scene, uint32_t crowd, const SceneWishes *wishes, Instant now)
{
    World *world = &scene->world;
    uint32_t before = world->ball_count;
    if (before == 0 && !scene_add_first_ball(scene, wishes->radius, &(Problem){0})) {
        world_keep_balls(world, 0);
        return;
    }
    world->balls[0].since = now;
    uint32_t count = (uint32_t)lesser(before + crowd - scene->crowd, MOST_BALLS);
    if (count > world->ball_count)
        populate(scene, count, isnan(wishes->radius));
    for (uint32_t i = before; i < world->ball_count; i++)
        scene->styles[i].name = (Name){NAMED_BY_SCENE, ++scene->crowd};
}

static void clear_balls_of_walls(Scene *scene)
{
    World *world = &scene->world;
    for (int i = 0; i < MOST_HALVINGS && !overlap_move_balls_clear(world) && !interrupted(); i++)
        for (uint32_t k = 0; k < world->ball_count; k++)
            scene_set_radius(scene, k, greater(world->balls[k].radius / 2, LEAST_RADIUS));
}

/* A ball that - has dropped comes back with +, whatever had become of it. */
static void fold_crowd(Scene *scene, const EditLog *log, const SceneWishes *wishes)
{
    World *world = &scene->world;
    uint32_t crowd = scene->crowd, kept = 0;
    bool *removed = memory_zeroed(MOST_BALLS + 1, sizeof *removed);
    for (const Edit *edit = log->edits; edit < log->edits + log->count; edit++) {
        if (edit->kind == EDIT_BALL && edit->name.origin == NAMED_BY_SCENE)
            removed[edit->name.number] = !edit->to.present;
        for (; edit->kind == EDIT_CROWD && crowd > edit->to.value; crowd--)
            removed[crowd] = false;
        crowd = edit->kind == EDIT_CROWD ? (uint32_t)edit->to.value : crowd;
    }
    if (crowd > scene->crowd)
        fold_larger_crowd(scene, crowd, wishes, instant_at(0));
    for (uint32_t i = 0; i < world->ball_count && i < crowd; i++) {
        world->balls[kept] = world->balls[i];
        scene->styles[kept] = scene->styles[i];
        kept += !removed[i + 1];
    }
    world_keep_balls(world, kept);
    scene->crowd = (uint32_t)lesser(scene->crowd, crowd);
    free(removed);
}

/* Gives the balls from `first` on free places, and drops those that find none. */
static void place_new_balls(Scene *scene, uint32_t first)
{
    World *world = &scene->world;
    Occupancy occupancy;
    uint32_t kept = 0;
    double too_large = INFINITY;
    occupancy_start(&occupancy, world);
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball *ball = &world->balls[kept];
        *ball = world->balls[i];
        scene->styles[kept] = scene->styles[i];
        if (i < first || (ball->radius < too_large && occupancy_move_clear(&occupancy, ball)))
            occupancy_put(&occupancy, kept++);
        else
            too_large = lesser(too_large, ball->radius);
    }
    occupancy_free(&occupancy);
    world_keep_balls(world, kept);
}

void scene_fold(Scene *scene, const EditLog *log, const SceneWishes *wishes)
{
    World *world = &scene->world;
    if (!edits_bear_on_start(log))
        return;
    Subject *subjects;
    uint32_t count = edits_subjects(log, &subjects), i = 0;
    for (; i < count && log->edits[subjects[i].last].kind <= EDIT_SPIN; i++) {
        Edit edit = log->edits[subjects[i].first];
        edit.to = log->edits[subjects[i].last].to;
        if (edit.kind == EDIT_SETTING)
            setting_put(&SETTINGS[edit.name.number], scene, edit.to.value);
        else
            fold_wall(scene, log, &edit, instant_at(0));
    }
    world_index(world);
    clear_balls_of_walls(scene);
    fold_crowd(scene, log, wishes);

    uint32_t crowd = world->ball_count;
    for (; i < count && world->ball_count < MOST_BALLS; i++) {
        const Edit *first = &log->edits[subjects[i].first];
        if (first->kind == EDIT_BALL && first->name.origin == NAMED_BY_USER &&
            log->edits[subjects[i].last].to.present)
            fold_new_ball(
                scene, first,
                (Ball){.pos = first->to.pos, .vel = first->to.vel, .radius = first->radius});
    }
    place_new_balls(scene, crowd);
    scene_paint(scene, &wishes->palette);
    free(subjects);
}
