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

/* It must stay where it is. Starts as all zero but for the first four. */
typedef struct {
    Clock *clock;
    double pace;     /* simulated seconds in a real one */
    double duration; /* simulated seconds to play in all, or INFINITY */
    bool rewinds;    /* it keeps a history */

    bool paused;
    bool touched; /* the user has paused or changed this scene */
    Run run;
    History history;
    Palette palette; /* that the balls have, in the past too */
    Lookahead lookahead;

    /* While paused, it may be heading for a time, or for the explained ball's collision then. */
    enum { SEEKING_NOTHING, SEEKING_TIME, SEEKING_COLLISION } seeking;
    Instant goal;     /* where the simulation should be by now */
    double ticked_at; /* on the real clock */
    double played;    /* simulated seconds of the scenes before this one */
} Playback;

/* Takes the scene over, and plays it from its start. */
void playback_open(Playback *playback, Scene scene, const Palette *palette, Display display);
void playback_free(Playback *playback);

/* Opens the scene for a change. Flights then go on from where they are, into a new future. */
Scene *playback_edit(Playback *playback);

/* Brings the simulation and the picture up to date with any edits. */
void playback_finish_edit(Playback *playback);

/* Takes over a scene that is much like the playing one, which began as `before`. The balls that
 * start alike in the two fly on, and the others start afresh. */
void playback_change_over(Playback *playback, const Scene *before, Scene after);

void playback_repaint(Playback *playback, const Palette *palette);

/* Simulates towards the goal for a moment at most. SIM_BUSY means that it has more to do. */
SimStatus playback_advance(Playback *playback);

/* Real seconds until the duration is over. */
double playback_time_left(const Playback *playback);

bool playback_is_in_the_past(const Playback *playback);

void playback_set_paused(Playback *playback, bool paused);

/* Pauses, and heads for a time so many seconds on or back. False if the history begins later than
 * that; it then goes to the beginning. */
bool playback_step(Playback *playback, double seconds);

/* These pause, and head for the explained ball's next or last collision. False if none is in sight.
 */
bool playback_jump_on(Playback *playback);
bool playback_jump_back(Playback *playback);

#endif
