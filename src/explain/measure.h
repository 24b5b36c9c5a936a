/* The figures of mechanics and of kinetic theory, for a scene at one moment. */
#ifndef EXPLAIN_MEASURE_H
#define EXPLAIN_MEASURE_H

#include "explain/sums.h"
#include "explain/tally.h"
#include "explain/vessel.h"

typedef struct {
    Sums groups[MOST_GROUPS + 1];
    Vec momentum;
    double momentum_scale; /* the sum of its lengths, beside which it may be mere rounding */
    Vessel vessel;
    /* The force on a unit of the vessel's perimeter, or NAN if it has none. It is the mean for as
     * long as the energy and the vessel have been steady, and over a few seconds at least. */
    double pressure;
    double compressibility; /* PA/NkT; NAN unless a gas with no loss fills its vessel evenly */
    bool is_thermal;        /* the speeds tend to Maxwell's */
} Measures;

Measures measure(const Scene *scene, const Tally *tally, Instant now);

/* The force with which balls at rest go on pressing, with no collisions to count it by. Those
 * that a `stop` has frozen press on nothing. */
double measure_resting_force(const World *world, const Tally *tally);

#endif
