/* The one rasteriser of all that has an area: balls, tails, paint and thick walls.
 *
 * Each is a convex shape, which covers one stretch of each row of samples, and a light, which says
 * what colour it has at a place. Cells gather the samples, and glyphs.h turns them into characters.
 * Places and lengths are in square units, as viewport_to_square gives them. */
#ifndef VIEW_SOLID_H
#define VIEW_SOLID_H

#include "view/canvas.h"

typedef struct Light {
    Ink ink;
    void (*shine)(const struct Light *light, Vec at, Ink *ink); /* NULL for the same all over */
    bool dotted;    /* it is too fine for blocks, even where there are those */
    bool by_halves; /* a cell that it fills has a colour to spare, so its halves are lit apart */
} Light;

typedef struct {
    Vec centre;
    double radius;
} Round;

/* A convex polygon whose corners are discs. One corner makes a disc, and two make a stroke with
 * round ends, which tapers if they differ. */
void solid_draw(Canvas *canvas, const Round *corners, uint32_t count, const Light *light);

/* The nearest box whose sides lie on the lines of a grid. */
Box solid_on_grid(Vec middle, Vec size, Vec step);

/* The nearest box of whole sextants, which a mosaic shows exactly. */
void solid_tile(Canvas *canvas, Vec middle, Vec size, const Light *light);

enum { TALLEST_NIB = 16 };

/* The round tip of a pen. */
typedef struct {
    int width, height;       /* in samples */
    int insets[TALLEST_NIB]; /* of each of its rows, which make it round */
} Nib;

Nib solid_nib(const Canvas *canvas, double half_width);

/* Adds the nib to the canvas's shape in hand. `x` and `y` are its top left sample. */
void solid_stamp(Canvas *canvas, const Nib *nib, int x, int y);

/* Draws the shape in hand, and leaves none. */
void solid_fill(Canvas *canvas, const Light *light);

#endif
