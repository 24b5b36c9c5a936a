/* The look of one fading trail among solid things: a comet that leaves the ball wide and bright,
 * tapers, and goes on as a thread of dots. */
#ifndef VIEW_COMET_H
#define VIEW_COMET_H

#include "view/tail.h"

/* Draws a flight that began `age` seconds ago. The thread lasts until `thread_seconds`. */
void comet_draw(Canvas *canvas, const TailWishes *wishes, double thread_seconds, const Leg *leg,
                double age);

#endif
