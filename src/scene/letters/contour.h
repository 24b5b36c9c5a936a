/* The outlines of a bitmap's ink, as closed chains of segments.
 *
 * Each ink has outlines of its own. Pixels that touch at a corner, between blanks, belong together,
 * and there the steps are cut off at 45 degrees, so a slanted stroke becomes a channel that a ball
 * can fly along. */
#ifndef SCENE_LETTERS_CONTOUR_H
#define SCENE_LETTERS_CONTOUR_H

#include "base/segment.h"
#include "scene/letters/bitmap.h"

/* In pixels. The outlines lie this far outside the ink, which makes strokes bolder and rounder. */
#define CONTOUR_SWELL 0.08

typedef void SideVisitor(void *context, Segment side, Color ink);

/* Calls `visit` for every segment, in pixels. The middle of an ink pixel is at least 0.42 of a
 * pixel from them all. */
void contour_trace(const Bitmap *bitmap, SideVisitor *visit, void *context);

#endif
