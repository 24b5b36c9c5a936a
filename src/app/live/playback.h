/* Plays a run against a real clock: pausing, changing the pace, and seeking another moment.
 *
 * The simulation is always asked to reach a goal, which moves on with the clock. It gets only a
 * moment at a time, so that the keys stay alive; if it falls behind, the backlog is dropped and the
 * play slows. None of this can change a collision. */
#ifndef APP_LIVE_PLAYBACK_H
#define APP_LIVE_PLAYBACK_H

#include "app/live/history.h"
#include "explain/lookahead.h"
#include "scene/palette.h"

/* Seconds on a steady clock. Tests pass in one of their own. */
typedef double Clock(void);

/* While paused, it may be heading for a time, or for the explained ball's collision then. */
typedef enum {
    SEEKING_NOTHING,
    SEEKING_TIME,
    SEEKING_NEXT_COLLISION,
    SEEKING_LAST_COLLISION
} Seeking;

/* It must stay where it is. Starts as all zero but for the first four. */
typedef struct {
    Clock *clock;
    double pace;     /* simulated seconds in a real one */
    double duration; /* simulated seconds left at this run's start, or INFINITY */
    bool rewinds;    /* it keeps a history */

    bool paused;
    bool touched; /* the user has paused or changed this scene */
    Run run;
    History history;

    Lookahead lookahead;

    Seeking seeking;
    Instant goal;     /* where the simulation should be by now */
    double ticked_at; /* on the real clock */
    double countdown; /* simulated seconds for which the start still waits */
} Playback;

/* Takes the scene over, which is the draft's, and plays it from its start. */
void playback_open(Playback *playback, Scene scene, Draft *draft, Display display);
void playback_free(Playback *playback);

/* Makes a change at the present moment, which starts a new future. */
void playback_edit(Playback *playback, EditLog made);

/* Gives the balls the draft's palette, which they have in the past too. */
void playback_repaint(Playback *playback);

/* Simulates towards the goal for a moment at most. SIM_BUSY means that it has more to do. */
SimStatus playback_advance(Playback *playback);

/* Real seconds until the duration is over. */
double playback_time_left(const Playback *playback);

void playback_set_paused(Playback *playback, bool paused);

/* Pauses, and heads for a time so many seconds on or back. False if the history begins later than
 * that; it then goes to the beginning. */
bool playback_step(Playback *playback, double seconds);

/* These pause, and head for the explained ball's next or last collision. False if none is in sight.
 */
bool playback_jump_on(Playback *playback);
bool playback_jump_back(Playback *playback);

#endif
