#include "viewer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/live/hud.h"
#include "app/live/live.h"
#include "support.h"
#include "term/clock.h"
#include "term/screen.h"

/* The child writes one of these behind its output, when it sleeps and when it ends. */
enum { MARK_ASLEEP = 0, MARK_ENDED = 1 };

static volatile struct {
    double now, asleep_until;
} * shared;
static int alarm_clock;

double clock_now(void)
{
    return shared->now;
}

bool clock_await(int count, fd_set *ready, double until)
{
    fd_set wanted = *ready;
    char byte = MARK_ASLEEP;
    if (select(count, ready, NULL, NULL, &(struct timeval){0}) > 0)
        return true;
    if (until <= shared->now)
        return false;
    shared->asleep_until = until;
    if (write(STDOUT_FILENO, &byte, 1) != 1)
        _exit(1);
    for (ssize_t got; (got = read(alarm_clock, &byte, 1)) != 1;)
        if (got == 0 || errno != EINTR)
            _exit(1);
    *ready = wanted;
    return select(count, ready, NULL, NULL, &(struct timeval){0}) > 0;
}

static void run_child(const Viewer *viewer, const char *arguments)
{
    Setup setup = viewer->setup;
    setsid();
    ioctl(viewer->slave, TIOCSCTTY, 0);
    dup2(viewer->slave, STDIN_FILENO);
    dup2(viewer->slave, STDOUT_FILENO);
    close(viewer->master);
    close(viewer->waker);
    setenv("TERM", setup.term ? setup.term : "xterm-256color", 1);
    setenv("COLORTERM", setup.colorterm ? setup.colorterm : "", 1);
    setenv("STY", setup.sty ? setup.sty : "", 1);
    unsetenv("NO_COLOR");
    unsetenv("TMUX");
    Command command;
    command_parse(&command, arguments);
    command.options.states_charset = command.options.charset != CHARSET_AUTO;
    if (command.options.charset == CHARSET_AUTO)
        command.options.charset = CHARSET_BLOCKS;
    int status = live_run(&command.options);
    _exit(write(STDOUT_FILENO, &(char){MARK_ENDED}, 1) == 1 ? status : 1);
}

static void queue_answer(const char *bytes, size_t length, void *context)
{
    Viewer *viewer = context;
    Answer *answer = &viewer->answers[viewer->asked++ % COUNT_OF(viewer->answers)];
    answer->due = viewer->link_free_at + viewer->setup.round_trip;
    snprintf(answer->bytes, sizeof answer->bytes, "%.*s", (int)length, bytes);
    if (viewer->setup.identity && strncmp(bytes, "\033[>", 3) == 0)
        snprintf(answer->bytes, sizeof answer->bytes, "%s", viewer->setup.identity);
}

/* Takes every character but ASCII and braille for ambiguous, which is stricter than Unicode. */
static bool ends_ambiguous(const Viewer *viewer)
{
    const unsigned char *end = (unsigned char *)viewer->sent + viewer->sent_length;
    if (viewer->sent_length < 3 || end[-1] < 0x80)
        return false;
    return (end[-2] & 0xe0) == 0xc0 || (end[-3] == 0xe2 && (end[-2] & 0xfc) != 0xa0);
}

static void receive(Viewer *viewer, char byte)
{
    viewer->link_free_at = greater(viewer->link_free_at, shared->now) +
                           (viewer->setup.rate ? 1 / viewer->setup.rate : 0);
    viewer->longest_queue = greater(viewer->longest_queue, viewer->link_free_at - shared->now);
    viewer->sent = memory_extend(viewer->sent, viewer->sent_length + 1, 1);
    viewer->sent[viewer->sent_length++] = byte;
    viewer->sent[viewer->sent_length] = '\0';
    /* libvterm 0.1 garbles a character that comes in parts, so it gets whole ones. */
    size_t length = 1;
    while ((viewer->sent[viewer->sent_length - length] & 0xc0) == 0x80)
        length++;
    unsigned char first = (unsigned char)viewer->sent[viewer->sent_length - length];
    if (length != (first < 0x80 ? 1U : first < 0xe0 ? 2U : first < 0xf0 ? 3U : 4U))
        return;
    vterm_input_write(viewer->terminal, viewer->sent + viewer->sent_length - length, length);
    viewer->ambiguous += ends_ambiguous(viewer);
    if (viewer->setup.widens && ends_ambiguous(viewer))
        vterm_input_write(viewer->terminal, " ", 1);
}

