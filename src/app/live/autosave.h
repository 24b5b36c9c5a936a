/* Keeps unsaved work safe. While a draft has any, a rescue file in the state folder holds its whole
 * scene. That is rewritten after each change, so the work outlives even a crash. */
#ifndef APP_LIVE_AUTOSAVE_H
#define APP_LIVE_AUTOSAVE_H

#include "app/live/draft.h"

/* If the rescue file is stale, writes it, or removes it if nothing is unsaved. */
bool autosave_tend(Draft *draft, Problem *problem);

/* Completes the rescue file, and tells the user how to open it. */
void autosave_finish(Draft *draft, FILE *out);

#endif
