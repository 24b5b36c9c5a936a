#include "app/live/history.h"

#include <stdlib.h>
#include <string.h>

#include "app/live/apply.h"
#include "base/interrupt.h"
#include "base/memory.h"

/* Effort is counted in tests of a pair. */
enum {
    MOST_BYTES = 28 << 20, /* which stays under 32 MB with the allocator's own */
    LEAST_EFFORT = 600000, /* between snapshots: about a hundredth of a second */
    EFFORT_PER_BYTE = 3,   /* large snapshots are further apart, so that they reach as far back */
    COLLISION_EFFORT = 64, /* of the picture */
    EDIT_EFFORT = 10000,
    LEAST_TO_THIN = 64, /* fewer snapshots would be too far apart to replay between */
    SEARCH_WORK = 100000,
};

/* Simulated seconds. Snapshots are thinned out, not dropped, while they reach back less far. */
#define WANTED_REACH 75.0

struct Snapshot {
    RunState state;
    uint32_t applied;
};

static Instant time_of(const History *history, uint32_t index)
{
    return history->snapshots[index].state.now;
}

static void drop(History *history, uint32_t index)
{
    Snapshot *snapshot = &history->snapshots[index];
    run_state_free(&snapshot->state);
    memmove(snapshot, snapshot + 1, (--history->count - index) * sizeof *snapshot);
}

static size_t count_bytes(History *history)
{
    history->bytes = 0;
    for (uint32_t i = 0; i < history->count; i++)
        history->bytes += run_state_bytes(&history->snapshots[i].state);
    return history->bytes;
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
        if (gap < least_gap) {
            least_gap = gap;
            chosen = i;
        }
    }
    return chosen;
}

static Snapshot snapshot_of(const History *history)
{
    const RunState *last = history->count ? &history->snapshots[history->count - 1].state : NULL;
    return (Snapshot){run_save(history->run, last), history->applied};
}

static void take_snapshot(History *history)
{
    Snapshot snapshot = snapshot_of(history);
    history->snapshots = memory_fit(history->snapshots, history->count + 1, sizeof snapshot);
    history->snapshots[history->count++] = snapshot;
    history->effort = 0;
    while (count_bytes(history) > history->most_bytes && history->count > 1)
        drop(history, least_needed(history));
}

static void load(History *history, const Snapshot *snapshot)
{
    run_load(history->run, &snapshot->state);
    history->applied = snapshot->applied;
    history->effort = 0;
}

/* A ball that is dropped shows at once, even while the run is paused. */
static void take_due_turns(History *history)
{
    if (history->run->scene.world.tap_count > 0)
        history_advance(history, history->run->sim.now, SIZE_MAX, NULL, NULL);
}

void history_begin(History *history, Run *run, Draft *draft, bool rewinds)
{
    edits_rewind(&draft->log);
    *history = (History){
        .run = run, .draft = draft, .applied = draft->log.count, .most_bytes = MOST_BYTES};
    if (rewinds)
        take_snapshot(history);
    take_due_turns(history);
}

void history_free(History *history)
{
    while (history->count > 0)
        drop(history, history->count - 1);
    free(history->snapshots);
    *history = (History){0};
}

/* An edit comes after all the collisions of its instant, or after a jam there. */
static SimStatus replay(History *history, Instant until, size_t budget, SimListener *listener,
                        void *context)
{
    Run *run = history->run;
    const EditLog *log = &history->draft->log;
    const Edit *next = history->applied < log->count ? &log->edits[history->applied] : NULL;
    bool due = next && !instant_before(until, next->time);
    SimStatus status = run_advance(run, due ? next->time : until, budget, listener, context);
    if (!due || status == SIM_BUSY || status == SIM_STOPPED ||
        instant_before(run->sim.now, next->time))
        return status;
    /* They are applied as they first were: all at once, unless they put something down. */
    uint32_t count = 1;
    while ((next->move != MOVE_DO || !next->to.text) && history->applied + count < log->count &&
           edits_go_together(next, next + count))
        count++;
    apply_edits(run, history->draft, next, count);
    history->applied += count;
    history->effort += EDIT_EFFORT;
    return SIM_BUSY;
}

SimStatus history_advance(History *history, Instant until, size_t budget, SimListener *listener,
                          void *context)
{
    const Sim *sim = &history->run->sim;
    size_t work = sim->work;
    uint64_t collisions = sim->collisions;
    SimStatus status = replay(history, until, budget, listener, context);
    history->effort += sim->work - work + COLLISION_EFFORT * (size_t)(sim->collisions - collisions);
    const RunState *last = history->count ? &history->snapshots[history->count - 1].state : NULL;
    if (last && history->effort > LEAST_EFFORT && instant_before(last->now, sim->now) &&
        history->effort > EFFORT_PER_BYTE * run_state_bytes(last))
        take_snapshot(history);
    return status;
}

void history_edit(History *history, EditLog made)
{
    EditLog *log = &history->draft->log;
    Instant now = history->run->sim.now;
    while (history->count > 1 &&
           (history->snapshots[history->count - 1].applied > history->applied ||
            instant_before(now, time_of(history, history->count - 1))))
        drop(history, history->count - 1);
    edits_branch(log, history->applied, made, now);
    while (history->applied < log->count)
        history_advance(history, now, SIZE_MAX, NULL, NULL);
    take_due_turns(history);
    if (history->count == 0) {
        edits_rewind(log);
        history->applied = log->count;
    }
}

Instant history_start(const History *history)
{
    return time_of(history, 0);
}

/* The last snapshot at or before a time, and not ahead of the run's edits; or else the first. */
static uint32_t index_at(const History *history, Instant time)
{
    uint32_t index = history->count - 1;
    while (index > 0 && (instant_before(time, time_of(history, index)) ||
                         history->snapshots[index].applied > history->applied))
        index--;
    return index;
}

void history_go_back(History *history, Instant time)
{
    load(history, &history->snapshots[index_at(history, time)]);
}

typedef struct {
    const World *world;
    uint32_t number;
    Instant before, found;
    bool any;
} Search;

static bool note_collision(void *context, const Collision *collision)
{
    Search *search = context;
    if (search->world->numbers[collision->ball] == search->number &&
        collision->target.kind != HIT_NONE &&
        instant_before(collision->after.since, search->before)) {
        search->found = collision->after.since;
        search->any = true;
    }
    return true;
}

/* A ball that is on the same flight in two snapshots has hit nothing between them. */
static bool may_have_collided(const RunState *from, const RunState *to, uint32_t number)
{
    uint32_t ball = world_find_ball(&to->scene.world, number);
    return ball != NO_BALL && !instant_before(to->scene.world.balls[ball].since, from->now);
}

bool history_find_collision(History *history, uint32_t number, Instant *time)
{
    Snapshot present = snapshot_of(history);
    Search search = {
        .world = &history->run->scene.world, .number = number, .before = present.state.now};
    const RunState *end = &present.state;
    for (uint32_t i = index_at(history, end->now) + 1; i-- > 0 && !search.any && !interrupted();) {
        const Snapshot *start = &history->snapshots[i];
        if (may_have_collided(&start->state, end, number)) {
            load(history, start);
            while (replay(history, end->now, SEARCH_WORK, note_collision, &search) == SIM_BUSY &&
                   !interrupted())
                continue;
        }
        if (search.any)
            load(history, start);
        end = &start->state;
    }
    if (!search.any)
        load(history, &present);
    run_state_free(&present.state);
    *time = search.found;
    return search.any;
}
