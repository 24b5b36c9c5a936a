/* The rules of a puzzle, and shots that are tried out in full. */
#ifndef SIM_PUZZLE_H
#define SIM_PUZZLE_H

#include "sim/collision.h"

/* Seconds after which a ball that is still on its way is taken never to get there. */
#define LONGEST_SHOT 600.0

/* Turns ball 1 to that heading, in a world that is at its start, and lets the puzzle go. */
void puzzle_shoot(World *world, double degrees);

/* Call for each side of a collision in a puzzle. */
void puzzle_judge(World *world, const Collision *side);

/* A flight of ball 1, and what ended it. */
typedef struct {
    Leg leg;
    Target target;
    Vec normal;
    bool mirrored; /* by the face of a straight wall that stood still, with no loss and no effect */
} ShotLeg;

typedef struct {
    ShotLeg *legs; /* the caller frees them */
    uint32_t count, bounces;
    bool won;
} Shot;

/* Plays a shot in a copy of a world that is at its start; perhaps only up to the first contact. */
Shot puzzle_try(const World *world, double degrees, bool to_first_contact);

#endif
