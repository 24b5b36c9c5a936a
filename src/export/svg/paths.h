/* Gathers the flights of a run for drawing, and merges those that are too small to see.
 *
 * A ball in a pile begins a new flight at every tick. A row of them becomes one straight flight at
 * a steady speed, for as long as that stays close to the ball at every moment. */
#ifndef EXPORT_SVG_PATHS_H
#define EXPORT_SVG_PATHS_H

#include "export/svg/markup.h"

typedef struct Merging Merging;

/* Starts as all zero, but for the tolerance. */
typedef struct {
    double tolerance; /* in world units */
    Leg *legs;
    uint32_t count;
    Merging *mergings; /* one for each ball so far */
    uint32_t ball_count;
} Paths;

/* Adds a ball's next flight. */
void paths_add(Paths *paths, Leg leg);

/* The next flight of the ball with that number does not start where its last one ended. */
void paths_break(Paths *paths, uint32_t number);

/* By ball, and then by time. Nothing can be added afterwards. */
void paths_sort(Paths *paths);

void paths_free(Paths *paths);

#endif
