/* How a cell looks on one terminal: its character, its colours and its attributes. */
#ifndef VIEW_APPEARANCE_H
#define VIEW_APPEARANCE_H

#include "view/style.h"

typedef struct {
    uint32_t glyph;
    Style style;
} Appearance;

#define BLANK ((Appearance){' ', STYLE_PLAIN})

Appearance appearance_of(const Cell *cell, const Theme *theme);

static inline bool appearance_equal(Appearance a, Appearance b)
{
    return a.glyph == b.glyph && style_equal(a.style, b.style);
}

#endif
