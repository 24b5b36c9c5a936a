/* The outlines of a bitmap's ink, as closed chains of segments.
 *
 * Pixels that touch at a corner belong together, and there the steps are cut off at 45 degrees, so
 * a slanted stroke becomes a channel that a ball can fly along. */
#ifndef SCENE_LETTERS_CONTOUR_H
#define SCENE_LETTERS_CONTOUR_H

#include "base/segment.h"
#include "scene/letters/bitmap.h"

/* In pixels. The outlines lie this far outside the ink, which makes strokes bolder and rounder. */
#define CONTOUR_SWELL 0.08

/* Calls `visit` for every segment, in pixels. The middle of an ink pixel is at least 0.43 of a
 * pixel from them all. */
void contour_trace(const Bitmap *bitmap, void (*visit)(void *context, Segment side), void *context);

#endif
