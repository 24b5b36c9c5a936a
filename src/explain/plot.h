/* Small charts in a rectangle of text. Heights and places run from 0 to 1, from the bottom left. */
#ifndef EXPLAIN_PLOT_H
#define EXPLAIN_PLOT_H

#include "view/canvas.h"

typedef struct {
    Canvas *canvas;
    Spot corner;
    Size size;
} Plot;

void plot_bar(Plot plot, int column, double height, Color color);

/* A point of a curve. */
void plot_mark(Plot plot, int column, double height, Color color);

/* The finest point that the characters allow. Dots that share a cell add up. */
void plot_dot(Plot plot, Vec place, Color color);

#endif
