/* The pushes with which no contact closes faster than it may. */
#ifndef SIM_SETTLE_SOLVE_H
#define SIM_SETTLE_SOLVE_H

#include <stdint.h>

#include "base/vec.h"

typedef struct {
    Vec vel;
    double lightness; /* 1 / mass, or 0 for the one mover that stands for all walls */
    bool is_paired;   /* with another by a link */
    Vec real;         /* the velocity before it is mended */
} Mover;

typedef struct {
    uint32_t ball, other; /* among the movers; the first is the smaller */
    Vec normal;           /* of length 1, pointing at `ball` */
    double gap, skin;
    /* Lower bounds on the gap's opening speed: the solver aims at `least`, and below `utmost` a
     * ball may be crushed. */
    double least, utmost;
    /* The impulse so far; before weigh() in tick.c, the last tick's force, for a warm start. */
    double push;
    double mass;  /* reduced */
    uint32_t key; /* as in Support */
} Link;

static inline double link_opening(const Link *link, const Mover *movers)
{
    return vec_dot(vec_sub(movers[link->ball].vel, movers[link->other].vel), link->normal);
}

static inline void link_push(Link *link, Mover *movers, double push)
{
    Mover *ball = &movers[link->ball], *other = &movers[link->other];
    ball->vel = vec_step(ball->vel, link->normal, push * ball->lightness);
    other->vel = vec_step(other->vel, link->normal, -push * other->lightness);
    link->push += push;
}

/* Improves the pushes until no link is off by more than the speed `slack`, in at most so many
 * sweeps. Returns the effort. */
uint32_t solve_links(Mover *movers, Link *links, uint32_t count, double slack, uint32_t most);

/* Changes one velocity as little as meets its links to walls, exactly. False if none does; it then
 * meets those that it can. */
bool solve_alone(Vec *vel, const Link *links, uint32_t count);

#endif
