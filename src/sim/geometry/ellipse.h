/* A wall that is an upright ellipse. shape.h says what each question means. */
#ifndef SIM_GEOMETRY_ELLIPSE_H
#define SIM_GEOMETRY_ELLIPSE_H

#include "sim/geometry/touch.h"

typedef struct {
    Vec centre, half_axes;
} Ellipse;

Capsule ellipse_bounds(const Ellipse *ellipse);
Vec ellipse_foot(const Ellipse *ellipse, Vec point);

/* The nearest comes first. */
int ellipse_touches(const Ellipse *ellipse, Vec centre, Touch touches[2]);

Touch ellipse_struck(const Ellipse *ellipse, Vec centre, Vec vel, double slack);
double ellipse_impact(const Ellipse *ellipse, const Sweep *sweep);

#endif
