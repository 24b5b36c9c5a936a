/* Carries out what is due at the simulation's present: changes the world, mends the plans and tells
 * the listener. A jam, or a listener that asks to stop, changes the simulation's status. */
#ifndef SIM_EVENTS_H
#define SIM_EVENTS_H

#include "sim/sim.h"

/* Ends a flight with no collision, and restates it. */
void event_restate(Sim *sim, uint32_t index, Fate fate);

void event_collide(Sim *sim, uint32_t index, Target target);
void event_cross_rim(Sim *sim, uint32_t index, uint32_t shape);
void event_tick(Sim *sim);
void event_pour(Sim *sim, Tap *tap);

/* Balls, walls and taps stop for good. */
void event_stop(Sim *sim);

#endif
