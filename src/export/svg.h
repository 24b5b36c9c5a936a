/* A vector picture of the walls, the balls and their exact paths, in world coordinates. */
#ifndef EXPORT_SVG_H
#define EXPORT_SVG_H

#include <stdio.h>

#include "scene/scene.h"

enum { SVG_MOST_FLIGHTS = 1000000 };

typedef struct SvgFlight SvgFlight;

/* Starts as all zero. */
typedef struct {
    SvgFlight *flights;
    uint32_t count;
} SvgPaths;

/* Keeps a flight that ends at `end`. False if there are too many. */
bool svg_record(SvgPaths *paths, uint32_t ball, const Ball *flight, Instant end);
void svg_free(SvgPaths *paths);

/* Every ball's last flight, up to `now`, has been recorded. The caller checks the stream. */
void svg_write(FILE *out, const Scene *scene, SvgPaths *paths, Instant now);

#endif
