/* What a colour comes out as on one terminal, given how many colours it has and what its background
 * is. */
#ifndef VIEW_STYLE_H
#define VIEW_STYLE_H

#include "view/canvas.h"

typedef enum { DEPTH_NONE, DEPTH_8, DEPTH_16, DEPTH_256, DEPTH_DIRECT } ColorDepth;

/* GROUND_AUTO stands for a background that is not known. */
typedef enum { GROUND_AUTO, GROUND_DARK, GROUND_LIGHT } Ground;

typedef struct {
    ColorDepth depth;
    Ground ground;
    Color paper; /* the background's own colour, into which things fade */
    Mosaic mosaic;
} Theme;

/* The paper is taken to be black, or white if the ground is light. */
Theme theme_new(ColorDepth depth, Ground ground);

/* For a background whose colour is known. */
Theme theme_on(ColorDepth depth, Color paper);

static inline bool theme_equal(const Theme *a, const Theme *b)
{
    return a->depth == b->depth && a->ground == b->ground && a->paper == b->paper &&
           a->mosaic == b->mosaic;
}

/* A style's colour is the terminal's own, one of its numbers, or STYLE_RGB plus 0xRRGGBB. */
enum { STYLE_OWN_COLOR = -1, STYLE_RGB = 1 << 24 };

typedef struct {
    int color, behind;
    bool bold, dim, reversed;
} Style;

#define STYLE_PLAIN ((Style){STYLE_OWN_COLOR, STYLE_OWN_COLOR, false, false, false})

int style_color(Ink ink, const Theme *theme);

/* A colour of the user's text, which is only rounded to what the terminal has. */
int style_exact(Color color, const Theme *theme);

/* The same as 0xRRGGBB. */
Color style_exact_rgb(Color color);

/* Whether the colour can fade and be lit. If not, a cell can only be dimmed. */
bool style_has_shades(Color color, const Theme *theme);

static inline bool style_equal(Style a, Style b)
{
    return a.color == b.color && a.behind == b.behind && a.bold == b.bold && a.dim == b.dim &&
           a.reversed == b.reversed;
}

/* A ball's or a wall's colour as 0xRRGGBB, as a terminal with that background shows it. */
Color style_rgb(Color color, const Theme *theme);

#endif
