/* A wall that is a circle, or a part of one. shape.h says what each question means. */
#ifndef SIM_GEOMETRY_ARC_H
#define SIM_GEOMETRY_ARC_H

#include "sim/geometry/touch.h"

typedef struct {
    Vec centre;
    double radius;
    double from, to; /* degrees, clockwise on screen from +x, as they were given */
    double sweep;    /* degrees from the one to the other: above 0, and at most 360 */
    Vec spokes[2];   /* unit vectors from the centre to the two ends */
} Arc;

Arc arc_new(Vec centre, double radius, double from, double to);

static inline bool arc_is_whole(const Arc *arc)
{
    return arc->sweep == 360;
}

static inline Vec arc_end(const Arc *arc, int end)
{
    return vec_step(arc->centre, arc->spokes[end], arc->radius);
}

Capsule arc_bounds(const Arc *arc);
Vec arc_foot(const Arc *arc, Vec point, bool *on_arc);
Nearest arc_nearest(const Arc *arc, Vec point);
int arc_touches(const Arc *arc, Vec centre, Touch touches[MOST_TOUCHES]);
Touch arc_struck(const Arc *arc, HitKind part, Vec centre, Vec vel, double slack);
double arc_face_impact(const Arc *arc, const Sweep *sweep);

/* Radians through which the hollow face still turns, ahead of a ball that moves along it.
 * INFINITY if no end is near. */
double arc_turn_to_end(const Arc *arc, Vec centre, Vec vel);

#endif
