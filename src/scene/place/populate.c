#include "scene/place/populate.h"

#include "base/interrupt.h"
#include "scene/place/overlap.h"
#include "scene/place/sampler.h"
#include "scene/place/vessel.h"

/* Of the reachable area. It is under the promised 15%, since that area is an estimate. */
#define GAS_COVER 0.12

/* More balls than this are single dots on any screen. A thinner gas of them looks the same, and
 * has fewer collisions to compute. */
#define DOT_CROWD 2500.0

double populate_cover(const World *world, uint32_t count)
{
    double last = world->balls[world->ball_count - 1].radius;
    double squares = last * last * (count - world->ball_count);
    for (uint32_t i = 0; i < world->ball_count; i++)
        squares += world->balls[i].radius * world->balls[i].radius;
    return PI * squares / (world->size.x * world->size.y);
}

/* False if the last ball was as small as it can be already. */
static bool shrink(Scene *scene, double scale)
{
    World *world = &scene->world;
    bool could = world->balls[world->ball_count - 1].radius > LEAST_RADIUS;
    for (uint32_t i = 0; i < world->ball_count && scale < 1; i++) {
        double radius = world->balls[i].radius * scale;
        double precision = pow(10, 2 - floor(log10(radius))); /* three digits read better */
        scene_set_radius(scene, i, greater(floor(radius * precision) / precision, LEAST_RADIUS));
    }
    return could;
}

static double mean_speed(const World *world)
{
    double total = 0, moving = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        double speed = vec_length(world->balls[i].vel);
        total += speed;
        moving += speed > 0;
    }
    return moving > 0 ? lesser(total / moving, RANGE_VELOCITY.high) : USUAL_SPEED;
}

/* The site of a honeycomb through `anchor` that is nearest to `place`, or next to nearest. */
static Vec honeycomb_site(Vec anchor, double radius, Vec place)
{
    double pitch = 2 * radius * (1 + PACKING_GAP), row_height = pitch * sqrt(0.75);
    double row = round((place.y - anchor.y) / row_height);
    double column = round((place.x - anchor.x) / pitch - row / 2) + row / 2;
    return (Vec){anchor.x + column * pitch, anchor.y + row * row_height};
}

/* Finds places for balls from `placed` on. Returns how many have one. */
static uint32_t scatter(World *world, Occupancy *occupancy, Sampler *sampler, uint32_t placed,
                        bool in_honeycomb)
{
    for (int misses = 0; placed < world->ball_count && misses < MOST_MISSES && !interrupted();) {
        occupancy_refit(occupancy, placed);
        Ball *ball = &world->balls[placed];
        ball->pos = sampler_next(sampler);
        if (in_honeycomb)
            ball->pos = honeycomb_site(world->balls[0].pos, ball->radius, ball->pos);
        if (occupancy_blocker(occupancy, ball->pos, ball->radius).kind == HIT_NONE &&
            (!in_honeycomb || sampler_can_reach(sampler, ball->pos))) {
            occupancy_put(occupancy, placed++);
            misses = 0;
        } else {
            misses++;
        }
    }
    return placed;
}

/* Appends balls up to `count`, or else as many as it found places for. */
static void try_filling(Scene *scene, uint32_t count, Box bounds, bool packed)
{
    World *world = &scene->world;
    uint32_t own = world->ball_count;
    Random headings = random_stream(scene->world.seed + own, STREAM_HEADINGS);
    Ball ball = world->balls[own - 1];
    BallStyle style = scene->styles[own - 1];
    style.color = COLOR_UNSET;
    style.line = 0;
    style.filled = style.poured = false;
    double speed = mean_speed(world);
    while (world->ball_count < count) {
        ball.vel = random_heading(&headings, speed);
        scene_add_ball(scene, ball, style);
    }

    Occupancy occupancy;
    Sampler sampler;
    occupancy_init(&occupancy, world, spread_even(bounds, count));
    for (uint32_t i = 0; i < own; i++)
        occupancy_put(&occupancy, i);
    sampler_start(&sampler, world, own,
                  random_stream(packed ? 0 : scene->world.seed + own, STREAM_PLACES));
    uint32_t placed = packed ? scatter(world, &occupancy, &sampler, own, true) : own;
    world_keep_balls(world, scatter(world, &occupancy, &sampler, placed, false));
    occupancy_free(&occupancy);
}

void populate(Scene *scene, uint32_t count, bool may_shrink)
{
    World *world = &scene->world;
    uint32_t own = world->ball_count;
    double cover = GAS_COVER * sqrt(lesser(DOT_CROWD / count, 1));
    double scale = may_shrink ? sqrt(cover / populate_cover(world, count)) : 1;
    Survey survey = survey_vessels(world, world->balls[0].since, lesser(scale, 1));
    Vessel reach = {.bounds = BOX_EMPTY};
    for (uint32_t i = 0; i < survey.count; i++) {
        reach.bounds = box_join(reach.bounds, survey.vessels[i].bounds);
        reach.area += survey.vessels[i].area;
    }
    survey_free(&survey);
    if (interrupted())
        return;
    if (may_shrink && reach.area > 0)
        shrink(scene, scale * sqrt(reach.area / (world->size.x * world->size.y)));
    do {
        world_keep_balls(world, own);
        if (!world->collide || populate_cover(world, count) <= PACKED_COVER)
            try_filling(scene, count, reach.bounds, false);
        if (world->ball_count < count && !interrupted()) {
            world_keep_balls(world, own);
            try_filling(scene, count, reach.bounds, true);
        }
    } while (world->ball_count < count && may_shrink && !interrupted() && shrink(scene, 0.5));
}
