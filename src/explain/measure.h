/* The figures of mechanics and of kinetic theory, for a scene at one moment. One that has no
 * meaning there is NAN. */
#ifndef EXPLAIN_MEASURE_H
#define EXPLAIN_MEASURE_H

#include "explain/gas.h"
#include "explain/tally.h"

typedef struct {
    uint32_t vessel;    /* that they are all in, or NO_VESSEL */
    double temperature; /* kT, which in two dimensions is the mean kinetic energy, less any flow */
    /* The length of wall that their push is spread over: the vessel's whole rim or, under gravity,
     * its level floor. The pressure is their own share of that on the vessel. */
    double rim, pressure;
    double compressibility; /* PA/NkT */
} Figures;

/* Starts as all zero. In each array, index 0 is of all the balls, and the rest of the groups. */
typedef struct {
    Scene scene; /* as tally_scene gives it, and at that time */
    Instant now;
    Sums groups[MOST_GROUPS + 1];
    Figures figures[MOST_GROUPS + 1];
    Survey survey;
    Gas gases[MOST_VESSELS + 1]; /* that of NO_VESSEL stays all zero */
} Measures;

/* Measuring the same run again keeps the survey, if nothing in the scene can change that. */
void measure(Measures *found, const Scene *scene, const Tally *tally, Instant now);
void measures_free(Measures *found);

#endif
