/* The look of one fading trail in braille or ASCII: a comet that leaves the ball wide and bright,
 * tapers to a thread, and dissolves. */
#ifndef VIEW_TAIL_H
#define VIEW_TAIL_H

#include "sim/geometry/flight.h"
#include "view/canvas.h"

/* The comet's length, in radii of its ball. What is left of a longer tail is a thread. */
#define TAPER_RADII 28.0

typedef struct {
    Vec head;      /* where the ball is drawn */
    double radius; /* of the ball */
    Color color;
    double speed_scale; /* for COLOR_SPEED, as in color_of_speed */
    double seconds;     /* how long it lasts */
    double speed;       /* typical of the ball, which turns seconds into a length */
    uint32_t company;   /* the number of tails on the screen; in a crowd each is plainer */
    int last_shade;     /* it fades up to this one */
    bool sober;         /* a thread all the way */
} TailWishes;

/* A tail, worked out for one canvas. Lengths are in dots across. */
typedef struct {
    TailWishes wishes;
    Vec head;
    double head_radius;
    double taper_seconds;
    int steps;
    double half_widths[SHADES];
} Tail;

void tail_prepare(Tail *tail, const Viewport *view, TailWishes wishes);

/* Draws the first `span` seconds of a flight that began `age` seconds ago. */
void tail_draw(Canvas *canvas, const Tail *tail, const Flight *flight, double span, double age);

#endif
