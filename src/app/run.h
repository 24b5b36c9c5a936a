/* A scene in motion: the one place where a scene, its simulation, its picture and its measurements
 * are wired together. The live animation, the batch outputs and the tests all go through it. */
#ifndef APP_RUN_H
#define APP_RUN_H

#include "explain/tally.h"
#include "sim/sim.h"
#include "view/picture.h"

/* It points into itself, so it must stay where it was started. */
typedef struct {
    Scene scene;
    Sim sim;
    Picture picture; /* all zero until run_show, as is the tally */
    Tally tally;
    bool editing; /* the simulation and the picture have yet to catch up with the scene */
} Run;

/* Takes the scene over, at its time 0. */
void run_start(Run *run, Scene scene);
void run_free(Run *run);

/* Gives the run a picture and a tally, which follow it from now on. */
void run_show(Run *run, Display display);

/* As sim_advance, and the picture hears of each collision before the listener does. */
SimStatus run_advance(Run *run, Instant until, size_t budget, SimListener *listener, void *context);

/* Opens the scene for changes that apply from the present moment. Planning every flight anew is
 * costly, so any number of edits share one run_finish_edit, which must come before all else. */
Scene *run_edit(Run *run);
void run_finish_edit(Run *run);

/* All of a shown run that changes as it goes on without edits. */
typedef struct {
    Instant now;
    Ball *balls;
    uint32_t ball_count;
    bool at_rest;
    uint64_t collisions;
    Settling settling;
    PictureMemory picture;
    Tally tally;
} RunState;

RunState run_save(const Run *run);
size_t run_state_bytes(const RunState *state);
void run_state_free(RunState *state);

/* Goes on from a saved state just as the run did then. If the scene has been edited since, `scene`
 * is a copy of it from before; else NULL. */
void run_load(Run *run, const Scene *scene, const RunState *state);

#endif
