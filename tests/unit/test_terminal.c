/* The terminal layer in a child process, with the test as the terminal at the far end of a pty. */
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "support.h"
#include "term/drain.h"
#include "term/signals.h"

#define QUERY "\033[6n"
#define PATIENCE 30.0

typedef void Program(Terminal *terminal);

typedef struct {
    const char *term, *colorterm;
    struct winsize window;
    double delay; /* seconds that an answer takes */
    bool mute;

    int master, slave, status;
    pid_t child;
    char output[1 << 16];
    size_t length, scanned;
    double answers_due[64];
    int asked, answered;
} Far;

/* Ends the child with a status that the test then finds. */
static void require(bool holds)
{
    if (!holds)
        _exit(1);
}

static void run_child(const Far *far, Program *program)
{
    setsid();
    close(far->master);
    ioctl(far->slave, TIOCSCTTY, 0);
    dup2(far->slave, STDIN_FILENO);
    dup2(far->slave, STDOUT_FILENO);
    signal(SIGINT, SIG_DFL);
    unsetenv("STY");
    setenv("TERM", far->term ? far->term : "xterm-256color", 1);
    setenv("COLORTERM", far->colorterm ? far->colorterm : "", 1);
    Terminal terminal;
    Problem problem;
    ScreenWishes wishes = {.color = true, .mouse = true, .ask_background = true};
    require(terminal_open(&terminal, wishes, &problem));
    require(write(STDOUT_FILENO, "ready", 5) == 5);
    program(&terminal);
    drain_and_close(&terminal);
    signals_die();
    _exit(0);
}

static void type(const Far *far, const char *bytes)
{
    assert_int_equal(write(far->master, bytes, strlen(bytes)), strlen(bytes));
}

static bool readable(int fd, int microseconds)
{
    fd_set set;
    FD_ZERO(&set);
    FD_SET(fd, &set);
    return select(fd + 1, &set, NULL, NULL, &(struct timeval){0, microseconds}) > 0;
}

/* Reads for a moment, and gives the answers that are due. */
static void serve(Far *far)
{
    while (readable(far->master, 2000)) {
        ssize_t count =
            read(far->master, far->output + far->length, sizeof far->output - far->length - 1);
        assert_true(count > 0);
        far->length += (size_t)count;
    }
    for (const char *at; !far->mute && (at = strstr(far->output + far->scanned, QUERY));) {
        far->scanned = (size_t)(at - far->output) + 1;
        far->answers_due[far->asked++] = clock_now() + far->delay;
    }
    for (; far->answered < far->asked && far->answers_due[far->answered] <= clock_now();
         far->answered++)
        type(far, "\033[1;1R");
}

static void await_output(Far *far, const char *part)
{
    for (double end = clock_now() + PATIENCE; !strstr(far->output, part); serve(far))
        assert_true(clock_now() < end);
}

static void launch(Far *far, Program *program)
{
    far->master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(grantpt(far->master) == 0 && unlockpt(far->master) == 0);
    far->slave = open(ptsname(far->master), O_RDWR | O_NOCTTY);
    if (far->window.ws_col == 0)
        far->window = (struct winsize){.ws_row = 24, .ws_col = 80};
    ioctl(far->master, TIOCSWINSZ, &far->window);
    fflush(stdout);
    far->child = fork();
    if (far->child == 0)
        run_child(far, program);
    await_output(far, "ready");
}

/* The child ends with this status, its modes are back, and nothing is left for the shell. */
static void assert_clean_end(Far *far, int status)
{
    for (double end = clock_now() + PATIENCE; !waitpid(far->child, &far->status, WNOHANG);) {
        if (clock_now() > end)
            kill(far->child, SIGKILL);
        serve(far);
    }
    serve(far);
    assert_int_equal(far->status, status);
    assert_int_equal(far->answered, far->asked);
    struct termios modes;
    tcgetattr(far->slave, &modes);
    assert_true((modes.c_lflag & ECHO) && (modes.c_lflag & ICANON) && (modes.c_iflag & IXON));
    modes.c_lflag &= ~(tcflag_t)ICANON;
    tcsetattr(far->slave, TCSANOW, &modes);
    assert_false(readable(far->slave, 20000));
    close(far->slave);
    close(far->master);
}

static void until_q(Terminal *terminal)
{
    for (Input input = {0}; !signals_fatal() && !(input.kind == INPUT_KEY && input.key == 'q');)
        if (!terminal_take(terminal, &input))
            terminal_wait(terminal, INFINITY);
}

static void at_once(Terminal *terminal)
{
    (void)terminal;
}

