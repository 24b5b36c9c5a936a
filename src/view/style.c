/* A scene's colour takes three steps to the screen: it is suited to the background, lit and faded,
 * and rounded to what the terminal has. Fading and rounding both keep its hue. */
#include "view/style.h"

#include <string.h>

enum {
    ANSI_BLUE = 4,
    ANSI_WHITE = 7,
    ANSI_BRIGHT = 8,
    THEMED_COLORS = 16,
    FIRST_GREY = 232,
    CUBE_LEVELS = 6
};

/* A colour whose channels differ by less than this has no hue worth keeping. */
enum { LEAST_CHROMA = 40 };

static const int cube_levels[CUBE_LEVELS] = {0, 95, 135, 175, 215, 255};

/* The colour wheel again, as it looks best on each kind of background. */
static const Color vivid_wheel[WHEEL_HUES] = {0xff2a2e, 0xff8a1a, 0xffdf1e, 0xa8ff20,
                                              0x24ff3c, 0x12ffb4, 0x18e0ff, 0x22a2ff,
                                              0x5080ff, 0xaa62ff, 0xf452ff, 0xff52a4};
static const Color deep_wheel[WHEEL_HUES] = {0xd81020, 0xe46400, 0xbc8c00, 0x5c9e00,
                                             0x009e28, 0x009478, 0x008cbc, 0x0868e0,
                                             0x2434e0, 0x7020e0, 0xb410bc, 0xdc1878};

typedef struct {
    int low, high;
} Levels;

static Levels levels_of(Color color)
{
    int red = color_channel(color, 0), green = color_channel(color, 1),
        blue = color_channel(color, 2);
    return (Levels){int_min(red, int_min(green, blue)), int_max(red, int_max(green, blue))};
}

static int luma_of(Color color)
{
    return (3 * color_channel(color, 0) + 6 * color_channel(color, 1) + color_channel(color, 2)) /
           10;
}

static Color grey(int level)
{
    return (Color)level * 0x010101;
}

Theme theme_new(ColorDepth depth, Ground ground)
{
    return (Theme){depth, ground, .paper = ground == GROUND_LIGHT ? 0xffffff : 0};
}

Theme theme_on(ColorDepth depth, Color paper)
{
    return (Theme){depth, luma_of(paper) < 128 ? GROUND_DARK : GROUND_LIGHT, .paper = paper};
}

/* The first sixteen are the user's to choose, so those are only typical. */
static Color rgb_of_number(int number)
{
    static const Color themed[ANSI_BRIGHT] = {0x000000, 0xcd3131, 0x0dbc49, 0xd7b710,
                                              0x2472e8, 0xbc3fbc, 0x11a8cd, 0xb0b0b0};
    if (number < THEMED_COLORS)
        return color_mix(themed[number % ANSI_BRIGHT], 0xffffff, number < ANSI_BRIGHT ? 0 : 0.3);
    if (number >= FIRST_GREY)
        return grey(8 + 10 * (number - FIRST_GREY));
    number -= THEMED_COLORS;
    return (Color)(cube_levels[number / 36] << 16 | cube_levels[number / 6 % 6] << 8 |
                   cube_levels[number % 6]);
}

/* White and black each vanish on one theme, so both mean the terminal's own ink. */
static bool is_own_ink(Color color)
{
    Levels levels = levels_of(color);
    return color == COLOR_UNSET ||
           (color < COLOR_UNSET && (levels.low > 0xe8 || levels.high < 0x18));
}

static bool hardly_shows(Color rgb, const Theme *theme)
{
    return theme->ground == GROUND_LIGHT
               ? luma_of(rgb) > 180
               : theme->ground == GROUND_DARK && levels_of(rgb).high < 0x50;
}

/* A colour number stays the terminal's own, unless it would hardly show. Of the user's sixteen,
 * only black and white can be judged. */
static Color unnumbered_if_faint(Color color, const Theme *theme)
{
    enum { BLACK = 0, WHITE = 15 };
    int number = color_number(color);
    if (number < 0 || (number > BLACK && number < WHITE))
        return color;
    Color rgb = number == WHITE ? 0xffffff : rgb_of_number(number);
    return hardly_shows(rgb, theme) ? rgb : color;
}

