#include "view/style.h"

enum { ANSI_BLUE = 4, ANSI_BRIGHT = 8, DIM_FROM_SHADE = 2 };

/* Old trail sinks towards this. It stops well short, so it shows on black; on white, the thinning
 * of its dots does the fading. */
#define FADED ((Color)0x202020)

typedef struct {
    int low, high;
} Levels;

static Levels levels_of(Color color)
{
    Levels levels = {255, 0};
    for (int channel = 0; channel < 3; channel++) {
        int value = color_channel(color, channel);
        levels.low = value < levels.low ? value : levels.low;
        levels.high = value > levels.high ? value : levels.high;
    }
    return levels;
}

/* The cube's levels are 0, 95, 135, 175, 215 and 255. */
static int cube_color(Color color)
{
    int index = 0;
    for (int channel = 0; channel < 3; channel++) {
        int value = color_channel(color, channel);
        index = 6 * index + (value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40);
    }
    return index == 0 ? 238 : 16 + index; /* dark grey, since black may not show */
}

static int ansi_color(Color color, Levels levels, ColorDepth depth)
{
    if (levels.high - levels.low < 48)
        return STYLE_OWN_COLOR;
    int index = 0;
    for (int channel = 0; channel < 3; channel++)
        index |= (2 * color_channel(color, channel) > levels.low + levels.high) << channel;
    /* The other bright colours vanish on white, as plain blue does on black. */
    return index == ANSI_BLUE && depth == DEPTH_16 ? index + ANSI_BRIGHT : index;
}

Color style_rgb(Color color, bool dark)
{
    Levels levels = levels_of(color);
    if (color >= COLOR_UNSET || levels.low > 0xe8 || levels.high < 0x18)
        return dark ? 0xeeeeee : 0x222222;
    return color;
}

Style style_of(Cell cell, ColorDepth depth)
{
    Style style = STYLE_PLAIN;
    if (cell.role == ROLE_EMPTY || cell.glyph == ' ')
        return style;
    bool trail = cell.role == ROLE_TRAIL;
    Levels levels = levels_of(cell.color);
    /* White and black each vanish on one theme, so both mean the terminal's own ink. */
    bool own =
        depth == DEPTH_NONE || cell.color == COLOR_UNSET || levels.low > 0xe8 || levels.high < 0x18;
    if (!own && depth >= DEPTH_256) {
        Color color = trail ? color_mix(cell.color, FADED, 0.1 + 0.11 * cell.shade) : cell.color;
        /* Direct colour keeps the numbers below 8 for the ANSI colours; none so dark gets here. */
        style.color = depth == DEPTH_DIRECT ? (int)color : cube_color(color);
        return style;
    }
    if (!own)
        style.color = ansi_color(cell.color, levels, depth);
    style.bold = cell.role == ROLE_BALL || (depth == DEPTH_NONE && cell.role == ROLE_WALL);
    style.dim = trail && (cell.shade >= DIM_FROM_SHADE || style.color == STYLE_OWN_COLOR);
    return style;
}
