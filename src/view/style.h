/* How a cell looks on a terminal with so many colours. The background is never set. */
#ifndef VIEW_STYLE_H
#define VIEW_STYLE_H

#include "view/canvas.h"

typedef enum { DEPTH_NONE, DEPTH_8, DEPTH_16, DEPTH_256, DEPTH_DIRECT } ColorDepth;

/* GROUND_AUTO stands for one that is not known. */
typedef enum { GROUND_AUTO, GROUND_DARK, GROUND_LIGHT } Ground;

enum { STYLE_OWN_COLOR = -1 };

typedef struct {
    int color; /* the terminal's number for it: 0xRRGGBB at DEPTH_DIRECT */
    bool bold, dim;
} Style;

#define STYLE_PLAIN ((Style){STYLE_OWN_COLOR, false, false})

/* A ball's or a wall's colour as 0xRRGGBB, as a terminal with that background shows it. */
Color style_rgb(Color color, bool dark);

Style style_of(Cell cell, ColorDepth depth);

static inline bool style_equal(Style a, Style b)
{
    return a.color == b.color && a.bold == b.bold && a.dim == b.dim;
}

#endif
