/* Plays a run through the edits of its draft, and takes it back to any earlier moment.
 *
 * The simulation is deterministic and so are the edits, so the past need not be recorded, only
 * replayed. Snapshots are a cache of places to replay from. One is taken whenever so much work has
 * been done that replaying more would keep the user waiting, so a quiet scene takes next to none.
 */
#ifndef APP_LIVE_HISTORY_H
#define APP_LIVE_HISTORY_H

#include "app/live/draft.h"
#include "app/run.h"

typedef struct Snapshot Snapshot;

typedef struct {
    Run *run;
    Draft *draft;
    uint32_t applied; /* of the draft's edits, those that the run has been through */

    Snapshot *snapshots; /* in order of time */
    uint32_t count;
    size_t bytes, most_bytes;
    size_t effort; /* since the last snapshot */
} History;

/* The run has just started, with all the draft's edits in it. Unless it `rewinds`, nothing is kept.
 */
void history_begin(History *history, Run *run, Draft *draft, bool rewinds);
void history_free(History *history);

/* Logs edits at the present moment, in place of any later future, and carries them out. */
void history_edit(History *history, EditLog made);

/* As run_advance, but it takes snapshots, and stops with SIM_BUSY after each edit that it replays.
 */
SimStatus history_advance(History *history, Instant until, size_t budget, SimListener *listener,
                          void *context);

/* The earliest moment that can be reached. */
Instant history_start(const History *history);

/* Takes the run back to the last snapshot at or before `time`, from which it can replay. */
void history_go_back(History *history, Instant time);

/* Finds the time of the last collision before the run's own, of the ball with that number, and
 * leaves the run at a snapshot from which it can replay that. If there is none, the run is left as
 * it was. */
bool history_find_collision(History *history, uint32_t number, Instant *time);

#endif
