/* A small font for ASCII and the letters of Latin-1. Capitals are seven pixels high, tails hang two
 * below, and accents may rise above. All digits have the same width, so that a clock's stay in
 * their places. */
#ifndef SCENE_LETTERS_FONT_H
#define SCENE_LETTERS_FONT_H

#include <stdbool.h>
#include <stdint.h>
#include <wchar.h>

#include "scene/letters/bitmap.h"

enum { FONT_WIDTH = 5, FONT_HEIGHT = 9, FONT_TAIL = 2, FONT_MOST_RISE = 3 };

/* All zero for a space. */
typedef struct {
    uint8_t shape, accent;
} FontGlyph;

/* These are false for a character, or a combining mark, that the font lacks. */
bool font_find(wchar_t character, FontGlyph *glyph);
bool font_add_accent(FontGlyph *glyph, wchar_t mark);

int font_width(FontGlyph glyph);

/* The rows that it has above row 0. */
int font_rise(FontGlyph glyph);

bool font_ink(FontGlyph glyph, int x, int y);

/* One line of text, with no pixels if the font lacks a character. See text.c. */
Bitmap font_typeset(const char *text);

#endif
