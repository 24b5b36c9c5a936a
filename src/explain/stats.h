/* The panel of measurements: figures, over a plot. */
#ifndef EXPLAIN_STATS_H
#define EXPLAIN_STATS_H

#include "explain/placing.h"
#include "explain/tally.h"
#include "scene/scene.h"

/* PLOT_NONE stands for the usual plot. */
void stats_draw(Canvas *canvas, const Scene *scene, const Sim *sim, const Tally *tally,
                PlotKind kind, Placing placing);

#endif
