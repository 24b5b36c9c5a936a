/* Carries out one edit in a run, which has reached the edit's time. */
#ifndef APP_LIVE_APPLY_H
#define APP_LIVE_APPLY_H

#include "app/live/draft.h"
#include "app/run.h"

/* The same edit in the same state always does the same, so that it can be replayed. */
void apply_edit(Run *run, const Draft *draft, const Edit *edit);

#endif
