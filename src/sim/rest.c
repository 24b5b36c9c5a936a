/* Under gravity a settled ball still makes least hops, so rest cannot be read from the speeds. The
 * run looks at its balls at times of its own choosing. It rests once several looks in a row have
 * found every ball borne up and near where it was, the energy has stopped falling, and no ball has
 * anywhere to go.
 *
 * Nothing has friction, so a ball on a level floor glides on however slow it is, and is not at rest
 * while the way is open. But a pile leaves pockets, in which its hops keep a loose ball gliding to
 * and fro for ever. That motion is not the scene's own, and a few such balls do not count.
 *
 * Under drag a glide has a known end, which the ball nears for ever. The world rests once the way
 * there is too short to see and meets nothing, and the ball is left to finish it. */
#include "sim/rest.h"

#include <stdlib.h>

#include "sim/bounce.h"
#include "sim/contact.h"
#include "sim/impact.h"

enum {
    HOPS_PER_LOOK = 6,
    QUIET_LOOKS = 5,
    LOOKS_PER_CROSSING = 32, /* of the world by its fastest ball, where there is no gravity */
    LOOKS_PER_DECAY = 4,     /* of a speed by the factor e, under drag with no gravity */
    BALLS_PER_LOOSE = 3,
    BALLS_AT_FULL_HOP = 200,
};

typedef struct {
    const World *world;
    Grid *grid;
    Instant now;
    double largest_radius;
    double unseen;   /* a distance too small to see */
    double interval; /* between looks */
    size_t work;
} Look;

static Look look_at(const World *world, Grid *grid, Instant now)
{
    Look look = {.world = world, .grid = grid, .now = now, .work = world->ball_count};
    for (uint32_t i = 0; i < world->ball_count; i++)
        look.largest_radius = greater(look.largest_radius, world->balls[i].radius);
    look.unseen = lesser(UNSEEN_IN_WORLD * greater(world->size.x, world->size.y),
                         UNSEEN_IN_BALL * look.largest_radius);
    return look;
}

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

static bool over_level_floor(const Look *look, Ball ball)
{
    Contacts near = contacts_find_still(look->world, ball, look->unseen);
    bool level = false;
    for (uint32_t i = 0; i < near.count; i++) {
        const Contact *contact = &near.items[i];
        level |= contact_upward(look->world, contact->normal) > 0 && contact->bend == 0 &&
                 !contact_is_round(contact->target) && fabs(contact->normal.x) <= APPROACH_NOISE;
    }
    free(near.items);
    return level;
}

/* Whether drag will stop a ball on a level floor within the last stretch, before it meets anything.
 * It needs twice its own way, since another may be coming as fast. */
static bool glides_to_a_stop(Look *look, uint32_t index)
{
    Ball ball = world_ball_at(look->world, index, look->now), stopped = ball;
    double drag = look->world->law.drag;
    if (fabs(ball.vel.x) >= LAST_STRETCH * look->unseen * drag)
        return false;
    double glide = ball.vel.x / drag, way = 2 * fabs(glide);
    stopped.pos.x += glide;
    if (!over_level_floor(look, ball) || !over_level_floor(look, stopped))
        return false;
    Contacts near = contacts_find(look->world, look->grid, index, look->now, way);
    bool open = way_open(look, ball, near, copysign(1, glide), way) >= way;
    free(near.items);
    return open;
}

/* How far from the bottom a ball swings that lies in a bowl and near nothing else; 0 for any other
 * ball. Where the bowl goes on in another wall, that one's end is near too, and does not count. */
static double swing_in_bowl(Look *look, uint32_t index)
{
    const World *world = look->world;
    Contacts near = contacts_find(world, look->grid, index, look->now, look->unseen);
    Contact bowl = {0};
    uint32_t count = 0;
    for (uint32_t i = 0; i < near.count; i++) {
        if (near.items[i].target.kind != HIT_END) {
            bowl = near.items[i];
            count++;
        }
    }
    free(near.items);
    if (count != 1 || bowl.bend <= 0 || contact_upward(world, bowl.normal) <= 0)
        return 0;
    double speed = world_ball_at(world, index, look->now).vel.x;
    return hypot(bowl.normal.x / bowl.bend, speed / sqrt(fabs(world->law.gravity) * bowl.bend));
}

/* A bowl is a pocket only to a ball that is too slow to climb its sides. */
static bool is_held(Look *look, uint32_t index)
{
    double swing = swing_in_bowl(look, index), snug = 2 * look->unseen;
    return swing > 0 ? swing < LAST_STRETCH * look->unseen : pocket_width(look, index, snug) < snug;
}

/* Strong drag makes a ball creep down a slope too slowly for the looks to tell. It has stopped only
 * if something near keeps it from going left, and something from going right. */
static bool creeps_downhill(Look *look, uint32_t index)
{
    const World *world = look->world;
    if (world->law.drag == 0 || swing_in_bowl(look, index) > 0)
        return false;
    double reach = 2 * LAST_STRETCH * look->unseen;
    Contacts near = contacts_find(world, look->grid, index, look->now, reach);
    bool from_left = false, from_right = false;
    for (uint32_t i = 0; i < near.count; i++) {
        from_left |= near.items[i].normal.x >= -APPROACH_NOISE;
        from_right |= near.items[i].normal.x <= APPROACH_NOISE;
    }
    free(near.items);
    return !from_left || !from_right;
}

