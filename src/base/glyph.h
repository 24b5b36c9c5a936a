/* What one cell of a terminal holds, in 32 bits: a character, and the combining marks on it. A
 * character with no marks is just its code point. */
#ifndef BASE_GLYPH_H
#define BASE_GLYPH_H

#include <stdint.h>

enum { GLYPH_CHARACTER_BITS = 21, GLYPH_MOST_MARKS = 4 };

static inline uint32_t glyph_character(uint32_t glyph)
{
    return glyph & ((1U << GLYPH_CHARACTER_BITS) - 1);
}

/* A mark that there is no more room for is left off. */
uint32_t glyph_with_mark(uint32_t glyph, uint32_t mark);

typedef struct {
    char text[32];
} GlyphText;

GlyphText glyph_text(uint32_t glyph);

#endif
