/* Decides when a world with loss or drag has settled. */
#ifndef SIM_REST_H
#define SIM_REST_H

#include "sim/collision.h"
#include "sim/grid.h"
#include "sim/watch.h"

/* Call at the watch's `next_look`, after that instant's collisions. It sets the next look, or
 * returns true if it is time for rest_begin. It adds its effort to `work`. `grid` is as for
 * contacts_find. */
bool rest_look(Watch *watch, const World *world, Grid *grid, size_t *work);

/* Ends every flight and puts the world to rest. Unless it has `settled`, no ball may finish a
 * glide. Returns false if the listener, which may be NULL, asks to stop. */
bool rest_begin(World *world, Grid *grid, Instant now, bool settled, SimListener *listener,
                void *context);

#endif
