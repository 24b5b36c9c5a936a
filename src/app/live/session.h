/* All that a live run knows, and the changes of scene that it goes through. It has no terminal and
 * reads the time from the clock that it is given, so that tests can drive it as a user does. */
#ifndef APP_LIVE_SESSION_H
#define APP_LIVE_SESSION_H

#include "app/live/editor.h"
#include "app/live/game.h"
#include "app/live/playback.h"
#include "app/live/playlist.h"
#include "app/live/prompt.h"
#include "app/live/screensaver.h"
#include "app/live/toolbar.h"
#include "app/options.h"

typedef struct {
    Clock *steady;
    time_t (*calendar)(time_t *); /* as time() */
} Clocks;

/* It must stay where it was opened. */
typedef struct {
    const Options *options;
    Clocks clocks;
    Display display;
    Playlist playlist;
    Playback playback;
    double scene_started, autosave_at; /* on the real clock, as is `notice_until` */
    Screensaver screensaver;

    enum { RACE_NONE, RACE_OPEN, RACE_WON, RACE_CHANGED } race; /* that of --race */
    bool quits_at_end;
    Game game;
    Editor editor;
    Prompt prompt;
    Burst arrows; /* Up and Down */
    double pace_before_arrows;
    bool shows_status, shows_stats, explains;
    bool hides_ending; /* since Escape, for as long as the run stays ended */
    PlotKind plot;     /* PLOT_NONE for the usual one */
    int keys_page;     /* from 1, or 0 while the keys are not shown */
    bool has_played;   /* with the mouse, or its keys */
    char notice[2 * FILE_NAME_SIZE];
    double notice_until;

    bool saving;                 /* that work must not be abandoned */
    bool quitting, wants_redraw; /* requests to the loop */
} Session;

/* Takes the options' scenes over. On failure there is nothing to close, and `culprit` is the name
 * of the scene at fault. */
bool session_open(Session *session, const Options *options, Display display, Clocks clocks,
                  const char **culprit, Problem *problem);

/* Tells `out` where any unsaved work is. */
void session_close(Session *session, FILE *out);

static inline Draft *session_draft(const Session *session)
{
    return &session->playlist.drafts[session->playlist.current];
}

static inline bool session_shows_the_time(const Session *session)
{
    const Builtin *builtin = session_draft(session)->source.builtin;
    return builtin && builtin->face;
}

static inline bool session_is_in_race(const Session *session)
{
    return session->options->race && session->playlist.current == 0;
}

static inline bool session_is_aiming(const Session *session)
{
    return world_awaits_shot(&session->playback.run.scene.world);
}

static inline EditLog *session_log(Session *session)
{
    return &session_draft(session)->log;
}

static inline Sight session_sight(const Session *session)
{
    const Run *run = &session->playback.run;
    return (Sight){&run->scene, &run->scene.world, run->sim.now, &run->picture.frame.view};
}

/* These make a change of the user's at the present moment: one edit, or those of one sweep. */
void session_edit(Session *session, Edit edit);
void session_edit_all(Session *session, EditLog made);

/* Shows the bar with that tool chosen. NO_TOOL goes back to how the scene opened. */
void session_choose_tool(Session *session, ToolId tool);

/* Shows a line of text for some seconds or, while paused, until the next key. */
void session_notify(Session *session, const char *format, ...) PRINTF_LIKE(2);

/* Brings everything up to the clock. Returns whether the simulation has more to do at once. */
bool session_advance(Session *session);

/* So many real seconds have passed that must not count, as while the program was suspended. */
void session_skip(Session *session, double seconds);

/* Blanks the picture for this display, which may be the same as before. */
void session_resize(Session *session, Display display);

/* The same scene and seed, with the user's changes in place. A file is read again. */
void session_restart(Session *session);

/* What Enter does: it shoots a puzzle that is being aimed. Once a run has ended, it starts the next
 * level, or else the same scene with a new seed. */
void session_new_round(Session *session);

/* The next (1) or previous (-1) scene that the options fit. */
void session_change_scene(Session *session, int step);

#endif