static Color suited(Color color, const Theme *theme)
{
    bool light = theme->ground == GROUND_LIGHT;
    double turns;
    if (color == COLOR_QUIET)
        return theme->ground == GROUND_AUTO ? grey(0x6c)
                                            : color_mix(theme->paper, grey(light ? 0 : 0xff), 0.33);
    if (is_own_ink(color))
        return grey(light ? 0x22 : theme->ground == GROUND_DARK ? 0xee : 0xb0);
    if (color & COLOR_NUMBERED)
        return rgb_of_number(color_number(color));
    color = color_at_speed(color, 1, 1);
    if (theme->ground != GROUND_AUTO && color_find_hue(color, &turns))
        return color_on_wheel(light ? deep_wheel : vivid_wheel, turns);
    /* Any other colour is the user's own choice, and changes only if it would hardly show. */
    if (!hardly_shows(color, theme))
        return color;
    return light ? color_mix(color, 0, 1 - 150.0 / luma_of(color))
                 : color_mix(color, 0xffffff, 0.25);
}

Color style_rgb(Color color, const Theme *theme)
{
    return suited(unnumbered_if_faint(color, theme), theme);
}

static int nearest_level(double value, int first, int last)
{
    int best = first;
    while (best < last && 2 * value > cube_levels[best] + cube_levels[best + 1])
        best++;
    return best;
}

/* The colour among the 256 that has the darkest and brightest channels of `color` and the hue of
 * `hue`. Rounding each channel by itself would take a fading colour through grey. */
static int cube_color(Color color, Color hue)
{
    Levels wanted = levels_of(color), of_hue = levels_of(hue);
    if (of_hue.high - of_hue.low < LEAST_CHROMA)
        return FIRST_GREY + int_clamp((luma_of(color) - 3) / 10, 0, 23);
    int high = nearest_level(wanted.high, 1, CUBE_LEVELS - 1);
    /* The darkest level has only the six pure hues, and would turn an orange olive. */
    int middle = color_channel(hue, 0) + color_channel(hue, 1) + color_channel(hue, 2) -
                 of_hue.low - of_hue.high;
    if (high == 1 &&
        4 * int_min(middle - of_hue.low, of_hue.high - middle) > of_hue.high - of_hue.low)
        high = 2;
    int low = nearest_level(wanted.low, 0, high < 4 ? int_max(high - 2, 0) : high - 1);
    int index = 0;
    for (int channel = 0; channel < 3; channel++) {
        double share =
            (double)(color_channel(hue, channel) - of_hue.low) / (of_hue.high - of_hue.low);
        double value = cube_levels[low] + share * (cube_levels[high] - cube_levels[low]);
        index = CUBE_LEVELS * index + nearest_level(value, low, high);
    }
    /* A dark pure blue is all but invisible, so a blue that fades keeps some of its tint. */
    if (index < CUBE_LEVELS && color != hue && middle - of_hue.low > LEAST_CHROMA / 4)
        index +=
            color_channel(hue, 0) > color_channel(hue, 1) ? CUBE_LEVELS * CUBE_LEVELS : CUBE_LEVELS;
    return THEMED_COLORS + index;
}

static int ansi_color(Color color, ColorDepth depth)
{
    Levels levels = levels_of(color);
    if (levels.high - levels.low < LEAST_CHROMA)
        return STYLE_OWN_COLOR;
    int index = 0;
    for (int channel = 0; channel < 3; channel++)
        index |= (2 * color_channel(color, channel) > levels.low + levels.high) << channel;
    /* The other bright colours vanish on white, as plain blue does on black. */
    return index == ANSI_BLUE && depth == DEPTH_16 ? index + ANSI_BRIGHT : index;
}

Color style_exact_rgb(Color color)
{
    return color & COLOR_NUMBERED ? rgb_of_number(color_number(color)) : color;
}

int style_exact(Color color, const Theme *theme)
{
    int number = color_number(color);
    if (color == COLOR_UNSET || theme->depth == DEPTH_NONE)
        return STYLE_OWN_COLOR;
    if (number >= 0 && (number < THEMED_COLORS || theme->depth >= DEPTH_256))
        return theme->depth == DEPTH_8 ? number % ANSI_BRIGHT : number;
    Color rgb = style_exact_rgb(color);
    return theme->depth == DEPTH_DIRECT ? STYLE_RGB | (int)rgb
           : theme->depth == DEPTH_256  ? cube_color(rgb, rgb)
                                        : ansi_color(rgb, theme->depth);
}

bool style_has_shades(Color color, const Theme *theme)
{
    if (color & COLOR_NUMBERED)
        return theme->depth >= DEPTH_256 && color_number(color) >= THEMED_COLORS;
    return theme->depth >= DEPTH_256 && (!is_own_ink(color) || theme->ground != GROUND_AUTO);
}

