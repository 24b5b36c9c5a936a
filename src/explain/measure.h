/* The figures of mechanics and of kinetic theory, for a world at one moment. */
#ifndef EXPLAIN_MEASURE_H
#define EXPLAIN_MEASURE_H

#include "explain/tally.h"

typedef struct {
    double kinetic, potential; /* the latter is 0 on the edge towards which gravity pulls */
    Vec momentum;
    double momentum_scale;  /* the sum of its lengths, beside which it may be mere rounding */
    double temperature;     /* kT, which in two dimensions is the mean kinetic energy */
    double pressure;        /* force on a unit of the edges, from the tally's start until rest */
    double compressibility; /* PA/NkT; NAN unless a gas with no loss fills a plain box evenly */
    double least_mass;
} Measures;

Measures measure(const World *world, const Tally *tally, Instant now);

/* Sorts the speeds into bins of `width`, and gives each bin's share of the balls. */
void measure_speeds(const World *world, Instant now, double width, double *shares, int bins);

/* The share of the balls for each unit of speed that Maxwell's law gives, at this speed. */
double measure_maxwell(const World *world, double temperature, double speed);

#endif
