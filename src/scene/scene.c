#include "scene/scene.h"

#include <stdlib.h>

#include "base/memory.h"

const Range RANGE_COORDINATE = {-1e6, 1e6, "from -1e6 to 1e6"};
const Range RANGE_LENGTH = {LEAST_RADIUS, 1e6, "from 0.001 to 1e6"};
const Range RANGE_VELOCITY = {-1e12, 1e12, "from -1e12 to 1e12"};
const Range RANGE_MASS = {1e-6, 1e12, "from 1e-6 to 1e12"};
const Range RANGE_GRAVITY = {-1e4, 1e4, "from -1e4 to 1e4"};
const Range RANGE_RESTITUTION = {0, 1, "from 0 to 1"};
const Range RANGE_TRAIL = {0, INFINITY, "from 0 up, or inf"};

Scene scene_new(void)
{
    World world = {
        .size = {USUAL_WIDTH, USUAL_HEIGHT}, .restitution = 1, .stop = INFINITY, .collide = true};
    return (Scene){.world = world, .trail = NAN, .border = true, .wall_color = COLOR_UNSET};
}

void scene_free(Scene *scene)
{
    world_free(&scene->world);
    free(scene->styles);
    free(scene->fills);
    free(scene->shape_colors);
    *scene = scene_new();
}

Scene scene_copy(const Scene *scene)
{
    const World *world = &scene->world;
    Scene copy = *scene;
    copy.world.balls = memory_copy(world->balls, world->ball_count, sizeof(Ball));
    copy.world.shapes = memory_copy(world->shapes, world->shape_count, sizeof(Shape));
    copy.world.index = (Bvh){0};
    copy.styles = memory_copy(scene->styles, world->ball_count, sizeof(BallStyle));
    copy.shape_colors = memory_copy(scene->shape_colors, scene->colored_shapes, sizeof(Color));
    copy.fills = NULL;
    copy.fill_count = 0;
    return copy;
}

size_t scene_bytes(const Scene *scene)
{
    return memory_room(scene->world.ball_count) * (sizeof(Ball) + sizeof(BallStyle)) +
           memory_room(scene->world.shape_count) * (sizeof(Shape) + sizeof(Color));
}

bool scene_has_room_for_obstacle(const Scene *scene, uint32_t line, Problem *problem)
{
    return scene->world.shape_count < MOST_OBSTACLES ||
           problem_at(problem, line, "too many walls and pegs; the limit is 100,000");
}

void scene_add_ball(Scene *scene, Ball ball, BallStyle style)
{
    uint32_t index = scene->world.ball_count;
    world_add_ball(&scene->world, ball);
    scene->styles = memory_extend(scene->styles, index, sizeof style);
    style.own_color = style.color;
    scene->styles[index] = style;
    scene_set_radius(scene, index, ball.radius);
}

void scene_set_radius(Scene *scene, uint32_t ball, double radius)
{
    scene->world.balls[ball].radius = radius;
    if (!scene->styles[ball].own_mass)
        scene->world.balls[ball].mass = radius * radius;
}

void scene_add_shape(Scene *scene, Shape shape, Color color)
{
    world_add_shape(&scene->world, shape);
    scene_color_shape(scene, scene->world.shape_count - 1, color);
}

Color scene_shape_color(const Scene *scene, uint32_t shape)
{
    if (shape < scene->letter_shapes && scene->tint_count > 0) {
        double across = scene->world.shapes[shape].segment.a.x / scene->world.size.x;
        return scene->tints[(int)(across * scene->tint_count)];
    }
    return shape < scene->colored_shapes ? scene->shape_colors[shape] : COLOR_UNSET;
}

void scene_color_shape(Scene *scene, uint32_t shape, Color color)
{
    if (color == scene_shape_color(scene, shape))
        return;
    while (scene->colored_shapes <= shape) {
        scene->shape_colors =
            memory_extend(scene->shape_colors, scene->colored_shapes, sizeof color);
        scene->shape_colors[scene->colored_shapes++] = COLOR_UNSET;
    }
    scene->shape_colors[shape] = color;
}
