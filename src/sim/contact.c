#include "sim/contact.h"

#include <stdlib.h>

#include "base/memory.h"

static const Vec edge_normals[EDGE_COUNT] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};

Touch contact_struck(const World *world, const Ball *ball, Target target)
{
    if (target.kind == HIT_EDGE)
        return (Touch){.normal = edge_normals[target.index]};
    Shape shape = world_shape_at(world, target.index, ball->since);
    return shape_struck(&shape, target.kind, ball->pos, ball->vel,
                        touch_depth(world->extent, ball->radius));
}

Vec contact_surface_velocity(const World *world, const Ball *ball, Target target)
{
    if (!contact_moves(world, target))
        return (Vec){0, 0};
    const Motion *motion = &world_body_of(world, target.index)->motion;
    return motion_velocity(motion, motion_pose(motion, ball->since), ball->pos);
}

int contact_touches(const World *world, const Ball *ball, Target target,
                    Touch touches[MOST_TOUCHES])
{
    if (target.kind == HIT_EDGE) {
        Nearest nearest = {segment_distance(world_edge(world, target.index), ball->pos), HIT_EDGE};
        touches[0] = (Touch){nearest, edge_normals[target.index], 0};
        return 1;
    }
    Shape shape = world_shape_at(world, target.index, ball->since);
    return body_stops(world_body_of(world, target.index), ball)
               ? shape_touches(&shape, ball->pos, touches)
               : 0;
}

double contact_press(const World *world, const Ball *ball, Target target, Touch touch, Vec pull)
{
    if (contact_moves(world, target)) {
        const Motion *motion = &world_body_of(world, target.index)->motion;
        pull =
            vec_sub(pull, motion_acceleration(motion, motion_pose(motion, ball->since), ball->pos));
        pull = vec_step(pull, vec_turn(ball->vel), -2 * motion_rate(motion));
    }
    Vec normal = vec_unit(touch.normal);
    double sliding = vec_cross(ball->vel, normal),
           bend = contact_is_round(target) ? -1 / vec_length(touch.normal) : touch.bend;
    return bend * sliding * sliding - vec_dot(pull, normal);
}

typedef struct {
    const World *world;
    Ball ball;
    double reach;
    Contacts found;
} ContactSearch;

static void add(ContactSearch *search, Target target, Vec normal, double gap, double bend)
{
    Contacts *found = &search->found;
    APPEND(found->items, found->count,
           (Contact){target, vec_unit(normal), greater(gap, 0), bend,
                     vec_dot(contact_surface_velocity(search->world, &search->ball, target),
                             vec_unit(normal))});
}

/* A wall that was drawn through the ball does not hold it. */
static void try_wall(ContactSearch *search, Target target)
{
    Touch touches[MOST_TOUCHES];
    int count = contact_touches(search->world, &search->ball, target, touches);
    for (const Touch *touch = touches; touch < touches + count; touch++) {
        double gap = touch->nearest.distance - search->ball.radius;
        if (gap <= search->reach && gap > -EMBEDDED_DEPTH * search->ball.radius)
            add(search, (Target){touch->nearest.part, target.index}, touch->normal, gap,
                touch->bend);
    }
}

static void try_obstacle(BvhSearch *tree, uint32_t item)
{
    try_wall(tree->context, (Target){HIT_WALL, item});
}

/* Returns how many it has tried. */
static uint32_t try_balls(ContactSearch *search, Grid *grid, uint32_t except)
{
    const Ball *ball = &search->ball;
    Box area = box_around(ball->pos, ball->radius + search->reach);
    uint32_t count = grid ? grid_within(grid, area) : search->world->ball_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t candidate = grid ? grid->found[i] : i;
        Ball other = world_ball_at(search->world, candidate, ball->since);
        Vec normal = vec_sub(ball->pos, other.pos);
        double gap = vec_length(normal) - (ball->radius + other.radius);
        if (candidate != except && gap <= search->reach)
            add(search, (Target){HIT_BALL, candidate}, normal, gap, 0);
    }
    return count;
}

static int by_target(const void *left, const void *right)
{
    const Contact *one = left, *other = right;
    Target a = one->target, b = other->target;
    if (a.kind != b.kind)
        return a.kind < b.kind ? -1 : 1;
    if (a.index != b.index)
        return a.index < b.index ? -1 : 1;
    if (one->normal.x != other->normal.x) /* two places on one curve */
        return one->normal.x < other->normal.x ? -1 : 1;
    return one->normal.y < other->normal.y ? -1 : one->normal.y > other->normal.y;
}

Contacts contacts_find_still(const World *world, Ball ball, double reach)
{
    ContactSearch search = {world, ball, reach, {memory_fit(NULL, 0, sizeof(Contact)), 0}};
    bool is_near_edge = !box_holds(
        world_room_for(world, ball.radius + 2 * reach + TOUCH_DEPTH * world->extent), ball.pos);
    for (uint32_t edge = 0; edge < EDGE_COUNT && is_near_edge; edge++)
        try_wall(&search, (Target){HIT_EDGE, edge});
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
    if (world_balls_meet(world))
        try_balls(&search, grid, ball);
    if (search.found.count > 1)
        qsort(search.found.items, search.found.count, sizeof(Contact), by_target);
    return search.found;
}

bool contacts_leave_room(const World *world, Grid *grid, const Ball *ball, uint32_t except,
                         size_t *work)
{
    enum { BLOCKER_WORK = 20 };
    ContactSearch overlaps = {world, *ball, .reach = -DBL_MIN}; /* touching is no overlap */
    *work += BLOCKER_WORK + (world->collide ? try_balls(&overlaps, grid, except) : 0);
    free(overlaps.found.items);
    return overlaps.found.count == 0 && world_blocker(world, ball).kind == HIT_NONE;
}
