/* A scene in motion: the one place where a scene, its simulation and its picture are wired
 * together. The live animation, the batch outputs and the tests all go through it. */
#ifndef APP_RUN_H
#define APP_RUN_H

#include "sim/sim.h"
#include "view/picture.h"

/* It points into itself, so it must stay where it was started. */
typedef struct {
    Scene scene;
    Sim sim;
    Picture picture; /* all zero until run_show */
    bool editing;    /* the simulation and the picture have yet to catch up with the scene */
} Run;

/* Takes the scene over, at its time 0. */
void run_start(Run *run, Scene scene);
void run_free(Run *run);

/* Gives the run a picture, which follows it from now on. */
void run_show(Run *run, Display display);

/* As sim_advance, and the picture hears of each collision before the listener does. */
SimStatus run_advance(Run *run, Instant until, size_t budget, SimListener *listener, void *context);

/* Opens the scene for changes that apply from the present moment. Planning every flight anew is
 * costly, so any number of edits share one run_finish_edit, which run_advance also calls. */
Scene *run_edit(Run *run);
void run_finish_edit(Run *run);

#endif