/* An unknown background may be white, so there colours darken less, and thinning does more. */
static Color faded_dots(Color hue, int shade, Color paper, const Theme *theme)
{
    /* On a dark ground, what has only begun to fade is white-hot. */
    if (theme->ground == GROUND_DARK && shade > 0 && shade < HOT_SHADES)
        return color_mix(hue, 0xffffff, 0.62 * (HOT_SHADES - shade) / HOT_SHADES);
    /* A direct colour's code is twice as long, so it gets every other shade. */
    double share = (double)(theme->depth == DEPTH_DIRECT ? shade & ~1 : shade) / SHADES;
    /* Dots light only a fifth of their cell, so they keep their brightness long. */
    return color_mix(hue, paper,
                     share * (0.3 + 0.7 * share) * (theme->ground == GROUND_AUTO ? 0.65 : 0.85));
}

/* A pale colour would fade through grey, so on the way to a dark ground it loses its white first.
 */
static Color deepened(Color color, double share)
{
    Levels levels = levels_of(color);
    Color deep = 0;
    if (levels.high - levels.low < LEAST_CHROMA)
        return color;
    for (int channel = 0; channel < 3; channel++)
        deep = deep << 8 | (Color)((color_channel(color, channel) - levels.low) * levels.high /
                                   (levels.high - levels.low));
    return color_mix(color, deep, share);
}

static Color faded_solid(Color hue, Ink ink, Color paper, const Theme *theme)
{
    if ((ink.role == ROLE_TRAIL || (ink.role == ROLE_WALL && ink.shade == PAINT_SHADE)) &&
        theme->ground != GROUND_LIGHT)
        hue = deepened(hue, lesser(ink.shade / 5.0, 0.8));
    Color lit = ink.tone > 0 ? color_mix(hue, 0xffffff, 0.88 * ink.tone / TONES)
                             : color_mix(hue, 0, -0.55 * ink.tone / TONES);
    return color_mix(lit, paper, (theme->ground == GROUND_AUTO ? 0.8 : 1) * ink.shade / SHADES);
}

/* A colour with no shades has only a brighter twin, if that, and white. */
static int toned_number(int number, int tone, const Theme *theme)
{
    if (tone >= TONES - 1)
        return theme->depth > DEPTH_8 ? ANSI_WHITE + ANSI_BRIGHT : ANSI_WHITE;
    if (number == STYLE_OWN_COLOR || theme->depth == DEPTH_8)
        return number == STYLE_OWN_COLOR ? number : number % ANSI_BRIGHT;
    return tone >= TONES / 2 - 1 ? number | ANSI_BRIGHT : number;
}

static int shaded_color(Ink ink, const Theme *theme)
{
    Color color = unnumbered_if_faint(ink.color, theme), hue = suited(color, theme);
    int number = color_number(color);
    bool has_shades = style_has_shades(color, theme), as_it_is = ink.shade == 0 && ink.tone == 0;
    if (is_own_ink(color) && (!has_shades || (as_it_is && ink.role != ROLE_BALL)))
        return STYLE_OWN_COLOR;
    if (!has_shades)
        return toned_number(number >= 0 && number < THEMED_COLORS ? number
                                                                  : ansi_color(hue, theme->depth),
                            ink.tone, theme);
    if (as_it_is && number >= 0)
        return number;
    Color paper = theme->depth == DEPTH_DIRECT ? theme->paper : grey(luma_of(theme->paper));
    Color faded = ink.mask || ink.tone ? faded_solid(hue, ink, paper, theme)
                                       : faded_dots(hue, ink.shade, paper, theme);
    return theme->depth == DEPTH_DIRECT ? STYLE_RGB | (int)faded : cube_color(faded, hue);
}

/* A frame asks for the same few colours over and over, so the last answers are kept. */
int style_color(Ink ink, const Theme *theme)
{
    enum { CACHE_BITS = 12 };
    static struct Answer {
        Color color;
        uint32_t light;
        int answer;
    } answers[1 << CACHE_BITS];
    static Theme answered_for;
    if (!theme_equal(theme, &answered_for) && answered_for.depth != DEPTH_NONE)
        memset(answers, 0, sizeof answers);
    answered_for = *theme;
    if (theme->depth == DEPTH_NONE)
        return STYLE_OWN_COLOR;
    uint32_t light =
        (uint32_t)((ink.tone + TONES + 1) << 17 | ink.shade << 9 | ink.role << 1 | (ink.mask != 0));
    struct Answer *known = &answers[(ink.color * 31 + light) * 0x9e3779b1U >> (32 - CACHE_BITS)];
    if (known->color != ink.color || known->light != light)
        *known = (struct Answer){ink.color, light, shaded_color(ink, theme)};
    return known->answer;
}
