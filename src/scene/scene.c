#include "scene/scene.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"

const Range RANGE_COORDINATE = {-1e6, 1e6, "from -1e6 to 1e6"};
const Range RANGE_LENGTH = {LEAST_RADIUS, 1e6, "from 0.001 to 1e6"};
const Range RANGE_VELOCITY = {-1e12, 1e12, "from -1e12 to 1e12"};
const Range RANGE_MASS = {1e-6, 1e12, "from 1e-6 to 1e12"};
const Range RANGE_GRAVITY = {-1e4, 1e4, "from -1e4 to 1e4"};
const Range RANGE_RESTITUTION = {0, 1, "from 0 to 1"};
const Range RANGE_TRAIL = {0, INFINITY, "from 0 up, or inf"};

Scene scene_new(void)
{
    World world = {.size = {USUAL_WIDTH, USUAL_HEIGHT}, .restitution = 1, .collide = true};
    return (Scene){.world = world, .trail = NAN};
}

void scene_free(Scene *scene)
{
    world_free(&scene->world);
    free(scene->looks);
    *scene = scene_new();
}

bool scene_has_room_for_obstacle(const Scene *scene, uint32_t line, Problem *problem)
{
    return scene->world.shape_count < MOST_OBSTACLES ||
           problem_at(problem, line, "too many walls and pegs; the limit is 100,000");
}

void scene_add_ball(Scene *scene, Ball ball, Look look)
{
    uint32_t index = scene->world.ball_count;
    world_add_ball(&scene->world, ball);
    scene->looks = memory_extend(scene->looks, index, sizeof look);
    scene->looks[index] = look;
    scene_set_radius(scene, index, ball.radius);
}

void scene_set_radius(Scene *scene, uint32_t ball, double radius)
{
    scene->world.balls[ball].radius = radius;
    if (!scene->looks[ball].own_mass)
        scene->world.balls[ball].mass = radius * radius;
}

void scene_paint(Scene *scene, const Palette *palette)
{
    /* Steps of about the golden ratio keep the first few random hues far apart. */
    Random random = random_stream(scene->seed, STREAM_COLORS);
    double hue = random_between(&random, 0, 1);
    if (scene->looks[0].color == COLOR_CLASSIC && palette->kind == PALETTE_SCENE)
        hue = 1.0 / 3 - 0.615; /* so that the first step lands on that green */
    uint32_t count = scene->world.ball_count;
    for (uint32_t i = 0; i < count; i++) {
        Color *color = &scene->looks[i].color;
        hue += random_between(&random, 0.58, 0.65);
        if (palette->kind == PALETTE_LIST)
            *color = palette->colors[i % palette->count];
        else if (palette->kind == PALETTE_RAINBOW)
            *color = color_wheel((double)i / count);
        else if (palette->kind == PALETTE_RANDOM || *color == COLOR_UNSET)
            *color = color_wheel(hue);
    }
}
