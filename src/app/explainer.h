/* Follows one ball from collision to collision for the overlay. It only reads the simulation. */
#ifndef APP_EXPLAINER_H
#define APP_EXPLAINER_H

#include "sim/sim.h"
#include "view/canvas.h"

/* Starts as all zero, following the first ball. */
typedef struct {
    uint32_t ball;
    enum { NEXT_UNKNOWN, NEXT_KNOWN, NEXT_NONE, NEXT_OUT_OF_SIGHT } state;
    Collision next;
    size_t budget_spent;
    uint64_t collisions_then; /* the simulation's count when it was looked for */
} Explainer;

/* Looks as far ahead as a user would wait for. True if `next` is then known. */
bool explainer_look_ahead(Explainer *explainer, const Sim *sim);

/* Keeps a collision that has just happened on show, until time moves on. */
void explainer_hold(Explainer *explainer, const Collision *collision);

void explainer_pick(Explainer *explainer, const Sim *sim, Vec near);

/* Looks a short way ahead, if what it knew has passed. */
void explainer_refresh(Explainer *explainer, const Sim *sim);

void explainer_draw(const Explainer *explainer, const Sim *sim, Canvas *canvas, int rows_kept);

#endif
