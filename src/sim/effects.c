#include "sim/effects.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sim/contact.h"
#include "sim/impact.h"

/* A warp has no room if so many others would follow it with no flight between. */
enum { LONGEST_WARP_CHAIN = 32 };

/* In radii: how far a twin's centre is from the ball's. */
#define TWIN_DISTANCE 2.05

/* The ball forgets how it came, and leaves as one of a gas would that flew out of the wall. */
static bool heat(Hit *hit)
{
    Ball *ball = &hit->side->after;
    Random random = world_throw_dice(hit->world);
    double speeds[2];
    for (int i = 0; i < 2; i++)
        speeds[i] =
            sqrt(-2 * hit->body->heat / ball->mass * log(random_between(&random, DBL_EPSILON, 1)));
    ball->vel = vec_step(vec_scale(hit->normal, speeds[0]), vec_turn(hit->normal),
                         speeds[1] * random_heading(&random, 1).x);
    return true;
}

static bool kick(Hit *hit)
{
    Vec *vel = &hit->side->after.vel;
    double leave = vec_dot(*vel, hit->normal);
    if (greater(leave, -hit->world->restitution * leave) >= hit->body->kick)
        return false;
    *vel = vec_step(*vel, hit->normal, hit->body->kick - leave);
    return true;
}

static bool absorb(Hit *hit)
{
    hit->world->won |= hit->body->is_goal;
    return true;
}

static bool has_room(Hit *hit, const Ball *ball)
{
    return contacts_leave_room(hit->world, hit->grid, ball, hit->side->ball, &hit->work);
}

/* The shift of a warp that the ball touches and is not leaving, or zero. */
static Vec next_warp(const World *world, Ball ball)
{
    Contacts near = contacts_find_still(world, ball, EMBEDDED_DEPTH * ball.radius);
    Vec shift = {0, 0};
    for (const Contact *wall = near.items; wall < near.items + near.count; wall++)
        if (contact_is_shape(wall->target) && vec_dot(ball.vel, wall->normal) <= wall->advance &&
            body_warps(world_body_of(world, wall->target.index)))
            shift = world_body_of(world, wall->target.index)->warp;
    free(near.items);
    return shift;
}

/* Warps that lead straight into each other would pass the ball round for ever, in no time. */
static bool warp_has_room(Hit *hit, Ball ball)
{
    Vec shift = hit->body->warp;
    for (int chain = 0; chain < LONGEST_WARP_CHAIN; chain++) {
        ball.pos = vec_add(ball.pos, shift);
        if (!has_room(hit, &ball))
            return chain > 0;
        shift = next_warp(hit->world, ball);
        if (vec_equal(shift, (Vec){0, 0}))
            return true;
    }
    return false;
}

static bool warp(Hit *hit)
{
    Ball arriving = ball_at(&hit->side->before, hit->world->law, hit->ball.since);
    if (!warp_has_room(hit, arriving))
        return false;
    hit->ball = hit->side->after = arriving;
    hit->ball.pos = vec_add(arriving.pos, hit->body->warp);
    hit->ball.held = 0;
    return true;
}

static Ball swollen(Ball ball, Vec normal, double gain)
{
    ball.pos = vec_step(ball.pos, normal, gain);
    ball_set_radius(&ball, ball.radius + gain);
    return ball;
}

/* A ball that took all the room would be jammed, so it must have as much again to spare. */
static bool grow(Hit *hit)
{
    Ball trial = swollen(hit->ball, hit->normal, 2 * hit->body->grow);
    if (!has_room(hit, &trial))
        return false;
    hit->ball = swollen(hit->ball, hit->normal, hit->body->grow);
    return true;
}

