/* Finds the character that fits some of a cell's samples. Each character set is a table.
 *
 * No block or mosaic is ever reversed. The outside of a reversed one is painted opaque, which shows
 * as a bar on a transparent terminal and as a hairline in a small font. */
#ifndef VIEW_GLYPHS_H
#define VIEW_GLYPHS_H

#include "view/canvas.h"

enum { GLYPH_FULL = 0x2588, GLYPH_LIGHT_SHADE = 0x2591, GLYPH_MEDIUM_SHADE = 0x2592 };

typedef struct {
    uint32_t glyph;  /* a space or GLYPH_FULL if the best is nothing or all */
    uint8_t covered; /* the share of its ink that is among the samples, in 255ths */
    bool swapped;    /* its ink stands for the other samples */
    uint8_t piece;   /* its row in the table */
} Block;

typedef enum {
    FIT_CRISP,  /* on the background */
    FIT_SMOOTH, /* the same, but it will be dimmed to what is covered, so it may be larger */
    FIT_EITHER, /* against a second colour, so that its ink may be either */
    FIT_JOINED, /* crisp, and so that its outline meets those of its neighbours */
} Fit;

Block glyphs_fit_block(Mask mask, Fit fit, Mosaic mosaic);

/* Gives the drawn walls the shapes of mosaics. Pieces that were chosen one by one
 * would leave thorns and notches along a wall, so each is chosen again to meet its neighbours. */
void glyphs_join(Canvas *canvas);

/* In braille, or else in ASCII. It is 0 if too little is covered. */
uint32_t glyphs_fit_dots(Ink ink, bool braille);

#endif
