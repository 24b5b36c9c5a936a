/* The balls and links of a tick are listed in an order that follows from the balls alone, so that
 * no search structure can change a result. */
#include <stdlib.h>

#include "base/memory.h"
#include "sim/effects.h"
#include "sim/settle/hold.h"
#include "sim/settle/tick.h"

/* Share of the smaller radius. Under a load a gap closes only as far as this, so that what the
 * solver leaves undone is no overlap. */
#define SKIN 0.04

/* Shares of the smaller radius. A link begins within TOUCHING and lasts within REACH. An overlap
 * under RESTING_OVERLAP does not delay rest.
 */
#define TOUCHING SLOW_CLOSING
#define REACH (2 * SLOW_CLOSING)
#define RESTING_OVERLAP 5e-8

/* Radians for each radius of squeeze. Among moving walls a squeezed pair's normal tilts towards the
 * vertical, so that a level row buckles.
 */
#define BUCKLING 1.0

/* The place of a ball, or NO_BALL. A stale place names another ball, or none. */
static uint32_t place_of(const Tick *tick, uint32_t ball)
{
    uint32_t place = tick->settling->balls[ball].place;
    return place < tick->relief.count && tick->relief.ends[place].ball == ball ? place : NO_BALL;
}

static uint32_t enlist(Tick *tick, uint32_t ball, Instant now, double slow)
{
    Relief *relief = &tick->relief;
    relief->ends = memory_extend(relief->ends, relief->count, sizeof(Collision));
    relief->ends[relief->count] = (Collision){ball, .before = tick->world->balls[ball],
                                              .after = world_ball_at(tick->world, ball, now)};
    hold_ball(tick->settling, ball, &relief->ends[relief->count].after, slow);
    return tick->settling->balls[ball].place = relief->count++;
}

static void add_link(Tick *tick, Link link)
{
    link.least -= greater(link.gap - link.skin, 0) / tick->glide;
    link.utmost -= link.gap / tick->glide;
    APPEND(tick->links, tick->link_count, link);
}

/* A fast meeting is left to the events, unless its link bore a force. */
static void link_pair(Tick *tick, uint32_t place, uint32_t other)
{
    const World *world = tick->world;
    const Ball *own = &tick->relief.ends[place].after, *that = &tick->relief.ends[other].after;
    uint32_t index = tick->relief.ends[place].ball,
             key = world->numbers[tick->relief.ends[other].ball];
    if (that->radius != own->radius ? that->radius < own->radius : key < world->numbers[index]) {
        link_pair(tick, other, place);
        return;
    }
    Vec apart = vec_sub(own->pos, that->pos);
    double distance = vec_length(apart) + DBL_MIN, gap = distance - own->radius - that->radius;
    Link link = {place, other, vec_scale(apart, 1 / distance), .gap = gap, .key = key};
    link.utmost = world_settles(world) * (REACH - MOST_OVERLAP) * own->radius / tick->glide;
    const Support *partners = tick->settling->balls[index].partners;
    for (int i = 0; i < MOST_PARTNERS; i++)
        link.push += partners[i].key == key ? partners[i].force * own->mass : 0;
    double slow = greater(own->held, that->held),
           approach = vec_dot(vec_sub(that->vel, own->vel), link.normal);
    if (gap > REACH * own->radius ||
        !((slow > LYING && approach < slow) || link.push > 0 || tick->is_collapse))
        return;
    tick->settling->overlaps |= gap < -RESTING_OVERLAP * own->radius;
    double squeezed = SKIN / 8 - gap / own->radius;
    if (squeezed > 0 && world->law.gravity != 0 && world->stir != 0)
        link.normal = vec_unit(vec_add(
            link.normal,
            (Vec){0, copysign(BUCKLING * squeezed, apart.y != 0 ? apart.y : place % 2 - 0.5)}));
    link.skin = settling_load(world) != 0 ? SKIN * own->radius : 0;
    add_link(tick, link);
}

/* Whether a free ball leans on a held one. */
static bool leans_on(const Tick *tick, uint32_t index, const Ball *held)
{
    Ball ball = world_ball_at(tick->world, index, held->since);
    Vec apart = vec_sub(ball.pos, held->pos);
    double gap = vec_length(apart) - ball.radius - held->radius,
           weight = fabs(tick->world->law.gravity);
    return gap <= TOUCHING * lesser(ball.radius, held->radius) &&
           (tick->is_collapse ||
            fabs(vec_dot(vec_sub(ball.vel, held->vel), vec_unit(apart))) <
                hold_bearing_speed(tick->settling, tick->world, &ball, weight));
}

