/* Draws shapes given in world coordinates. Nothing lands outside the world's rectangle. */
#ifndef VIEW_RASTER_H
#define VIEW_RASTER_H

#include "sim/world.h"
#include "view/canvas.h"

/* In dots: how far a chord may stray from the curve that it stands for. */
#define CHORD_ERROR 0.15

typedef struct {
    Cell cell;   /* its glyph is for ASCII; 0 follows the slope */
    int pattern; /* of each `period` dots along a line, so many are drawn */
    int period;
    double half_width; /* in dots, for a solid line; 0 for one of dots or characters */
} Pen;

static inline Pen pen_unbroken(Role role, Color color)
{
    return (Pen){{.ink = {.color = color, .role = (uint8_t)role}}, 1, 1, 0};
}

/* A flight between two times, in seconds from its start. Its dots stay the same however it is cut
 * up, so a growing trail does not shimmer. */
void raster_flight(Canvas *canvas, const Flight *flight, double first, double last, Pen pen);

/* It is clipped first, so the part outside costs nothing. */
void raster_segment(Canvas *canvas, Segment segment, Pen pen);

void raster_dot(Canvas *canvas, Vec point, Cell cell);

/* Of a curve too, the part outside costs next to nothing. */
void raster_outline(Canvas *canvas, Outline outline, Pen pen);

#endif
