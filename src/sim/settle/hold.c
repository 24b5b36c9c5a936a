#include "sim/settle/hold.h"

#include <stdlib.h>

/* A hit that has closed less than this share of the radius is a rattle. Under a load, a ball is
 * crowded after so many of them, if the last was slow. */
#define RATTLE_GAP 0.05
enum { CROWDING_RATTLES = 2 };

void hold_ball(Settling *settling, uint32_t index, Ball *ball, double slow)
{
    BallSettling *own = &settling->balls[index];
    if (ball->held == 0) {
        own->weighed = ball->since;
        settling->next_tick =
            instant_earlier(settling->next_tick, instant_after(ball->since, settling->tick));
    }
    ball->held = ball->held > LYING ? ball->held : (float)greater(slow, LYING);
}

double hold_bearing_speed(const Settling *settling, const World *world, const Ball *ball,
                          double press)
{
    double hop = sqrt(2 * greater(press, 0) * hop_height_of(world, ball->radius));
    return greater(ball->held, hop + 2 * press * settling->tick);
}

double hold_lift(const Settling *settling, const World *world, const Ball *ball, Target wall,
                 Touch touch)
{
    Vec drag = vec_scale(contact_surface_velocity(world, ball, wall), -world->law.drag);
    double press = contact_press(world, ball, wall, touch, drag);
    return lesser(press * settling->tick / 2, settling->slow);
}

/* Counts the hit, and tells whether it crowds the ball. */
static bool note_rattle(Settling *settling, const World *world, Collision *side, double approach)
{
    BallSettling *own = &settling->balls[side->ball];
    double closed = approach * instant_span(side->before.since, side->after.since);
    own->drift = (Vec){0, 0};
    own->rattles = closed < RATTLE_GAP * side->after.radius ? own->rattles + 1 : 0;
    return own->rattles >= CROWDING_RATTLES && approach < settling->slow &&
           settling_load(world) != 0;
}

/* Whether a ball is on a steep curve and touches nothing else, so that it is slow only for now. */
static bool turns_round(const World *world, const Ball *ball, Touch touch)
{
    bool steep = touch.bend != 0 && fabs(touch.normal.x) > vec_length(touch.normal) / 10;
    Contacts near =
        steep ? contacts_find_still(world, *ball, RATTLE_GAP * ball->radius) : (Contacts){0};
    free(near.items);
    return near.count == 1;
}

void hold_off_wall(Settling *settling, const World *world, Collision *side, Touch touch,
                   const Surface *surface)
{
    Ball *ball = &side->after;
    Vec normal = vec_unit(touch.normal);
    double approach = -vec_dot(ball->vel, normal), speed = vec_length(ball->vel);
    double press = contact_press(world, ball, side->target, touch, (Vec){0, world->law.gravity});
    side->bears = surface->approach <= hold_bearing_speed(settling, world, ball, press);
    BallSettling *own = &settling->balls[side->ball];
    support_add(own->walls, MOST_WALLS, (Support){support_key(side->target), 0});
    bool crowds = note_rattle(settling, world, side, lesser(surface->approach, fabs(approach)));
    /* Straight flights would upset the energy of a lone ball on a curve, so that one hops. */
    if (ball->held == LYING && touch.bend > 0 && speed > settling->slow) {
        ball->vel.y += world->law.gravity * instant_span(own->weighed, ball->since);
        ball->held = 0;
    }
    if (ball->held == 0 && (hop_slides(world, ball, touch) || turns_round(world, ball, touch))) {
        own->rattles *=
            speed * instant_span(side->before.since, ball->since) <= STALL_DISTANCE * ball->radius;
        hop_off_wall(world, ball, side->target, touch, surface);
        return;
    }
    side->bears |= crowds;
    double kept = crowds || (side->bears && ball->held != 0) ? 0 : world->restitution;
    double leave = approach < 0 ? -approach : kept * approach;
    if (crowds || leave * leave < 2 * press * hop_height_of(world, ball->radius))
        hold_ball(settling, side->ball, ball, crowds ? settling->slow : LYING);
    if (ball->held != 0)
        leave = greater(leave, 2 * hold_lift(settling, world, ball, side->target, touch));
    if (ball->held == 0 || surface->acts || normal.x * normal.y != 0)
        leave = greater(leave, CLEAR_SPEED * (speed + 2 * vec_length(surface->vel)));
    ball->vel = vec_step(ball->vel, normal, approach + leave);
}

void hold_note_meeting(Settling *settling, const World *world, Collision sides[2], double approach)
{
    bool crowds = approach < greater(sides[0].after.held, sides[1].after.held);
    for (int i = 0; i < 2; i++)
        crowds |= note_rattle(settling, world, &sides[i], approach);
    for (int i = 0; i < 2 && crowds; i++)
        hold_ball(settling, sides[i].ball, &sides[i].after, settling->slow);
}
