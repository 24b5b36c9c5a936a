/* The colours of balls, as 0xRRGGBB. */
#ifndef SCENE_COLOR_H
#define SCENE_COLOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t Color;

#define COLOR_UNSET ((Color)0x1000000)
#define COLOR_CLASSIC ((Color)0x10c828)
#define COLOR_SPELLINGS                                                                            \
    "#rrggbb, red, orange, yellow, green, cyan, blue, purple, magenta, pink, white, grey or black"

enum { PALETTE_MOST = 256 };

typedef struct {
    enum { PALETTE_SCENE, PALETTE_RANDOM, PALETTE_RAINBOW, PALETTE_LIST } kind;
    Color colors[PALETTE_MOST];
    uint32_t count;
} Palette;

/* A name, #rrggbb or #rgb, in any letter case. */
bool color_parse(const char *text, size_t length, Color *color);

/* A hue, with one turn of the wheel for each 1. All stand out from both black and white. */
Color color_wheel(double turns);

/* `share` of the way from one to the other. */
Color color_mix(Color from, Color to, double share);

/* 0 is red, 1 green and 2 blue. */
static inline int color_channel(Color color, int channel)
{
    return (int)(color >> (16 - 8 * channel) & 0xff);
}

#endif
