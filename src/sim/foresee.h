/* Finds a ball's next collision, by running a copy of the simulation ahead. */
#ifndef SIM_FORESEE_H
#define SIM_FORESEE_H

#include "sim/sim.h"

/* SIM_STOPPED if it is in next[0], SIM_ARRIVED if there is none, and SIM_BUSY if it is beyond the
 * budget or with a ball that is not yet born. next[1] is the other ball's side of it, or has the
 * target HIT_NONE. Balls have the indices that they have now. */
SimStatus sim_foresee(const Sim *sim, uint32_t ball, size_t budget, Collision next[2]);

#endif
