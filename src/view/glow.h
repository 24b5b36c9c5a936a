/* The mark of a bounce: the wall glows in the ball's colour, and throws a few sparks.
 *
 * Glows follow from the collisions and their times alone. Three rules keep them from strobing: the
 * more often walls are hit the fainter they are, a place that glows is not lit again, and only so
 * many burn at once. */
#ifndef VIEW_GLOW_H
#define VIEW_GLOW_H

#include "scene/scene.h"
#include "sim/collision.h"
#include "view/canvas.h"

enum { MOST_GLOWS = 16 };

typedef struct {
    double time;
    Vec contact, normal;
    float strength; /* up to 1; 0 in a slot that was never used */
    float speed, radius;
    Color color;
    bool flashes; /* it has a ring of light, as at a bumper or at either end of a warp */
} Glow;

/* All zero at the start. It holds no pointers, so a copy is a snapshot. */
typedef struct {
    Glow ring[MOST_GLOWS];
    uint32_t oldest;
    double rate, rated_at; /* hits a second of late, as of that time */
} Glows;

void glows_hear(Glows *glows, const Scene *scene, const Collision *collision);

/* Lights the walls that are on `frame`. `speed_scale` is as in color_of_speed. */
void glows_draw(const Glows *glows, const Scene *scene, double now, double speed_scale,
                Canvas *frame);

#endif
