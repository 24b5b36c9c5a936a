#include "scene/letters/cover.h"

#include <stddef.h>

#include "base/memory.h"

enum {
    BOX_LINES = 0x2500,
    BRAILLE = 0x2800,
    SEXTANTS = 0x1fb00,
    OCTANTS = 0x1cd00,
    LOWER_EIGHTH = 0x2581,
    FULL = 0x2588,
    LIGHT_SHADE = 0x2591,
    UPPER_EIGHTH = 0x2594,
    RIGHT_EIGHTH
};

/* Lines are drawn on 4 by 8 pixels, so each hexadecimal digit is a row, from the bottom up. */
static const struct {
    uint32_t character, bits;
} lines[] = {{'|', 0x66666666},   {'_', 0xff000000},  {'-', 0x000ff000},    {'=', 0x00f00f00},
             {'/', 0x13366cc8},   {'\\', 0x8cc66331}, {'(', 0xc633336c},    {')', 0x36cccc63},
             {'<', 0x0c6336c0},   {'>', 0x036cc630},  {'\'', 0x00000666},   {'`', 0x00000c63},
             {',', 0x36600000},   {'.', 0x66000000},  {0x2571, 0x13366cc8}, {0x2572, 0x8cc66331},
             {0x2573, 0x9ff66ff9}};

/* For each box line, a bit for its left, right, upper and lower arm; and the pixels of those. */
static const char box_arms[] = "33cc33cc33ccaaaa999966665555eeeeeeeeddddddddbbbbbbbb77777777ffff"
                               "ffffffffffff33cc3caaa999666555eeedddbbb777fffa956000142814283c3c";
static const uint32_t arm_pixels[] = {0x00077000, 0x000ee000, 0x00066666, 0x66666000};

/* The patterns of 2 by 4 that had characters before the octants, which pass over them. */
static const struct {
    uint8_t bits;
    uint32_t character;
} older[] = {{0x00, ' '},     {0x01, 0x1cea8}, {0x02, 0x1ceab}, {0x03, 0x1fb82}, {0x05, 0x2598},
             {0x0a, 0x259d},  {0x0f, 0x2580},  {0x14, 0x1fbe6}, {0x28, 0x1fbe7}, {0x3f, 0x1fb85},
             {0x40, 0x1cea3}, {0x50, 0x2596},  {0x55, 0x258c},  {0x5a, 0x259e},  {0x5f, 0x259b},
             {0x80, 0x1cea0}, {0xa0, 0x2597},  {0xa5, 0x259a},  {0xaa, 0x2590},  {0xaf, 0x259c},
             {0xc0, 0x2582},  {0xf0, 0x2584},  {0xf5, 0x2599},  {0xfa, 0x259f},  {0xfc, 0x2586},
             {0xff, FULL}};

static uint32_t line_bits(uint32_t character)
{
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (lines[i].character == character)
            return lines[i].bits;
    return 0;
}

bool cover_is_line(uint32_t character)
{
    return line_bits(character) != 0;
}

static Cover box_line(uint32_t character)
{
    char digit = box_arms[character - BOX_LINES];
    int arms = digit <= '9' ? digit - '0' : digit - 'a' + 10;
    Cover cover = {4, 8, 0};
    for (int i = 0; i < 4; i++)
        cover.bits |= arms >> i & 1 ? arm_pixels[i] : 0;
    return cover;
}

/* In as few pixels as it needs. */
static Cover two_by_four(uint32_t bits)
{
    Cover cover = {2, 4, bits};
    if ((bits & 0x33) == (bits >> 2 & 0x33))
        cover = (Cover){2, 2, (bits & 3) | (bits >> 2 & 0xc)};
    if (cover.down == 2 && (cover.bits & 3) == cover.bits >> 2)
        cover = (Cover){2, 1, cover.bits & 3};
    if (bits == 0x0f || bits == 0xf0)
        return (Cover){1, 2, bits == 0x0f ? 1 : 2};
    return bits == 0 || bits == 0xff ? (Cover){1, 1, bits & 1} : cover;
}

static uint32_t braille_bits(uint32_t dots)
{
    static const int places[] = {0, 2, 4, 1, 3, 5, 6, 7};
    uint32_t bits = 0;
    for (int i = 0; i < 8; i++)
        bits |= (dots >> i & 1) << places[i];
    return bits;
}

Cover cover_of(uint32_t character, bool drawn_in_lines)
{
    uint32_t octant = character - OCTANTS, sextant = character - SEXTANTS;
    for (size_t i = 0; i < COUNT_OF(older); i++) {
        if (older[i].character == character)
            return two_by_four(older[i].bits);
        octant += character >= OCTANTS && octant >= older[i].bits;
    }
    if (octant < 0xff)
        return two_by_four(octant);
    if (sextant < 60) /* they pass over the empty cell and the two halves */
        return (Cover){2, 3, sextant + 1 + sextant / 20};
    if (character - BRAILLE < 0x100)
        return two_by_four(braille_bits(character - BRAILLE));
    if ((drawn_in_lines || character > BOX_LINES) && cover_is_line(character))
        return (Cover){4, 8, line_bits(character)};
    if (character - BOX_LINES < sizeof box_arms - 1)
        return box_line(character);
    if (character - LOWER_EIGHTH < 7 || character == UPPER_EIGHTH)
        return (Cover){1, 8, character == UPPER_EIGHTH ? 1 : 0xff & 0xffU << (FULL - character)};
    if (character - FULL < 8 || character == RIGHT_EIGHTH)
        return (Cover){8, 1, character == RIGHT_EIGHTH ? 0x80 : 0xffU >> (character - FULL)};
    return (Cover){1, 1, character != LIGHT_SHADE};
}
