/* The geometry of one collision, as a lesson asks for it in three steps: how far the ball is from
 * the line, whether the foot of the perpendicular is on the wall, and where the bounce goes. */
#ifndef EXPLAIN_GEOMETRY_H
#define EXPLAIN_GEOMETRY_H

#include "scene/color.h"
#include "sim/sim.h"

typedef enum { STEP_NONE, STEP_LINE, STEP_FOOT, STEP_BOUNCE } Step;

/* Each step has one colour, in the diagram and in the panel. */
static inline Color step_color(Step step)
{
    static const Color colors[] = {COLOR_UNSET, 0xdcb000, 0x10b4d8, 0xdc48e0};
    return colors[step];
}

typedef struct {
    const World *world;
    Collision hit;
    double wait; /* seconds until it */
    Vec centre;  /* of the ball, now */

    bool has_line; /* an edge or a wall, by its face or its end */
    Segment wall;
    double foot; /* 0 at one end, 1 at the other */
    Disc round;  /* the end, peg or ball that is hit, as it is now */

    Vec contact, normal;          /* the normal has length 1 */
    Vec incoming, outgoing;       /* velocities */
    double incidence, reflection; /* degrees from the normal */
    double theta, alpha, heading; /* the surface's direction, and the ball's before and after */
    double mirrored;              /* 2 theta - alpha: the heading that a mirror would give */
    double normal_heading;
} Geometry;

/* `hit` lies at or after `now`, on the ball's present flight or the one that has just ended. */
Geometry geometry_of(const World *world, const Collision *hit, Instant now);

#endif
