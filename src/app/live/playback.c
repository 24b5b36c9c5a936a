#include "app/live/playback.h"

/* Real seconds: the longest that keys wait for the simulation, and the most that it catches up. */
#define MOMENT 0.02
#define MOST_BACKLOG 0.2

/* Tests of a pair between two looks at the clock. */
enum { SLICE_WORK = 5000 };

void playback_open(Playback *playback, Scene scene, Display display)
{
    Run *run = &playback->run;
    bool trails_hidden = run->picture.trails_hidden;
    playback->played += run->sim.now.seconds;
    playback_free(playback);
    run_start(run, scene);
    run_show(run, display);
    picture_hide_trails(&run->picture, trails_hidden);
    playback->lookahead = (Lookahead){0};
    playback_set_paused(playback, playback->paused);
}

void playback_free(Playback *playback)
{
    run_free(&playback->run);
}

Scene *playback_edit(Playback *playback)
{
    playback->lookahead = (Lookahead){.ball = playback->lookahead.ball};
    playback->jumping = false;
    playback->goal = playback->run.sim.now;
    return run_edit(&playback->run);
}

static bool stop_at_explained_ball(void *context, const Collision *collision)
{
    Lookahead *lookahead = context;
    if (collision->ball != lookahead->ball)
        return true;
    lookahead_hold(lookahead, collision);
    return false;
}

static Instant earlier(Instant a, Instant b)
{
    return instant_before(a, b) ? a : b;
}

SimStatus playback_advance(Playback *playback)
{
    Run *run = &playback->run;
    run_finish_edit(run);
    if (playback->paused && !playback->jumping)
        return SIM_ARRIVED;
    double clock = playback->clock();
    Instant *goal = &playback->goal;
    if (!playback->jumping)
        *goal = instant_after(*goal, (clock - playback->ticked_at) * playback->pace);
    playback->ticked_at = clock;
    *goal = earlier(*goal, instant_at(greater(playback->duration - playback->played, 0)));

    SimListener *listener = playback->jumping ? stop_at_explained_ball : NULL;
    SimStatus status;
    do
        status = run_advance(run, *goal, SLICE_WORK, listener, &playback->lookahead);
    while (status == SIM_BUSY && playback->clock() < clock + MOMENT);

    if (status == SIM_BUSY && !playback->jumping)
        *goal = earlier(*goal, instant_after(run->sim.now, MOST_BACKLOG * playback->pace));
    if (status != SIM_BUSY && (playback->jumping || status == SIM_JAMMED))
        playback_set_paused(playback, true);
    return status;
}

double playback_time_left(const Playback *playback)
{
    return (playback->duration - playback->played - playback->run.sim.now.seconds) / playback->pace;
}

bool playback_jump(Playback *playback)
{
    run_finish_edit(&playback->run);
    if (!lookahead_search(&playback->lookahead, &playback->run.sim))
        return false;
    playback->paused = playback->jumping = true;
    playback->goal = playback->lookahead.next.after.since;
    return true;
}

void playback_set_paused(Playback *playback, bool paused)
{
    playback->paused = paused;
    playback->jumping = false;
    playback->goal = playback->run.sim.now;
    playback->ticked_at = playback->clock();
}
