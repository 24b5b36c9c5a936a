/* Fits the world to a grid of cells.
 *
 * A cell is two dots wide and four high. In most fonts that makes a dot about square, and `tall`
 * makes up for the rest. Dots and cells count from the top left, as the world does; dot n covers n
 * up to n + 1. */
#ifndef VIEW_VIEWPORT_H
#define VIEW_VIEWPORT_H

#include "base/vec.h"

enum { CELL_DOTS_X = 2, CELL_DOTS_Y = 4 };

/* The place of a cell or of a dot. */
typedef struct {
    int x, y;
} Spot;

static inline bool spot_equal(Spot a, Spot b)
{
    return a.x == b.x && a.y == b.y;
}

typedef struct {
    int columns, rows;
} Size;

typedef enum {
    CHARSET_AUTO,
    CHARSET_ASCII,
    CHARSET_BRAILLE,
    CHARSET_BLOCKS,
    CHARSET_MOSAIC
} Charset;

/* Slanted pieces should meet at thirds of a cell's height, but some terminals draw them at
 * quarters. */
typedef enum { MOSAIC_NONE, MOSAIC_IN_THIRDS, MOSAIC_IN_QUARTERS } Mosaic;

/* What a picture is drawn for. */
typedef struct {
    Size size;
    Charset charset;    /* never CHARSET_AUTO */
    double cell_aspect; /* a cell's height over its width */

    bool widens; /* characters of ambiguous width, such as blocks and Greek, take two columns */
    bool colorless;
    bool slants_in_quarters;
    int rows_kept; /* for text, under the world */
} Display;

#define USUAL_CELL_ASPECT 2.0

typedef struct {
    int columns, rows, rows_kept;
    bool braille; /* else ASCII, which draws lines a cell at a time */
    bool blocks;  /* things are solid, unless they are too thin */
    bool symbols; /* text may have more than ASCII and braille */

    bool colorless;
    Mosaic mosaic;
    Vec world_size;
    double scale;     /* dots across in a world unit */
    double tall;      /* a dot's height over its width */
    Spot first, last; /* the world's corner dots */
} Viewport;

Viewport viewport_fit(Vec world_size, Display display);

/* The same screen, for a world of this size that leaves the lowest rows to text. */
Viewport viewport_refit(Viewport view, Vec world_size, int rows_kept);

static inline Vec viewport_to_dots(const Viewport *view, Vec point)
{
    return (Vec){view->first.x + point.x * view->scale,
                 view->first.y + point.y * view->scale / view->tall};
}

/* The same in square units, one dot wide, whatever the shape of the font. */
static inline Vec viewport_to_square(const Viewport *view, Vec point)
{
    return (Vec){view->first.x + point.x * view->scale,
                 view->first.y * view->tall + point.y * view->scale};
}

/* These keep within the world. */
Spot viewport_dot_at(const Viewport *view, Vec point);
Spot viewport_cell_at(const Viewport *view, Vec point);
Vec viewport_from_dots(const Viewport *view, Vec dots);
Vec viewport_cell_centre(const Viewport *view, Spot cell);

#endif
