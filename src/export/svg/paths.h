/* Gathers the flights of a run for drawing, and merges those that are too small to see.
 *
 * A ball in a pile begins a new flight at every tick. A row of them becomes one straight flight at
 * a steady speed, for as long as that stays close to the ball at every moment. */
#ifndef EXPORT_SVG_PATHS_H
#define EXPORT_SVG_PATHS_H

#include "export/svg/markup.h"

/* One ball's flights, in order. */
typedef struct {
    Leg *legs;
    uint32_t count;
    /* The velocities from the last leg's start that pass close to all that it stands for. Each
     * further flight can only narrow those. This is known as the swinging door. */
    Box door;
} Path;

/* Starts as all zero, but for the tolerance. */
typedef struct {
    double tolerance; /* in world units */
    Path *items;      /* in the order of the balls' numbers */
    uint32_t count, leg_count;
} Paths;

/* Adds a ball's next flight. */
void paths_add(Paths *paths, Leg leg);

void paths_free(Paths *paths);

#endif
