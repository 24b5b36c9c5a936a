#include "sim/world.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sim/effects.h"
#include "sim/tap.h"

/* Share of a ball's radius. A ball that drag will stop within this has stopped. */
#define SPENT_GLIDE 1e-9

/* The longest flight: in cycles of the quickest spin or swing, and at most in seconds. Without the
 * second, a search along a flight would take for ever beside a spin that is all but none. */
#define FLIGHT_CYCLES 4
#define LONGEST_FLIGHT 1e7

void world_add_ball(World *world, Ball ball)
{
    world->numbers = memory_extend(world->numbers, world->ball_count, sizeof(uint32_t));
    world->numbers[world->ball_count] = ++world->last_number;
    APPEND(world->balls, world->ball_count, ball);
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
    APPEND(world->bodies, world->body_count, (Body){.first = world->shape_count});
    world_extend_body(world, shape);
}

void world_extend_body(World *world, Shape shape)
{
    shape.body = world->body_count - 1;
    world->bodies[shape.body].count++;
    APPEND(world->shapes, world->shape_count, shape);
}

Shape world_shape_at(const World *world, uint32_t shape, Instant time)
{
    const Motion *motion = &world_body_of(world, shape)->motion;
    return motion_is_displaced(motion)
               ? motion_place(motion, motion_pose(motion, time), &world->shapes[shape])
               : world->shapes[shape];
}

/* The stride is vast, so that runs with nearby seeds never throw alike. */
uint64_t world_onward_seed(const World *world)
{
    return world->seed + world->throws * UINT64_C(0xd1342543de82ef95);
}

Random world_throw_dice(World *world)
{
    Random dice = random_stream(world_onward_seed(world), UINT64_MAX);
    world->throws++;
    return dice;
}

bool world_is_driven(const World *world)
{
    return tap_first_due(world) || world_has_moving_body(world);
}

bool world_is_down_to(const World *world, uint32_t balls)
{
    return world->ball_count <= balls && !tap_first_due(world);
}

bool world_has_moving_body(const World *world)
{
    for (uint32_t i = 0; i < world->body_count && world->longest_flight != 0; i++)
        if (!world->bodies[i].gone && motion_moves(&world->bodies[i].motion))
            return true;
    return false;
}

Vec world_body_centre(const World *world, const Body *body)
{
    const Shape *shapes = &world->shapes[body->first];
    if (shapes->kind != SHAPE_SEGMENT)
        return shape_outline(shapes).centre;
    bool closed = world_chain_is_closed(world, body);
    Vec sum = closed ? (Vec){0, 0} : shapes[0].segment.a;
    for (uint32_t i = 0; i < body->count; i++)
        sum = vec_add(sum, shapes[i].segment.b);
    return (Vec){sum.x / (body->count + !closed), sum.y / (body->count + !closed)};
}

Disc world_body_bounds(const World *world, const Body *body)
{
    Box box = BOX_EMPTY;
    for (uint32_t i = body->first; i < body->first + body->count; i++)
        box = box_join(box, capsule_box(motion_bounds(&body->motion, &world->shapes[i])));
    return (Disc){box_centre(box), vec_length(box_size(box)) / 2};
}

static void note_effects(World *world, uint32_t shape)
{
    const Body *body = world_body_of(world, shape);
    const Motion *motion = &body->motion;
    world->has_effects |= body_has_effects(body);
    world->unspent += shape == body->first && body_is_unspent(body);

    if (!motion_moves(motion))
        return;
    double cycle =
        lesser(360 / fabs(motion->spin), motion->period != 0 ? motion->period : INFINITY);
    world->stir = greater(world->stir, motion_top_acceleration(motion, &world->shapes[shape]));
    world->longest_flight = lesser(
        world->longest_flight != 0 ? world->longest_flight : LONGEST_FLIGHT, FLIGHT_CYCLES * cycle);
}

/* A body that has broken still counts here, so that the index is the same whenever it is made. */
static bool is_indexed(const Body *body)
{
    return !body->gone || body->broken;
}

