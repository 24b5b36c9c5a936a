#include "app/live/playback.h"

/* Real seconds: the longest that keys wait for the simulation, and the most that it catches up. */
#define MOMENT 0.02
#define MOST_BACKLOG 0.2

/* Real seconds. A seek gets longer, so that no frame shows it half done. */
#define SEEKING_MOMENT 0.15

#define COUNTDOWN 3.0

/* Tests of a pair between two looks at the clock. */
enum { SLICE_WORK = 5000 };

void playback_open(Playback *playback, Scene scene, Draft *draft, Display display)
{
    Run *run = &playback->run;
    bool trails_hidden = run->picture.trails_hidden;
    playback->duration -= run->sim.now.seconds;
    playback_free(playback);
    run_start(run, scene);
    run_show(run, display);
    run->picture.trails_hidden = trails_hidden;
    history_begin(&playback->history, run, draft, playback->rewinds);
    playback->lookahead = (Lookahead){0};
    playback->touched = false;
    playback->countdown = draft->source.builtin && draft->source.builtin->is_race ? COUNTDOWN : 0;
    playback_set_paused(playback, playback->paused);
}

void playback_free(Playback *playback)
{
    history_free(&playback->history);
    run_free(&playback->run);
}

void playback_edit(Playback *playback, EditLog made)
{
    playback->seeking = SEEKING_NOTHING;
    playback->goal = playback->run.sim.now;
    playback->touched |= made.edits->kind != EDIT_CLOCK;
    history_edit(&playback->history, made);
    lookahead_forget(&playback->lookahead);
}

void playback_repaint(Playback *playback)
{
    scene_repaint(&playback->run.scene, &playback->history.draft->wishes.palette);
    picture_repaint(&playback->run.picture);
}

static bool stop_at_sought_collision(void *context, const Collision *collision)
{
    Playback *playback = context;
    return instant_before(collision->after.since, playback->goal) ||
           !lookahead_hold(&playback->lookahead, &playback->run.scene.world, collision);
}

static SimStatus advance_a_slice(Playback *playback)
{
    uint32_t applied = playback->history.applied;
    SimListener *listener =
        playback->seeking >= SEEKING_NEXT_COLLISION ? stop_at_sought_collision : NULL;
    SimStatus status =
        history_advance(&playback->history, playback->goal, SLICE_WORK, listener, playback);
    if (playback->history.applied == applied)
        return status;
    lookahead_forget(&playback->lookahead);
    if (playback->seeking == SEEKING_NEXT_COLLISION &&
        !playback_jump_on(playback)) /* the change may have averted it */
        return SIM_ARRIVED;
    return status;
}

SimStatus playback_advance(Playback *playback)
{
    bool seeking = playback->seeking != SEEKING_NOTHING;
    if ((playback->paused && !seeking) || world_awaits_shot(&playback->run.scene.world))
        return SIM_ARRIVED;
    double clock = playback->clock();
    Instant *goal = &playback->goal;
    double passed = (clock - playback->ticked_at) * playback->pace;
    if (!seeking)
        *goal = instant_after(*goal, greater(passed - playback->countdown, 0));
    playback->countdown = seeking ? 0 : greater(playback->countdown - passed, 0);
    playback->ticked_at = clock;
    *goal = instant_earlier(*goal, instant_at(greater(playback->duration, 0)));

    SimStatus status;
    do
        status = advance_a_slice(playback);
    while (status == SIM_BUSY && playback->clock() < clock + (seeking ? SEEKING_MOMENT : MOMENT));

    if (status == SIM_BUSY && !seeking)
        *goal = instant_earlier(
            *goal, instant_after(playback->run.sim.now, MOST_BACKLOG * playback->pace));
    if (status != SIM_BUSY && (seeking || status == SIM_JAMMED))
        playback_set_paused(playback, true);
    return status;
}

double playback_time_left(const Playback *playback)
{
    return (playback->duration - playback->run.sim.now.seconds) / playback->pace;
}

void playback_set_paused(Playback *playback, bool paused)
{
    playback->paused = paused;
    playback->touched |= paused;
    playback->seeking = SEEKING_NOTHING;
    playback->goal = playback->run.sim.now;
    playback->ticked_at = playback->clock();
}

bool playback_step(Playback *playback, double seconds)
{
    /* Steps that come faster than they can be taken add up. */
    Instant from = playback->seeking == SEEKING_TIME ? playback->goal : playback->run.sim.now;
    Instant goal = instant_after(from, seconds), start = history_start(&playback->history);
    bool reachable = !instant_before(goal, start);
    playback_set_paused(playback, true);
    playback->seeking = SEEKING_TIME;
    playback->goal = reachable ? goal : start;
    if (instant_before(playback->goal, playback->run.sim.now)) {
        history_go_back(&playback->history, playback->goal);
        playback_repaint(playback);
        lookahead_forget(&playback->lookahead);
    }
    return reachable;
}

static void seek_collision(Playback *playback, Seeking which, Instant time)
{
    playback_set_paused(playback, true);
    playback->seeking = which;
    playback->goal = time;
    playback->lookahead.state = NEXT_UNKNOWN;
}

bool playback_jump_on(Playback *playback)
{
    if (!lookahead_search(&playback->lookahead, &playback->run.sim))
        return false;
    seek_collision(playback, SEEKING_NEXT_COLLISION, playback->lookahead.next[0].after.since);
    return true;
}

bool playback_jump_back(Playback *playback)
{
    Instant time;
    playback->lookahead.number = lookahead_number(&playback->lookahead, &playback->run.scene.world);
    bool found = history_find_collision(&playback->history, playback->lookahead.number, &time);
    playback_repaint(playback);
    lookahead_forget(&playback->lookahead);
    if (found)
        seek_collision(playback, SEEKING_LAST_COLLISION, time);
    return found;
}
