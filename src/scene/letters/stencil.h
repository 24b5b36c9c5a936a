/* Turns a bitmap into a scene: walls round the ink, and in each part of it balls that paint it. */
#ifndef SCENE_LETTERS_STENCIL_H
#define SCENE_LETTERS_STENCIL_H

#include "scene/builtin/generate.h"
#include "scene/letters/bitmap.h"

/* The width, in world units, of the pixels of a picture that is as large as fits. */
double stencil_pixel(Layout layout, Vec pixels, double pixel_aspect);

/* Fills a new scene, with the box `frame` of the bitmap as large as fits. Each part gets
 * `balls_each` balls, or for 0 as many as suit its area.
 *
 * A part's balls depend only on the seed and on that part, so they are the same in two bitmaps that
 * differ elsewhere. */
void stencil_make(Scene *scene, Layout layout, const Bitmap *bitmap, Box frame,
                  uint32_t balls_each);

#endif
