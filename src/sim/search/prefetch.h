/* Asks the memory for what the coming events will read. It changes no result. */
#ifndef SIM_SEARCH_PREFETCH_H
#define SIM_SEARCH_PREFETCH_H

#include "sim/sim.h"

/* Fewer balls than this stay in the cache anyway. */
enum { PREFETCH_LEAST_BALLS = 2000 };

/* Call after each event among at least that many balls, with the ball whose event it was. */
void prefetch_upcoming(Sim *sim, uint32_t handled);

#endif