/* Links a ball to those that have not had their turn, in the order of their indices. */
static void link_balls(Tick *tick, Grid *grid, uint32_t place)
{
    Ball ball = tick->relief.ends[place].after;
    double reach = (1 + REACH) * ball.radius;
    uint32_t *near = grid->found, kept = 0, count = grid_within(grid, box_around(ball.pos, reach));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = near[i], other = place_of(tick, index), at = kept;
        const Ball *that = other != NO_BALL ? &tick->relief.ends[other].after : NULL;
        if (that ? other <= place || !vec_is_within(ball.pos, that->pos, reach + that->radius)
                 : !leans_on(tick, index, &ball))
            continue;
        for (kept++; at > 0 && near[at - 1] > index; at--)
            near[at] = near[at - 1];
        near[at] = index;
    }
    tick->relief.work += count;
    for (uint32_t i = 0; i < kept; i++) {
        uint32_t other = place_of(tick, near[i]);
        link_pair(tick, place,
                  other != NO_BALL ? other
                                   : enlist(tick, near[i], ball.since, tick->settling->slow));
    }
}

/* A ball keeps the skin from a wall that moves, since the search for a hit is slow close to one. */
static void link_wall(Tick *tick, uint32_t place, Target wall, Touch touch, double force)
{
    const World *world = tick->world;
    const Collision *end = &tick->relief.ends[place];
    Ball ball = end->after;
    Vec normal = vec_unit(touch.normal), surface = contact_surface_velocity(world, &ball, wall);
    ball.vel = vec_sub(ball.vel, surface);
    double gap = touch.nearest.distance - ball.radius, advance = vec_dot(surface, normal);
    double bearing =
        hold_bearing_speed(tick->settling, world, &ball, -world->law.gravity * normal.y);
    bool is_alone = ball.held == LYING && tick->settling->balls[end->ball].walls[1].key == 0;
    bool leans = (force > 0 || -vec_dot(ball.vel, normal) <= bearing) &&
                 !(is_alone && hop_slides(world, &ball, touch));
    if (gap > (force > 0 ? REACH : TOUCHING) * ball.radius || gap < -EMBEDDED_DEPTH * ball.radius ||
        !(leans || tick->is_collapse))
        return;
    bool moves = contact_moves(world, wall);
    double lift = hold_lift(tick->settling, world, &ball, wall, touch);
    Link link = {place, tick->relief.count, normal, .key = support_key(wall)};
    link.least = advance + greater(lift + lift / 8, 0); /* the eighth is a margin */
    link.utmost = advance + moves * greater(lift, -fabs(gap) / tick->glide);
    link.push = force * ball.mass;
    /* A gap that is only rounding would let a ball rattle along a channel of its width. */
    bool is_open = gap > (contact_is_round(wall) ? 0 : GRAZE_DEPTH * world->extent);
    link.gap = is_open ? gap : 0;
    link.skin = moves * SKIN * ball.radius;
    add_link(tick, link);
    tick->is_pressed |= advance > TOUCH_DEPTH * vec_length(surface);
}

/* Only walls that a ball has hit or now touches are linked, so it never stumbles on one that it
 * would have missed. One that was free until now takes all that are close. */
static void link_walls(Tick *tick, uint32_t place)
{
    const World *world = tick->world;
    Collision *end = &tick->relief.ends[place];
    Support *walls = tick->settling->balls[end->ball].walls;
    bool was_free = end->before.held == 0;
    Contacts near = was_free || (walls->key != 0 && world->shape_count > 0)
                        ? contacts_find_still(world, end->after, TOUCHING * end->after.radius)
                        : (Contacts){0};
    for (const Contact *wall = near.items; wall && wall < near.items + near.count; wall++) {
        bool touches = wall->gap <= touch_depth(world->extent, end->after.radius) ||
                       contact_moves(world, wall->target);
        if (touches || was_free)
            support_add(walls, MOST_WALLS, (Support){support_key(wall->target), 0});
        if (touches && contact_is_shape(wall->target) && !tick->is_collapse &&
            end->target.kind == HIT_NONE &&
            body_acts_on_touch(world_body_of(world, wall->target.index)))
            end->target = wall->target;
    }
    free(near.items);
    tick->recruits += was_free;
    for (const Support *wall = walls; wall < walls + MOST_WALLS && wall->key != 0; wall++) {
        Target target = wall->key > EDGE_COUNT ? (Target){HIT_WALL, wall->key - 1 - EDGE_COUNT}
                                               : (Target){HIT_EDGE, wall->key - 1};
        Touch touches[MOST_TOUCHES];
        int count = contact_touches(tick->world, &end->after, target, touches);
        for (int i = 0; i < count; i++)
            link_wall(tick, place, (Target){touches[i].nearest.part, target.index}, touches[i],
                      wall->force / (double)count);
    }
}

void tick_link(Tick *tick, Grid *grid, Instant now, uint32_t collapsed)
{
    tick->settling->overlaps = false;
    for (uint32_t i = 0; i < tick->world->ball_count; i++)
        if (tick->world->balls[i].held != 0 || i == collapsed)
            enlist(tick, i, now, i == collapsed ? tick->settling->slow : LYING);
    for (uint32_t place = 0; place < tick->relief.count && world_balls_meet(tick->world); place++)
        link_balls(tick, grid, place);
    tick->pair_count = tick->link_count;
    for (uint32_t place = 0; place < tick->relief.count; place++)
        link_walls(tick, place);
}
