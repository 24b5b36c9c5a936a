/* Taps: when each has its turn, and where its ball then goes. */
#ifndef SIM_TAP_H
#define SIM_TAP_H

#include "sim/search/grid.h"
#include "sim/world.h"

static inline double tap_next_turn(const Tap *tap)
{
    return tap->owed > 0 ? tap->delay + (double)tap->turn * tap->every : INFINITY;
}

/* One of its balls, with no place and no velocity yet. */
static inline Ball tap_ball(const Tap *tap)
{
    return (Ball){
        .radius = tap->radius, .mass = tap->mass, .group = tap->group, .own_mass = tap->own_mass};
}

/* Whether its balls all start from about one place, so that one wall can cover it. */
static inline bool tap_is_small(const Tap *tap)
{
    return vec_length(box_size(tap->area)) <= 4.5 * tap->radius;
}

/* A small endless tap is shown as a hood, which is open the way that its balls leave. */
static inline bool tap_has_hood(const Tap *tap)
{
    return tap->owed == INFINITY && tap_is_small(tap);
}

#define TAP_INK 0x10b4d8U

Outline tap_hood(const Tap *tap);

/* The one whose turn comes first, or NULL if none owes a ball. */
Tap *tap_first_due(const World *world);

/* Takes a tap's turn, and gives its ball a place and a velocity. False if there is no room. `grid`
 * is as for contacts_find. */
bool tap_take_turn(World *world, Tap *tap, Grid *grid, Ball *ball, size_t *work);

#endif
