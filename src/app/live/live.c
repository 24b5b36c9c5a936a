/* The loop sleeps until there is input, a signal or a frame to draw. It hands the input to the
 * session, lets the session catch up with the clock, and sends the new picture to the terminal. */
#include "app/live/live.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/live/hud.h"
#include "app/live/keys.h"
#include "app/live/race.h"
#include "app/report.h"
#include "base/interrupt.h"
#include "export/print.h"
#include "term/drain.h"
#include "term/identity.h"
#include "term/line.h"
#include "term/signals.h"

/* Seconds. A key is answered within this, however low the frame rate is. */
#define KEY_RESPONSE 0.03

/* Seconds. Work that takes longer than this is given up if the user has quit meanwhile. */
#define PATIENCE 0.1

/* Seconds between frames while there is nothing to show, but the clock or an autosave goes on. */
#define DOZE 0.5

typedef struct {
    Session session;
    Terminal terminal;
    double woke_at, polled_at;
    bool abandoning; /* the work in hand is of no more use */
    bool stirred;    /* by a key or a resize, since the last picture */
} Live;

static bool quit_is_queued(const Live *live)
{
    const Input *input;
    for (int i = 0; (input = terminal_peek(&live->terminal, i)); i++) {
        Outlook outlook = keys_outlook(&live->session, *input);
        if (outlook != OUTLOOK_GOES_ON)
            return outlook == OUTLOOK_QUITS;
    }
    return false;
}

static void heed_job_control(Live *live)
{
    double stopped_at = clock_now();
    bool suspended = signals_take(NEWS_SUSPEND);
    if (suspended)
        drain_and_suspend(&live->terminal);
    if ((!suspended && !signals_take(NEWS_CONTINUED)) || !terminal_resume(&live->terminal))
        return;
    /* SIGSTOP gives no warning, so then the last tick must stand for the moment of stopping. */
    session_skip(&live->session,
                 clock_now() - (suspended ? stopped_at : live->session.playback.ticked_at));
    live->session.wants_redraw = true; /* a suspend leaves the screen blank */
}

/* Long work, such as placing many balls, calls this now and then. */
static bool should_abandon_work(void *context)
{
    Live *live = context;
    double now = clock_now();
    if (live->abandoning || now < live->woke_at + PATIENCE || now < live->polled_at + KEY_RESPONSE)
        return live->abandoning;
    live->polled_at = now;
    terminal_wait(&live->terminal, 0);
    heed_job_control(live);
    live->abandoning =
        !live->session.saving && (signals_fatal() || live->terminal.gone || quit_is_queued(live));
    return live->abandoning;
}

/* Returns whether there was any. After a while it leaves the rest in line, to let a frame out. */
static bool take_inputs(Live *live)
{
    bool any = false;
    Input input;
    while (!live->session.quitting && !signals_fatal() &&
           (clock_now() < live->woke_at + PATIENCE || interrupted()) &&
           terminal_take(&live->terminal, &input)) {
        keys_take(&live->session, input);
        any = true;
    }
    return any;
}

static Display display_of(const Live *live)
{
    Mosaic mosaic = terminal_best_theme(&live->terminal).mosaic;
    Display display =
        options_display(live->session.options, live->terminal.size, screen_cell_aspect());
    display.widens = live->terminal.widens;
    display.charset = mosaic ? CHARSET_MOSAIC : display.charset;
    display.slants_in_quarters = mosaic == MOSAIC_IN_QUARTERS;
    return display;
}

/* Returns whether the screen had to be started afresh. */
static bool heed_screen(Live *live)
{
    heed_job_control(live);
    bool resized = signals_take(NEWS_RESIZED) || live->terminal.has_told;
    if (signals_fatal() || !(resized || live->session.wants_redraw))
        return false;
    live->session.wants_redraw = live->terminal.has_told = false;
    terminal_restart(&live->terminal);
    session_resize(&live->session, display_of(live));
    return true;
}

/* How long a picture that has stopped changing can be left alone; 0 if it has not stopped. */
static double idle_time(const Live *live)
{
    bool changed = live->terminal.behind || live->terminal.diff.count > 0;
    const Playback *playback = &live->session.playback;
    if (playback->run.picture.fade > 0 ||
        (live->session.options->screensaver && live->session.screensaver.stay < INFINITY))
        return 0; /* it fades, or will */
    if (editor_is_held(&live->session.editor))
        return 0;
    if (session_is_aiming(&live->session) && !changed)
        return DOZE;
    if (playback->paused && playback->seeking == SEEKING_NOTHING && !live->terminal.behind)
        return session_draft(&live->session)->rescue.stale ? DOZE : INFINITY;
    if (changed || !playback->run.scene.world.at_rest ||
        world_is_driven(&playback->run.scene.world))
        return 0;
    return lesser(DOZE, playback_time_left(playback));
}

/* Returns the idle time. A slow link takes a picture in parts, and gets no new one meanwhile,
 * unless the user or the scene has made it out of date. */
