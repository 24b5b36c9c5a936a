#include "app/live.h"

#include <stdlib.h>

#include "app/actions.h"
#include "app/hud.h"
#include "app/report.h"
#include "app/source.h"
#include "term/signals.h"

#define SCREENSAVER_SECONDS 120.0

/* A key is answered within this many seconds, however low the frame rate is. */
#define KEY_RESPONSE 0.03

static double duration_of(const Options *options)
{
    return isnan(options->duration) ? INFINITY : options->duration;
}

/* Returns whether the picture needs drawing again. */
static bool heed_signals(Session *session)
{
    bool suspended = signals_take(NEWS_SUSPEND);
    if (suspended)
        terminal_suspend(&session->terminal);
    bool continued = suspended || signals_take(NEWS_CONTINUED);
    if (continued && !terminal_resume(&session->terminal))
        return false;
    if (continued) { /* the time away does not count */
        double away = terminal_clock() - session->stage.ticked_at;
        session->scene_started += away;
        session->stage.ticked_at += away;
    }
    bool resized = signals_take(NEWS_RESIZED);
    if (!continued && !resized)
        return false;
    Spot before = session->terminal.size, *after = &session->terminal.size;
    actions_redraw(session);
    const Builtin *builtin = session->source.builtin;
    if (session->options->screensaver && builtin && builtin->generate &&
        (before.x != after->x || before.y != after->y))
        session_restart(session);
    return true;
}

/* Returns whether the simulation has more to do at once. */
static bool simulate(Session *session)
{
    const Options *options = session->options;
    Stage *stage = &session->stage;
    double clock = terminal_clock();
    SimStatus status = stage_advance(stage, clock, duration_of(options));
    if (status == SIM_JAMMED)
        session_notify(session, "Paused: ball %u is jammed, bouncing with no room to move",
                       stage->sim.jammed_ball + 1);
    session->quitting |= stage_finished(stage, duration_of(options));
    if (options->screensaver && !options->scene &&
        (status == SIM_JAMMED || clock >= session->scene_started + SCREENSAVER_SECONDS))
        session_move_on(session);
    return status == SIM_BUSY;
}

/* Returns whether there was any. */
static bool take_inputs(Session *session)
{
    Terminal *terminal = &session->terminal;
    bool any = terminal_peek(terminal, 0) != NULL;
    for (Input input; !session->quitting && !signals_fatal() && terminal_take(terminal, &input);) {
        actions_take(session, input);
        if (session->stage.jumping) /* so that a second n starts from where the first lands */
            simulate(session);
    }
    Problem problem;
    if (session->sketch.changed && !sketch_protect(&session->sketch, &problem))
        session_notify(session, "Cannot keep a spare copy of the walls: %s; s saves them",
                       problem.text);
    return any;
}

static void draw(Session *session)
{
    Stage *stage = &session->stage;
    picture_draw(&stage->picture, stage->sim.now);
    hud_draw(session, terminal_clock());
    terminal_show(&session->terminal, &stage->picture);
}

static void run(Session *session)
{
    Terminal *terminal = &session->terminal;
    double interval = 1 / session->options->fps;
    double frame_due = terminal_clock(), drawn_at = -INFINITY;
    bool busy = false;
    while (!session->quitting) {
        terminal_wait(terminal, busy ? 0 : frame_due);
        bool stirred = take_inputs(session);
        stirred |= !session->quitting && heed_signals(session);
        if (session->quitting || terminal->gone || signals_fatal())
            return;
        if (stirred)
            frame_due = lesser(
                frame_due, greater(drawn_at + lesser(interval, KEY_RESPONSE), terminal_clock()));
        bool due = terminal_clock() >= frame_due;
        if (due || busy)
            busy = simulate(session);
        if (!due)
            continue;
        drawn_at = terminal_clock();
        draw(session);
        /* Paused and up to date, it sleeps until something happens. */
        bool idle = session->stage.paused && !session->stage.jumping && !terminal->behind;
        frame_due = idle ? INFINITY : greater(frame_due + interval, drawn_at + interval / 2);
    }
}

int live_run(const Options *options, Source source)
{
    Session session = {.options = options,
                       .source = source,
                       .settings = options->settings,
                       .stage = {.pace = 1},
                       .explains = options->explain};
    Spot size = {80, 24};
    screen_measure(&size);
    session.settings.aspect = session_aspect(options, size);
    Scene scene;
    Problem problem;
    ScreenWishes wishes = {.color = options_want_color(options),
                           .mouse = !options->no_mouse && !options->screensaver,
                           .raw_keys = options->screensaver};
    session.braille = charset_choose(options->charset);
    bool set_up = scene_setup(&scene, &source, &session.settings, &problem);
    if (!set_up || !terminal_open(&session.terminal, wishes, &problem)) {
        scene_free(&scene);
        source_free(&source);
        return report_problem(&problem, set_up ? NULL : source.name);
    }
    sketch_init(&session.sketch, &session.source, &session.settings);
    session_play(&session, scene);
    hud_greet(&session);

    run(&session);

    sketch_leave(&session.sketch);
    terminal_close(&session.terminal);
    sketch_finish(&session.sketch, stderr);
    fflush(stderr);
    stage_free(&session.stage);
    source_free(&session.source);
    signals_die();
    return session.quitting ? EXIT_SUCCESS : EXIT_FAILURE;
}
