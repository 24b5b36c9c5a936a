/* Under gravity a settled ball still makes least hops, so rest cannot be read from the speeds. The
 * run looks at its balls at times of its own choosing. It rests once several looks in a row have
 * found every ball borne up and near where it was, the energy has stopped falling, and no ball has
 * anywhere to go.
 *
 * Nothing has friction, so a ball on a level floor glides on however slow it is, and is not at rest
 * while the way is open. But a pile leaves pockets, in which its hops keep a loose ball gliding to
 * and fro for ever. That motion is not the scene's own, and a few such balls do not count. */
#include "sim/rest.h"

#include <stdlib.h>

#include "sim/bounce.h"
#include "sim/contact.h"
#include "sim/impact.h"

enum {
    HOPS_PER_LOOK = 6,
    QUIET_LOOKS = 5,
    LOOKS_PER_CROSSING = 32, /* of the world by its fastest ball, where there is no gravity */
    BALLS_PER_LOOSE = 3,
    BALLS_AT_FULL_HOP = 200,
};

typedef struct {
    World *world;
    Grid *grid;
    Instant now;
    double largest_radius;
    double unseen;   /* a distance too small to see */
    double interval; /* between looks */
    size_t work;
} Look;

/* How far a ball could glide to the left (-1) or right (1), up to `limit`. */
static double way_open(Look *look, Ball ball, Contacts near, double side, double limit)
{
    World level = *look->world;
    level.law = (Law){0};
    ball.vel = (Vec){side, 0};
    double way = lesser(impact_first(&level, &ball, limit, &look->work).span, limit);
    for (uint32_t i = 0; i < near.count; i++) {
        if (near.items[i].target.kind != HIT_BALL)
            continue;
        Ball other = world_ball_at(look->world, near.items[i].target.index, look->now);
        Approach in = {vec_sub(ball.pos, other.pos), ball.vel, ball.radius + other.radius, 0};
        way = lesser(way, roots_circle(in, 1));
    }
    return way;
}

static double pocket_width(Look *look, uint32_t index, double limit)
{
    Ball ball = world_ball_at(look->world, index, look->now);
    Contacts near = contacts_find(look->world, look->grid, index, look->now, limit);
    double width = way_open(look, ball, near, -1, limit) + way_open(look, ball, near, 1, limit);
    look->work += near.count;
    free(near.items);
    return width;
}

static bool nowhere_to_go(Look *look, const Watch *watch)
{
    const World *world = look->world;
    /* A hole in a pile is less than a ball wide, but two may lie side by side. */
    double widest = 4 * look->largest_radius, snug = 2 * look->unseen;
    uint32_t loose = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, look->now);
        double hop = bounce_hop_speed(world, ball.radius);
        bool strayed = fabs(ball.pos.x - watch->balls[i].anchor.x) > look->unseen;
        if (!strayed &&
            (fabs(ball.vel.x) <= STILL_SPEED * hop || pocket_width(look, i, snug) < snug))
            continue;
        if (fabs(ball.vel.x) > 2 * bounce_hop_speed(world, look->largest_radius) ||
            ++loose * BALLS_PER_LOOSE > world->ball_count ||
            pocket_width(look, i, widest) >= widest)
            return false;
    }
    return true;
}

/* The mass of the heaviest ball that makes more than low hops, over the mean mass; 0 if none. */
static double heaviest_flying(const Look *look)
{
    const World *world = look->world;
    double heaviest = 0, total = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, look->now);
        total += ball.mass;
        if (instant_span(world->balls[i].since, look->now) >= look->interval / 2 ||
            ball.vel.y * ball.vel.y > fabs(world->law.gravity) * look->unseen)
            heaviest = greater(heaviest, ball.mass);
    }
    return heaviest * world->ball_count / total;
}