/* The twin heads away from the ball, and a little more away from the wall. */
static bool split(Hit *hit)
{
    static const double slants[] = {60, -60, 30, -30, 0, 90, -90}; /* degrees from the normal */
    World *world = hit->world;
    Random random = world_throw_dice(world);
    double side = random_below(&random, 2) ? 1 : -1, share = random_between(&random, 0.5, 0.9);
    hit->twin = hit->ball;
    hit->twin.held = 0;
    for (const double *slant = slants;
         slant < slants + COUNT_OF(slants) && world->ball_count < MOST_BALLS; slant++) {
        hit->twin.pos =
            vec_step(hit->ball.pos, vec_rotate(hit->normal, vec_heading(1, side * *slant)),
                     TWIN_DISTANCE * hit->ball.radius);
        if (!has_room(hit, &hit->twin) || !impact_has_straight_way(world, hit->ball, hit->twin.pos))
            continue;
        hit->twin.vel = vec_rotate(
            hit->normal, vec_heading(vec_length(hit->ball.vel), side * share * (*slant + 10)));
        hit->body->twins--;
        world->unspent -= !body_is_unspent(hit->body);
        return true;
    }
    return false;
}

/* Whether the ball overlaps the body, or lies within it if it is closed. */
static bool is_in_body(const World *world, const Body *body, const Ball *ball)
{
    bool closed =
        world->shapes[body->first].kind != SHAPE_SEGMENT || world_chain_is_closed(world, body);
    bool enclosed = false;
    for (uint32_t i = body->first; i < body->first + body->count; i++) {
        Shape shape = world_shape_at(world, i, ball->since);
        if (shape_nearest(&shape, ball->pos).distance <
            ball->radius - touch_depth(world->extent, ball->radius))
            return true;
        /* By the even-odd rule, along a level ray to the right. */
        Outline outline = shape_outline(&shape);
        Vec a = vec_sub(outline.line.a, ball->pos), b = vec_sub(outline.line.b, ball->pos),
            off = vec_sub(ball->pos, outline.centre);
        enclosed ^= outline.curved
                        ? outline.sweep >= 2 * PI &&
                              hypot(off.x / outline.half_axes.x, off.y / outline.half_axes.y) < 1
                        : (a.y > 0) != (b.y > 0) && (vec_cross(a, b) > 0) == (b.y > 0);
    }
    return closed && enclosed;
}

/* A claim fails while a ball of the body's present group is inside it, since that ball would be
 * trapped. */
static bool claim(Hit *hit)
{
    const World *world = hit->world;
    Disc bounds = world_body_bounds(world, hit->body);
    if (hit->ball.group == 0)
        return false;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        if (body_stops(hit->body, &world->balls[i]))
            continue;
        Ball other = world_ball_at(world, i, hit->ball.since);
        if (vec_is_within(other.pos, bounds.centre, bounds.radius + other.radius) &&
            is_in_body(world, hit->body, &other))
            return false;
    }
    hit->work += world->ball_count;
    hit->body->group = (uint8_t)hit->ball.group;
    return true;
}

void effects_break(World *world, Collision *side)
{
    Body *body = &world->bodies[world->shapes[side->target.index].body];
    body->gone = body->broken = true;
    world->unspent--;
    side->fate = FATE_BREAKS_TARGET;
}

static bool wear(Hit *hit)
{
    if (--hit->body->hits == 0)
        effects_break(hit->world, hit->side);
    return true;
}

static const Range counts = {1, 1e9, "from 1 to 1e9"}, heats = {1e-12, 1e18, "from 1e-12 to 1e18"},
                   amounts = {0.001, 1e6, "from 0.001 to 1e6"},
                   shifts = {-1e6, 1e6, "from -1e6 to 1e6"};

#define NUMBER(field, range) &(range), offsetof(Body, field), VALUE_NUMBER
#define COUNT(field) &counts, offsetof(Body, field), VALUE_COUNT
#define SWITCH(field) NULL, offsetof(Body, field), VALUE_SWITCH

