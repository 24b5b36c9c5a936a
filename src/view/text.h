/* Text on a canvas. Whatever a string holds, only printable characters come of it. */
#ifndef VIEW_TEXT_H
#define VIEW_TEXT_H

#include <stdio.h>

#include "view/canvas.h"

/* In cells. */
int text_width(const Canvas *canvas, const char *text);

/* Covers what was there, and is cut off at the canvas's sides. */
void text_put(Canvas *canvas, Spot at, const char *text, Color color);

/* Blanks a rectangle for text to go on. */
void text_clear(Canvas *canvas, Spot corner, Spot size);

/* Writes a string, with \xNN for each byte that is not part of a printable character. */
void text_write_clean(FILE *out, const char *text);

#endif
