#include "term/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "sim/memory.h"
#include "term/signals.h"

/* No prompt takes more of a paste than MOST_TEXT, so the rest is dropped and holds up no key. */
enum { READ_BYTES = 4096, QUEUE_SIZE = 1 << 16, MOST_TEXT = 4096 };

/* Seconds after which an Escape that nothing has followed is the key. */
#define ESCAPE_WAIT 0.3

#define REMEDY "use --print for a picture as text, or ssh -t for a terminal over SSH"

double terminal_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void send_query(Terminal *terminal, double bytes, bool cut)
{
    if (pacer_sent(&terminal->pacer, terminal_clock(), bytes, cut))
        screen_ask();
}

/* A background job stops here, as for any use of its terminal. False if it is told to end first. */
static bool await_foreground(const Terminal *terminal)
{
    while (!signals_fatal() && tcdrain(terminal->input_fd) != 0 && errno == EINTR)
        continue;
    return !signals_fatal();
}

bool terminal_open(Terminal *terminal, ScreenWishes wishes, Problem *problem)
{
    *terminal = (Terminal){.input_fd = STDIN_FILENO};
    if (!isatty(STDOUT_FILENO))
        return problem_at(problem, 0, "standard output is not a terminal; " REMEDY);
    if (!isatty(STDIN_FILENO))
        terminal->input_fd = open("/dev/tty", O_RDONLY);
    if (!isatty(terminal->input_fd))
        return problem_at(problem, 0, "there is no terminal to read keys from; " REMEDY);
    terminal->signal_fd = signals_catch();
    if (terminal->signal_fd < 0)
        return problem_at(problem, 0, "too many files are open; close some");
    if (!await_foreground(terminal))
        signals_die();
    tcgetattr(terminal->input_fd, &terminal->modes_found);
    if (!screen_open(wishes))
        return problem_at(problem, 0, "this terminal (TERM=%.60s) cannot move its cursor; " REMEDY,
                          getenv("TERM") ? getenv("TERM") : "");
    pacer_start(&terminal->pacer, terminal_clock(), screen_can_ask());
    send_query(terminal, 0, false); /* times the link while it is empty */
    screen_begin();
    terminal->queue = memory_zeroed(QUEUE_SIZE, sizeof(Input));
    terminal->held = true;
    terminal_restart(terminal);
    return true;
}

void terminal_restart(Terminal *terminal)
{
    terminal->size = screen_restart();
    changes_reset(&terminal->changes, (uint32_t)(terminal->size.x * terminal->size.y),
                  screen_depth());
}

const Input *terminal_peek(const Terminal *terminal, int index)
{
    return index < terminal->queued ? &terminal->queue[(terminal->queue_start + index) % QUEUE_SIZE]
                                    : NULL;
}

bool terminal_take(Terminal *terminal, Input *input)
{
    if (terminal->queued == 0)
        return false;
    *input = terminal->queue[terminal->queue_start];
    terminal->queue_start = --terminal->queued ? (terminal->queue_start + 1) % QUEUE_SIZE : 0;
    return true;
}

static void accept_input(Terminal *terminal, Input input)
{
    if (input.kind == INPUT_ANSWER || input.kind == INPUT_ANSWER_OR_F3) {
        pacer_answered(&terminal->pacer, terminal->read_at);
    } else if (input.kind == INPUT_BACKGROUND) {
        terminal->background = (Color)input.key;
        terminal->background_known = true;
    } else if (terminal->queued < (input.kind == INPUT_TEXT ? MOST_TEXT : QUEUE_SIZE)) {
        terminal->queue[(terminal->queue_start + terminal->queued++) % QUEUE_SIZE] = input;
    }
}

static void read_input(Terminal *terminal)
{
    uint8_t bytes[READ_BYTES];
    ssize_t count = read(terminal->input_fd, bytes, sizeof bytes);
    terminal->gone = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    terminal->read_at = terminal_clock();
    for (ssize_t i = 0; i < count; i++) {
        Input inputs[2];
        int decoded = input_feed(&terminal->decoder, bytes[i], inputs);
        for (int k = 0; k < decoded; k++)
            accept_input(terminal, inputs[k]);
    }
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
    struct pollfd watched[] = {{terminal->input_fd, POLLIN, 0}, {terminal->signal_fd, POLLIN, 0}};
    double wait = terminal->queued ? 0 : lesser(until, escape_due(terminal)) - terminal_clock();
    poll(watched, 2, wait == INFINITY ? -1 : (int)ceil(1000 * clamp(wait, 0, 1000)));
    if (watched[1].revents)
        signals_acknowledge();
    if (watched[0].revents & POLLIN)
        read_input(terminal);
    else if (watched[0].revents)
        terminal->gone = true;
    else if (terminal_clock() >= escape_due(terminal))
        accept_input(terminal, input_take_escape(&terminal->decoder));
}

/* The screen goes back first, to travel while the last answers do. Echo stays off until they are
 * in. The modes go through the input, since the output may have been abandoned. */
static void give_back(Terminal *terminal)
{
    if (!terminal->held)
        return;
    terminal->held = false;
    screen_leave();
    while (!terminal->gone && !signals_out_of_time() &&
           terminal_clock() < pacer_answers_due(&terminal->pacer)) {
        terminal_wait(terminal, pacer_answers_due(&terminal->pacer));
        terminal->queued = 0;
    }
    tcsetattr(terminal->input_fd, TCSANOW, &terminal->modes_found);
}

void terminal_close(Terminal *terminal)
{
    give_back(terminal);
    screen_close();
    changes_free(&terminal->changes);
    free(terminal->queue);
}

void terminal_suspend(Terminal *terminal)
{
    give_back(terminal);
    signals_stop();
}

bool terminal_resume(Terminal *terminal)
{
    if (!await_foreground(terminal))
        return false;
    signals_take(NEWS_CONTINUED); /* that wait may have brought another */
    if (!terminal->held)
        tcgetattr(terminal->input_fd, &terminal->modes_found);
    terminal->held = true;
    screen_return();
    return true;
}

void terminal_show(Terminal *terminal, Picture *picture)
{
    Changes *changes = &terminal->changes;
    changes_find(changes, picture);
    terminal->behind = changes->count > 0;
    if (!terminal->behind)
        return;
    double allowance = pacer_allowance(&terminal->pacer, terminal_clock(), changes_wanted(changes));
    terminal->behind = changes_choose(changes, picture, allowance);
    if (changes->count == 0)
        return;
    for (uint32_t i = 0; i < changes->count; i++) {
        int cell = (int)changes->list[i].cell;
        screen_put((Spot){cell % terminal->size.x, cell / terminal->size.x}, changes->shown[cell],
                   changes->list[i].style);
    }
    screen_flush();
    send_query(terminal, changes->bytes, terminal->behind);
}
