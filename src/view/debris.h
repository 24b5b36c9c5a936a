/* What is left of a wall that breaks or a ball that goes. It is for the eye alone: each piece is a
 * flight from that moment, which nothing hits. */
#ifndef VIEW_DEBRIS_H
#define VIEW_DEBRIS_H

#include "scene/scene.h"
#include "view/canvas.h"

typedef struct {
    Vec pos, vel;
    double start;
    float life, radius;
    Color color;
    uint32_t letter; /* its index plus 1, if it is one */
} Piece;

/* All zero at the start. */
typedef struct {
    Piece *pieces; /* the oldest first */
    uint32_t count;
} Debris;

/* `ball` is as it was at its end. */
void debris_burst_ball(Debris *debris, const World *world, const Ball *ball, Color color);

/* The pieces fly off from `blow`, which is a ball as it arrived. */
void debris_burst_body(Debris *debris, const Scene *scene, uint32_t body, const Ball *blow);

void debris_draw(const Debris *debris, const Scene *scene, double now, Role role, Canvas *canvas);

/* For a world that has ended. They are in the winner's colour, or with COLOR_UNSET in many. */
void debris_draw_fireworks(const Scene *scene, double now, Color color, Canvas *canvas);

#endif
