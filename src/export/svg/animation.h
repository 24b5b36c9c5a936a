/* Balls that fly their paths in a loop, in SVG's own animation elements. Those need no script, so
 * they play wherever a picture can stand. */
#ifndef EXPORT_SVG_ANIMATION_H
#define EXPORT_SVG_ANIMATION_H

#include "export/svg/paths.h"

void svg_animate_trails(const Svg *svg, const Paths *paths);
void svg_animate_balls(const Svg *svg, const Paths *paths);

/* Within an element: it shows only from the one time until the other. */
void svg_animate_life(const Svg *svg, double from, double until);

/* A ring of sparks that flies apart. It shows even within an element that is hidden. */
void svg_animate_burst(const Svg *svg, Vec at, ColorText color, double time);

#endif
