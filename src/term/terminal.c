#include "term/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/select.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include "base/memory.h"
#include "term/entry.h"
#include "term/identity.h"
#include "term/line.h"
#include "term/signals.h"

/* No prompt takes more of a paste than MOST_TEXT, so the rest is dropped and holds up no key. Keys
 * are never dropped: with the queue full, reading waits. */
enum { QUEUE_SIZE = 1 << 16, MOST_TEXT = 4096 };

/* After a long read there is likely more, and one wait reads again, up to MOST_READS times. */
enum { LONG_READ = 512, MOST_READS = 64 };

/* About what opening the terminal sends, up to the first query and from there to the second. */
enum { FIRST_QUERY_BYTES = 12, SETUP_BYTES = 100 };

#define ASK_BACKGROUND "\033]11;?\033\\"

/* The position after a sample tells whether characters of ambiguous width are wide. It has a block,
 * a bullet and a Greek letter, since some terminals widen only one kind. It is wiped at once. */
#define ASK_WIDTHS "\033[2H\xe2\x96\x84\xe2\x97\x8f\xce\xb8" ASK_POSITION "\033[2K"
enum { SAMPLE_LENGTH = 3 };

/* Seconds after which an Escape that nothing has followed is the key. */
#define ESCAPE_WAIT 0.3

/* Input is a burst once its count, fading over CROWDING_TIME seconds, passes BURST_CROWDING. That
 * takes seven keys at once, or about twice the rate of a key held down. */
#define CROWDING_TIME 0.1
#define BURST_CROWDING 6.5

#define REMEDY                                                                                     \
    "use --print for a picture as text, --result for a winner, or ssh -t for a terminal over SSH"

/* A background job stops here, as for any use of its terminal. False if it is told to end first. */
static bool await_foreground(const Terminal *terminal)
{
    while (!signals_fatal() && tcdrain(terminal->input_fd) != 0 && errno == EINTR)
        continue;
    return !signals_fatal();
}

static void rescue(void)
{
    line_rescue();
}

bool terminal_open(Terminal *terminal, ScreenWishes wishes, Problem *problem)
{
    *terminal = (Terminal){.output_only = wishes.output_only, .burst_at = -INFINITY};
    if (!isatty(STDOUT_FILENO))
        return problem_at(problem, 0, "standard output is not a terminal; " REMEDY);
    terminal->input_fd = line_open(wishes.raw_keys, wishes.output_only);
    if (terminal->input_fd < 0)
        return problem_at(problem, 0, "there is no terminal to read keys from; " REMEDY);
    terminal->signal_fd = signals_catch();
    if (terminal->signal_fd < 0 || terminal->signal_fd >= FD_SETSIZE)
        return problem_at(problem, 0, "too many files are open; close some");
    if (!await_foreground(terminal))
        signals_die();
    line_note_modes();
    if (!screen_open(wishes))
        return problem_at(problem, 0, "this terminal (TERM=%.60s) cannot move its cursor; " REMEDY,
                          getenv("TERM") ? getenv("TERM") : "");
    line_take(screen_farewell(false));
    memory_set_last_act(rescue);
    terminal->is_emulator = entry_answers() && !entry_is_console();
    terminal->asked_background =
        wishes.ask_background && terminal->is_emulator && !wishes.output_only;
    pacer_start(&terminal->pacer, clock_now(), entry_answers() && !wishes.output_only);
    /* The first query times the link while it is empty. */
    if (pacer_sent(&terminal->pacer, clock_now(), FIRST_QUERY_BYTES, false))
        line_send(terminal->asked_background ? ASK_BACKGROUND ASK_POSITION : ASK_POSITION);
    terminal->theme = wishes.background;
    terminal->theme.depth = wishes.color ? entry_depth() : DEPTH_NONE;
    screen_begin();
    terminal->may_learn = entry_is_behind_multiplexer() ? 0 : wishes.finery;
    /* The answer to the position comes last, so whoever waits for that has the others too. */
    if ((wishes.ask_widths || terminal->may_learn) && terminal->is_emulator &&
        pacer_sent(&terminal->pacer, clock_now(), SETUP_BYTES, false)) {
        line_send(terminal->may_learn ? ASK_IDENTITY : "");
        line_send(wishes.ask_widths ? ASK_WIDTHS : ASK_POSITION);
        terminal->answers_until_widths = wishes.ask_widths ? terminal->pacer.unanswered : 0;
    }
    terminal->queue = memory_zeroed(QUEUE_SIZE, sizeof(Input));
    terminal_restart(terminal);
    return true;
}

