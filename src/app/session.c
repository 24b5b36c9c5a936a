#include "app/session.h"

#include <stdarg.h>

#include "app/report.h"
#include "app/source.h"
#include "sim/random.h"

#define NOTICE_SECONDS 5.0

void session_notify(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->notice, sizeof session->notice, format, arguments);
    va_end(arguments);
    session->notice_until = terminal_clock() + NOTICE_SECONDS;
}

double session_aspect(const Options *options, Spot screen)
{
    Spot size = options->size.x ? options->size : screen;
    return viewport_aspect(size.x, size.y);
}

void session_play(Session *session, Scene scene)
{
    Stage *stage = &session->stage;
    session->scene_started = terminal_clock();
    session->gravity_when_on = scene.world.gravity != 0 ? scene.world.gravity : USUAL_GRAVITY;
    session->editor = (Editor){0};
    stage_open(stage, scene, session->terminal.size, session->braille, session->scene_started);
}

void session_restart(Session *session)
{
    Source source = session->source;
    Settings settings = session->settings;
    Scene scene;
    Problem problem;
    if (session->sketch.drawing.count == 0) /* a new shape would move the scene from under it */
        settings.aspect = session_aspect(session->options, session->terminal.size);
    bool reread = source_is_plain_file(&source);
    bool ready = (!reread || source_open(&source, source.name, &problem)) &&
                 scene_setup(&scene, &source, &settings, &problem);
    if (reread)
        source_free(ready ? &session->source : &source);
    if (!ready) {
        char text[sizeof session->notice];
        report_compose(text, sizeof text, &problem, source.name);
        session_notify(session, "%s", text);
        return;
    }
    session->source = source;
    session->settings = settings;
    sketch_drop_known(&session->sketch, &scene.world);
    amend_scene(&scene, &session->sketch.drawing); /* a ball left in a wall flies out of it */
    session_play(session, scene);
}

/* False if no built-in fits. */
static bool open_builtin(Session *session, int step, Settings settings, bool *left_walls)
{
    settings.aspect = session_aspect(session->options, session->terminal.size);
    int count = (int)BUILTIN_COUNT;
    const Builtin *present = session->source.builtin;
    int index = present ? (int)(present - BUILTINS) : step > 0 ? -1 : 0;
    for (int tried = 0; tried < count; tried++) {
        index = (index + step + count) % count;
        Source source = source_of_builtin(&BUILTINS[index]);
        Scene scene;
        Problem ignored;
        if ((session->options->screensaver && !source.builtin->screensaver) ||
            !scene_setup(&scene, &source, &settings, &ignored))
            continue;
        *left_walls = sketch_leave(&session->sketch);
        source_free(&session->source);
        session->source = source;
        session->settings = settings;
        session_play(session, scene);
        return true;
    }
    return false;
}

void session_change_scene(Session *session, int step)
{
    bool left_walls = false;
    if (!open_builtin(session, step, session->settings, &left_walls)) {
        session_notify(session, "No built-in scene fits these options");
        return;
    }
    const Builtin *builtin = session->source.builtin;
    session->stage.paused = false;
    session_notify(session, "%s: %s", builtin->name,
                   left_walls ? "the message at exit will have your unsaved walls"
                              : builtin->summary);
}

void session_move_on(Session *session)
{
    Settings settings = session->settings;
    Random random = random_stream(settings.seed, STREAM_LAYOUT);
    bool left_walls;
    settings.seed = random_below(&random, UINT32_MAX);
    session->scene_started = terminal_clock();
    session->stage.paused = false;
    open_builtin(session, 1, settings, &left_walls);
}
