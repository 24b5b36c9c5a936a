#include "view/appearance.h"

#include "view/glyphs.h"

/* In samples. A cell with no more than this uncovered may be painted all over. */
enum { MOST_GAP = 10 };

/* In a colour with no shades, tails are hatched. So is all else from the first of these shades, and
 * thinly from the second. */
enum { HATCHED_SHADE = 3, THINLY_HATCHED_SHADE = 9 };

/* On a terminal with no colour, a wall is hatched unless one of its RGB channels is this bright.
 * Every named hue has one. */
enum { VIVID_CHANNEL = 0xbc };

static Appearance of_character(const Cell *cell, const Theme *theme)
{
    Ink ink = cell->ink;
    Appearance look = {cell->glyph, STYLE_PLAIN};
    Style *style = &look.style;
    bool dots = cell_has_dots(*cell), quiet = ink.color == COLOR_QUIET;
    style->color = style_color(ink, theme);
    style->reversed = ink.role == ROLE_TEXT && ink.crisp;
    if (style_has_shades(ink.color, theme)) {
        /* Most fonts give bold braille larger dots. */
        style->bold = (dots || ink.role == ROLE_BALL) && !quiet && ink.shade < SHADES * 3 / 8;
        return look;
    }
    bool inkless = style->color == STYLE_OWN_COLOR;
    if (ink.role == ROLE_BALL)
        style->bold = theme->depth < DEPTH_256;
    else if (ink.role == ROLE_TRAIL)
        style->dim = ink.shade >= SHADES / 2 || inkless;
    else if (ink.role == ROLE_WALL && (quiet || ink.shade >= SHADES / 2))
        style->dim = true;
    else if (ink.role == ROLE_WALL || ink.role == ROLE_GLOW)
        style->bold = theme->depth == DEPTH_NONE || dots;
    /* Bold also brightens the terminal's own colours, and those vanish on white. */
    style->bold &= inkless || theme->ground != GROUND_LIGHT;
    return look;
}

static bool is_hatched(Ink ink, const Theme *theme)
{
    bool is_tail = ink.role == ROLE_TRAIL && !ink.crisp;
    bool is_drab = theme->depth == DEPTH_NONE && ink.role == ROLE_WALL && ink.color < COLOR_UNSET &&
                   ink.color != 0;
    for (int channel = 0; channel < 3; channel++)
        is_drab = is_drab && color_channel(ink.color, channel) < VIVID_CHANNEL;
    return (is_tail || is_drab || ink.shade >= HATCHED_SHADE) &&
           !style_has_shades(ink.color, theme);
}

/* Stacked full blocks show seams in xterm, and a space on the colour does not. */
static Appearance filled_with(int color, const Theme *theme)
{
    if (theme->depth == DEPTH_NONE)
        return (Appearance){GLYPH_FULL, STYLE_PLAIN};
    return (Appearance){
        ' ', {.color = STYLE_OWN_COLOR, .behind = color, .reversed = color == STYLE_OWN_COLOR}};
}

/* A block that is larger than what it stands for is dimmed to give the same light. So edges look
 * smooth, and a small ball glides from cell to cell. A ball is dimmed less, or it would sink into
 * its tail. */
static Appearance on_background(Ink ink, Mask mask, const Theme *theme)
{
    bool smooth = !ink.crisp && style_has_shades(ink.color, theme),
         hatched = is_hatched(ink, theme);
    Block block = glyphs_fit_block(mask, smooth ? FIT_SMOOTH : FIT_CRISP, theme->mosaic);
    if (block.glyph == ' ')
        return BLANK;
    if (smooth && block.covered < 200)
        ink.shade = (uint8_t)(ink.shade + (SHADES - 1 - ink.shade) * (block.covered < 140 ? 7 : 4) /
                                              (ink.role == ROLE_BALL ? 2 * SHADES : SHADES));
    Appearance look = {block.glyph, STYLE_PLAIN};
    look.style.color = style_color(ink, theme);
    /* With no colour there may be no dimming either, so there even an edge is hatched. */
    if (hatched && (theme->depth == DEPTH_NONE || count_bits(mask) > SAMPLES * 2 / 3))
        look.glyph = ink.shade < THINLY_HATCHED_SHADE && count_bits(mask) > SAMPLES / 2
                         ? GLYPH_MEDIUM_SHADE
                         : GLYPH_LIGHT_SHADE;
    else if (block.glyph == GLYPH_FULL)
        return filled_with(look.style.color, theme);
    else
        look.style.dim = hatched;
    return look;
}

static Appearance in_two_colors(const Cell *cell, const Theme *theme)
{
    int front = style_color(cell->ink, theme), back = style_color(cell->behind, theme);
    if (front == back)
        return filled_with(front, theme);
    /* The terminal's own ink cannot be a background. */
    bool swapped = back == STYLE_OWN_COLOR;
    Block block = glyphs_fit_block(swapped ? cell->behind.mask : cell->ink.mask,
                                   front == STYLE_OWN_COLOR || swapped ? FIT_CRISP : FIT_EITHER,
                                   theme->mosaic);
    swapped |= block.swapped;
    int ink = swapped ? back : front, paper = swapped ? front : back;
    if (block.glyph == ' ' || block.glyph == GLYPH_FULL)
        return filled_with(block.glyph == ' ' ? paper : ink, theme);
    return (Appearance){block.glyph, {.color = ink, .behind = paper}};
}

Appearance appearance_of(const Cell *cell, const Theme *theme)
{
    Ink ink = cell->ink, behind = cell->behind;
    if (ink.role == ROLE_LETTER)
        return (Appearance){cell->glyph,
                            {style_exact(ink.color, theme), style_exact(behind.color, theme),
                             ink.tone > 0, ink.tone < 0, ink.crisp}};
    if (!ink.mask)
        return ink.role == ROLE_EMPTY || (cell->glyph == ' ' && !ink.crisp)
                   ? BLANK
                   : of_character(cell, theme);
    Mask both = cell_mask(cell);
    int front = count_bits(ink.mask), back = count_bits(behind.mask);
    if (back == 0)
        return on_background(ink, both, theme);
    /* With no colour, only a gap tells two balls apart. */
    if (theme->depth == DEPTH_NONE && behind.role == ROLE_BALL && both != WHOLE_MASK)
        return on_background(ink, front >= back ? ink.mask : behind.mask, theme);
    if (front + back >= SAMPLES - MOST_GAP && !is_hatched(ink, theme) && !is_hatched(behind, theme))
        return in_two_colors(cell, theme);
    /* With one colour to give, a ball or a wall keeps its own outline against a tail. */
    if (ink.role > behind.role && 2 * front >= back && behind.shade != PAINT_SHADE)
        return on_background(ink, ink.mask, theme);
    return on_background(front >= back ? ink : behind, both, theme);
}