/* In the order of EffectId. Within a stage, they act in this order. */
const Effect EFFECTS[] = {
    {"escape", SWITCH(escapes), STAGE_NEVER, NULL, NULL, 0x2890f8, '"'},
    {"claim", SWITCH(claims), STAGE_BODY, claim, "Its group claims the wall", 0x909090, '^'},
    {"group", NULL, offsetof(Body, group), VALUE_GROUP, STAGE_NEVER, .glyph = ':'},
    {"hits", COUNT(hits), STAGE_BODY, .act = wear},
    {"grow", NUMBER(grow, amounts), STAGE_BALL, grow, "Then it grows, about P", 0x80c010, '+'},
    {"split", COUNT(twins), STAGE_BALL, split, "A twin starts beside it", 0xf8509c, '%'},
    {"heat", NUMBER(heat, heats), STAGE_LEAVING, heat, NULL, 0xf3512f, '!'},
    {"kick", NUMBER(kick, amounts), STAGE_LEAVING, kick, NULL, 0xdcb000, '*'},
    {"goal", SWITCH(is_goal), STAGE_INSTEAD, absorb, "out: it has finished", 0x10bc94, '='},
    {"absorb", SWITCH(absorbs), STAGE_INSTEAD, absorb, "out: it is absorbed", 0x8a5cf6, 'x'},
    {"warp-x", NUMBER(warp.x, shifts), STAGE_INSTEAD, warp, "out: it warps, and flies on", 0x10b4d8,
     '~'},
    {"warp-y", NUMBER(warp.y, shifts), STAGE_INSTEAD, warp, "out: it warps, and flies on", 0x10b4d8,
     '~'},
};

/* A bit for each effect that the body has, of the stages from `first` to `last`. */
static unsigned effects_of(const Body *body, Stage first, Stage last)
{
    unsigned found = 0;
#pragma GCC unroll 16
    for (EffectId id = 0; id < EFFECT_COUNT; id++)
        if (EFFECTS[id].stage >= first && EFFECTS[id].stage <= last && effect_of(body, id) != 0)
            found |= 1U << id;
    return found;
}

const Effect *effects_look(const Body *body)
{
    unsigned looks = effects_of(body, 0, STAGE_NEVER) & ~(1U << EFFECT_HITS);
    return &EFFECTS[looks ? 31 - __builtin_clz(looks) : EFFECT_HITS];
}

bool body_has_effects(const Body *body)
{
    return motion_moves(&body->motion) || body->broken || effects_of(body, 0, STAGE_NEVER);
}

bool body_acts_on_touch(const Body *body)
{
    return effects_of(body, 0, STAGE_INSTEAD);
}

/* Returns whether any has acted. */
static inline bool run_stage(Hit *hit, Stage stage)
{
    unsigned left = effects_of(hit->body, stage, stage), acted = 0;
    for (unsigned id = 0; left && !(acted && stage == STAGE_INSTEAD); left >>= 1, id++)
        acted |= (unsigned)(left & 1 && EFFECTS[id].act(hit)) << id;
    hit->side->effects |= (uint16_t)acted;
    return acted;
}

static Hit hit_of(World *world, Grid *grid, Collision *side, Vec normal)
{
    return (Hit){world,
                 grid,
                 side,
                 &world->bodies[world->shapes[side->target.index].body],
                 vec_unit(normal),
                 .ball = side->after};
}

void effects_send_off(World *world, Collision *side, Vec normal)
{
    Hit hit = hit_of(world, NULL, side, normal);
    if (!hit.body->absorbs && !hit.body->is_goal)
        run_stage(&hit, STAGE_LEAVING);
}

Hit effects_act(World *world, Grid *grid, Collision *side)
{
    Hit hit = hit_of(world, grid, side, side->normal);
    if (!run_stage(&hit, STAGE_INSTEAD) && !side->bears)
        run_stage(&hit, STAGE_BALL);
    if (!side->bears)
        run_stage(&hit, STAGE_BODY);
    return hit;
}

bool effects_heed_touch(World *world, Grid *grid, uint32_t ball, uint32_t shape)
{
    Collision side = {ball, {HIT_WALL, shape}, .after = world->balls[ball]};
    Hit hit = hit_of(world, grid, &side, side.normal);
    return !hit.body->gone && body_stops(hit.body, &hit.ball) &&
           (effects_of(hit.body, 0, STAGE_INSTEAD) & ~EFFECTS_WARP ||
            warp_has_room(&hit, hit.ball));
}
