/* Scenes in a plain box of the screen's shape. A heading takes no room, so it follows the seed even
 * in a bare layout, and these draw from a stream of their own. */
#include "scene/builtin/generate.h"

#define CLASSIC_RADIUS 4.0
#define AREA_PER_WALL 3000.0
#define LEAST_GAP 13.0 /* between walls: a narrower one makes the ball rattle */

enum { WALL_TRIES = 24, MOST_WALLS = 24 };

/* Widens a world that is too narrow for the ball, and returns the radius to lay it out for. */
static double fill_screen(Scene *scene, Layout layout, double usual_radius)
{
    double radius = isnan(layout.radius) ? usual_radius : layout.radius;
    scene->world.size.x = greater(scene->world.size.x, 2 * radius + 2);
    return radius;
}

static void add_first_ball(Scene *scene, Layout layout, Random *random, double radius,
                           BallStyle style)
{
    Box room = world_room_for(&scene->world, radius + 0.5);
    /* High enough to fall, or else to start clear of the hint on the last row. */
    room.high.y = clamp(scene->world.law.gravity > 0 ? room.low.y + 6 : room.high.y - 12,
                        room.low.y, room.high.y);
    Ball ball = {.pos = layout.bare ? room.low : random_point(random, room), .radius = radius};
    ball.vel = slanted_heading(random, USUAL_SPEED);
    scene_add_ball(scene, ball, style);
}

/* Exact for walls that are apart; for walls that cross, at most an eighth of their length. */
static double wall_gap(Segment a, Segment b)
{
    double gap = INFINITY;
    for (int i = 0; i <= 4; i++)
        gap = lesser(gap, lesser(segment_distance(a, segment_point(b, i / 4.0)),
                                 segment_distance(b, segment_point(a, i / 4.0))));
    return gap;
}

/* Adds a wall at the roomiest of some random places, if any leaves `gap` all round. */
static void add_spaced_wall(Scene *scene, Random *random, double gap)
{
    const World *world = &scene->world;
    Segment best = {{0, 0}, {0, 0}};
    double best_room = 0;
    /* Walls lean left and right in turn. Parallel ones pack best, but they make dull corridors. */
    Vec half = slanted_heading(random, random_between(random, 13, 21));
    half = (Vec){fabs(half.x), world->shape_count % 2 ? fabs(half.y) : -fabs(half.y)};
    for (int i = 0; i < WALL_TRIES; i++) {
        Vec margin = {gap + fabs(half.x), gap + fabs(half.y)};
        Box centres = {margin, vec_sub(world->size, margin)};
        Vec centre = random_point(random, centres);
        Segment wall = {vec_sub(centre, half), vec_add(centre, half)};
        double room = world->size.x + world->size.y;
        for (uint32_t other = 0; other < world->shape_count; other++)
            room = lesser(room, wall_gap(wall, world->shapes[other].segment));
        bool fits = box_size(centres).x >= 0 && box_size(centres).y >= 0 && room >= gap &&
                    segment_distance(wall, world->balls[0].pos) > world->balls[0].radius + 2;
        if (fits && room > best_room) {
            best = wall;
            best_room = room;
        }
    }
    if (best_room > 0)
        scene_add_wall(scene, best.a, best.b);
}

void generate_classic(Scene *scene, Layout layout)
{
    Random random = random_stream(scene->world.seed, STREAM_LAYOUT);
    double radius = fill_screen(scene, layout, CLASSIC_RADIUS);
    add_first_ball(scene, layout, &random, radius, STYLE_IN(COLOR_CLASSIC));

    World *world = &scene->world;
    double wanted = layout.bare ? 0 : round(world->size.x * world->size.y / AREA_PER_WALL);
    for (int i = 0; i < 2 * MOST_WALLS && world->shape_count < lesser(wanted, MOST_WALLS); i++)
        add_spaced_wall(scene, &random, greater(LEAST_GAP, 2 * radius + 4));
}

static uint32_t balls_to_cover(const World *world, double radius, double share)
{
    return (uint32_t)clamp(share * world->size.x * world->size.y / (PI * radius * radius), 1, 400);
}

void generate_gas(Scene *scene, Layout layout)
{
    Random random = random_stream(scene->world.seed, STREAM_LAYOUT);
    double radius = fill_screen(scene, layout, USUAL_RADIUS);
    scene->hues = PALETTE_NEON;
    add_first_ball(scene, layout, &random, radius, PLAIN_STYLE);
    scene->wanted_balls = balls_to_cover(&scene->world, radius, 0.07);
}

/* Puts the light ball at the top, above the heavy one. Large balls need the corners. False if even
 * those are too close. */
static bool place_apart(Vec size, double radius, Vec *heavy, Vec *light)
{
    *light = (Vec){size.x / 2, radius + 0.5};
    if (vec_distance(*heavy, *light) < 2 * radius)
        *light = (Vec){radius, radius};
    if (vec_distance(*heavy, *light) < 2 * radius)
        *heavy = vec_sub(size, *light);
    return vec_distance(*heavy, *light) >= 2 * radius;
}

void generate_brownian(Scene *scene, Layout layout)
{
    Random random = random_stream(scene->world.seed, STREAM_LAYOUT);
    double radius = fill_screen(scene, layout, 0.8);
    Ball heavy = {
        .pos = vec_scale(scene->world.size, 0.5), .radius = 5, .mass = 5, .own_mass = true};
    scene_add_ball(scene, heavy, (BallStyle){.trail = 40, .color = 0xf87c14});
    scene->trail = 0;
    scene->hues = PALETTE_OCEAN;

    World *world = &scene->world;
    scene->wanted_balls = layout.balls ? layout.balls : balls_to_cover(world, radius, 0.025);
    Ball light = {.radius = radius};
    if (scene->wanted_balls > 1 &&
        (place_apart(world->size, radius, &world->balls[0].pos, &light.pos) || !world->collide)) {
        light.vel = slanted_heading(&random, 1.5 * USUAL_SPEED);
        scene_add_ball(scene, light, PLAIN_STYLE);
    } else { /* nothing else would move the heavy ball */
        world->balls[0].vel = slanted_heading(&random, USUAL_SPEED);
    }
}
