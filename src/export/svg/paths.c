#include "export/svg/paths.h"

#include <stdlib.h>

#include "base/memory.h"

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

/* A ball that has grown or warped starts a new leg. */
static bool merge(const Paths *paths, Path *path, const Leg *next)
{
    Leg *last = &path->legs[path->count - 1];
    bool goes_on =
        next->radius == last->radius &&
        vec_distance(flight_pos(&last->flight, last->span), next->flight.pos) <= paths->tolerance;
    if (!goes_on || !is_nearly_steady(paths, next))
        return false;
    Vec from = last->flight.pos, to = flight_pos(&next->flight, next->span);
    double span = next->start + next->span - last->start;
    Vec vel = vec_scale(vec_sub(to, from), 1 / span);
    if (!box_holds(path->door, vel))
        return false;
    last->flight = (Flight){.pos = from, .vel = vel};
    last->span = span;
    path->door = narrowed(path->door, from, to, span, paths->tolerance);
    return true;
}

void paths_add(Paths *paths, Leg leg)
{
    while (paths->count < leg.ball)
        APPEND(paths->items, paths->count, (Path){0});
    Path *path = &paths->items[leg.ball - 1];
    bool adds_nothing = leg.span == 0 && paths->tolerance > 0;
    if (path->count > 0 && (adds_nothing || merge(paths, path, &leg)))
        return;
    path->door = BOX_EMPTY;
    if (leg.span > 0 && is_nearly_steady(paths, &leg))
        path->door = narrowed(box_around((Vec){0, 0}, INFINITY), leg.flight.pos,
                              flight_pos(&leg.flight, leg.span), leg.span, paths->tolerance);
    APPEND(path->legs, path->count, leg);
    paths->leg_count++;
}

void paths_free(Paths *paths)
{
    for (uint32_t i = 0; i < paths->count; i++)
        free(paths->items[i].legs);
    free(paths->items);
}
