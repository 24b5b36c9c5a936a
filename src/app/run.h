/* A scene in motion: the one place where a scene, its simulation, its picture and its measurements
 * are wired together. The live animation, the batch outputs and the tests all go through it. */
#ifndef APP_RUN_H
#define APP_RUN_H

#include "base/shared.h"
#include "explain/tally.h"
#include "sim/sim.h"
#include "view/picture.h"

/* It points into itself, so it must stay where it was started. */
typedef struct {
    Scene scene;
    Sim sim;
    Picture picture; /* all zero until run_show, as is the tally */
    Tally tally;
} Run;

/* Takes the scene over, at its time 0. */
void run_start(Run *run, Scene scene);
void run_free(Run *run);

/* At its start, these give the run a picture and a tally, or only the latter. */
void run_show(Run *run, Display display);
void run_measure(Run *run);

/* As sim_advance, and the picture hears of each collision before the listener does. */
SimStatus run_advance(Run *run, Instant until, size_t budget, SimListener *listener, void *context);

/* Ends every flight and restates it from the present, for a change that bears on all the balls.
 * sim_restart must follow that change. */
void run_restate(Run *run);

/* In a run that has been restated. All hear of it as they do of a ball that is drained. */
void run_remove_ball(Run *run, uint32_t index, Fate fate);

/* Shows a body breaking, just before an edit removes it. */
void run_burst_body(Run *run, uint32_t body);

void run_steer_ball(Run *run, uint32_t index, Vec pos, Vec vel);

/* All of a shown run at one moment. */
typedef struct {
    Scene scene; /* its arrays are those below */
    Shared *arrays[SCENE_ARRAYS];
    Instant now;
    uint64_t collisions;
    Settling settling;
    Past past;
    size_t past_bytes;
    Tally tally;
} RunState;

/* It shares what has not changed with `earlier`, which may be NULL. */
RunState run_save(const Run *run, const RunState *earlier);

/* Shared memory counts for its share. */
size_t run_state_bytes(const RunState *state);
void run_state_free(RunState *state);

/* Goes on from a saved state just as the run did then. */
void run_load(Run *run, const RunState *state);

#endif
