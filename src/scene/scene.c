#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "scene/lexer.h"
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
    World world = {.size = {USUAL_WIDTH, USUAL_HEIGHT},
                   .restitution = 1,
                   .stop = INFINITY,
                   .ended = INFINITY,
                   .puzzle.allowed = NO_PUZZLE,
                   .collide = true};
    return (Scene){.world = world,
                   .trail = NAN,
                   .border = true,
                   .round_ends = INFINITY,
                   .stencil.hue = NAN,
                   .fixed_radius = NAN,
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
                              {&scene->group_names, scene->group_count, GROUP_NAME_SIZE},
                              {&scene->finishers, scene->finisher_count, sizeof(Finisher)},
                              {&scene->labels, scene->label_bytes, 1},
                              {&scene->fills, scene->fill_count, sizeof(Fill)},
                              {&scene->overruled, scene->overruled_count, sizeof(bool)}};
    _Static_assert(COUNT_OF(all) == SCENE_ARRAYS, "count them");
    memcpy(arrays, all, sizeof all);
}

void scene_free(Scene *scene)
{
    SceneArray arrays[SCENE_ARRAYS];
    world_free(&scene->world);
    scene_arrays(scene, arrays);
    for (int i = 0; i < SCENE_ARRAYS; i++)
        free(array_items(arrays[i]));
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

static uint32_t find_style(const BallStyle *styles, uint32_t count, Name name)
{
    while (count-- > 0 && !name_covers(name, styles[count].name))
        continue;
    return count; /* it has wrapped round to NO_BALL if none has the name */
}

uint32_t scene_find_ball(const Scene *scene, Name name)
{
    return find_style(scene->styles, scene->world.ball_count, name);
}

uint32_t scene_find_tap(const Scene *scene, Name name)
{
    return find_style(scene->tap_styles, scene->world.tap_count, name);
}

uint32_t scene_find_body(const Scene *scene, Name name)
{
    for (uint32_t i = scene->world.body_count; i-- > 0;)
        if (name_covers(name, scene->body_styles[i].name))
            return i;
    return NO_BALL;
}

uint8_t scene_find_group(Scene *scene, Span name)
{
    for (uint32_t i = 0; i < scene->group_count; i++)
        if (lexer_match(name, scene->group_names[i]))
            return (uint8_t)(i + 1);
    if (scene->group_count == MOST_GROUPS)
        return 0;
    scene->group_names = memory_extend(scene->group_names, scene->group_count, GROUP_NAME_SIZE);
    memset(scene->group_names[scene->group_count], 0, GROUP_NAME_SIZE);
    memcpy(scene->group_names[scene->group_count], name.start, name.length);
    return (uint8_t)++scene->group_count;
}

uint8_t scene_adopt_group(Scene *scene, const Scene *other, uint32_t group)
{
    return group ? scene_find_group(scene, span_of(scene_group_name(other, group))) : 0;
}

void scene_overrule(Scene *scene, uint32_t line)
{
    if (line == 0)
        return;
    while (line >= scene->overruled_count)
        APPEND(scene->overruled, scene->overruled_count, false);
    scene->overruled[line] = true;
}

bool scene_runs_by_chance(const Scene *scene)
{
    for (uint32_t i = 0; i < scene->world.body_count; i++)
        if (scene->world.bodies[i].heat != 0 && !scene->world.bodies[i].gone)
            return true;
    return scene_has_balls_to_come(scene);
}

bool scene_has_balls_to_come(const Scene *scene)
{
    for (uint32_t i = 0; i < scene->world.body_count; i++)
        if (scene->world.bodies[i].twins != 0 && !scene->world.bodies[i].gone)
            return true;
    return scene->world.tap_count > 0;
}

bool scene_refuse_radius(Problem *problem, double radius, double largest)
{
    return problem_in_options(problem,
                              "--radius %s: too large for this scene; the largest that fits is %s",
                              number_format(radius).text, number_format(largest).text);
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

void scene_add_tap(Scene *scene, Tap tap, BallStyle style)
{
    World *world = &scene->world;
    scene->tap_styles = memory_extend(scene->tap_styles, world->tap_count, sizeof style);
    tap.mass = tap.own_mass ? tap.mass : tap.radius * tap.radius;
    style.own_color = style.color;
    style.poured = true;
    scene->tap_styles[world->tap_count] = style;
    APPEND(world->taps, world->tap_count, tap);
    scene->by_chance = true;
}

void scene_style_newborn(Scene *scene, const Collision *birth)
{
    uint32_t ball = birth->ball, source = birth->target.index;
    scene->styles = memory_extend(scene->styles, ball, sizeof(BallStyle));
    if (collision_has(birth, EFFECT_SPLIT)) {
        scene->styles[ball] =
            (BallStyle){scene->styles[source].trail, .name = {NAME_TWINS, scene->world.last_number},
                        .poured = true};
        scene_paint_twin(scene, ball, source);
    } else {
        scene->tap_styles[source].name.member++;
        scene->styles[ball] = scene->tap_styles[source];
        scene_paint_poured(scene, ball, &scene->world.taps[source]);
    }
    scene->styles[ball].origin = birth->after.pos;
}

void scene_drop_style(Scene *scene, uint32_t ball)
{
    scene->styles[ball] = scene->styles[scene->world.ball_count - 1];
}

void scene_set_radius(Scene *scene, uint32_t ball, double radius)
{
    if (radius != scene->world.balls[ball].radius)
        scene_overrule(scene, scene->styles[ball].line);
    ball_set_radius(&scene->world.balls[ball], radius);
}

Body *scene_add_shape(Scene *scene, Shape shape, Color color)
{
    uint32_t body = scene->world.body_count;
    world_add_shape(&scene->world, shape);
    scene->body_styles = memory_extend(scene->body_styles, body, sizeof(BodyStyle));
    scene->body_styles[body] = (BodyStyle){.color = color};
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

Body *scene_add_block(Scene *scene, Box box, Color color)
{
    Vec corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}, box.low};
    return scene_add_chain(scene, corners, 5, color);
}

uint32_t scene_copy_body(Scene *scene, const Scene *other, uint32_t index)
{
    Body body = other->world.bodies[index],
         *copy = scene_add_shape(scene, other->world.shapes[body.first], COLOR_UNSET);
    for (uint32_t i = 1; i < body.count; i++)
        world_extend_body(&scene->world, other->world.shapes[body.first + i]);
    body.first = copy->first;
    body.group = scene_adopt_group(scene, other, body.group);
    *copy = body;
    scene->body_styles[scene->world.body_count - 1] = other->body_styles[index];
    return scene->world.body_count - 1;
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