void terminal_restart(Terminal *terminal)
{
    terminal->size = screen_restart();
    diff_reset(&terminal->diff, (uint32_t)(terminal->size.columns * terminal->size.rows),
               terminal->theme);
}

const Input *terminal_peek(const Terminal *terminal, int index)
{
    if (index >= terminal->queued)
        return NULL;
    return &terminal->queue[(terminal->queue_start + index) % QUEUE_SIZE];
}

bool terminal_take(Terminal *terminal, Input *input)
{
    if (terminal->queued == 0)
        return false;
    *input = terminal->queue[terminal->queue_start];
    terminal->queue_start = --terminal->queued ? (terminal->queue_start + 1) % QUEUE_SIZE : 0;
    return true;
}

static void note_typing(Terminal *terminal)
{
    double now = terminal->read_at;
    terminal->crowding = 1 + terminal->crowding * exp((terminal->typed_at - now) / CROWDING_TIME);
    terminal->typed_at = now;
    if (terminal->crowding > BURST_CROWDING)
        terminal->burst_at = now;
}

static void accept_input(Terminal *terminal, Input input)
{
    if (input.kind == INPUT_ANSWER || input.kind == INPUT_ANSWER_OR_F3) {
        /* codes_write parks the cursor where its position report cannot look like F3. The exception
         * is the first query, which finds it where the shell left it. */
        terminal->answers_plainly |= input.kind == INPUT_ANSWER;
        if (input.kind == INPUT_ANSWER_OR_F3 && terminal->answers_plainly)
            return;
        pacer_answered(&terminal->pacer, terminal->read_at);
        if (terminal->answers_until_widths > 0 && --terminal->answers_until_widths == 0) {
            terminal->widens = input.column > SAMPLE_LENGTH && input.column <= 2 * SAMPLE_LENGTH;
            terminal->has_told |= terminal->widens;
        }
        return;
    }
    if (input.kind == INPUT_BACKGROUND) {
        terminal->background_known = true;
        Theme told = theme_on(terminal->theme.depth, (Color)input.key);
        told.mosaic = terminal->theme.mosaic;
        terminal->theme = terminal->asked_background ? told : terminal->theme;
        return;
    }
    if (input.kind == INPUT_IDENTITY) {
        terminal->has_told |=
            (input.key & terminal->may_learn & ~terminal->finery) > FINERY_DIRECT_COLOR;
        terminal->finery |= input.key & terminal->may_learn;
        terminal->chooser.has_finery = terminal->finery != 0;
        return;
    }
    if (input.kind == INPUT_KEY || input.kind == INPUT_TEXT)
        note_typing(terminal);
    else if (input.kind != INPUT_WHEEL)
        terminal->dragging = input.kind != INPUT_MOUSE_UP;
    if (terminal->leaving)
        return;
    if (input.kind == INPUT_KEY && line_is_suspend_key(input.key))
        signals_suspend_by_key();
    else if (terminal->queued < (input.kind == INPUT_TEXT ? MOST_TEXT : QUEUE_SIZE))
        terminal->queue[(terminal->queue_start + terminal->queued++) % QUEUE_SIZE] = input;
}

/* A paste or a sequence whose end never comes must not swallow the keys for good. Silence shows
 * that only if the link has not stalled, and if we were listening and not merely busy. */
static void forget_lost_ends(Terminal *terminal, double now)
{
    const Pacer *pacer = &terminal->pacer;
    if (pacer->heard && pacer->unanswered > 0 && now > pacer_answers_due(pacer))
        return;
    if (now > terminal->read_at + LOST_END_WAIT)
        terminal->decoder.state = AT_REST;
    if (now > terminal->pasted_at + LOST_END_WAIT)
        terminal->decoder.pasting = false;
}

ssize_t terminal_read(Terminal *terminal, size_t most)
{
    uint8_t bytes[READ_BYTES];
    ssize_t count = read(terminal->input_fd, bytes, most);
    terminal->gone = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    double now = clock_now();
    terminal->read_at = now;
    for (ssize_t i = 0; i < count; i++) {
        Input inputs[2];
        bool was_pasting = terminal->decoder.pasting;
        int decoded = input_feed(&terminal->decoder, bytes[i], inputs);
        if (!was_pasting || (decoded > 0 && inputs[0].kind == INPUT_TEXT))
            terminal->pasted_at = now;
        for (int k = 0; k < decoded; k++)
            accept_input(terminal, inputs[k]);
    }
    return count;
}

