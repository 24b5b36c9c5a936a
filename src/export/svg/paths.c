#include "export/svg/paths.h"

#include <stdlib.h>

#include "base/memory.h"

/* A ball's last leg, and the velocities from its start that pass close to all that it stands for.
 * Each further flight can only narrow those. This is known as the swinging door. */
struct Merging {
    bool has_leg;
    uint32_t leg;
    Box door; /* empty if the leg can take in no more */
};

/* Narrows the door to the velocities that are near `point` after so many seconds. */
static Box narrowed(Box door, Vec from, Vec point, double seconds, double tolerance)
{
    Box near = box_around(vec_scale(vec_sub(point, from), 1 / seconds), tolerance / seconds);
    return (Box){{greater(door.low.x, near.low.x), greater(door.low.y, near.low.y)},
                 {lesser(door.high.x, near.high.x), lesser(door.high.y, near.high.y)}};
}

static bool is_nearly_steady(const Paths *paths, const Leg *leg)
{
    double accel = vec_length(flight_acceleration(&leg->flight, 0));
    return accel * leg->span * leg->span / 8 <= paths->tolerance;
}

static bool merge(Paths *paths, Merging *merging, const Leg *next)
{
    if (merging->door.low.x > merging->door.high.x || !is_nearly_steady(paths, next))
        return false;
    Leg *last = &paths->legs[merging->leg];
    Vec from = last->flight.pos, to = flight_pos(&next->flight, next->span);
    double span = next->start + next->span - last->start;
    Vec vel = vec_scale(vec_sub(to, from), 1 / span);
    if (!box_holds(merging->door, vel))
        return false;
    last->flight = (Flight){.pos = from, .vel = vel};
    last->span = span;
    merging->door = narrowed(merging->door, from, to, span, paths->tolerance);
    return true;
}

void paths_add(Paths *paths, Leg leg)
{
    while (paths->ball_count <= leg.ball)
        APPEND(paths->mergings, paths->ball_count, (Merging){false, 0, BOX_EMPTY});
    Merging *merging = &paths->mergings[leg.ball];
    bool adds_nothing = leg.span == 0 && paths->tolerance > 0 && merging->has_leg;
    if (adds_nothing || merge(paths, merging, &leg))
        return;
    *merging = (Merging){true, paths->count, BOX_EMPTY};
    if (leg.span > 0 && is_nearly_steady(paths, &leg))
        merging->door = narrowed(box_around((Vec){0, 0}, INFINITY), leg.flight.pos,
                                 flight_pos(&leg.flight, leg.span), leg.span, paths->tolerance);

    APPEND(paths->legs, paths->count, leg);
}

void paths_break(Paths *paths, uint32_t number)
{
    if (number < paths->ball_count)
        paths->mergings[number].door = BOX_EMPTY;
}

static int by_ball_then_time(const void *left, const void *right)
{
    const Leg *a = left, *b = right;
    if (a->ball != b->ball)
        return a->ball < b->ball ? -1 : 1;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->span > b->span) - (a->span < b->span);
}

void paths_sort(Paths *paths)
{
    if (paths->count > 0)
        qsort(paths->legs, paths->count, sizeof(Leg), by_ball_then_time);
}

void paths_free(Paths *paths)
{
    free(paths->legs);
    free(paths->mergings);
    *paths = (Paths){0};
}
