#include "base/glyph.h"

#include <stdlib.h>
#include <wchar.h>

/* The bits above the character count into this table, of all the rows of marks that have been met.
 * The first row is empty. */
static wchar_t rows[1 << (32 - GLYPH_CHARACTER_BITS)][GLYPH_MOST_MARKS + 1];
static uint32_t row_count = 1;

uint32_t glyph_with_mark(uint32_t glyph, uint32_t mark)
{
    wchar_t marks[GLYPH_MOST_MARKS + 1] = {0};
    wmemcpy(marks, rows[glyph >> GLYPH_CHARACTER_BITS], GLYPH_MOST_MARKS);
    if (wcslen(marks) == GLYPH_MOST_MARKS)
        return glyph;
    marks[wcslen(marks)] = (wchar_t)mark;
    uint32_t row = 1;
    while (row < row_count && wcscmp(rows[row], marks) != 0)
        row++;
    if (row == sizeof rows / sizeof *rows)
        return glyph;
    row_count += row == row_count;
    wmemcpy(rows[row], marks, GLYPH_MOST_MARKS);
    return row << GLYPH_CHARACTER_BITS | glyph_character(glyph);
}

GlyphText glyph_text(uint32_t glyph)
{
    wchar_t characters[GLYPH_MOST_MARKS + 2] = {(wchar_t)glyph_character(glyph)};
    wmemcpy(characters + 1, rows[glyph >> GLYPH_CHARACTER_BITS], GLYPH_MOST_MARKS);
    GlyphText text;
    return wcstombs(text.text, characters, sizeof text.text) < sizeof text.text ? text
                                                                                : (GlyphText){"?"};
}
