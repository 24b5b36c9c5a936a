#include "sim/world.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sim/settle/tolerance.h"

void world_add_ball(World *world, Ball ball)
{
    world->balls = memory_extend(world->balls, world->ball_count, sizeof ball);
    world->numbers = memory_extend(world->numbers, world->ball_count, sizeof(uint32_t));
    world->numbers[world->ball_count] = ++world->last_number;
    world->balls[world->ball_count++] = ball;
}

void world_remove_ball(World *world, uint32_t index)
{
    world->balls[index] = world->balls[--world->ball_count];
    world->numbers[index] = world->numbers[world->ball_count];
}

void world_keep_balls(World *world, uint32_t count)
{
    world->last_number -= world->ball_count - count;
    world->ball_count = count;
}

uint32_t world_find_ball(const World *world, uint32_t number)
{
    /* A ball only ever moves down the array, and most never do. */
    for (uint32_t i = number < world->ball_count ? number : world->ball_count; i-- > 0;)
        if (world->numbers[i] == number)
            return i;
    return NO_BALL;
}

static int by_value(const void *left, const void *right)
{
    return *(const uint64_t *)left < *(const uint64_t *)right ? -1 : 1;
}

uint32_t *world_order_balls(const World *world)
{
    uint64_t *keys = memory_zeroed(world->ball_count, sizeof *keys);
    uint32_t *order = memory_zeroed(world->ball_count, sizeof *order);
    for (uint32_t i = 0; i < world->ball_count; i++)
        keys[i] = (uint64_t)world->numbers[i] << 32 | i;
    if (world->last_number != world->ball_count)
        qsort(keys, world->ball_count, sizeof *keys, by_value);
    for (uint32_t i = 0; i < world->ball_count; i++)
        order[i] = (uint32_t)keys[i];
    free(keys);
    return order;
}

void world_add_shape(World *world, Shape shape)
{
    world->bodies = memory_extend(world->bodies, world->body_count, sizeof(Body));
    world->bodies[world->body_count++] = (Body){.first = world->shape_count};
    world_extend_body(world, shape);
}

void world_extend_body(World *world, Shape shape)
{
    shape.body = world->body_count - 1;
    world->bodies[shape.body].count++;
    world->shapes = memory_extend(world->shapes, world->shape_count, sizeof shape);
    world->shapes[world->shape_count++] = shape;
}

void world_index(World *world)
{
    uint32_t count = world->shape_count, walls = 0, pegs = 0;
    Capsule *capsules = memory_zeroed(count, sizeof *capsules);
    for (uint32_t i = 0; i < count; i++) {
        Shape *shape = &world->shapes[i];
        shape->number = shape_family(shape) == HIT_PEG ? pegs++ : walls++;
        capsules[i] = world_has_shape(world, i) ? shape_bounds(shape) : BVH_NO_ITEM;
    }

    Box all = {{0, 0}, world->size};
    for (uint32_t i = 0; i < count; i++) {
        if (!world_has_shape(world, i))
            continue;
        /* A flat arc is reckoned from its centre, which may lie far outside its bounds. */
        all = box_with(all, shape_outline(&world->shapes[i]).centre);
        all = box_join(all, box_join(box_around(capsules[i].a, capsules[i].radius),
                                     box_around(capsules[i].b, capsules[i].radius)));
    }
    world->extent = greater(greater(-all.low.x, -all.low.y), greater(all.high.x, all.high.y));
    bvh_free(&world->index);
    world->index = bvh_build(capsules, count);
    free(capsules);
}

Ball world_end_spent_glide(const World *world, Ball ball)
{
    double drag = world->law.drag;
    if (vec_length(ball.vel) <= SPENT_GLIDE * ball.radius * drag) {
        ball.pos = vec_add(ball.pos, (Vec){ball.vel.x / drag, ball.vel.y / drag});
        ball.vel = (Vec){0, 0};
    }
    return ball;
}

void world_rebase(World *world, Instant time)
{
    for (uint32_t i = 0; i < world->ball_count; i++)
        world->balls[i] = world_ball_at(world, i, time);
    world->at_rest = false;
}

double world_top_speed(const World *world, Instant time)
{
    double speed = 0;
    for (uint32_t i = 0; i < world->ball_count; i++)
        speed = greater(speed, vec_length(world_ball_at(world, i, time).vel));
    return speed;
}

void world_free(World *world)
{
    free(world->balls);
    free(world->numbers);
    free(world->shapes);
    free(world->bodies);
    bvh_free(&world->index);
    *world = (World){0};
}

typedef struct {
    const World *world;
    Target found;
} BlockerSearch;

static void check_overlap(BvhSearch *search, uint32_t item)
{
    BlockerSearch *blocker = search->context;
    const Shape *shape = &blocker->world->shapes[item];
    if (shape_nearest(shape, search->flight.pos).distance < search->margin) {
        blocker->found = (Target){shape_family(shape), item};
        search->span = -1;
    }
}

Target world_blocker(const World *world, Vec centre, double radius)
{
    double needed = radius - touch_depth(world->extent, radius);
    double room[EDGE_COUNT] = {centre.y, world->size.x - centre.x, world->size.y - centre.y,
                               centre.x};
    for (uint32_t edge = 0; edge < EDGE_COUNT; edge++)
        if (room[edge] < needed)
            return (Target){HIT_EDGE, edge};

    BlockerSearch blocker = {world, {HIT_NONE, 0}};
    BvhSearch search = {
        .flight = {.pos = centre}, .margin = needed, .visit = check_overlap, .context = &blocker};
    bvh_search(&world->index, &search);
    return blocker.found;
}

Segment world_edge(const World *world, uint32_t edge)
{
    Vec corners[EDGE_COUNT] = {{0, 0}, {world->size.x, 0}, world->size, {0, world->size.y}};
    return (Segment){corners[edge], corners[(edge + 1) % EDGE_COUNT]};
}

uint32_t world_number_of(const World *world, Target target)
{
    if (target.kind == HIT_BALL)
        return world->numbers[target.index];
    return 1 + (target.kind == HIT_EDGE ? target.index : world->shapes[target.index].number);
}

const char *hit_name(HitKind kind)
{
    static const char *const names[] = {"nothing", "edge", "wall", "end", "peg", "ball"};
    return names[kind];
}
