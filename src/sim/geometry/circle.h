/* When a flight meets a circle.
 *
 * Only a straight flight has a usable formula. Any other is cut into stretches that only approach
 * the centre or only recede from it, each with at most one contact. That holds for the lightest
 * graze, and for a ball that has just left the same circle. */
#ifndef SIM_GEOMETRY_CIRCLE_H
#define SIM_GEOMETRY_CIRCLE_H

#include "sim/geometry/flight.h"

enum { MOST_TURNS = 4 };

typedef struct {
    Flight flight; /* seen from the centre */
    int count;
    double times[MOST_TURNS + 2]; /* stretch i lasts from times[i] to times[i + 1] */
} Stretches;

/* Of the first `horizon` seconds. A straight flight has no drag here, and needs no horizon. */
void circle_stretches(Stretches *stretches, const Flight *flight, Vec centre, double horizon);

/* The side from which a circle is met, as the sign of the gap's growth with the distance. */
#define FROM_INSIDE (-1.0)
#define FROM_OUTSIDE 1.0

typedef struct {
    double radius;
    double side;
    double graze;    /* a path that cuts no deeper than this misses */
    double embedded; /* one that starts deeper than this passes out */
} Rim;

/* The time of the contact in one stretch, or INFINITY. */
double circle_contact(const Stretches *stretches, int stretch, Rim rim);

/* When a flight first meets a circle from outside, within `horizon` seconds, or INFINITY. A path
 * that cuts no deeper than `graze` misses, and one that starts deep inside passes out. */
double circle_time_to_disc(const Flight *flight, Vec centre, double radius, double graze,
                           double horizon);

#endif
