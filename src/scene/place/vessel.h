/* The region that the balls' centres can reach. Its area and its perimeter are the ones for which
 * balls that do not meet obey PA = NkT exactly. */
#ifndef EXPLAIN_VESSEL_H
#define EXPLAIN_VESSEL_H

#include "sim/world.h"

typedef struct {
    Box bounds;
    double area, perimeter;
} Vessel;

/* For balls of the mean radius, with moving walls as they stand now. It is exact for an upright
 * rectangle, and otherwise good to about a hundredth. */
Vessel vessel_survey(const World *world, Instant now);

#endif
