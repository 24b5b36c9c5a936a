/* The colours of balls and walls, as a scene states them. The view suits them to the terminal. */
#ifndef SCENE_COLOR_H
#define SCENE_COLOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 0xRRGGBB, or above that one of the kinds that follow. */
typedef uint32_t Color;

#define COLOR_UNSET ((Color)0x1000000)
#define COLOR_SPEED ((Color)0x2000000)    /* from cold to hot, by the ball's speed */
#define COLOR_NUMBERED ((Color)0x4000000) /* plus the number of one of the terminal's colours */

#define COLOR_CLASSIC ((Color)0x10c828)
#define COLOR_SPELLINGS "#rrggbb, a number from 0 to 255, or a name such as red, teal or grey"

enum { WHEEL_HUES = 12 };

enum { PALETTE_MOST = 256 };

/* Turns of the colour wheel across letters in their own colours. */
#define LETTER_SWEEP 0.8

/* Turns between the hues of balls that come one by one, which keeps any few of them far apart. */
#define GOLDEN_HUE_STEP 0.618034

/* In the order in which palette_next goes through them. */
typedef enum {
    PALETTE_SCENE,
    PALETTE_LIST,
    PALETTE_RAINBOW,
    PALETTE_FIRE,
    PALETTE_OCEAN,
    PALETTE_FOREST,
    PALETTE_NEON,
    PALETTE_SUNSET,
    PALETTE_SPEED,
    PALETTE_TERMINAL,
    PALETTE_RANDOM,
    PALETTE_KINDS
} PaletteKind;

typedef struct {
    PaletteKind kind;
    Color colors[PALETTE_MOST]; /* the user's list, which is kept while another kind is tried */
    uint32_t count;
} Palette;

static inline Color color_numbered(uint8_t number)
{
    return COLOR_NUMBERED | number;
}

/* The inverse, or -1 for a colour of another kind. */
static inline int color_number(Color color)
{
    return color & COLOR_NUMBERED ? (int)(color & 0xff) : -1;
}

/* A name, #rrggbb, #rgb, a number or "speed", in any letter case. */
bool color_parse(const char *text, size_t length, Color *color);

typedef struct {
    char text[8];
} ColorText;

/* Text that color_parse reads back. The colour must be set. */
ColorText color_format(Color color);

/* A hue, with one turn of the wheel for each 1. All stand out from both black and white. */
Color color_wheel(double turns);

/* That of a whole number of twelfths of a turn. */
const char *color_hue_name(uint32_t hue);

/* The twelfths of a turn of a colour that has such a name; else WHEEL_HUES. */
uint32_t color_hue_number(Color color);

/* As color_wheel, between twelve other hues. */
Color color_on_wheel(const Color hues[WHEEL_HUES], double turns);

/* What COLOR_SPEED stands for: blue at rest, green at the speed `scale`, and red at twice that. */
Color color_of_speed(double speed, double scale);

/* The colour as it shows at that speed. Only COLOR_SPEED depends on it. */
static inline Color color_at_speed(Color color, double speed, double scale)
{
    return color == COLOR_SPEED ? color_of_speed(speed, scale) : color;
}

/* The inverse of color_wheel. False, with `turns` untouched, for a colour that is not on it. */
bool color_find_hue(Color color, double *turns);

/* `share` of the way from one to the other. */
Color color_mix(Color from, Color to, double share);

/* 0 is red, 1 green and 2 blue. */
static inline int color_channel(Color color, int channel)
{
    return (int)(color >> (16 - 8 * channel) & 0xff);
}

#endif
