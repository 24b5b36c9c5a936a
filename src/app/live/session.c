#include "app/live/session.h"

#include <stdarg.h>

#include "app/report.h"
#include "base/interrupt.h"
#include "base/random.h"

#define NOTICE_SECONDS 5.0
#define SCREENSAVER_SECONDS 120.0

void session_notify(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->notice, sizeof session->notice, format, arguments);
    va_end(arguments);
    session->notice_until = session->playback.clock() + NOTICE_SECONDS;
}

/* Plays a scene of the playlist from its start. On failure the present one goes on. */
static bool play(Session *session, int index, Problem *problem)
{
    Draft *draft = &session->playlist.entries[index].draft;
    double old_aspect = draft->wishes.aspect;
    Display shape = session->display;
    if (session->options->size.columns > 0)
        shape.size = session->options->size;
    if (!draft_is_amended(draft)) /* a new shape would move the scene from under the drawing */
        draft->wishes.aspect = viewport_aspect(shape);
    Scene scene;
    if (!draft_build(draft, &scene, problem)) {
        draft->wishes.aspect = old_aspect;
        return false;
    }
    session->playlist.current = index;
    session->editor = (Editor){0};
    playback_open(&session->playback, scene, session->display);
    session->scene_started = session->playback.clock();
    return true;
}

bool session_open(Session *session, const Options *options, Source source, Display display,
                  Clock *clock, Problem *problem)
{
    double duration = isnan(options->duration) ? INFINITY : options->duration;
    *session = (Session){.options = options,
                         .display = display,
                         .playlist = playlist_new(source, options->wishes),
                         .playback = {.clock = clock, .pace = 1, .duration = duration},
                         .explains = options->explain};
    if (play(session, session->playlist.current, problem))
        return true;
    session_close(session, stderr);
    return false;
}

void session_close(Session *session, FILE *out)
{
    playback_free(&session->playback);
    playlist_finish(&session->playlist, out);
}

void session_restart(Session *session)
{
    PlaylistEntry *entry = playlist_current(&session->playlist);
    Problem problem;
    draft_check_saved(&entry->draft);
    entry->autosave.stale = true;
    if (draft_reload(&entry->draft, session->playback.run.scene.own, &problem) &&
        play(session, session->playlist.current, &problem))
        return;
    char text[sizeof session->notice];
    report_compose(text, sizeof text, &problem, entry->draft.source.name);
    session_notify(session, "%s", text);
}

static bool play_another(Session *session, int step)
{
    Playlist *playlist = &session->playlist;
    int index = playlist->current;
    for (int tried = 0; tried < playlist->count && !interrupted(); tried++) {
        index = (index + step + playlist->count) % playlist->count;
        const Builtin *builtin = playlist->entries[index].draft.source.builtin;
        if (session->options->screensaver && builtin && !builtin->screensaver)
            continue;
        if (play(session, index, &(Problem){0})) {
            playback_set_paused(&session->playback, false);
            return true;
        }
    }
    return false;
}

void session_change_scene(Session *session, int step)
{
    if (!play_another(session, step)) {
        session_notify(session, "No other scene fits these options");
        return;
    }
    const Source *source = &session_draft(session)->source;
    session_notify(session, "%s: %s", source->name,
                   source->builtin ? source->builtin->summary : "your scene");
}

/* The screensaver's next scene, with a new seed. */
static void play_a_fresh_scene(Session *session)
{
    Random random = random_stream(session_draft(session)->wishes.seed, STREAM_LAYOUT);
    uint64_t seed = random_below(&random, UINT32_MAX);
    for (int i = 0; i < session->playlist.count; i++)
        session->playlist.entries[i].draft.wishes.seed = seed;
    session->scene_started = session->playback.clock();
    play_another(session, 1);
}

bool session_advance(Session *session)
{
    const Options *options = session->options;
    Playback *playback = &session->playback;
    Problem problem;
    if (!playlist_tend(&session->playlist, &problem))
        session_notify(session, "Cannot keep a spare copy of the walls: %s; s saves them",
                       problem.text);

    SimStatus status = playback_advance(playback);
    double clock = playback->clock();
    if (!playback->paused && clock >= session->notice_until)
        session->notice[0] = '\0';
    if (status == SIM_JAMMED)
        session_notify(session, "Paused: ball %u is jammed, bouncing with no room to move",
                       playback->run.sim.jammed_ball + 1);
    session->quitting |= playback_time_left(playback) <= 0;
    if (options->screensaver && !options->scene &&
        (status == SIM_JAMMED || clock >= session->scene_started + SCREENSAVER_SECONDS))
        play_a_fresh_scene(session);
    if (session->explains)
        lookahead_refresh(&playback->lookahead, &playback->run.sim);
    return status == SIM_BUSY;
}

void session_skip(Session *session, double seconds)
{
    session->scene_started += seconds;
    session->playback.ticked_at += seconds;
}

void session_resize(Session *session, Display display)
{
    Size size = display.size;
    bool changed = viewport_aspect(display) != viewport_aspect(session->display);
    const Builtin *builtin = session_draft(session)->source.builtin;
    session->display = display;
    run_finish_edit(&session->playback.run);
    picture_resize(&session->playback.run.picture, display);
    Spot *cursor = &session->editor.cursor;
    *cursor = (Spot){int_min(cursor->x, size.columns - 1), int_min(cursor->y, size.rows - 1)};
    if (changed && session->options->screensaver && builtin && builtin->generate)
        session_restart(session);
}