void world_index(World *world)
{
    uint32_t count = world->shape_count, walls = 0, pegs = 0;
    Capsule *capsules = memory_zeroed(count, sizeof *capsules);
    Box all = world_box(world);
    world->has_effects = false;
    world->unspent = 0;
    world->stir = world->longest_flight = 0;
    for (uint32_t i = 0; i < count; i++) {
        Shape *shape = &world->shapes[i];
        const Body *body = &world->bodies[shape->body];
        shape->number = shape_family(shape) == HIT_PEG ? pegs++ : walls++;
        Shape reach = body->escapes ? shape_peg(shape->arc.centre, shape->arc.radius) : *shape;
        capsules[i] = is_indexed(body) ? motion_bounds(&body->motion, &reach) : BVH_NO_ITEM;
        if (!is_indexed(body))
            continue;
        note_effects(world, i);
        /* Such a shape is no mere copy of another that lies in the same place. */
        if (body_has_effects(body))
            capsules[i].radius += DBL_MIN;
        /* A flat arc is reckoned from its centre, which may lie far outside its bounds. */
        all = box_with(all, shape_outline(shape).centre);
        all = box_join(all, capsule_box(capsules[i]));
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
    for (uint32_t i = 0; i < world->ball_count; i++) {
        world->balls[i] = world_ball_at(world, i, time);
        world->balls[i].held = 0;
    }
    world->at_rest = false;
}

double world_top_speed(const World *world, Instant time)
{
    double speed = 0;
    for (uint32_t i = 0; i < world->ball_count; i++)
        speed = greater(speed, vec_length(world_ball_at(world, i, time).vel));
    return speed;
}

World world_fork(const World *world)
{
    World fork = *world;
    fork.balls = memory_copy(world->balls, world->ball_count, sizeof(Ball));
    fork.numbers = memory_copy(world->numbers, world->ball_count, sizeof(uint32_t));
    fork.bodies = memory_copy(world->bodies, world->body_count, sizeof(Body));
    fork.taps = memory_copy(world->taps, world->tap_count, sizeof(Tap));
    return fork;
}

void world_free_fork(World *fork)
{
    free(fork->balls);
    free(fork->numbers);
    free(fork->bodies);
    free(fork->taps);
}

void world_free(World *world)
{
    world_free_fork(world);
    free(world->shapes);
    bvh_free(&world->index);
    *world = (World){0};
}

typedef struct {
    const World *world;
    const Ball *ball;
    Target found;
} BlockerSearch;

static void check_overlap(BvhSearch *search, uint32_t item)
{
    BlockerSearch *blocker = search->context;
    Shape shape = world_shape_at(blocker->world, item, blocker->ball->since);
    if (body_stops(world_body_of(blocker->world, item), blocker->ball) &&
        shape_nearest(&shape, search->flight.pos).distance < search->margin) {
        blocker->found = (Target){shape_family(&shape), item};
        search->span = -1;
    }
}

Target world_blocker(const World *world, const Ball *ball)
{
    Vec centre = ball->pos;
    double needed = ball->radius - touch_depth(world->extent, ball->radius);
    double room[EDGE_COUNT] = {centre.y, world->size.x - centre.x, world->size.y - centre.y,
                               centre.x};
    for (uint32_t edge = 0; edge < EDGE_COUNT; edge++)
        if (room[edge] < needed)
            return (Target){HIT_EDGE, edge};

    BlockerSearch blocker = {world, ball, NO_TARGET};
    BvhSearch search = {
        .flight = {.pos = centre}, .margin = needed, .visit = check_overlap, .context = &blocker};
    bvh_search(&world->index, &search);
    return blocker.found;
}

Box world_centres_in(const World *world, Box area, double radius)
{
    Box inner = box_grow(area, -radius);
    Vec middle = box_centre(area), far = vec_sub(world->size, (Vec){radius, radius});
    return (Box){{greater(lesser(inner.low.x, middle.x), radius),
                  greater(lesser(inner.low.y, middle.y), radius)},
                 {lesser(greater(inner.high.x, middle.x), far.x),
                  lesser(greater(inner.high.y, middle.y), far.y)}};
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
    static const char *const names[] = {"nothing", "rim", "edge", "wall", "end", "peg", "ball"};
    return names[kind];
}
