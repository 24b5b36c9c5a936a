/* The walls that the user has drawn on the present scene, and their safe keeping.
 *
 * While any is unsaved, a rescue file in the state folder holds the whole scene. It is rewritten at
 * each change, so the walls outlive even a crash, and no signal handler has to write. */
#ifndef APP_SKETCH_H
#define APP_SKETCH_H

#include "app/files.h"
#include "scene/amend.h"

typedef struct {
    const Source *source;
    const Settings *settings;
    Drawing drawing;
    uint32_t saved;              /* so many of the first walls are in a file of the user's */
    char rescue[FILE_NAME_SIZE]; /* empty while there is none */
    bool changed;                /* since the rescue file was last tried */
    bool rescue_current;
    FILE *farewell; /* collects what to tell the user at exit */
    char *farewell_text;
    size_t farewell_length;
} Sketch;

void sketch_init(Sketch *sketch, const Source *source, const Settings *settings);

/* False if the world has that wall already. */
bool sketch_add(Sketch *sketch, Wall wall, const World *world);

/* False if there is no wall to take back. */
bool sketch_undo(Sketch *sketch);

/* Drops the walls that a world has already, as it does once they were saved to its own file. */
void sketch_drop_known(Sketch *sketch, const World *world);

/* Brings the rescue file up to date. */
bool sketch_protect(Sketch *sketch, Problem *problem);

bool sketch_save(Sketch *sketch, const char *path, Problem *problem);

/* Leaves the scene: the rescue file stays, and the drawing starts afresh. True if it held walls
 * that were not saved. */
bool sketch_leave(Sketch *sketch);

/* Says where the unsaved walls are, and frees all. */
void sketch_finish(Sketch *sketch, FILE *out);

#endif