/* A ball that has stopped under an overhang brushes it as it hops, and so drifts out of the wedge.
 * That motion is not the scene's own. */
static bool drifts_out_of_wedge(const Look *look, Ball ball)
{
    if (fabs(ball.vel.x) > WEDGE_DRIFT * bounce_hop_speed(look->world, ball.radius))
        return false;
    Contacts near = contacts_find_still(look->world, ball, LAST_STRETCH * look->unseen);
    bool drifts = false;
    for (uint32_t i = 0; i < near.count; i++)
        drifts |= contact_upward(look->world, near.items[i].normal) < 0 &&
                  near.items[i].normal.x * ball.vel.x > 0;
    free(near.items);
    return drifts && over_level_floor(look, ball);
}

static bool nowhere_to_go(Look *look, const Watch *watch)
{
    const World *world = look->world;
    /* A hole in a pile is less than a ball wide, but two may lie side by side. */
    double widest = 4 * look->largest_radius;
    uint32_t loose = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, look->now);
        if (creeps_downhill(look, i))
            return false;
        double hop = bounce_hop_speed(world, ball.radius);
        bool strayed = fabs(ball.pos.x - watch->balls[i].anchor.x) > look->unseen;
        if (!strayed && (fabs(ball.vel.x) <= STILL_SPEED * hop || glides_to_a_stop(look, i) ||
                         is_held(look, i) || drifts_out_of_wedge(look, ball)))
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

/* Balls in a bowl hold each other, and yet may swing as one. Drag will end that, so it is waited
 * for: this tells whether their centre of mass has moved since the anchors were dropped. */
static bool heap_swings(const Look *look, const Watch *watch)
{
    const World *world = look->world;
    double moment = 0, mass = 0;
    for (uint32_t i = 0; i < world->ball_count && world->law.drag != 0; i++) {
        Ball ball = world_ball_at(world, i, look->now);
        Contacts near = contacts_find_still(world, ball, look->unseen);
        for (uint32_t k = 0; k < near.count; k++) {
            double weight = near.items[k].bend > 0 ? ball.mass : 0;
            moment += weight * (ball.pos.x - watch->balls[i].anchor.x);
            mass += weight;
        }
        free(near.items);
    }
    return fabs(moment) > LAST_STRETCH * look->unseen * mass;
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
    double hop_time = 2 * bounce_hop_speed(world, look->largest_radius) / fabs(world->law.gravity);
    look->interval = HOPS_PER_LOOK * hop_time;
    /* Under strong drag, it takes longer to see whether one ball is pushing another along. */
    if (world_balls_meet(world))
        look->interval =
            greater(look->interval, look->unseen * world->law.drag / fabs(world->law.gravity));

    if (!instant_before(watch->began, look->now)) {
        drop_anchors(look, watch);
        return false;
    }
    double flying = heaviest_flying(look);
    bool quiet = flying == 0 && all_keep_their_height(look, watch) && !heap_swings(look, watch);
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

/* Whether a ball will hit anything, where no ball has more than `glide` to go. */
static bool has_a_hit_left(Look *look, uint32_t index, double glide)
{
    const World *world = look->world;
    const Ball *ball = &world->balls[index];
    bool hits = impact_first(world, ball, INFINITY, &look->work).span < INFINITY;
    Contacts near = contacts_find(world, look->grid, index, look->now, 2 * glide);
    for (uint32_t i = 0; i < near.count; i++) {
        const Contact *contact = &near.items[i];
        hits |= contact->target.kind == HIT_BALL &&
                impact_pair(world, ball, &world->balls[contact->target.index]).seconds < INFINITY;
    }
    free(near.items);
    return hits;
}

static bool settled_by_drag(Look *look)
{
    const World *world = look->world;
    double speed = world_top_speed(world, look->now), glide = speed / world->law.drag;
    look->interval = lesser(1 / world->law.drag / LOOKS_PER_DECAY,
                            greater(world->size.x, world->size.y) / speed);
    if (glide >= LAST_STRETCH * look->unseen)
        return false;
    /* Touching balls may go on meeting for as long as they move at all. */
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (glide > GRAZE_DEPTH * world->extent && has_a_hit_left(look, i, glide))
            return false;
    return true;
}

bool rest_look(Watch *watch, const World *world, Grid *grid, size_t *work)
{
    Look look = look_at(world, grid, watch->next_look);
    bool settled = world->law.gravity != 0 ? settled_under_gravity(&look, watch)
                   : world->law.drag != 0  ? settled_by_drag(&look)
                                           : settled_afloat(&look, watch);
    watch->next_look = settled ? INSTANT_NEVER : instant_after(look.now, look.interval);
    *work += look.work;
    return settled;
}

static Vec velocity_at_rest(Look *look, uint32_t index, Vec vel)
{
    Law law = look->world->law;
    if (law.gravity == 0 && law.drag != 0)
        return vel;
    return (Vec){glides_to_a_stop(look, index) ? vel.x : 0, 0};
}

bool rest_begin(World *world, Grid *grid, Instant now, bool settled, SimListener *listener,
                void *context)
{
    Look look = look_at(world, grid, now);
    bool go_on = true;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Collision end = {
            .ball = i, .before = world->balls[i], .after = world_ball_at(world, i, now)};
        end.after.vel = settled ? velocity_at_rest(&look, i, end.after.vel) : (Vec){0, 0};
        world->balls[i] = end.after;
        if (listener && !listener(context, &end))
            go_on = false;
    }
    world->at_rest = true;
    return go_on;
}