static bool all_keep_their_height(const Look *look, const Watch *watch)
{
    for (uint32_t i = 0; i < look->world->ball_count; i++)
        if (fabs(world_ball_at(look->world, i, look->now).pos.y - watch->balls[i].anchor.y) >
            look->unseen)
            return false;
    return true;
}

/* In least hops of the whole world, and counted from the anchors. */
static double energy_in_hops(const Look *look, const Watch *watch)
{
    const World *world = look->world;
    double energy = 0, hop = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, look->now);
        double fall = ball.pos.y - watch->balls[i].anchor.y;
        energy += ball.mass * (vec_dot(ball.vel, ball.vel) / 2 - world->law.gravity * fall);
        hop += ball.mass * fabs(world->law.gravity) * bounce_hop_height(world, ball.radius);
    }
    return energy / hop;
}

static void drop_anchors(const Look *look, Watch *watch)
{
    for (uint32_t i = 0; i < look->world->ball_count; i++)
        watch->balls[i].anchor = world_ball_at(look->world, i, look->now).pos;
    watch->quiet_looks = 0;
    watch->quiet_energy = energy_in_hops(look, watch);
}

/* A light ball that bounces on a heavy one draws energy from its least hops, as from a shaken
 * table, and might never settle. So while the energy is steady and yet a light ball flies, the hop
 * is lowered. That makes more collisions, which only a world of few balls can afford. */
static void lower_hop(const World *world, Watch *watch, bool restless)
{
    watch->restless_looks += restless;
    if (watch->restless_looks < QUIET_LOOKS)
        return;
    double crowding = lesser(world->ball_count / (double)BALLS_AT_FULL_HOP, 1);
    watch->hop_share = greater(watch->hop_share / 4, greater(crowding * crowding, LOWEST_HOP));
    watch->restless_looks = 0;
}

static bool settled_under_gravity(Look *look, Watch *watch)
{
    const World *world = look->world;
    for (uint32_t i = 0; i < world->ball_count; i++)
        look->largest_radius = greater(look->largest_radius, world->balls[i].radius);
    look->unseen = lesser(UNSEEN_IN_WORLD * greater(world->size.x, world->size.y),
                          UNSEEN_IN_BALL * look->largest_radius);
    double hop_time = 2 * bounce_hop_speed(world, look->largest_radius) / fabs(world->law.gravity);
    look->interval = HOPS_PER_LOOK * hop_time;

    if (!instant_before(watch->began, look->now)) {
        drop_anchors(look, watch);
        return false;
    }
    double flying = heaviest_flying(look);
    bool quiet = flying == 0 && all_keep_their_height(look, watch);
    if (quiet && ++watch->quiet_looks < QUIET_LOOKS)
        return false;
    double loss = watch->quiet_energy - energy_in_hops(look, watch);
    if (quiet && loss < SETTLED_LOSS && nowhere_to_go(look, watch))
        return true;
    lower_hop(world, watch, flying > 0 && flying < LIGHT_MASS && fabs(loss) < 1);
    drop_anchors(look, watch);
    return false;
}

/* With no gravity, any ball that moves at all is getting somewhere. */
static bool settled_afloat(Look *look, const Watch *watch)
{
    double speed = world_top_speed(look->world, look->now);
    if (speed <= STILL_SPEED * watch->first_speed)
        return true;
    look->interval = greater(look->world->size.x, look->world->size.y) / LOOKS_PER_CROSSING / speed;
    return false;
}

size_t rest_look(Watch *watch, World *world, Grid *grid)
{
    Look look = {.world = world, .grid = grid, .now = watch->next_look, .work = world->ball_count};
    if (world->law.gravity != 0 ? settled_under_gravity(&look, watch)
                                : settled_afloat(&look, watch)) {
        world_rebase(world, look.now);
        for (uint32_t i = 0; i < world->ball_count; i++)
            world->balls[i].vel = (Vec){0, 0};
        world->at_rest = true;
    }
    watch->next_look = world->at_rest ? INSTANT_NEVER : instant_after(look.now, look.interval);
    return look.work;
}
