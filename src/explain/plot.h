/* Draws a chart in a rectangle of text. */
#ifndef EXPLAIN_PLOT_H
#define EXPLAIN_PLOT_H

#include "explain/chart.h"
#include "view/canvas.h"

typedef struct {
    Canvas *canvas;
    Spot corner;
    Size size;
} Plot;

/* Columns: for the numbers on the left; and for a bar with the gap after it. */
enum { PLOT_AXIS_COLUMNS = 8, PLOT_BIN_COLUMNS = 3 };

static inline int plot_bins(Plot plot)
{
    return (plot.size.columns - PLOT_AXIS_COLUMNS) / PLOT_BIN_COLUMNS;
}

/* A histogram must have plot_bins bars. */
void plot_chart(Plot plot, const Chart *chart);

#endif
