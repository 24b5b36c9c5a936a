/* Trails that never fade. Each flight is drawn once, so the cost does not grow with time. */
#ifndef VIEW_ENDLESS_H
#define VIEW_ENDLESS_H

#include "view/raster.h"

typedef struct {
    Canvas shown;  /* at the screen's size */
    Canvas master; /* at a fixed size, to redraw from after a resize; made on first use */
} Endless;

/* `endless` starts as all zero. */
void endless_resize(Endless *endless, Viewport view);
void endless_free(Endless *endless);

void endless_record(Endless *endless, const Ball *flight, double gravity, double span, Color color);

Pen endless_pen(Color color);

#endif
