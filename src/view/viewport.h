/* Fits the world to a grid of cells.
 *
 * A cell is two dots wide and four high, so dots are square and one scale serves both axes. Dots
 * and cells count from the top left, as the world does; dot n covers n up to n + 1. */
#ifndef VIEW_VIEWPORT_H
#define VIEW_VIEWPORT_H

#include "base/vec.h"

enum { CELL_DOTS_X = 2, CELL_DOTS_Y = 4 };

/* The place of a cell or of a dot. */
typedef struct {
    int x, y;
} Spot;

typedef struct {
    int columns, rows;
} Size;

typedef enum { CHARSET_AUTO, CHARSET_ASCII, CHARSET_BRAILLE, CHARSET_BLOCKS } Charset;

/* What a picture is drawn for. */
typedef struct {
    Size size;
    Charset charset;    /* never CHARSET_AUTO */
    double cell_aspect; /* a cell's height over its width */
    bool plain;         /* it gets no colour codes, so no cell may be reversed */
} Display;

#define USUAL_CELL_ASPECT 2.0

typedef struct {
    int columns, rows;
    bool braille; /* else ASCII, which draws lines a cell at a time */
    Vec world_size;
    double scale;     /* dots in a world unit */
    Spot first, last; /* the world's corner dots */
} Viewport;

Viewport viewport_fit(Vec world_size, Display display);

/* The shape of a screen: its width over its height. */
double viewport_aspect(Display display);

static inline Vec viewport_to_dots(const Viewport *view, Vec point)
{
    return vec_step((Vec){view->first.x, view->first.y}, point, view->scale);
}

/* These keep within the world. */
Spot viewport_dot_at(const Viewport *view, Vec point);
Spot viewport_cell_at(const Viewport *view, Vec point);
Vec viewport_from_dots(const Viewport *view, Vec dots);
Vec viewport_cell_centre(const Viewport *view, Spot cell);

#endif
