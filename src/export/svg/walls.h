/* A scene's walls, pegs and border: as they stand, or as they move and break. */
#ifndef EXPORT_SVG_WALLS_H
#define EXPORT_SVG_WALLS_H

#include "export/svg/markup.h"

/* All of them, or only those that svg_animate_walls hides from a reader who wants no motion. */
void svg_walls(const Svg *svg, const Scene *scene, Instant now, bool only_changing);

/* `broken_at` has a time for each body, or INFINITY. */
void svg_animate_walls(const Svg *svg, const double *broken_at);

#endif
