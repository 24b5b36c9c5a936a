#include "scene/fold.h"

#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "scene/label.h"
#include "scene/palette.h"
#include "scene/parse.h"
#include "scene/place/fill.h"
#include "scene/place/overlap.h"
#include "scene/place/populate.h"
#include "scene/setup.h"
#include "sim/contact.h"
#include "sim/tap.h"

/* Enough to bring the largest radius down to the least. */
enum { MOST_HALVINGS = 30 };

bool *fold_leavers(const Scene *scene, const Edit *edit)
{
    const World *world = &scene->world;
    bool *leaves = memory_zeroed(world->ball_count, sizeof *leaves);
    for (uint32_t i = 0; i < world->ball_count && edit->kind <= EDIT_CROWD; i++) {
        Name name = scene->styles[i].name;
        leaves[i] = name_covers(edit->name, name) &&
                    (edit->kind != EDIT_TAP || name.member > edit->to.value);
    }
    if (edit->kind != EDIT_CROWD)
        return leaves;
    uint32_t *order = world_order_balls(world), count = 0;
    for (uint32_t i = world->ball_count; i-- > 0 && count < -edit->to.value;)
        count += leaves[order[i]] |= style_is_of_crowd(&scene->styles[order[i]]);
    free(order);
    return leaves;
}

/* A wall that is there takes only the statement's points, spin and pivot. Its wear and its swing go
 * on. */
static void put_wall(Scene *scene, Name name, const Scene *stated, Instant now)
{
    World *world = &scene->world;
    uint32_t index = scene_find_body(scene, name), count = stated->world.shape_count;
    if (index == NO_BALL && count == 0)
        return;
    if (index == NO_BALL) {
        index = scene_copy_body(scene, stated, 0);
        scene->body_styles[index].name = name;
        scene->body_styles[index].line = 0;
    }
    Body *body = &world->bodies[index];
    scene->body_styles[index].edited = true;
    scene_overrule(scene, scene->body_styles[index].line);
    body->gone = body->broken || count == 0;
    if (count != body->count)
        return;
    /* A still wall states no pivot, but keeps its own for when it is spun again. */
    const Motion *motion = &stated->world.bodies[0].motion;
    Vec shift = vec_sub(motion->pivot, world_body_centre(world, body));
    if (motion->spin != 0 || body->motion.spin == 0)
        body->motion.pivot = motion->spin != 0 ? motion->pivot : vec_add(body->motion.pivot, shift);
    for (uint32_t i = 0; i < count; i++) {
        world->shapes[body->first + i] = stated->world.shapes[i];
        world->shapes[body->first + i].body = index;
    }
    motion_set_spin(&body->motion, motion->spin, now);
    if (body->motion.spin == 0) /* its points are stated as they have turned */
        body->motion.turned = 0;
}

/* The style of a statement that has no line in the scene that it joins. */
static BallStyle adopt_style(BallStyle style, Name name)
{
    style.name = name;
    style.line = 0;
    return style;
}

/* A tap's name counts the balls that it has given. */
static void put_tap(Scene *scene, Name name, const Scene *stated, Instant now)
{
    World *world = &scene->world;
    uint32_t index = (uint32_t)lesser(scene_find_tap(scene, name), world->tap_count);
    if (index < world->tap_count)
        scene_overrule(scene, scene->tap_styles[index].line);
    if (index < world->tap_count && stated->world.tap_count == 0) {
        size_t later = --world->tap_count - index;
        memmove(&world->taps[index], &world->taps[index + 1], later * sizeof(Tap));
        memmove(&scene->tap_styles[index], &scene->tap_styles[index + 1],
                later * sizeof(BallStyle));
    }
    if (stated->world.tap_count == 0 || index == MOST_TAPS)
        return;
    Tap tap = stated->world.taps[0];
    if (index == world->tap_count) {
        /* Its first turn must not fall after `now`, which has more digits than a delay. */
        tap.delay = greater(tap.delay, nextafter(now.seconds, 0));
        tap.group = scene_adopt_group(scene, stated, tap.group);
        scene_add_tap(scene, tap, adopt_style(stated->tap_styles[0], name));
    }
    uint32_t *given = &scene->tap_styles[index].name.member;
    *given = (uint32_t)lesser(*given, tap.owed);
    world->taps[index].owed = tap.owed - *given;
    world->taps[index].area = tap.area;
}

