/* Keeps unsaved work safe. While a draft has any, a rescue file in the state folder holds its whole
 * scene. That is rewritten after each change, so the work outlives even a crash. */
#ifndef APP_LIVE_AUTOSAVE_H
#define APP_LIVE_AUTOSAVE_H

#include "app/live/draft.h"
#include "base/files.h"

/* Starts as all zero. */
typedef struct {
    char path[FILE_NAME_SIZE]; /* of the rescue file, or empty */
    bool stale;                /* set this after each change to the draft */
    bool failed;               /* the last writing did */
} Autosave;

/* Brings the rescue file up to date: writes it, or removes it if nothing is unsaved. */
bool autosave_tend(Autosave *autosave, Draft *draft, Problem *problem);

/* Call it before the user saves to `path`: if that is the rescue file, it is theirs from now on. */
void autosave_yield(Autosave *autosave, const char *path);

/* Completes the rescue file, and tells the user how to open it. */
void autosave_finish(Autosave *autosave, Draft *draft, FILE *out);

#endif
