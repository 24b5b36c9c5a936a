/* A collision's geometry in words and figures, for the overlay's panel. */
#ifndef EXPLAIN_CAPTION_H
#define EXPLAIN_CAPTION_H

#include "explain/geometry.h"

enum { CAPTION_MOST_LINES = 30 };

typedef struct {
    struct {
        char text[160];
        Step step;
        bool vital; /* it stays when the screen is too small for all */
    } lines[CAPTION_MOST_LINES];
    int count;
} Caption;

/* With `symbols` it uses Greek letters and the degree sign, else only ASCII. */
void caption_write(const Geometry *geometry, bool symbols, Caption *caption);

#endif
