/* The look of one fading trail: a comet that leaves the ball wide and bright, tapers, and goes on
 * as a thread of dots. */
#ifndef VIEW_COMET_H
#define VIEW_COMET_H

#include "sim/ball.h"
#include "view/canvas.h"

typedef struct {
    Vec head;      /* where the ball is drawn */
    double radius; /* of the ball; 0 for a thread all the way */
    Color color;
    double speed_scale;             /* for COLOR_SPEED, as in color_of_speed */
    double seconds, thread_seconds; /* how long it may last, and its thread does */
    double speed;                   /* typical of the ball, which turns seconds into a length */
    int last_shade;                 /* the thread fades up to this one */
} Comet;

/* Draws a flight that began `age` seconds ago. */
void comet_draw(Canvas *canvas, const Comet *comet, const Leg *leg, double age);

#endif
