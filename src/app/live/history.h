/* The past of a run, for rewinding.
 *
 * The simulation is deterministic, so the past need not be recorded, only restarted. A history is a
 * row of snapshots, and any moment is reached by replaying from the one before it. A snapshot is
 * taken whenever so much work has been done that replaying more would keep the user waiting, so a
 * quiet scene takes next to none.
 *
 * The user's changes cannot be replayed, so each begins a new era, with a snapshot of the scene as
 * it left it. Playing on from the past into the next era loads that snapshot. */
#ifndef APP_LIVE_HISTORY_H
#define APP_LIVE_HISTORY_H

#include "app/run.h"

typedef struct Snapshot Snapshot;
typedef struct Era Era;

/* Starts as all zero, and then keeps nothing. */
typedef struct {
    Snapshot *snapshots; /* in order of time */
    uint32_t count;
    size_t bytes, most_bytes;
    Era *era;        /* that the run is in */
    Instant reached; /* the latest moment that has been played */
    size_t effort;   /* the run's, at the last snapshot */
} History;

void history_free(History *history);

/* Call it when a run has started or has just been edited. It forgets any later future. */
void history_begin_era(History *history, const Run *run);

/* As run_advance, but it takes snapshots, and follows the changes that the user made before. */
SimStatus history_advance(History *history, Run *run, Instant until, size_t budget,
                          SimListener *listener, void *context);

/* The earliest moment that can be reached. */
Instant history_start(const History *history);

/* Takes the run back to the last snapshot at or before `time`, from which it can replay. */
void history_go_back(History *history, Run *run, Instant time);

/* Finds the time of a ball's last collision before the run's own, and leaves the run at a snapshot
 * from which it can replay that collision. If there is none, the run is left as it was. */
bool history_find_collision(History *history, Run *run, uint32_t ball, Instant *time);

#endif
