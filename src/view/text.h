/* Text on a canvas. Whatever a string holds, only printable characters come of it. */
#ifndef VIEW_TEXT_H
#define VIEW_TEXT_H

#include "base/phrase.h"
#include "view/canvas.h"

typedef enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, CORNERS } Corner;

/* Whether the screen has that character, and is sure of its width. */
bool text_can_show(const Canvas *canvas, uint32_t glyph);

/* A byte that starts no character gives a question mark. */
wchar_t text_take_character(const char **text);

/* Whether it is a combining mark that the screen can put on a character. */
bool text_is_accent(const Canvas *canvas, wchar_t mark);

/* In cells. */
int text_width(const Canvas *canvas, const char *text);

/* Covers what was there, and is cut off at the canvas's sides. */
void text_put(Canvas *canvas, Spot at, const char *text, Color color);
void text_put_centred(Canvas *canvas, int row, const char *text, Color color);

/* In the built-in font, in the middle of the rows above `end_row`. It puts nothing if the font
 * lacks a character, or the canvas the room. */
void text_put_large(Canvas *canvas, int end_row, const char *text, Color color);

/* These put it only where it covers no ball, is a space clear of other text and, if it
 * `spares_walls`, covers no wall. The second tries each side of a box in the world. */
bool text_put_if_free(Canvas *canvas, Spot at, const char *text, Color color, bool spares_walls);
bool text_put_beside(Canvas *canvas, Box subject, const char *text, Color color, bool spares_walls);

/* Blanks a rectangle for text to go on. */
void text_clear(Canvas *canvas, Spot corner, Size size);

/* Puts a panel of this size in the first corner, from the one given, where it hides no text and
 * stays off the cells of `subject`. The lowest `rows_kept` are not used. If there is no such
 * corner, it returns false with the given one. */
bool text_find_corner(const Canvas *canvas, Size size, int rows_kept, Corner first, Box subject,
                      Spot *at);

#endif
