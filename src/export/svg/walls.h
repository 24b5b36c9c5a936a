/* A scene's walls, pegs and border: as they stand, or as they move and break. */
#ifndef EXPORT_SVG_WALLS_H
#define EXPORT_SVG_WALLS_H

#include "export/svg/markup.h"

/* All of them, or only those that svg_animate_walls hides from a reader who wants no motion. */
void svg_walls(const Svg *svg, const Scene *scene, Instant now, bool only_changing);

/* A body in one colour, for a stretch of time. */
typedef struct {
    uint32_t body;
    Color color;
    double from, until;
    bool breaks; /* at its end */
} Guise;

/* First the latest of each body, in their order, and then the others. The caller frees them. */
typedef struct {
    Guise *items;
    uint32_t count;
} Guises;

void guises_begin(Guises *guises, const Scene *scene);
void guises_hear(Guises *guises, const Scene *scene, const Collision *collision);
void svg_animate_walls(const Svg *svg, const Guises *guises);

#endif
