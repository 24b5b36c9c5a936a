/* Decides when the screensaver has had enough of a scene, and fades from one to the next.
 *
 * A scene gives way when its stay is over, or sooner once it has played out: its balls have gone or
 * all but stopped, its last brick has broken, or the trails that it keeps have painted all that
 * they can. */
#ifndef APP_LIVE_SCREENSAVER_H
#define APP_LIVE_SCREENSAVER_H

#include "app/run.h"

/* Times are real seconds since the scene began. Starts as all zero but for `stay`. */
typedef struct {
    double stay; /* may be INFINITY */
    double checked_at;
    int dull_checks; /* in a row */
    double top_speed;
    uint64_t painted, lively_collisions; /* the second are those before the dull checks */
} Screensaver;

/* Looks at the run, and decides whether it has played out. With `paints`, it has once its permanent
 * trails stop growing. A scene that is `alone` and never moved would gain nothing by a restart. */
void screensaver_watch(Screensaver *saver, const Run *run, double age, bool paints, bool alone);

/* Has the scene give way as soon as it gracefully can. */
void screensaver_dismiss(Screensaver *saver, double age);

/* How far the picture has faded, from 0 to 1. */
double screensaver_fade(const Screensaver *saver, double age, bool fades_in);

#endif