static double draw(Live *live)
{
    Run *run = &live->session.playback.run;
    bool fresh = !live->terminal.mid_frame || live->stirred || run->picture.stale;
    if (fresh) {
        /* A paused picture has all the time that it needs. */
        picture_set_detail(&run->picture,
                           live->session.playback.paused ? DETAIL_FULL
                                                         : live->terminal.chooser.detail,
                           live->session.explains);
        picture_draw(&run->picture, run->sim.now);
        hud_draw(&live->session, &run->picture.frame);
        picture_finish(&run->picture);
    }
    live->stirred = false;
    terminal_show(&live->terminal, &run->picture);
    return fresh ? idle_time(live) : 0;
}

static void loop(Live *live)
{
    Session *session = &live->session;
    double interval = 1 / session->options->fps;
    double frame_due = clock_now(), drawn_at = -INFINITY;
    bool busy = false;
    while (!session->quitting) {
        terminal_wait(&live->terminal, busy ? 0 : frame_due);
        live->woke_at = clock_now();
        live->abandoning = false;
        bool stirred = take_inputs(live);
        stirred |= !session->quitting && heed_screen(live);
        if (session->quitting || live->terminal.gone || signals_fatal())
            return;
        live->stirred |= stirred;
        if (stirred)
            frame_due =
                lesser(frame_due, greater(drawn_at + lesser(interval, KEY_RESPONSE), clock_now()));
        bool due = clock_now() >= frame_due;
        if (due || busy)
            busy = keys_advance(session);
        if (!due)
            continue;
        drawn_at = clock_now();
        double idle = draw(live);
        frame_due = greater(frame_due + interval, drawn_at + greater(interval / 2, idle));
        if (live->terminal.mid_frame)
            frame_due = lesser(frame_due, drawn_at + KEY_RESPONSE);
    }
}

/* In a script, a race is drawn on the terminal all the same. Returns the stream for its result. */
static FILE *draw_on_terminal(void)
{
    int terminal = isatty(STDOUT_FILENO) ? -1 : open("/dev/tty", O_WRONLY);
    FILE *out = terminal < 0 ? NULL : fdopen(dup(STDOUT_FILENO), "w");
    if (out)
        dup2(terminal, STDOUT_FILENO);
    return out ? out : stdout;
}

/* It is printed once the shell's screen is back, and so it goes into the scrollback. It has the
 * detail and the theme that the link could bear. */
static void keep_picture(Session *session, Theme theme)
{
    Run *run = &session->playback.run;
    run->picture.fade = 0;
    run->picture.painters_hidden = true;
    print_draw(&(Export){stdout, &run->scene, &run->sim, &run->picture, &run->tally,
                         .explain = session->explains, .stats = session->shows_stats},
               true);
    print_frame(stdout, &run->picture.frame, &theme, true);
    fflush(stdout);
}

int live_run(const Options *options)
{
    FILE *out = options->race ? draw_on_terminal() : stdout;
    Live live = {0};
    Problem problem;
    Size size = {80, 24};
    screen_measure(&size);
    const char *culprit = NULL;
    if (!session_open(&live.session, options, options_display(options, size, screen_cell_aspect()),
                      (Clocks){clock_now, time}, &culprit, &problem))
        return report_problem(&problem, culprit);
    ScreenWishes wishes = {.color = options_want_color(options),
                           .mouse = !options->no_mouse,
                           .ask_background = options_want_color(options) &&
                                             options->background.ground == GROUND_AUTO,
                           .ask_widths = options->charset != CHARSET_ASCII,
                           .background = options->background,
                           .raw_keys = options->screensaver,
                           .output_only = options->screensaver && line_input_is_null()};
    wishes.background.mosaic = options->charset == CHARSET_MOSAIC ? MOSAIC_IN_THIRDS : MOSAIC_NONE;
    bool may_tile = options->states_charset ? options->charset == CHARSET_MOSAIC
                                            : options->charset == CHARSET_BLOCKS;
    wishes.finery =
        (wishes.color ? FINERY_DIRECT_COLOR : 0) | (may_tile ? FINERY_MOSAIC | FINERY_QUARTERS : 0);
    if (!terminal_open(&live.terminal, wishes, &problem)) {
        session_close(&live.session, stderr);
        return report_problem(&problem, NULL);
    }
    if (live.terminal.size.columns != size.columns || live.terminal.size.rows != size.rows)
        session_resize(&live.session, display_of(&live));
    live.session.quits_at_end = out != stdout;
    hud_greet(&live.session);

    interrupt_set_check(should_abandon_work, &live);
    loop(&live);
    interrupt_set_check(NULL, NULL);

    Theme shown = live.terminal.diff.theme;
    drain_and_close(&live.terminal);
    if (options->keep && !live.terminal.gone && !line_in_background())
        keep_picture(&live.session, shown);
    bool succeeded = live.session.quitting;
    if (options->race && succeeded && !signals_fatal())
        succeeded = race_report(&live.session, out, stderr) && report_output(out) == EXIT_SUCCESS;
    session_close(&live.session, stderr);
    fflush(stderr);
    signals_die();
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
