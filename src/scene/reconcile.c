#include "scene/reconcile.h"

#include <stdlib.h>

#include "base/memory.h"
#include "scene/parse.h"
#include "scene/setting.h"

void reconcile_saved(EditLog *log, const Scene *saved)
{
    for (uint32_t i = 0; i < log->count; i++)
        log->edits[i].from.saved = log->edits[i].to.saved = false;
    Subject *subjects;
    for (uint32_t i = 0, count = edits_subjects(log, &subjects); i < count; i++) {
        Edit *first = &log->edits[subjects[i].first];
        uint32_t ball = first->kind == EDIT_BALL ? scene_find_ball(saved, first->name) : NO_BALL;
        first->saved_pos = ball == NO_BALL ? (Vec){NAN, NAN} : saved->world.balls[ball].pos;
        log->edits[subjects[i].last].to.saved = true;
    }
    free(subjects);
}

/* What comes before an error still counts. */
static Scene stated_in(Span text)
{
    Scene scene = scene_new();
    scene_parse(&scene, text, &(Problem){0});
    return scene;
}

static bool is_chain(const World *world, const Body *body, const Vec *points, uint32_t count)
{
    const Shape *shapes = &world->shapes[body->first];
    bool same = body->count + 1 == count;
    for (uint32_t i = 0; same && i < body->count; i++)
        same = shapes[i].kind == SHAPE_SEGMENT && vec_equal(shapes[i].segment.a, points[i]) &&
               vec_equal(shapes[i].segment.b, points[i + 1]);
    return same;
}

/* The number, from 1, under which a scene has the thing that this edit made; or 0. Only a ball that
 * was saved can be there. */
static uint32_t find_made(const Scene *scene, const EditLog *log, const Edit *first)
{
    const World *world = &scene->world;
    for (uint32_t i = 0; first->kind == EDIT_WALL && i < world->body_count; i++)
        if (is_chain(world, &world->bodies[i], log->points + first->first_point,
                     first->point_count))
            return i + 1;
    for (uint32_t i = 0; first->kind == EDIT_BALL && i < world->ball_count; i++)
        if (vec_equal(world->balls[i].pos, first->saved_pos) &&
            vec_equal(world->balls[i].vel, first->to.vel))
            return i + 1;
    return 0;
}

void reconcile_overwritten(EditLog *log, Span text)
{
    Scene file = stated_in(text);
    Subject *subjects;
    for (uint32_t i = 0, count = edits_subjects(log, &subjects); i < count; i++) {
        const Edit *first = &log->edits[subjects[i].first];
        if (first->name.origin == NAMED_BY_USER && first->kind != EDIT_SPIN)
            log->edits[subjects[i].last].to.saved = find_made(&file, log, first) > 0;
    }
    free(subjects);
    scene_free(&file);
}

static bool are_alike(EditKind kind, const World *one, uint32_t i, const World *other, uint32_t k)
{
    if (kind == EDIT_BALL)
        return vec_equal(one->balls[i].pos, other->balls[k].pos) &&
               vec_equal(one->balls[i].vel, other->balls[k].vel);
    Capsule a = shape_bounds(&one->shapes[one->bodies[i].first]),
            b = shape_bounds(&other->shapes[other->bodies[k].first]);
    return one->bodies[i].count == other->bodies[k].count && vec_equal(a.a, b.a) &&
           vec_equal(a.b, b.b) && a.radius == b.radius;
}

/* The new number of one of the old text's things, or 0. A fill's balls are all alike until they are
 * placed, so the third of some like things stays the third. */
static uint32_t find_stated(EditKind kind, const World *before, uint32_t number, const World *after)
{
    uint32_t had = kind == EDIT_BALL ? before->ball_count : before->body_count, rank = 0;
    uint32_t has = kind == EDIT_BALL ? after->ball_count : after->body_count;
    if (number > had)
        return had == has ? number : 0;
    for (uint32_t i = 0; i < number; i++)
        rank += are_alike(kind, before, number - 1, before, i);
    for (uint32_t i = 0; i < has; i++)
        if (are_alike(kind, before, number - 1, after, i) && --rank == 0)
            return i + 1;
    return 0;
}

/* The name of a subject from now on. It is the run's if the editor has overruled its edits. */
static Name new_name(const EditLog *log, const Edit *first, const Scene *before, const Scene *after)
{
    const Name overruled = {NAMED_BY_RUN, 0};
    if (!edit_outlasts_run(first))
        return first->name;
    if (first->kind == EDIT_SETTING)
        return setting_differs(&SETTINGS[first->name.number], before, after) ? overruled
                                                                             : first->name;
    if (first->kind == EDIT_CROWD)
        return before->world.ball_count != after->world.ball_count ? overruled : first->name;
    bool made = first->name.origin == NAMED_BY_USER;
    const Edit *maker = log->edits;
    while (first->kind == EDIT_SPIN && maker < first &&
           !(maker->kind == EDIT_WALL && name_equal(maker->name, first->name)))
        maker++;
    uint32_t number =
        made ? find_made(after, log, first->kind == EDIT_SPIN ? maker : first)
             : find_stated(first->kind, &before->world, first->name.number, &after->world);
    if (first->kind == EDIT_SPIN && number &&
        after->world.bodies[number - 1].motion.spin != first->from.value)
        return overruled;
    return number ? (Name){NAMED_BY_SCENE, number} : made ? first->name : overruled;
}

void reconcile_edited_source(EditLog *log, Span before, Span after)
{
    Scene old = stated_in(before), new = stated_in(after);
    Edit *renamed = memory_copy(log->edits, log->count, sizeof(Edit));
    Subject *subjects;
    for (uint32_t i = 0, count = edits_subjects(log, &subjects); i < count; i++) {
        const Edit *first = &log->edits[subjects[i].first];
        Name name = new_name(log, first, &old, &new);
        for (uint32_t k = subjects[i].first; k <= subjects[i].last; k++)
            if (log->edits[k].kind == first->kind && name_equal(log->edits[k].name, first->name))
                renamed[k].name = name;
    }
    free(log->edits);
    log->edits = renamed;
    edits_rewind(log);
    free(subjects);
    scene_free(&old);
    scene_free(&new);
}
