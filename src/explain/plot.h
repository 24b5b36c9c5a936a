/* Makes a chart and draws it in a rectangle of text. */
#ifndef EXPLAIN_PLOT_H
#define EXPLAIN_PLOT_H

#include "explain/chart.h"
#include "view/canvas.h"

typedef struct {
    Canvas *canvas;
    Spot corner;
    Size size;
} Plot;

/* PLOT_NONE stands for the usual one. Nothing is drawn in a rectangle that is too low. */
void plot_draw(Plot plot, PlotKind kind, const Measures *found, const Tally *tally);

#endif
