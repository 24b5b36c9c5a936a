/* The scene that is playing: its simulation, its picture, and its pace against the real clock. */
#ifndef APP_STAGE_H
#define APP_STAGE_H

#include "app/explainer.h"
#include "view/picture.h"

/* It points into itself, so it must stay where it is. Starts as all zero but for `pace`. */
typedef struct {
    Scene scene;
    Sim sim;
    Picture picture;
    Explainer explainer;

    bool paused;
    double pace;      /* simulated seconds in a real one */
    bool jumping;     /* to the explained ball's next collision */
    Instant goal;     /* where the simulation should be by now */
    double ticked_at; /* on the real clock */
    double played;    /* simulated seconds of the scenes before this one */
} Stage;

/* Takes the scene over, and plays it from its start. */
void stage_open(Stage *stage, Scene scene, Spot size, bool braille, double clock);
void stage_free(Stage *stage);

/* The scene may be changed between these two; flights then go on from where they are. */
void stage_begin_edit(Stage *stage);
void stage_end_edit(Stage *stage);

/* Simulates towards the real clock, but not past `duration` in all, and for a moment at most.
 * SIM_BUSY means that it has more to do. A backlog is dropped, so under load the play slows. */
SimStatus stage_advance(Stage *stage, double clock, double duration);

bool stage_finished(const Stage *stage, double duration);

/* Pauses, and heads for the explained ball's next collision. False if none is in sight. */
bool stage_jump(Stage *stage);

void stage_set_paused(Stage *stage, bool paused, double clock);

#endif