static void listen_until_asleep(Viewer *viewer)
{
    for (char bytes[4096];;) {
        fd_set set;
        FD_ZERO(&set);
        FD_SET(viewer->master, &set);
        assert_true(select(viewer->master + 1, &set, NULL, NULL, &(struct timeval){60, 0}) > 0);
        ssize_t count = read(viewer->master, bytes, sizeof bytes);
        assert_true(count > 0);
        for (ssize_t i = 0; i < count; i++) {
            if (bytes[i] == MARK_ENDED) {
                waitpid(viewer->child, &viewer->status, 0);
                viewer->child = 0;
            }
            if (bytes[i] == MARK_ASLEEP || bytes[i] == MARK_ENDED)
                return;
            receive(viewer, bytes[i]);
        }
    }
}

static void wake(Viewer *viewer)
{
    assert_int_equal(write(viewer->waker, "", 1), 1);
    viewer->wakes++;
    listen_until_asleep(viewer);
}

/* The kernel passes input on a little later, and the program must find it when it wakes. */
static void deliver(const Viewer *viewer, const char *bytes)
{
    int before = 0, waiting = 0;
    ioctl(viewer->slave, FIONREAD, &before);
    assert_int_equal(write(viewer->master, bytes, strlen(bytes)), strlen(bytes));
    while (ioctl(viewer->slave, FIONREAD, &waiting) == 0 && waiting < before + (int)strlen(bytes))
        nanosleep(&(struct timespec){0, 1000}, NULL);
}

Viewer *viewer_start(const char *arguments, Setup setup)
{
    if (!shared) {
        FILE *file = tmpfile();
        assert_int_equal(ftruncate(fileno(file), sizeof *shared), 0);
        shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file), 0);
        fclose(file);
    }
    shared->now = 0;
    if (setup.window.ws_col == 0)
        setup.window = (struct winsize){.ws_row = 24, .ws_col = 80};
    Viewer *viewer = memory_zeroed(1, sizeof *viewer);
    viewer->setup = setup;
    viewer->sent = memory_fit(NULL, 1, 1);
    viewer->terminal = vterm_new(setup.window.ws_row, setup.window.ws_col);
    vterm_set_utf8(viewer->terminal, true);
    vterm_output_set_callback(viewer->terminal, queue_answer, viewer);
    vterm_screen_reset(vterm_obtain_screen(viewer->terminal), true);

    Display display = display_of(setup.window.ws_col, setup.window.ws_row, CHARSET_BLOCKS);
    display.widens = setup.widens;
    viewer->twin = user_start_on(arguments, display);
    hud_greet(&viewer->twin->session);

    int ends[2] = {-1, -1};
    viewer->master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(grantpt(viewer->master) == 0 && unlockpt(viewer->master) == 0 && pipe(ends) == 0);
    viewer->slave = open(ptsname(viewer->master), O_RDWR | O_NOCTTY);
    ioctl(viewer->master, TIOCSWINSZ, &setup.window);
    alarm_clock = ends[0];
    viewer->waker = ends[1];
    fflush(stdout);
    viewer->child = fork();
    if (viewer->child == 0)
        run_child(viewer, arguments);
    close(alarm_clock);
    listen_until_asleep(viewer);
    return viewer;
}