TEST(a_paste_that_trickles_in_does_not_reach_the_shell)
{
    for (int i = 0; i < 4; i++) {
        Far far = {.delay = i == 0 ? 0.3 : 0, .mute = i == 1};
        launch(&far, until_q);
        const char *starts[] = {"echo quick\r", "echo quick\r", "q\033[200~", "\033[200~"};
        type(&far, starts[i]);
        for (int line = 0; line < 100; line++) {
            if (i == 3 && line == 50)
                kill(far.child, SIGTERM);
            type(&far, "touch leaked\r");
            serve(&far);
        }
        type(&far, i >= 2 ? "\033[201~" : "\r");
        assert_clean_end(&far, i == 3 ? SIGTERM : 0);
    }
}

TEST(a_long_paste_holds_up_no_key)
{
    Far far = {0};
    launch(&far, until_q);
    type(&far, "\033[200~");
    for (int i = 0; i < 10000; i++)
        type(&far, "quite a long line of text\r");
    type(&far, "\033[201~q");
    assert_clean_end(&far, 0);
}

/* Makes the paste under way seem to have stopped long ago, with or without input waiting. */
static void age_paste(Terminal *terminal, bool busy)
{
    while (!terminal->decoder.pasting || terminal->pacer.unanswered > 0)
        terminal_wait(terminal, INFINITY);
    terminal->pasted_at -= 60;
    dprintf(STDOUT_FILENO, "aged");
    while (busy && !readable(STDIN_FILENO, 1000))
        continue;
    if (!busy)
        terminal_wait(terminal, 0);
    dprintf(STDOUT_FILENO, "waited");
    Input input;
    while (!terminal_take(terminal, &input))
        terminal_wait(terminal, INFINITY);
    require(input.kind == (busy ? INPUT_TEXT : INPUT_KEY));
}

static void listen_to_paste(Terminal *terminal)
{
    age_paste(terminal, false);
}

static void neglect_paste(Terminal *terminal)
{
    age_paste(terminal, true);
}

TEST(silence_ends_a_paste_but_a_busy_loop_does_not)
{
    for (int busy = 0; busy < 2; busy++) {
        Far far = {.term = "linux"};
        launch(&far, busy ? neglect_paste : listen_to_paste);
        type(&far, "\033[200~");
        await_output(&far, busy ? "aged" : "waited");
        type(&far, "u\033[201~");
        assert_clean_end(&far, 0);
    }
}

TEST(an_exit_waits_for_its_answers_and_takes_no_key_for_one)
{
    Far far = {.delay = 0.6};
    launch(&far, at_once);
    assert_clean_end(&far, 0);

    far = (Far){.delay = 0.2};
    launch(&far, until_q);
    while (far.answered == 0)
        serve(&far);
    type(&far, "q");
    await_output(&far, "\033[?2004l");
    type(&far, "\033[1;2R");
    assert_clean_end(&far, 0);
}

static void busy_for_ever(Terminal *terminal)
{
    (void)terminal;
    for (;;)
        pause();
}

TEST(an_interrupt_restores_the_terminal_however_busy_the_loop_is)
{
    Far far = {0};
    launch(&far, busy_for_ever);
    type(&far, "typed ahead\003");
    assert_clean_end(&far, SIGINT);
    const char *codes[] = {"\033[?1049l", "\033[?25h", "\033[?1002l", "\033[?2004l"};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        assert_contains(far.output, codes[i]);
}

static void until_background(Terminal *terminal)
{
    while (!terminal->background_known)
        terminal_wait(terminal, INFINITY);
    require(terminal->theme.paper == 0xfdf6e3 && !terminal_peek(terminal, 0));
}

TEST(the_background_is_taken_late_and_never_reaches_the_shell)
{
    Program *programs[] = {until_background, at_once};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        name_case("%zu", i);
        Far far = {0};
        launch(&far, programs[i]);
        assert_contains(far.output, "\033]11;?");
        for (const char *byte = "\033]11;rgb:fdfd/f6f6/e3e3\033\\"; *byte; byte++) {
            serve(&far);
            type(&far, (char[]){*byte, '\0'});
        }
        assert_clean_end(&far, 0);
    }
}

TEST(consoles_and_rxvt_are_paced_but_only_emulators_are_asked_their_background)
{
    const char *names[] = {"linux", "vt100", "rxvt"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        name_case("%s", names[i]);
        Far far = {.term = names[i]};
        launch(&far, at_once);
        assert_clean_end(&far, 0);
        assert_true(far.asked > 0);
        assert_int_equal(strstr(far.output, "\033]11") != NULL, i == 2);
    }
}

static void send_x(const Terminal *terminal, Spot at, bool sync)
{
    Change change = {(uint32_t)(at.y * terminal->size.columns + at.x), .look = {'x', STYLE_PLAIN}};
    screen_flush(&(FrameDiff){.list = &change, .count = 1}, sync, false);
}

static void with_a_bounded_size(Terminal *terminal)
{
    require(terminal->size.columns <= 2000 && terminal->size.rows <= 1000);
    send_x(terminal, (Spot){terminal->size.columns - 1, terminal->size.rows - 1}, false);
}

