/* Which part of its cell a character of text art covers with ink. */
#ifndef SCENE_LETTERS_COVER_H
#define SCENE_LETTERS_COVER_H

#include <stdint.h>

#include "base/vec.h"

/* The cell is cut into `across` by `down` pixels, each of which has a bit, row by row. */
typedef struct {
    int across, down;
    uint64_t bits;
} Cover;

/* Blocks, braille and box lines have their own shapes, and any other character fills its cell. In
 * art that is `drawn_in_lines`, so do the likes of / and _. */
Cover cover_of(uint32_t character, bool drawn_in_lines);

/* Whether it is one of those. */
bool cover_is_line(uint32_t character);

/* A point of the cell, each way from 0 up to 1. */
static inline bool cover_holds(Cover cover, Vec point)
{
    return cover.bits >>
               ((int)(point.y * cover.down) * cover.across + (int)(point.x * cover.across)) &
           1;
}

#endif
