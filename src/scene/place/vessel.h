/* The regions that the balls' centres can reach. Balls that cannot reach each other are in
 * different vessels. Both the measurements and the placing of balls go by this survey. */
#ifndef SCENE_PLACE_VESSEL_H
#define SCENE_PLACE_VESSEL_H

#include "sim/world.h"

enum { MOST_VESSELS = 16, NO_VESSEL = MOST_VESSELS, VESSEL_STRIPS = 96 };

/* Its figures are for balls of the mean radius in it. They are exact for an upright rectangle, and
 * otherwise good to about a hundredth. */
typedef struct {
    Box bounds;
    double area, perimeter;
    float strips[2][VESSEL_STRIPS]; /* the shares of its area, in even steps along x and along y */
    float passages[2][VESSEL_STRIPS]; /* the width that is open from each strip to the next */
} Vessel;

typedef struct {
    Vessel vessels[MOST_VESSELS];
    uint32_t count;
    uint8_t *vessel_of; /* for each ball; NO_VESSEL if there were too many to survey */
} Survey;

/* For balls of their radii times `scale`, with moving walls as they stand at `now`. */
Survey survey_vessels(const World *world, Instant now, double scale);
void survey_free(Survey *survey);

/* Whether it is an upright rectangle, though perhaps with thin walls in it. */
static inline bool vessel_is_rectangle(const Vessel *vessel)
{
    Vec size = box_size(vessel->bounds);
    return vessel->area > 0.98 * size.x * size.y;
}

/* The same with none, so that nothing holds a ball up but the floor. */
static inline bool vessel_is_box(const Vessel *vessel)
{
    Vec size = box_size(vessel->bounds);
    return vessel_is_rectangle(vessel) && vessel->perimeter < 2.04 * (size.x + size.y);
}

#endif
