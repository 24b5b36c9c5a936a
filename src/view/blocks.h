/* Finds the block character that fits some of a cell's samples.
 *
 * Only upright ones are used. The outside of a reversed block is painted opaque, which shows as a
 * bar on a transparent terminal and as a hairline in a small font. */
#ifndef VIEW_BLOCKS_H
#define VIEW_BLOCKS_H

#include <stdbool.h>
#include <stdint.h>

enum { GLYPH_FULL = 0x2588, GLYPH_LIGHT_SHADE = 0x2591, GLYPH_MEDIUM_SHADE = 0x2592 };

typedef struct {
    uint16_t glyph;  /* a space or GLYPH_FULL if the best is nothing or all */
    uint8_t covered; /* the share of its ink that is among the samples, in 255ths */
    bool swapped;    /* its ink stands for the other samples */
} Block;

typedef enum {
    FIT_CRISP,  /* on the background */
    FIT_SMOOTH, /* the same, but it will be dimmed to what is covered, so it may be larger */
    FIT_EITHER, /* against a second colour, so that its ink may be either */
} Fit;

Block blocks_fit(uint32_t mask, Fit fit);

#endif
