#include "sim/contact.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sim/tolerance.h"

Vec contact_normal(const World *world, Vec centre, Target target)
{
    static const Vec edge_normals[EDGE_COUNT] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    return target.kind == HIT_EDGE
               ? edge_normals[target.index]
               : shape_normal(&world->shapes[target.index], target.kind, centre);
}

typedef struct {
    const World *world;
    Ball ball;
    double reach;
    Contacts found;
} ContactSearch;

static void add(ContactSearch *search, Target target, Vec normal, double gap)
{
    Contacts *found = &search->found;
    found->items = memory_extend(found->items, found->count, sizeof(Contact));
    found->items[found->count++] = (Contact){target, vec_unit(normal), greater(gap, 0)};
}

/* A wall that was drawn through the ball does not hold it. */
static void try_still(ContactSearch *search, Target target, double distance)
{
    double gap = distance - search->ball.radius;
    if (gap <= search->reach && gap > -EMBEDDED_DEPTH * search->ball.radius)
        add(search, target, contact_normal(search->world, search->ball.pos, target), gap);
}

static void try_obstacle(BvhSearch *tree, uint32_t item)
{
    ContactSearch *search = tree->context;
    Reach nearest = shape_nearest(&search->world->shapes[item], search->ball.pos);
    try_still(search, (Target){nearest.part, item}, nearest.amount);
}

static void try_balls(ContactSearch *search, Grid *grid, uint32_t index)
{
    const Ball *ball = &search->ball;
    Box area = box_around(ball->pos, ball->radius + search->reach);
    uint32_t count = grid ? grid_within(grid, area) : search->world->ball_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t candidate = grid ? grid->found[i] : i;
        Ball other = world_ball_at(search->world, candidate, ball->since);
        Vec normal = vec_sub(ball->pos, other.pos);
        double gap = vec_length(normal) - (ball->radius + other.radius);
        if (candidate != index && gap <= search->reach)
            add(search, (Target){HIT_BALL, candidate}, normal, gap);
    }
}

static int by_target(const void *left, const void *right)
{
    Target a = ((const Contact *)left)->target, b = ((const Contact *)right)->target;
    if (a.kind != b.kind)
        return a.kind < b.kind ? -1 : 1;
    return a.index < b.index ? -1 : a.index > b.index;
}

Contacts contacts_find_still(const World *world, Ball ball, double reach)
{
    ContactSearch search = {world, ball, reach, {0}};
    for (uint32_t edge = 0; edge < EDGE_COUNT; edge++)
        try_still(&search, (Target){HIT_EDGE, edge},
                  segment_distance(world_edge(world, edge), search.ball.pos));
    BvhSearch tree = {.flight = {.pos = ball.pos},
                      .margin = search.ball.radius + 2 * reach,
                      .visit = try_obstacle,
                      .context = &search};
    bvh_search(&world->index, &tree);
    return search.found;
}

Contacts contacts_find(const World *world, Grid *grid, uint32_t ball, Instant now, double reach)
{
    Ball own = world_ball_at(world, ball, now);
    ContactSearch search = {world, own, reach, contacts_find_still(world, own, reach)};
    if (world->collide && world->ball_count > 1)
        try_balls(&search, grid, ball);
    if (search.found.count > 1)
        qsort(search.found.items, search.found.count, sizeof(Contact), by_target);
    return search.found;
}

double contacts_headroom(const World *world, Contacts contacts, double radius)
{
    double room = INFINITY, brush = brush_depth(world->extent, radius);
    for (uint32_t i = 0; i < contacts.count; i++) {
        const Contact *contact = &contacts.items[i];
        double overhead = -contact_upward(world, contact->normal);
        if (contact->target.kind != HIT_BALL && overhead > 0)
            room = lesser(room, (contact->gap + brush) / 2 / overhead);
    }
    return room;
}