static void add_to_crowd(Scene *scene, const Edit *edit, Instant now)
{
    World *world = &scene->world;
    uint32_t before = world->ball_count;
    double radius = world->tap_count > 0 ? world->taps[0].radius : scene->fixed_radius;
    if (before == 0 && !scene_add_first_ball(scene, radius, &(Problem){0})) {
        world_keep_balls(world, 0);
        return;
    }
    world->balls[0].since = now;
    uint32_t count = (uint32_t)lesser(before + edit->to.value, MOST_BALLS);
    if (count > world->ball_count)
        populate(scene, count, isnan(scene->fixed_radius));
    for (uint32_t i = before; i < world->ball_count; i++)
        scene->styles[i].name = (Name){edit->name.statement, i - before + 1};
    scene->by_chance = true;
}

/* A ball that a fill gave is not overruled by moving, since fills are placed again in the end. */
static void clear_balls_of_walls(Scene *scene)
{
    World *world = &scene->world;
    Ball *before = memory_copy(world->balls, world->ball_count, sizeof(Ball));
    world_index(world);
    for (int i = 0; i < MOST_HALVINGS && !overlap_move_balls_clear(world, false) && !interrupted();
         i++)
        for (uint32_t k = 0; k < world->ball_count; k++)
            scene_set_radius(scene, k, greater(world->balls[k].radius / 2, LEAST_RADIUS));
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (!vec_equal(before[i].pos, world->balls[i].pos) && !scene->styles[i].filled)
            scene_overrule(scene, scene->styles[i].line);
    free(before);
}

static void add_stated_balls(Scene *scene, const Edit *edit, const Scene *stated, Instant now)
{
    for (uint32_t i = 0; i < stated->world.ball_count && scene->world.ball_count < MOST_BALLS;
         i++) {
        Ball ball = stated->world.balls[i];
        Name name = edit->to.names ? edit->to.names[i] : edit->name;
        ball.since = now;
        ball.group = scene_adopt_group(scene, stated, ball.group);
        BallStyle style = adopt_style(stated->styles[i], name);
        style.label = label_add(scene, span_of(label_text(stated, style.label)));
        scene_add_ball(scene, ball, style);
    }
}

/* Poured balls may be newer than the + that is undone, so they keep their size. The others grow
 * back by the ratio of `sample`'s old radius to its present one. They and any that return may then
 * need room. */
static void restore_crowd(Scene *scene, const EditState *before)
{
    uint32_t sample = scene_find_ball(scene, before->sample);
    double shrunk = sample == NO_BALL ? NAN : scene->world.balls[sample].radius;
    for (uint32_t i = 0; i < scene->world.ball_count && shrunk < before->radius; i++)
        if (!scene->styles[i].poured)
            scene_set_radius(scene, i, scene->world.balls[i].radius / shrunk * before->radius);
    if (before->text || shrunk < before->radius)
        clear_balls_of_walls(scene);
}

void fold_edit(Scene *scene, const Edit *edit, Instant now)
{
    Scene stated = scene_new();
    if (edit->to.text && !scene_parse(&stated, span_of(edit->to.text), &(Problem){0})) {
        scene_free(&stated); /* play can take a ball or a wall past the limits of a statement */
        return;
    }
    if (edit->kind == EDIT_WALL)
        put_wall(scene, edit->name, &stated, now);
    if (edit->kind == EDIT_TAP)
        put_tap(scene, edit->name, &stated, now);
    if (edit->kind == EDIT_SETTING)
        setting_put(&SETTINGS[edit->name.statement - 1], scene, edit->to.value);
    if (edit->kind == EDIT_CROWD && edit->to.value > 0)
        add_to_crowd(scene, edit, now);
    add_stated_balls(scene, edit, &stated, now);
    if (edit->kind == EDIT_CROWD && edit->move == MOVE_UNDO)
        restore_crowd(scene, &edit->to);
    scene_free(&stated);
}

