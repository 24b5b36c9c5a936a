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

static bool same_wall(Segment one, Segment other)
{
    return (vec_equal(one.a, other.a) && vec_equal(one.b, other.b)) ||
           (vec_equal(one.a, other.b) && vec_equal(one.b, other.a));
}

bool amendments_have_wall(const Amendments *amendments, Segment wall)
{
    for (uint32_t i = 0; i < amendments->count; i++)
        if (!amendments->additions[i].launch && same_wall(amendments->additions[i].wall, wall))
            return true;
    return false;
}

/* A launched ball is known by its velocity, since it may have had to start a little way off. */
bool scene_has_addition(const Scene *scene, Addition addition)
{
    const World *world = &scene->world;
    for (uint32_t i = 0; i < world->ball_count && addition.launch; i++)
        if (vec_equal(world->balls[i].vel, addition.ball.vel))
            return true;
    for (uint32_t i = 0; i < world->shape_count && !addition.launch; i++)
        if (world->shapes[i].kind == SHAPE_SEGMENT &&
            same_wall(world->shapes[i].segment, addition.wall))
            return true;
    return false;
}

uint32_t scene_unlaunched_balls(const Scene *scene)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->world.ball_count; i++)
        count += scene->styles[i].launch == 0;
    return count;
}

void amendments_note_laws(Amendments *amendments, const Scene *scene)
{
    uint32_t balls = scene_unlaunched_balls(scene);
    double gravity = scene->world.law.gravity;
    amendments->balls = balls == scene->own.balls ? 0 : balls;
    amendments->gravity = gravity == scene->own.gravity ? NAN : gravity;
}

static void apply_walls_and_gravity(Scene *scene, const Amendments *amendments)
{
    World *world = &scene->world;
    world->law.gravity = isnan(amendments->gravity) ? scene->own.gravity : amendments->gravity;
    world->shape_count = scene->own.shapes;
    for (uint32_t i = 0; i < amendments->count; i++)
        if (!amendments->additions[i].launch)
            scene_add_shape(scene, addition_shape(amendments->additions[i]), COLOR_UNSET);
    world_index(world);
}

static bool is_in_force(const Amendments *amendments, uint32_t launch)
{
    for (uint32_t i = 0; i < amendments->count; i++)
        if (amendments->additions[i].launch == launch)
            return true;
    return false;
}

/* Drops the launched balls that were taken back, and the others beyond `wanted`. Returns how many
 * keep their numbers. */
static uint32_t drop_balls(Scene *scene, const Amendments *amendments, uint32_t wanted)
{
    World *world = &scene->world;
    uint32_t kept = 0, unlaunched = 0, unmoved = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        uint32_t launch = scene->styles[i].launch;
        if (launch ? !is_in_force(amendments, launch) : ++unlaunched > wanted)
            continue;
        unmoved += kept == i;
        world->balls[kept] = world->balls[i];
        scene->styles[kept++] = scene->styles[i];
    }
    world->ball_count = kept;
    return unmoved;
}

static void add_balls(Scene *scene, uint32_t more, const SceneWishes *wishes)
{
    uint32_t before = scene->world.ball_count;
    populate(scene, (uint32_t)lesser(before + more, MOST_BALLS), isnan(wishes->radius));
    for (uint32_t i = before; i < scene->world.ball_count; i++)
        scene->styles[i].launch = 0;
}

bool scene_has_launched(const Scene *scene, uint32_t launch)
{
    for (uint32_t i = scene->world.ball_count; i-- > 0;)
        if (scene->styles[i].launch == launch)
            return true;
    return false;
}

static void launch_ball(Scene *scene, Addition addition)
{
    World *world = &scene->world;
    if (world->ball_count == MOST_BALLS || scene_has_launched(scene, addition.launch))
        return;
    BallStyle style = PLAIN_STYLE;
    style.launch = addition.launch;
    addition.ball.since = world->balls[0].since;
    scene_add_ball(scene, addition.ball, style);
    if (!overlap_move_last_clear(world))
        world->ball_count--;
}

static uint32_t apply_balls(Scene *scene, const Amendments *amendments, const SceneWishes *wishes)
{
    uint32_t wanted = amendments->balls ? amendments->balls : scene->own.balls;
    uint32_t unmoved = drop_balls(scene, amendments, wanted), there = scene_unlaunched_balls(scene);
    if (wanted > there)
        add_balls(scene, wanted - there, wishes);
    for (uint32_t i = 0; i < amendments->count; i++)
        if (amendments->additions[i].launch)
            launch_ball(scene, amendments->additions[i]);
    scene_paint(scene, &wishes->palette);
    return unmoved;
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
    apply_balls(scene, amendments, wishes);
}

uint32_t amend_again(Scene *scene, const Amendments *amendments, const SceneWishes *wishes)
{
    apply_walls_and_gravity(scene, amendments);
    return apply_balls(scene, amendments, wishes);
}
