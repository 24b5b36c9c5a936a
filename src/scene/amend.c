#include "scene/amend.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "scene/place/overlap.h"
#include "scene/place/populate.h"

/* Enough to bring the largest radius down to the least. */
enum { MOST_HALVINGS = 30 };

/* What was taken back stays, so that drawing something else first does not lose it. */
void amendments_add(Amendments *amendments, Addition addition)
{
    uint32_t total = amendments->count + amendments->undone;
    amendments->additions = memory_fit(amendments->additions, total + 1, sizeof addition);
    for (uint32_t i = total; i > amendments->count; i--)
        amendments->additions[i] = amendments->additions[i - 1];
    amendments->additions[amendments->count++] = addition;
}

bool amendments_undo(Amendments *amendments)
{
    if (amendments->count == 0)
        return false;
    amendments->count--;
    amendments->undone++;
    return true;
}

bool amendments_redo(Amendments *amendments)
{
    if (amendments->undone == 0)
        return false;
    amendments->count++;
    amendments->undone--;
    return true;
}

bool amendments_unsaved(const Amendments *amendments)
{
    for (uint32_t i = 0; i < amendments->count; i++)
        if (!amendments->additions[i].saved)
            return true;
    return false;
}

void amendments_drop_known(Amendments *amendments, const Scene *scene)
{
    uint32_t kept = 0, count = 0;
    for (uint32_t i = 0; i < amendments->count + amendments->undone; i++) {
        if (scene_has_addition(scene, amendments->additions[i]))
            continue;
        amendments->additions[kept++] = amendments->additions[i];
        count += i < amendments->count;
    }
    amendments->count = count;
    amendments->undone = kept - count;
}

bool scene_has_addition(const Scene *scene, Addition addition)
{
    Segment wall = addition.wall;
    for (uint32_t i = 0; i < scene->world.shape_count; i++) {
        if (scene->world.shapes[i].kind != SHAPE_SEGMENT)
            continue;
        Segment other = scene->world.shapes[i].segment;
        if ((vec_equal(other.a, wall.a) && vec_equal(other.b, wall.b)) ||
            (vec_equal(other.a, wall.b) && vec_equal(other.b, wall.a)))
            return true;
    }
    return false;
}

static void apply_walls_and_gravity(Scene *scene, const Amendments *amendments)
{
    World *world = &scene->world;
    world->law.gravity = isnan(amendments->gravity) ? scene->own.gravity : amendments->gravity;
    world->shape_count = scene->own.shapes;
    for (uint32_t i = 0; i < amendments->count; i++)
        scene_add_shape(scene, addition_shape(amendments->additions[i]), COLOR_UNSET);
    world_index(world);
}

static void apply_ball_count(Scene *scene, const Amendments *amendments, const SceneWishes *wishes)
{
    uint32_t count = amendments->balls;
    if (count == 0 || count == scene->world.ball_count)
        return;
    if (count > scene->world.ball_count)
        populate(scene, count, isnan(wishes->radius));
    else
        scene->world.ball_count = count;
    scene_paint(scene, &wishes->palette);
}

static void clear_balls_of_walls(Scene *scene)
{
    World *world = &scene->world;
    for (int i = 0; i < MOST_HALVINGS && !overlap_move_balls_clear(world) && !interrupted(); i++)
        for (uint32_t k = 0; k < world->ball_count; k++)
            scene_set_radius(scene, k, greater(world->balls[k].radius / 2, LEAST_RADIUS));
}

void amend_scene(Scene *scene, const Amendments *amendments, const SceneWishes *wishes)
{
    const World *world = &scene->world;
    scene->own = (Unamended){world->shape_count, world->ball_count, world->law.gravity};
    if (amendments->count > 0 || !isnan(amendments->gravity)) {
        apply_walls_and_gravity(scene, amendments);
        clear_balls_of_walls(scene);
    }
    apply_ball_count(scene, amendments, wishes);
}

void amend_again(Scene *scene, const Amendments *amendments, const SceneWishes *wishes)
{
    apply_walls_and_gravity(scene, amendments);
    apply_ball_count(scene, amendments, wishes);
}
