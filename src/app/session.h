/* All that a live run knows, and the changes of scene that it goes through. */
#ifndef APP_SESSION_H
#define APP_SESSION_H

#include "app/editor.h"
#include "app/options.h"
#include "app/prompt.h"
#include "app/sketch.h"
#include "app/stage.h"
#include "term/terminal.h"

typedef struct {
    const Options *options;
    Source source;
    Settings settings; /* as the present scene was set up with */
    bool braille;
    Terminal terminal;
    Stage stage;
    double scene_started; /* on the real clock, as are the other times here */
    double gravity_when_on;

    Editor editor;
    Sketch sketch;
    Prompt prompt;
    bool shows_status, shows_keys, explains, quitting;
    char notice[2 * FILE_NAME_SIZE];
    double notice_until;
} Session;

/* Shows a line of text for some seconds or, while paused, until the next key. */
void session_notify(Session *session, const char *format, ...) PRINTF_LIKE(2);

/* The width over the height that a generated scene should take. */
double session_aspect(const Options *options, Spot screen);

/* Plays a scene that was set up from the session's source and settings. */
void session_play(Session *session, Scene scene);

/* The same scene and seed, with the drawing in place. A file is read again. */
void session_restart(Session *session);

/* The next (1) or previous (-1) built-in that the options fit. */
void session_change_scene(Session *session, int step);

/* The screensaver's next scene, with a new seed. */
void session_move_on(Session *session);

#endif
