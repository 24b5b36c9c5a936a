#include "app/live/history.h"

#include <stdlib.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/memory.h"

enum {
    MOST_BYTES = 28 << 20, /* which stays under 32 MB with the allocator's own */
    LEAST_EFFORT =
        600000,          /* between snapshots, in tests of a pair: about a hundredth of a second */
    EFFORT_PER_BYTE = 3, /* large snapshots are further apart, so that they reach as far back */
    COLLISION_EFFORT = 64, /* of the picture */
    LEAST_TO_THIN = 64,    /* fewer snapshots would be too far apart to replay between */
    SEARCH_WORK = 100000,
};

/* Simulated seconds. Snapshots are thinned out, not dropped, while they reach back less far. */
#define WANTED_REACH 75.0

/* All of a scene that only an edit changes. */
struct Era {
    Scene scene;
    uint32_t users;
};

struct Snapshot {
    Era *era;
    bool begins_era;
    RunState state;
};

static void release_era(History *history, Era *era)
{
    if (!era || --era->users > 0)
        return;
    history->bytes -= scene_bytes(&era->scene);
    scene_free(&era->scene);
    free(era);
}

static void enter_era(History *history, Era *era)
{
    era->users++;
    release_era(history, history->era);
    history->era = era;
}

static void drop(History *history, uint32_t index)
{
    Snapshot *snapshot = &history->snapshots[index];
    history->bytes -= sizeof *snapshot + run_state_bytes(&snapshot->state);
    run_state_free(&snapshot->state);
    release_era(history, snapshot->era);
    memmove(snapshot, snapshot + 1, (--history->count - index) * sizeof *snapshot);
}

void history_free(History *history)
{
    while (history->count > 0)
        drop(history, history->count - 1);
    release_era(history, history->era);
    free(history->snapshots);
    *history = (History){0};
}

static Instant time_of(const History *history, uint32_t index)
{
    return history->snapshots[index].state.now;
}

/* The oldest; or, if the history does not yet reach far enough back, the one that is missed least.
 */
static uint32_t least_needed(const History *history)
{
    uint32_t last = history->count - 1, chosen = 0;
    if (history->count < LEAST_TO_THIN ||
        instant_span(time_of(history, 1), time_of(history, last)) > WANTED_REACH)
        return 0;
    double least_gap = INFINITY;
    for (uint32_t i = 1; i < last; i++) {
        double gap = instant_span(time_of(history, i - 1), time_of(history, i + 1));
        if (gap < least_gap && !history->snapshots[i].begins_era) {
            least_gap = gap;
            chosen = i;
        }
    }
    return chosen;
}

static size_t effort_of(const Run *run)
{
    return run->sim.work + COLLISION_EFFORT * (size_t)run->sim.collisions;
}

static void take_snapshot(History *history, const Run *run, bool begins_era)
{
    Snapshot snapshot = {history->era, begins_era, run_save(run)};
    history->era->users++;
    history->bytes += sizeof snapshot + run_state_bytes(&snapshot.state);
    history->snapshots = memory_fit(history->snapshots, history->count + 1, sizeof snapshot);
    history->snapshots[history->count++] = snapshot;
    history->effort = effort_of(run);
    while (history->bytes > history->most_bytes && history->count > 1)
        drop(history, least_needed(history));
}

void history_begin_era(History *history, const Run *run)
{
    while (history->count > 0 &&
           !instant_before(time_of(history, history->count - 1), run->sim.now))
        drop(history, history->count - 1);
    Era *era = memory_zeroed(1, sizeof *era);
    era->scene = scene_copy(&run->scene);
    history->bytes += scene_bytes(&era->scene);
    enter_era(history, era);
    history->reached = run->sim.now;
    if (history->count == 0)
        history->most_bytes = MOST_BYTES;
    take_snapshot(history, run, true);
}

static void load(History *history, Run *run, uint32_t index)
{
    const Snapshot *snapshot = &history->snapshots[index];
    run_load(run, snapshot->era == history->era ? NULL : &snapshot->era->scene, &snapshot->state);
    enter_era(history, snapshot->era);
    history->effort = effort_of(run);
}

/* The last snapshot at or before a time, or else the first. */
static uint32_t index_at(const History *history, Instant time)
{
    uint32_t index = history->count - 1;
    while (index > 0 && instant_before(time, time_of(history, index)))
        index--;
    return index;
}

/* The first snapshot of the era after the run's, or the count if there is none. */
static uint32_t next_era(const History *history)
{
    uint32_t index = history->count;
    while (index > 0 && history->snapshots[index - 1].era != history->era)
        index--;
    return index;
}

static bool is_snapshot_due(const History *history, const Run *run)
{
    const RunState *last = &history->snapshots[history->count - 1].state;
    size_t effort = effort_of(run) - history->effort;
    return instant_before(last->now, run->sim.now) && effort > LEAST_EFFORT &&
           effort > EFFORT_PER_BYTE * run_state_bytes(last);
}

SimStatus history_advance(History *history, Run *run, Instant until, size_t budget,
                          SimListener *listener, void *context)
{
    if (history->count == 0)
        return run_advance(run, until, budget, listener, context);
    uint32_t next = next_era(history);
    bool crosses = next < history->count && !instant_before(until, time_of(history, next));
    SimStatus status =
        run_advance(run, crosses ? time_of(history, next) : until, budget, listener, context);
    if (crosses && status == SIM_ARRIVED) {
        load(history, run, next);
        return SIM_BUSY;
    }
    if (instant_before(history->reached, run->sim.now))
        history->reached = run->sim.now;
    if (is_snapshot_due(history, run))
        take_snapshot(history, run, false);
    return status;
}

Instant history_start(const History *history)
{
    return time_of(history, 0);
}

void history_go_back(History *history, Run *run, Instant time)
{
    load(history, run, index_at(history, time));
}

typedef struct {
    uint32_t ball;
    Instant before, found;
    bool any;
} Search;

static bool note_collision(void *context, const Collision *collision)
{
    Search *search = context;
    if (collision->ball == search->ball && collision->target.kind != HIT_NONE &&
        instant_before(collision->after.since, search->before)) {
        search->found = collision->after.since;
        search->any = true;
    }
    return true;
}

/* A ball that is on the same flight in two snapshots has hit nothing between them. */
static bool may_have_collided(const RunState *from, const RunState *to, uint32_t ball)
{
    return ball < from->ball_count &&
           (ball >= to->ball_count || !instant_before(to->balls[ball].since, from->now));
}

bool history_find_collision(History *history, Run *run, uint32_t ball, Instant *time)
{
    Search search = {.ball = ball, .before = run->sim.now};
    RunState present = run_save(run);
    uint32_t latest = index_at(history, present.now), next = next_era(history);
    if (latest >= next) /* the next era begins at this very instant */
        latest = next > 0 ? next - 1 : 0;
    const RunState *end = &present;
    for (uint32_t i = latest + 1; i-- > 0 && !search.any && !interrupted();) {
        const RunState *start = &history->snapshots[i].state;
        if (may_have_collided(start, end, ball)) {
            load(history, run, i);
            while (run_advance(run, end->now, SEARCH_WORK, note_collision, &search) == SIM_BUSY &&
                   !interrupted())
                continue;
        }
        if (search.any)
            load(history, run, i);
        end = start;
    }
    if (!search.any) {
        load(history, run, latest); /* for the scene of its era */
        run_load(run, NULL, &present);
        history->effort = effort_of(run);
    }
    run_state_free(&present);
    *time = search.found;
    return search.any;
}
