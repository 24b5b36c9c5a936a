/* Decides when a moving wall has left a ball no room. */
#ifndef SIM_SETTLE_CRUSH_H
#define SIM_SETTLE_CRUSH_H

#include "sim/collision.h"
#include "sim/search/grid.h"
#include "sim/settle/settling.h"

/* Notes a bounce off a moving wall. True if the ball is crushed. `grid` is as for contacts_find. */
bool crush_note(Settling *settling, const World *world, Grid *grid, const Collision *side,
                size_t *work);

#endif
