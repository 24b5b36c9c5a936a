/* Carries out edits in a run, which has reached their time. */
#ifndef APP_LIVE_APPLY_H
#define APP_LIVE_APPLY_H

#include "app/live/draft.h"
#include "app/run.h"

/* The same edit in the same state always does the same, so that it can be replayed. Several
 * at once are those of one use of a tool. */
void apply_edits(Run *run, const Draft *draft, const Edit *edits, uint32_t count);

#endif
