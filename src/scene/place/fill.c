#include "scene/place/fill.h"

#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/random.h"
#include "scene/place/overlap.h"
#include "sim/tap.h"

/* A honeycomb of more sites is not searched: its rectangle must be all but blocked. */
#define MOST_SITES 4e6

void fill_add(Scene *scene, Tap tap, BallStyle style)
{
    uint32_t count = (uint32_t)tap.owed;
    APPEND(scene->fills, scene->fill_count,
           (Fill){scene->world.ball_count, count, style.line, tap.area, tap.speed, tap.heading,
                  false});
    style.filled = true;
    scene->by_chance |= count > 0;
    for (uint32_t i = 0; i < count; i++)
        scene_add_ball(scene, tap_ball(&tap), style);
}

static Box centres_of(const World *world, const Fill *fill)
{
    return world_centres_in(world, fill->area, world->balls[fill->first].radius);
}

typedef struct {
    Box centres;
    Random *random;
} Rectangle;

static bool propose_in_rectangle(void *context, Ball *ball)
{
    const Rectangle *rectangle = context;
    ball->pos = random_point(rectangle->random, rectangle->centres);
    return true;
}

/* A random choice among the free sites of a honeycomb, by reservoir sampling. Returns how many
 * there are. */
static uint32_t pack(World *world, Occupancy *occupancy, const Fill *fill, Random *random)
{
    Box centres = centres_of(world, fill);
    Ball *balls = &world->balls[fill->first];
    Vec pitch = honeycomb_pitch(balls->radius),
        sites = {box_size(centres).x / pitch.x, box_size(centres).y / pitch.y};
    uint32_t found = 0;
    for (int row = 0; row <= sites.y && (sites.x + 1) * (sites.y + 1) < MOST_SITES; row++) {
        double shift = row % 2 / 2.0;
        for (int column = 0; column + shift <= sites.x && !interrupted(); column++) {
            Vec site = vec_add(centres.low, (Vec){(column + shift) * pitch.x, row * pitch.y});
            if (occupancy_blocker(occupancy, *balls, site).kind != HIT_NONE)
                continue;
            uint32_t taker = found < fill->count ? found : random_below(random, found + 1);
            if (taker < fill->count)
                balls[taker].pos = site;
            found++;
        }
    }
    for (uint32_t i = 0; i < fill->count && i < found; i++)
        occupancy_put(occupancy, fill->first + i);
    return found;
}

/* Returns the first fill that has too little room, and how many of its balls `fit`; or NULL. */
static Fill *try_placing(Scene *scene, uint32_t *fit)
{
    World *world = &scene->world;
    Random random = random_stream(scene->world.seed, STREAM_FILLS);
    Occupancy occupancy = occupancy_fitted(world, 0);
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (!scene->styles[i].filled)
            occupancy_put(&occupancy, i);
    Fill *cramped = NULL;
    for (Fill *fill = scene->fills; !cramped && fill < scene->fills + scene->fill_count; fill++) {
        Rectangle rectangle = {centres_of(world, fill), &random};
        Vec room = box_size(rectangle.centres);
        *fit = room.x < 0 || room.y < 0 ? 0
               : fill->packed
                   ? pack(world, &occupancy, fill, &random)
                   : occupancy_scatter(&occupancy, fill->first, fill->first + fill->count,
                                       propose_in_rectangle, &rectangle) -
                         fill->first;
        cramped = *fit < fill->count ? fill : NULL;
    }
    occupancy_free(&occupancy);
    return cramped;
}

/* Gives the balls their headings, and first places that tell the grid how they will lie. */
static void prepare(Scene *scene, Fill *fill, Random *random)
{
    World *world = &scene->world;
    fill->count = (uint32_t)lesser(fill->count, world->ball_count - fill->first);
    Box centres = centres_of(world, fill);
    for (Ball *ball = &world->balls[fill->first]; ball < &world->balls[fill->first + fill->count];
         ball++) {
        ball->vel = isnan(fill->heading) ? random_heading(random, fill->speed)
                                         : vec_heading(fill->speed, fill->heading);
        ball->pos = random_point(random, centres);
    }
    double radius = world->balls[fill->first].radius;
    Vec size = box_size(box_grow(centres, radius));
    fill->packed =
        world->collide && fill->count * PI * radius * radius > PACKED_COVER * size.x * size.y;
}

bool fill_place(Scene *scene, Problem *problem)
{
    Random headings = random_stream(scene->world.seed, STREAM_HEADINGS);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->fill_count; i++) /* --balls may have dropped some */
        if (scene->fills[i].count > 0 && scene->fills[i].first < scene->world.ball_count)
            scene->fills[kept++] = scene->fills[i];
    scene->fill_count = kept;
    for (uint32_t i = 0; i < scene->fill_count; i++)
        prepare(scene, &scene->fills[i], &headings);

    uint32_t fit = 0;
    Fill *cramped = NULL;
    while (scene->fill_count > 0 && (cramped = try_placing(scene, &fit)) && !cramped->packed)
        cramped->packed = true;
    return !cramped ||
           problem_at(problem, cramped->line,
                      "too many balls of radius %s for that rectangle; the most that fit is %u",
                      number_format(scene->world.balls[cramped->first].radius).text, fit);
}

void fill_keep_or_dissolve(Scene *scene, bool moved_among)
{
    World *world = &scene->world;
    bool kept = true;
    for (uint32_t i = 0, first = 0; i < scene->fill_count && kept; i++) {
        Fill *fill = &scene->fills[i];
        kept = fill->line != 0 && !scene_is_overruled(scene, fill->line);
        while (kept && scene->styles[first].line != fill->line)
            first++;
        fill->first = first;
    }
    if (kept && moved_among) {
        Ball *before = memory_copy(world->balls, world->ball_count, sizeof(Ball));
        if (!(kept = fill_place(scene, &(Problem){0})))
            memcpy(world->balls, before, world->ball_count * sizeof(Ball));
        free(before);
    }
    while (!kept && scene->fill_count > 0)
        scene_overrule(scene, scene->fills[--scene->fill_count].line);
}
