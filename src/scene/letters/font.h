/* A small font for printable ASCII. Capitals are seven pixels high, and tails hang two below. All
 * digits have the same width, so that a clock's stay in their places. */
#ifndef SCENE_LETTERS_FONT_H
#define SCENE_LETTERS_FONT_H

#include <stdbool.h>

enum { FONT_WIDTH = 5, FONT_HEIGHT = 9, FONT_TAIL = 2 };

static inline bool font_has(char character)
{
    return character >= ' ' && character <= '~';
}

/* These take only characters that the font has. */
int font_width(char character);
bool font_ink(char character, int x, int y);

#endif