TEST(a_huge_window_is_used_in_part)
{
    for (int i = 0; i < 2; i++) {
        Far far = {.window = {.ws_row = i ? 65535 : 24, .ws_col = i ? 80 : 65535}};
        launch(&far, with_a_bounded_size);
        assert_clean_end(&far, 0);
    }
}

static void tell_aspect(Terminal *terminal)
{
    (void)terminal;
    dprintf(STDOUT_FILENO, "aspect=%.2f.", screen_cell_aspect());
}

TEST(a_cell_s_shape_comes_from_plausible_pixels)
{
    const struct {
        struct winsize window;
        const char *told;
    } cases[] = {{{24, 80, 724, 460}, "aspect=2.11."},
                 {{24, 80, 484, 316}, "aspect=2.17."},
                 {{24, 80, 800, 600}, "aspect=2.50."},
                 {{24, 80, 0, 0}, "aspect=0.00."},
                 {{24, 80, 80, 24}, "aspect=0.00."},
                 {{24, 80, 640, 9600}, "aspect=0.00."},
                 /* From Windows: directly, in tmux, and in one of its panes. */
                 {{30, 120, 640, 480}, "aspect=0.00."},
                 {{32, 88, 640, 480}, "aspect=0.00."},
                 {{29, 120, 600, 464}, "aspect=0.00."},
                 {{11, 40, 320, 220}, "aspect=0.00."}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%zu", i);
        Far far = {.term = "linux", .window = cases[i].window};
        launch(&far, tell_aspect);
        assert_clean_end(&far, 0);
        assert_contains(far.output, cases[i].told);
    }
}

static void draw_a_frame(Terminal *terminal)
{
    send_x(terminal, (Spot){4, 0}, true);
}

TEST(a_frame_is_shown_at_once_and_leaves_the_cursor_out_of_the_top_row)
{
    Far far = {0};
    launch(&far, draw_a_frame);
    assert_clean_end(&far, 0);
    assert_contains(far.output, "ready\033[?2026h");
    assert_contains(far.output, "x\033[1;1H\033[?2026l");
}

static void draw_stripes(Terminal *terminal)
{
    Change changes[4];
    for (int i = 0; i < 4; i++) {
        Cell cell = {.glyph = (uint32_t)('a' + i),
                     .ink = {.color = i % 2 ? 0xff0000 : 0x0000ff, .role = ROLE_TEXT}};
        changes[i] = (Change){(uint32_t)(5 + i % 2 + 80 * (5 + i / 2)),
                              .look = appearance_of(&cell, &terminal->theme)};
    }
    screen_flush(&(FrameDiff){.list = changes, .count = 4}, false, false);
}

TEST(each_colour_is_sent_once_and_in_a_code_that_the_terminal_reads)
{
    const char *cases[][3] = {
        {"linux", "truecolor", "\033[31mb\n\bd"},
        {"xterm-256color", "", "\033[38;5;21ma\n\bc"},
        {"screen-256color", "truecolor", "\033[38;5;21ma\n\bc\033[38;5;196md\033[6;7Hb"},
        {"xterm-256color", "24bit", "\033[38;2;255;0;0mb\n\bd"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%zu", i);

        Far far = {.term = cases[i][0], .colorterm = cases[i][1]};
        launch(&far, draw_stripes);
        assert_clean_end(&far, 0);
        assert_contains(far.output, cases[i][2]);
    }
}

/* Its process group is orphaned, so it goes on at once. */
static void suspend_with_a_query_out(Terminal *terminal)
{
    require(pacer_sent(&terminal->pacer, clock_now(), 0, false) && terminal->pacer.unanswered > 0);
    drain_and_suspend(terminal);
    require(terminal_resume(terminal) && terminal->pacer.unanswered == 0);
}

TEST(no_answer_is_awaited_after_a_suspend_since_the_shell_has_had_it)
{
    Far far = {.mute = true};
    launch(&far, suspend_with_a_query_out);
    assert_clean_end(&far, 0);
}

RUN_TESTS(CASE(a_paste_that_trickles_in_does_not_reach_the_shell),
          CASE(a_long_paste_holds_up_no_key), CASE(silence_ends_a_paste_but_a_busy_loop_does_not),
          CASE(an_exit_waits_for_its_answers_and_takes_no_key_for_one),
          CASE(an_interrupt_restores_the_terminal_however_busy_the_loop_is),
          CASE(the_background_is_taken_late_and_never_reaches_the_shell),
          CASE(consoles_and_rxvt_are_paced_but_only_emulators_are_asked_their_background),
          CASE(a_huge_window_is_used_in_part), CASE(a_cell_s_shape_comes_from_plausible_pixels),
          CASE(a_frame_is_shown_at_once_and_leaves_the_cursor_out_of_the_top_row),
          CASE(each_colour_is_sent_once_and_in_a_code_that_the_terminal_reads),
          CASE(no_answer_is_awaited_after_a_suspend_since_the_shell_has_had_it))
