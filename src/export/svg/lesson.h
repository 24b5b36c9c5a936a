/* --explain in an SVG: the diagram over the world, and its caption beneath. */
#ifndef EXPORT_SVG_LESSON_H
#define EXPORT_SVG_LESSON_H

#include "explain/lookahead.h"
#include "export/svg/markup.h"

/* The pixels that the caption needs. */
enum { SVG_CAPTION_WIDTH = 920, SVG_CAPTION_HEIGHT = 300 };

void svg_lesson(const Svg *svg, const Sim *sim);

#endif
