/* Turns the cells that a pointer has passed through into a smooth chain of few segments.
 *
 * The path is cut into even steps, and blurred just enough to lose the stairs of the cells, while
 * its ends and its corners stay put. Then every point that is hardly missed is left out. */
#ifndef APP_LIVE_STROKE_H
#define APP_LIVE_STROKE_H

#include "base/vec.h"

enum { MOST_STROKE_POINTS = 1024 };

typedef struct {
    Vec points[MOST_STROKE_POINTS];
    int count;
} Stroke;

/* A full stroke first drops every other point. */
void stroke_add(Stroke *stroke, Vec point);

/* `row` is the height of a cell. A stroke that is nearly straight becomes one segment, and one that
 * ends near its start is closed. */
void stroke_smooth(Stroke *stroke, double row);

#endif
