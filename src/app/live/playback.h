/* Plays a run against a real clock: pausing, changing the pace, and jumping to a collision.
 *
 * The simulation is always asked to reach a goal, which moves on with the clock. It gets only a
 * moment at a time, so that the keys stay alive; if it falls behind, the backlog is dropped and the
 * play slows. None of this can change a collision. */
#ifndef APP_LIVE_PLAYBACK_H
#define APP_LIVE_PLAYBACK_H

#include "app/run.h"
#include "explain/lookahead.h"

/* Seconds on a steady clock. Tests pass in one of their own. */
typedef double Clock(void);

/* It must stay where it is. Starts as all zero but for `clock`, `pace` and `duration`. */
typedef struct {
    Clock *clock;
    double pace;     /* simulated seconds in a real one */
    double duration; /* simulated seconds to play in all, or INFINITY */
    bool paused;

    Run run;
    Lookahead lookahead;
    bool jumping;     /* to the explained ball's next collision */
    Instant goal;     /* where the simulation should be by now */
    double ticked_at; /* on the real clock */
    double played;    /* simulated seconds of the scenes before this one */
} Playback;

/* Takes the scene over, and plays it from its start. */
void playback_open(Playback *playback, Scene scene, Display display);
void playback_free(Playback *playback);

/* Opens the scene for a change. Flights then go on from where they are. */
Scene *playback_edit(Playback *playback);

/* Simulates towards the goal for a moment at most. SIM_BUSY means that it has more to do. */
SimStatus playback_advance(Playback *playback);

/* Real seconds until the duration is over. */
double playback_time_left(const Playback *playback);

/* Pauses, and heads for the explained ball's next collision. False if none is in sight. */
bool playback_jump(Playback *playback);

void playback_set_paused(Playback *playback, bool paused);

#endif
