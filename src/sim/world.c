#include "sim/world.h"

#include <stdlib.h>

#include "sim/memory.h"
#include "sim/tolerance.h"

void world_add_ball(World *world, Ball ball)
{
    world->balls = memory_extend(world->balls, world->ball_count, sizeof ball);
    world->balls[world->ball_count++] = ball;
}

void world_add_wall(World *world, Wall wall)
{
    world->walls = memory_extend(world->walls, world->wall_count, sizeof wall);
    world->walls[world->wall_count++] = wall;
}

void world_add_peg(World *world, Peg peg)
{
    world->pegs = memory_extend(world->pegs, world->peg_count, sizeof peg);
    world->pegs[world->peg_count++] = peg;
}

void world_index(World *world)
{
    uint32_t count = world->wall_count + world->peg_count;
    Capsule *capsules = memory_zeroed(count, sizeof *capsules);
    for (uint32_t i = 0; i < world->wall_count; i++)
        capsules[i] = (Capsule){world->walls[i].a, world->walls[i].b, 0};
    for (uint32_t i = 0; i < world->peg_count; i++)
        capsules[world->wall_count + i] =
            (Capsule){world->pegs[i].centre, world->pegs[i].centre, world->pegs[i].radius};

    Box all = {{0, 0}, world->size};
    for (uint32_t i = 0; i < count; i++)
        all = box_join(all, box_join(box_around(capsules[i].a, capsules[i].radius),
                                     box_around(capsules[i].b, capsules[i].radius)));
    world->extent = greater(greater(-all.low.x, -all.low.y), greater(all.high.x, all.high.y));
    tree_free(&world->obstacles);
    world->obstacles = tree_of_capsules(capsules, count);
    free(capsules);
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
    free(world->walls);
    free(world->pegs);
    tree_free(&world->obstacles);
    *world = (World){0};
}

double world_touch_depth(const World *world, double radius)
{
    return lesser(TOUCH_DEPTH * world->extent, EMBEDDED_DEPTH / 2 * radius);
}

typedef struct {
    const World *world;
    Target found;
} BlockerSearch;

static void check_overlap(TreeSearch *search, uint32_t item)
{
    BlockerSearch *blocker = search->context;
    const World *world = blocker->world;
    Vec centre = search->ball->pos;
    if (item < world->wall_count) {
        if (wall_distance(world->walls[item], centre) < search->margin)
            blocker->found = (Target){HIT_WALL, item};
    } else {
        Peg peg = world->pegs[item - world->wall_count];
        if (vec_distance(peg.centre, centre) - peg.radius < search->margin)
            blocker->found = (Target){HIT_PEG, item - world->wall_count};
    }
    if (blocker->found.kind != HIT_NONE)
        search->span = -1;
}

Target world_blocker(const World *world, Vec centre, double radius)
{
    double needed = radius - world_touch_depth(world, radius);
    double room[EDGE_COUNT] = {centre.y, world->size.x - centre.x, world->size.y - centre.y,
                               centre.x};
    for (uint32_t edge = 0; edge < EDGE_COUNT; edge++)
        if (room[edge] < needed)
            return (Target){HIT_EDGE, edge};

    Ball ball = {.pos = centre};
    BlockerSearch blocker = {world, {HIT_NONE, 0}};
    TreeSearch search = {
        .ball = &ball, .margin = needed, .visit = check_overlap, .context = &blocker};
    tree_search(&world->obstacles, &search);
    return blocker.found;
}

Wall world_edge(const World *world, uint32_t edge)
{
    Vec corners[EDGE_COUNT] = {{0, 0}, {world->size.x, 0}, world->size, {0, world->size.y}};
    return (Wall){corners[edge], corners[(edge + 1) % EDGE_COUNT]};
}

double wall_foot(Wall wall, Vec point)
{
    Vec along = vec_sub(wall.b, wall.a);
    double squared = vec_dot(along, along);
    return squared > 0 ? vec_dot(vec_sub(point, wall.a), along) / squared : 0;
}

Vec wall_point(Wall wall, double share)
{
    return vec_step(wall.a, vec_sub(wall.b, wall.a), share);
}

double wall_distance(Wall wall, Vec point)
{
    return vec_distance(point, wall_point(wall, clamp(wall_foot(wall, point), 0, 1)));
}

Vec wall_nearer_end(Wall wall, Vec point)
{
    return wall_foot(wall, point) < 0.5 ? wall.a : wall.b;
}

const char *hit_name(HitKind kind)
{
    static const char *const names[] = {"nothing", "edge", "wall", "end", "peg", "ball"};
    return names[kind];
}
