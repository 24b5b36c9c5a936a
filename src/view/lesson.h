/* The geometry of one collision, as figures and as the words of the overlay's panel. */
#ifndef VIEW_LESSON_H
#define VIEW_LESSON_H

#include "sim/sim.h"
#include "view/canvas.h"

/* The three questions have one colour each, in the drawing and in the panel. */
#define COLOR_LINE ((Color)0xdcb000)
#define COLOR_FOOT ((Color)0x10b4d8)
#define COLOR_BOUNCE ((Color)0xdc48e0)

typedef struct {
    const World *world;
    Collision hit;
    double wait; /* seconds until it */
    Vec centre;  /* of the ball, now */

    bool has_line; /* an edge or a wall, by its face or its end */
    Wall wall;
    double foot; /* 0 at one end, 1 at the other */
    Peg round;   /* the end, peg or ball that is hit, as it is now */

    Vec contact, normal;          /* the normal has length 1 */
    Vec incoming, outgoing;       /* velocities */
    double incidence, reflection; /* degrees from the normal */
    double theta, alpha, heading; /* the surface's direction, and the ball's before and after */
} Lesson;

enum { LESSON_MOST_LINES = 20 };

typedef struct {
    struct {
        char text[160];
        Color color;
        bool vital; /* it stays when the screen is too small for all */
    } lines[LESSON_MOST_LINES];
    int count;
} LessonText;

/* `hit` lies at or after `now`, on the ball's present flight or the one that has just ended. */
Lesson lesson_work_out(const World *world, const Collision *hit, Instant now);

/* With `symbols` it uses Greek letters and the degree sign, else only ASCII. */
void lesson_describe(const Lesson *lesson, bool symbols, LessonText *text);

#endif
