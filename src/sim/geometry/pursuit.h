/* When a flight meets a shape that moves. */
#ifndef SIM_GEOMETRY_PURSUIT_H
#define SIM_GEOMETRY_PURSUIT_H

#include <stddef.h>

#include "sim/geometry/motion.h"

/* `pose` is that at the flight's start. The sweep's horizon must be finite. It only ends the
 * search, and so never changes a hit that lies within it. Adds the effort to `work`. */
Strike pursuit_impact(const Shape *shape, const Motion *motion, Pose pose, const Sweep *sweep,
                      size_t *work);

#endif
