/* Text on a canvas. Whatever a string holds, only printable characters come of it. */
#ifndef VIEW_TEXT_H
#define VIEW_TEXT_H

#include "view/canvas.h"

typedef enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, CORNERS } Corner;

/* Whether the screen has that character, and is sure of its width. */
bool text_can_show(const Canvas *canvas, uint32_t glyph);

/* In cells. */
int text_width(const Canvas *canvas, const char *text);

/* Covers what was there, and is cut off at the canvas's sides. */
void text_put(Canvas *canvas, Spot at, const char *text, Color color);

/* Blanks a rectangle for text to go on. */
void text_clear(Canvas *canvas, Spot corner, Size size);

/* Puts a panel of this size in the first corner, from the one given, where it hides no text and
 * stays off the cells of `subject`. The lowest `rows_kept` are not used. If there is no such
 * corner, it returns false with the given one. */
bool text_find_corner(const Canvas *canvas, Size size, int rows_kept, Corner first, Box subject,
                      Spot *at);

#endif
