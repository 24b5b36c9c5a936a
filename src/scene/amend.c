#include "scene/amend.h"

#include "scene/crowd.h"
#include "scene/interrupt.h"
#include "scene/room.h"
#include "sim/memory.h"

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
    Wall wall = addition.wall;
    for (uint32_t i = 0; i < scene->world.wall_count; i++) {
        Wall other = scene->world.walls[i];
        if ((vec_equal(other.a, wall.a) && vec_equal(other.b, wall.b)) ||
            (vec_equal(other.a, wall.b) && vec_equal(other.b, wall.a)))
            return true;
    }
    return false;
}

static void apply_walls_and_gravity(Scene *scene, const Amendments *amendments)
{
    World *world = &scene->world;
    world->gravity = isnan(amendments->gravity) ? scene->own.gravity : amendments->gravity;
    world->wall_count = scene->own.walls;
    for (uint32_t i = 0; i < amendments->count; i++)
        world_add_wall(world, amendments->additions[i].wall);
    world_index(world);
}

static void apply_ball_count(Scene *scene, const Amendments *amendments, const Settings *settings)
{
    uint32_t count = amendments->balls;
    if (count == 0 || count == scene->world.ball_count)
        return;
    if (count > scene->world.ball_count)
        crowd_fill(scene, count, isnan(settings->radius));
    else
        scene->world.ball_count = count;
    scene_paint(scene, &settings->palette);
}

static void clear_balls_of_walls(Scene *scene)
{
    World *world = &scene->world;
    for (int i = 0; i < MOST_HALVINGS && !room_free_balls(world) && !interrupted(); i++)
        for (uint32_t k = 0; k < world->ball_count; k++)
            scene_set_radius(scene, k, greater(world->balls[k].radius / 2, LEAST_RADIUS));
}

void amend_scene(Scene *scene, const Amendments *amendments, const Settings *settings)
{
    const World *world = &scene->world;
    scene->own = (Unamended){world->wall_count, world->ball_count, world->gravity};
    if (amendments->count > 0 || !isnan(amendments->gravity)) {
        apply_walls_and_gravity(scene, amendments);
        clear_balls_of_walls(scene);
    }
    apply_ball_count(scene, amendments, settings);
}

void amend_again(Scene *scene, const Amendments *amendments, const Settings *settings)
{
    apply_walls_and_gravity(scene, amendments);
    apply_ball_count(scene, amendments, settings);
}
