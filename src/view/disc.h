/* Filled circles: in block characters, in braille dots or in ASCII. */
#ifndef VIEW_DISC_H
#define VIEW_DISC_H

#include "view/canvas.h"

/* In the canvas's own character set, and never less than one dot. `cell` gives the colours. */
void disc_draw(Canvas *canvas, Vec centre, double radius, double speed, Cell cell);

/* The same, but never in blocks. */
void disc_draw_dotted(Canvas *canvas, Vec centre, double radius, Cell cell);

/* How large it is drawn: its radius in dots across. */
double disc_drawn_radius(const Viewport *view, double radius);

#endif
