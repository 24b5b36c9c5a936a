/* Trails that never fade. Each flight is drawn once, so the cost does not grow with time. */
#ifndef VIEW_PERMANENT_H
#define VIEW_PERMANENT_H

#include "view/raster.h"

typedef struct {
    Canvas shown;  /* at the screen's size */
    Canvas master; /* at a fixed size, to redraw from after a resize; made on first use */
} PermanentTrails;

/* `permanent` starts as all zero. */
void permanent_resize(PermanentTrails *permanent, Viewport view);
void permanent_free(PermanentTrails *permanent);

void permanent_record(PermanentTrails *permanent, const Flight *flight, double span, Color color);

Pen permanent_pen(Color color);

#endif
