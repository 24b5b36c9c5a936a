/* Keeps unsaved additions safe.
 *
 * While a draft has any, a rescue file in the state folder holds its whole scene. That is rewritten
 * at each change, so the work outlives even a crash. A large scene takes a second or more to write,
 * so the writing goes on in the background. */
#ifndef APP_LIVE_AUTOSAVE_H
#define APP_LIVE_AUTOSAVE_H

#include <stdio.h>

#include "app/live/draft.h"
#include "base/background.h"

/* Starts as all zero. */
typedef struct {
    char *path;  /* of the rescue file, or NULL */
    bool stale;  /* set this after each change to the draft */
    bool failed; /* the last writing did */
    Background writer;
} Autosave;

/* Goes on bringing the rescue file up to date, without holding up the keys. False on a failure. */
bool autosave_tend(Autosave *autosave, const Draft *draft, Problem *problem);

static inline bool autosave_is_busy(const Autosave *autosave)
{
    return autosave->stale || autosave->writer.child != 0;
}

/* Call it before the user saves to `path`: if that is the rescue file, it is theirs from now on. */
void autosave_yield(Autosave *autosave, const char *path);

/* Completes the rescue file, tells the user how to open it, and frees all. */
void autosave_finish(Autosave *autosave, const Draft *draft, FILE *out);

#endif