/* A tap waits for balls and moving walls to pass, but a small one would wait for ever in a still
 * wall, if the user has made either. One that the user has made may also lie outside a world that
 * an editor has made smaller. */
bool fold_covers_tap(const Scene *scene, uint32_t index)
{
    const World *world = &scene->world;
    const Tap *tap = &world->taps[index];
    if (!tap_is_small(tap))
        return false;
    bool made = scene->tap_styles[index].name.statement >= NAME_MADE;
    Target blocker = world_blocker(
        world, &(Ball){box_centre(tap->area), .radius = tap->radius, .group = tap->group});
    if (!contact_is_shape(blocker))
        return blocker.kind == HIT_EDGE && made;
    uint32_t body = world->shapes[blocker.index].body;
    return (made || scene->body_styles[body].edited) && !motion_moves(&world->bodies[body].motion);
}

/* A tap is struck if there is no room at all, since a file could not hold it. */
static void clear_taps_of_walls(Scene *scene)
{
    World walls = scene->world;
    walls.ball_count = 0;
    for (uint32_t i = walls.tap_count; i-- > 0;) {
        if (!fold_covers_tap(scene, i))
            continue;
        Tap *tap = &walls.taps[i];
        Ball ball = {.pos = box_centre(tap->area), .radius = tap->radius, .group = tap->group};
        Vec half = vec_scale(box_size(tap->area), 0.5);
        scene_overrule(scene, scene->tap_styles[i].line);
        if (overlap_find_room(&walls, &ball))
            tap->area = box_centred(ball.pos, half);
        else
            put_tap(scene, scene->tap_styles[i].name, &(Scene){0}, ball.since);
    }
}

static void fold_into_start(Scene *scene, const Edit *edit)
{
    World *world = &scene->world;
    bool *leaves = fold_leavers(scene, edit);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        if (leaves[i])
            scene_overrule(scene, scene->styles[i].line);
        world->balls[kept] = world->balls[i];
        scene->styles[kept] = scene->styles[i];
        kept += !leaves[i];
    }
    free(leaves);
    world_keep_balls(world, kept);
    if (edit->kind == EDIT_CROWD)
        clear_balls_of_walls(scene);
    fold_edit(scene, edit, instant_at(0));
}

void scene_fold(Scene *scene, const EditLog *log)
{
    Standing standing = edits_sort_out(log, log->count);
    EditLog changes = {0};
    /* An edit that was saved to the source and then undone is inverted. The log's original is used,
     * since a redo may have changed `from` in the copy. */
    for (uint32_t i = 0; i < standing.undone.count; i++)
        if (standing.undone.edits[i].in_source)
            edits_append(&changes, edit_inverse(log->edits[standing.undone.edits[i].place]));
    for (uint32_t i = 0; i < standing.done.count; i++) {
        const Edit *edit = &standing.done.edits[i];
        const Edit *last = changes.count ? &changes.edits[changes.count - 1] : NULL;
        /* The source has a saved edit already, unless one of the changes has overruled it. */
        if ((edit->in_source && !edits_find_last(&changes, edit)) || !edit_outlasts_run(edit))
            continue;
        /* A + and a - cancel, so that the balls do not start shrunk or replaced. */
        if (last && last->kind == EDIT_CROWD && edit->kind == EDIT_CROWD &&
            last->to.value == -edit->to.value)
            changes.count--;
        else
            edits_append(&changes, *edit);
    }
    for (uint32_t i = 0; i < changes.count && !interrupted(); i++)
        fold_into_start(scene, &changes.edits[i]);
    if (changes.count > 0) {
        clear_balls_of_walls(scene);
        clear_taps_of_walls(scene);
        scene_paint(scene, &scene->coloring.palette);
    }
    fill_keep_or_dissolve(scene, changes.count > 0);
    edits_free(&changes);
    standing_free(&standing);
}
