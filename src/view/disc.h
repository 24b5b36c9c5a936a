/* Filled circles: in block characters, in braille dots or in ASCII. */
#ifndef VIEW_DISC_H
#define VIEW_DISC_H

#include "view/canvas.h"

/* In the canvas's own character set, and never less than one dot. If it is solid and `lit`, it is a
 * shaded sphere. */
void disc_draw(Canvas *canvas, Vec centre, double radius, Ink ink, bool lit);

/* The same, but never solid. */
void disc_draw_dotted(Canvas *canvas, Vec centre, double radius, Cell cell);

#endif
