#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "scene/palette.h"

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
    return (Scene){.world = world,
                   .trail = NAN,
                   .border = true,
                   .round_ends = INFINITY,
                   .stencil.hue = NAN,
                   .hue_step = 0.618034,
                   .wall_color = COLOR_UNSET};
}

void scene_arrays(Scene *scene, SceneArray arrays[SCENE_ARRAYS])
{
    World *world = &scene->world;
    const SceneArray all[] = {{&world->shapes, world->shape_count, sizeof(Shape)},
                              {&world->bodies, world->body_count, sizeof(Body)},
                              {&scene->body_styles, world->body_count, sizeof(BodyStyle)},
                              {&world->balls, world->ball_count, sizeof(Ball)},
                              {&world->numbers, world->ball_count, sizeof(uint32_t)},
                              {&scene->styles, world->ball_count, sizeof(BallStyle)},
                              {&world->taps, world->tap_count, sizeof(Tap)},
                              {&scene->tap_styles, world->tap_count, sizeof(BallStyle)},
                              {&scene->smash.letters, scene->smash.count, sizeof(Letter)},
                              {&scene->fills, scene->fill_count, sizeof(Fill)}};
    _Static_assert(COUNT_OF(all) == SCENE_ARRAYS, "count them");
    memcpy(arrays, all, sizeof all);
}

void scene_free(Scene *scene)
{
    world_free(&scene->world);
    free(scene->styles);
    free(scene->body_styles);
    free(scene->tap_styles);
    free(scene->fills);
    free(scene->smash.letters);
    *scene = scene_new();
}

Scene scene_copy(const Scene *scene)
{
    Scene copy = *scene;
    SceneArray arrays[SCENE_ARRAYS];
    scene_arrays(&copy, arrays);
    for (int i = 0; i < SCENE_ARRAYS; i++)
        array_point_at(arrays[i],
                       memory_copy(array_items(arrays[i]), arrays[i].count, arrays[i].size));
    copy.world.index = (Bvh){0};
    return copy;
}

uint32_t scene_find_ball(const Scene *scene, Name name)
{
    for (uint32_t i = scene->world.ball_count; i-- > 0;)
        if (name_equal(scene->styles[i].name, name))
            return i;
    return NO_BALL;
}

uint32_t scene_find_body(const Scene *scene, Name name)
{
    for (uint32_t i = scene->world.body_count; i-- > 0;)
        if (name_equal(scene->body_styles[i].name, name))
            return i;
    return NO_BALL;
}

bool scene_runs_by_chance(const Scene *scene)
{
    for (uint32_t i = 0; i < scene->world.body_count; i++)
        if (scene->world.bodies[i].heat != 0)
            return true;
    return scene->world.tap_count > 0;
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
    if (style.name.number == 0)
        style.name = (Name){NAMED_BY_SCENE, index + 1};
    scene->styles[index] = style;
    scene_set_radius(scene, index, ball.radius);
}

void scene_add_tap(Scene *scene, Tap tap, BallStyle style)
{
    World *world = &scene->world;
    world->taps = memory_extend(world->taps, world->tap_count, sizeof tap);
    scene->tap_styles = memory_extend(scene->tap_styles, world->tap_count, sizeof style);
    tap.mass = style.own_mass ? tap.mass : tap.radius * tap.radius;
    style.own_color = style.color;
    scene->tap_styles[world->tap_count] = style;
    world->taps[world->tap_count++] = tap;
    scene->by_chance = true;
}

void scene_style_newborn(Scene *scene, const Collision *birth)
{
    uint32_t ball = birth->ball;
    scene->styles = memory_extend(scene->styles, ball, sizeof(BallStyle));
    scene->styles[ball] = scene->tap_styles[birth->target.index];
    scene->styles[ball].origin = birth->after.pos;
    scene->styles[ball].name = (Name){NAMED_BY_RUN, scene->world.numbers[ball]};
    scene_paint_newcomer(scene, ball);
}

void scene_drop_style(Scene *scene, uint32_t ball)
{
    scene->styles[ball] = scene->styles[scene->world.ball_count - 1];
}

void scene_set_radius(Scene *scene, uint32_t ball, double radius)
{
    scene->world.balls[ball].radius = radius;
    if (!scene->styles[ball].own_mass)
        scene->world.balls[ball].mass = radius * radius;
}

Body *scene_add_shape(Scene *scene, Shape shape, Color color)
{
    uint32_t body = scene->world.body_count;
    world_add_shape(&scene->world, shape);
    scene->body_styles = memory_extend(scene->body_styles, body, sizeof(BodyStyle));
    scene->body_styles[body] = (BodyStyle){.color = color, .name = {NAMED_BY_SCENE, body + 1}};
    scene->world.bodies[body].motion.pivot =
        world_body_centre(&scene->world, &scene->world.bodies[body]);
    return &scene->world.bodies[body];
}

Body *scene_add_chain(Scene *scene, const Vec *points, uint32_t count, Color color)
{
    Body *body = scene_add_shape(scene, shape_segment(points[0], points[1]), color);
    for (uint32_t i = 2; i < count; i++)
        world_extend_body(&scene->world, shape_segment(points[i - 1], points[i]));
    body->motion.pivot = world_body_centre(&scene->world, body);
    return body;
}

Color scene_tint_at(const Scene *scene, double x, Color usual)
{
    const Stencil *stencil = &scene->stencil;
    if (stencil->shape_count == 0 || stencil->tint_count == 0)
        return usual;
    double place = x / scene->world.size.x * stencil->tint_count;
    return stencil->tints[(int)clamp(place, 0, stencil->tint_count - 1)];
}

Color scene_shape_color(const Scene *scene, uint32_t shape)
{
    const Shape *letter = &scene->world.shapes[shape];
    Color own = scene->body_styles[letter->body].color;
    if (shape >= scene->stencil.shape_count)
        return own;
    return scene->wall_color != COLOR_UNSET
               ? COLOR_UNSET
               : scene_tint_at(scene, segment_point(letter->segment, 0.5).x, own);
}
