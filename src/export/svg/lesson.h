/* --explain, or a puzzle, in an SVG: the diagram over the world, and its caption beneath. */
#ifndef EXPORT_SVG_LESSON_H
#define EXPORT_SVG_LESSON_H

#include "explain/sheet.h"
#include "export/svg/markup.h"

/* The pixels that the caption needs. */
enum { SVG_CAPTION_WIDTH = 920, SVG_LESSON_HEIGHT = 300, SVG_PUZZLE_HEIGHT = 140 };

void svg_lesson(const Svg *svg, const Sim *sim);
void svg_sheet(const Svg *svg, const Sheet *sheet, const Sim *sim);

#endif