void viewer_quit(Viewer *viewer)
{
    if (viewer->child)
        viewer_type(viewer, "q");
    viewer_wait(viewer, 5);
    assert_true(viewer->child == 0 && viewer->status == 0);
    close(viewer->master);
    close(viewer->slave);
    close(viewer->waker);
    vterm_free(viewer->terminal);
    free(user_quit(viewer->twin));
    free(viewer->sent);
    free(viewer);
}

void viewer_type(Viewer *viewer, const char *bytes)
{
    user_type(viewer->twin, bytes);
    deliver(viewer, bytes);
    wake(viewer);
}

bool viewer_step(Viewer *viewer, double end)
{
    const Answer *answer = &viewer->answers[viewer->answered % COUNT_OF(viewer->answers)];
    double answered_at = viewer->answered < viewer->asked ? answer->due : INFINITY;
    double next = viewer->child ? lesser(shared->asleep_until, answered_at) : INFINITY;
    double now = greater(lesser(next, end), shared->now);
    user_wait(viewer->twin, now - shared->now);
    shared->now = now;
    if (next > end)
        return false;
    if (answered_at == next) {
        deliver(viewer, answer->bytes);
        viewer->answered++;
    }
    wake(viewer);
    return true;
}

void viewer_wait(Viewer *viewer, double seconds)
{
    for (double end = shared->now + seconds; viewer_step(viewer, end);)
        continue;
}

void viewer_freeze(Viewer *viewer, double seconds)
{
    shared->now += seconds;
    kill(viewer->child, SIGCONT);
    wake(viewer);
}

/* libvterm does not keep the dim attribute. */
static uint64_t add_cell(uint64_t sum, uint32_t glyph, Style style)
{
    bool blank = glyph == ' ' && !style.reversed;
    const int parts[] = {(int)glyph, blank ? 0 : style.color, style.behind, style.reversed,
                         !blank && style.bold};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        sum = (sum ^ (uint32_t)parts[i]) * 0x100000001b3U;
    return sum;
}

static int color_of(VTermColor color)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&color) || VTERM_COLOR_IS_DEFAULT_BG(&color))
        return STYLE_OWN_COLOR;
    if (VTERM_COLOR_IS_INDEXED(&color))
        return color.indexed.idx;
    return STYLE_RGB | color.rgb.red << 16 | color.rgb.green << 8 | color.rgb.blue;
}

uint64_t viewer_screen(const Viewer *viewer)
{
    uint64_t sum = 0;
    for (VTermPos at = {0}; at.row < viewer->setup.window.ws_row; at.row++) {
        for (at.col = 0; at.col < viewer->setup.window.ws_col; at.col++) {
            VTermScreenCell cell;
            vterm_screen_get_cell(vterm_obtain_screen(viewer->terminal), at, &cell);
            sum = add_cell(sum, cell.chars[0] ? cell.chars[0] : ' ',
                           (Style){.color = color_of(cell.fg),
                                   .behind = color_of(cell.bg),
                                   .bold = cell.attrs.bold,
                                   .reversed = cell.attrs.reverse});
        }
    }
    return sum;
}

uint64_t viewer_picture(Viewer *viewer, ColorDepth depth, Detail detail)
{
    Session *session = &viewer->twin->session;
    Picture *picture = &session->playback.run.picture;
    Theme theme = session->options->background;
    theme.depth = depth;
    theme.mosaic = picture->frame.view.mosaic;
    picture_set_detail(picture, detail, session->explains);
    picture_draw(picture, session->playback.run.sim.now);
    hud_draw(session, &picture->frame);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < canvas_size(&picture->frame); i++) {
        Appearance look = appearance_of(&picture->frame.cells[i], &theme);
        sum = add_cell(sum, look.glyph, look.style);
    }
    return sum;
}

bool viewer_shows(const Viewer *viewer, const char *text)
{
    static char shown[1 << 16];
    VTermRect all = {0, viewer->setup.window.ws_row, 0, viewer->setup.window.ws_col};
    shown[vterm_screen_get_text(vterm_obtain_screen(viewer->terminal), shown, sizeof shown - 1,
                                all)] = '\0';
    return strstr(shown, text);
}
