/* Decides when a lossy world has settled. */
#ifndef SIM_REST_H
#define SIM_REST_H

#include "sim/grid.h"
#include "sim/watch.h"

/* Call at the watch's `next_look`, after that instant's collisions. It puts the world to rest or
 * sets the next look, and returns its effort. `grid` is as for contacts_find. */
size_t rest_look(Watch *watch, World *world, Grid *grid);

#endif
