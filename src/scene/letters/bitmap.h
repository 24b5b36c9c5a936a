/* A picture in pixels that are blank or of some ink: what text and text art have in common. */
#ifndef SCENE_LETTERS_BITMAP_H
#define SCENE_LETTERS_BITMAP_H

#include "base/memory.h"
#include "base/vec.h"
#include "scene/color.h"

/* A pixel is a colour, or blank. Plain ink leaves its colour to the scene. */
#define PIXEL_PLAIN COLOR_UNSET
#define PIXEL_BLANK ((Color)UINT32_MAX)

typedef struct {
    int width, height;
    double pixel_aspect; /* a pixel's height over its width */
    Color *ink;          /* row by row; the owner frees it */
} Bitmap;

static inline Bitmap bitmap_new(int width, int height, double pixel_aspect)
{
    Color *ink = memory_zeroed((size_t)width * (size_t)height, sizeof *ink);
    for (int i = 0; i < width * height; i++)
        ink[i] = PIXEL_BLANK;
    return (Bitmap){width, height, pixel_aspect, ink};
}

/* All is blank outside. */
static inline Color bitmap_at(const Bitmap *bitmap, int x, int y)
{
    return x >= 0 && x < bitmap->width && y >= 0 && y < bitmap->height
               ? bitmap->ink[y * bitmap->width + x]
               : PIXEL_BLANK;
}

/* The least box that holds the ink, from corner to corner of its pixels. It may be BOX_EMPTY. */
static inline Box bitmap_bounds(const Bitmap *bitmap)
{
    Box box = BOX_EMPTY;
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            if (bitmap_at(bitmap, x, y) != PIXEL_BLANK)
                box = box_join(box, (Box){{x, y}, {x + 1, y + 1}});
    return box;
}

#endif
