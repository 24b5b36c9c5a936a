/* Filled circles: balls, pegs and debris. */
#ifndef VIEW_DISC_H
#define VIEW_DISC_H

#include "view/canvas.h"

/* A peg moves to the nearest place at which all of its size have the same shape. */
typedef enum { DISC_SPHERE, DISC_FLAT, DISC_PEG, DISC_DOTTED_PEG } DiscKind;

/* In the canvas's own character set, and never less than one dot. */
void disc_draw(Canvas *canvas, Vec centre, double radius, Ink ink, DiscKind kind);

#endif
