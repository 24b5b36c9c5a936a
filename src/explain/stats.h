/* The panel of measurements: figures, over a plot. */
#ifndef EXPLAIN_STATS_H
#define EXPLAIN_STATS_H

#include "explain/tally.h"
#include "sim/sim.h"
#include "view/canvas.h"

/* PLOT_NONE stands for the usual plot. The lowest `rows_kept` are left to other text. */
void stats_draw(Canvas *canvas, const Scene *scene, const Sim *sim, const Tally *tally,
                PlotKind kind, int rows_kept);

#endif