bool terminal_await(const Terminal *terminal, double until)
{
    int keys = terminal->input_fd, signals = terminal->signal_fd;
    fd_set ready;
    FD_ZERO(&ready);
    if (!terminal->output_only)
        FD_SET(keys, &ready);
    FD_SET(signals, &ready);
    if (!clock_await(int_max(keys, signals) + 1, &ready, until))
        return false;
    if (FD_ISSET(signals, &ready))
        signals_acknowledge();
    return FD_ISSET(keys, &ready);
}

/* An Escape may as well be the start of an answer, for as long as one is owed. */
static double escape_due(const Terminal *terminal)
{
    if (!input_escape_pending(&terminal->decoder))
        return INFINITY;
    return greater(terminal->read_at + ESCAPE_WAIT, pacer_answers_due(&terminal->pacer));
}

void terminal_wait(Terminal *terminal, double until)
{
    /* With nothing read, only the line's state tells of a hang-up or of a shell that is back. */
    terminal->gone |=
        terminal->output_only && (!isatty(terminal->input_fd) || line_in_background());
    until = terminal->queued ? 0 : lesser(until, escape_due(terminal));
    for (int i = 0; i < MOST_READS && terminal->queued < QUEUE_SIZE - READ_BYTES; i++) {
        bool unfinished = terminal->decoder.pasting || terminal->decoder.state != AT_REST;
        bool silent = unfinished && !line_has_input();
        bool ready = terminal_await(terminal, i == 0 ? until : 0);
        if (silent)
            forget_lost_ends(terminal, clock_now());
        if (!ready) {
            if (clock_now() >= escape_due(terminal))
                accept_input(terminal, input_take_escape(&terminal->decoder));
            return;
        }
        if (signals_ousted()) /* the input may be the shell's by now */
            return;
        if (terminal_read(terminal, READ_BYTES) < LONG_READ)
            return;
    }
}

bool terminal_resume(Terminal *terminal)
{
    if (!await_foreground(terminal))
        return false;
    signals_take(NEWS_CONTINUED); /* that wait may have brought another */
    line_note_modes();
    line_take(screen_farewell(false));
    screen_return(terminal->leaving);
    if (terminal->leaving) { /* the shell has read whatever was still owed */
        pacer_forget_queries(&terminal->pacer);
        terminal->decoder = (InputDecoder){0};
    }
    terminal->leaving = terminal->gone = false;
    return true;
}

Theme terminal_best_theme(const Terminal *terminal)
{
    Theme theme = terminal->theme;
    if (terminal->finery & FINERY_DIRECT_COLOR && theme.depth != DEPTH_NONE)
        theme.depth = DEPTH_DIRECT;
    if (terminal->finery & FINERY_MOSAIC)
        theme.mosaic = terminal->finery & FINERY_QUARTERS ? MOSAIC_IN_QUARTERS : MOSAIC_IN_THIRDS;
    return theme;
}

void terminal_show(Terminal *terminal, const Picture *picture)
{
    FrameDiff *diff = &terminal->diff;
    Theme theme = terminal->chooser.sheds_finery ? terminal->theme : terminal_best_theme(terminal);
    theme.mosaic = theme.mosaic ? picture->frame.view.mosaic : MOSAIC_NONE;
    if (!theme_equal(&diff->theme, &theme))
        diff_restyle(diff, picture, theme);
    diff_find(diff, picture);
    terminal->behind = diff->count > 0;
    terminal->mid_frame &= terminal->behind;
    if (!terminal->behind)
        return;
    double allowance = pacer_allowance(&terminal->pacer, clock_now(), diff->bytes);
    terminal->behind = diff_choose(diff, picture, allowance);
    if (diff->count == 0)
        return;
    double now = clock_now(), crossing = diff->moving_bytes / terminal->pacer.rate;
    bool detail_changed = !terminal->mid_frame && terminal->pacer.heard &&
                          detail_note_frame(&terminal->chooser, now, crossing,
                                            pacer_delay_since(&terminal->pacer, now - crossing));
    terminal->mid_frame = diff->torn && !detail_changed;
    /* One cell cannot tear, and a slow link has better uses for the bytes. */
    bool sync = terminal->is_emulator && diff->count > 1 && !terminal->behind &&
                allowance >= diff->bytes + SCREEN_SYNC_BYTES;
    double bytes = diff->bytes + (sync ? SCREEN_SYNC_BYTES : 0);
    screen_flush(diff, sync, pacer_sent(&terminal->pacer, clock_now(), bytes, terminal->behind));
    terminal->behind |= diff->defers;
}
