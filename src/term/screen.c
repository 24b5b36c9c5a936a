#include "term/screen.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include "term/codes.h"
#include "term/line.h"

#undef columns /* term.h makes a macro of every capability's name */

/* curses asks for clicks but not for drags, and only in its entry's one protocol. */
#define MOUSE_ON "\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l"
/* Most terminals send arrow keys for a wheel that nobody has asked for. Those that cannot save and
 * restore that mode start with it on. */
#define WHEEL_ARROWS_OFF "\033[?1007s\033[?1007l"
#define WHEEL_ARROWS_BACK "\033[?1007h\033[?1007r"
#define MARK_PASTES_ON "\033[?2004h"
#define MARK_PASTES_OFF "\033[?2004l"
#define SYNC_BEGIN "\033[?2026h"
#define SYNC_END "\033[?2026l"

/* A larger window is used only in part. Every cell takes memory. */
enum { MOST_COLUMNS = 2000, MOST_ROWS = 1000 };

/* A cell smaller than this many pixels either way shows that the window's size is made up. */
enum { LEAST_CELL_PIXELS = 4 };

/* Windows' SSH client gives every window this size in pixels. tmux cuts that up among its panes, so
 * a window that is no larger is believed only if its cells come out in the usual shape. */
enum { MADE_UP_WIDTH = 640, MADE_UP_HEIGHT = 480 };

static SCREEN *screen;
static FILE *nowhere;
static bool uses_mouse, marks_pastes, mutes_wheel;
static Size window_size;
static bool must_clear;

/* The screen is cleared even where there is another to go back to: GNU screen and mosh ignore that
 * switch, and tmux spills onto the main screen the rows that a window has gained. */
Outgoing screen_farewell(bool ask)
{
    Outgoing codes = {0};
    entry_append(&codes, uses_mouse ? MOUSE_OFF : NULL);
    entry_append(&codes, mutes_wheel ? WHEEL_ARROWS_BACK : NULL);
    entry_append(&codes, marks_pastes ? MARK_PASTES_OFF : NULL);
    entry_append(&codes, entry_string("sgr0"));
    entry_append(&codes, entry_string("clear"));
    entry_append(&codes, ask ? ASK_POSITION : NULL);
    entry_append(&codes, entry_string("rmcup"));
    entry_append(&codes, entry_string("cnorm"));
    return codes;
}

bool screen_open(ScreenWishes wishes)
{
    /* curses keeps three copies of its screen, and none is drawn on. So it is told of a narrow one.
     */
    window_size = (Size){80, 24};
    screen_measure(&window_size);
    setenv("COLUMNS", "2", 1);
    setenv("LINES", phrase("%d", window_size.rows).text, 1);
    const char *entry = entry_choose();
    /* curses sets the line's modes as it starts, so it must not see a line that is not ours. */
    nowhere = wishes.output_only ? fopen("/dev/null", "w") : NULL;
    screen = entry ? newterm(entry, nowhere ? nowhere : stdout, stdin) : NULL;
    setenv("COLUMNS", phrase("%d", window_size.columns).text, 1);
    if (!screen)
        return false;
    typeahead(-1);
    codes_start(wishes.output_only);
    uses_mouse = wishes.mouse && !wishes.output_only && entry_string("kmous");
    marks_pastes = !wishes.output_only && (entry_answers() || entry_string("kmous"));
    mutes_wheel = !uses_mouse && !wishes.raw_keys && entry_answers() && !entry_is_console();
    return true;
}

void screen_begin(void)
{
    refresh();
    screen_return(nowhere != NULL);
}

void screen_return(bool left)
{
    Outgoing codes = {0};
    entry_append(&codes, left ? entry_string("smcup") : NULL);
    entry_append(&codes, entry_string("civis"));
    entry_append(&codes, uses_mouse ? MOUSE_ON : NULL);
    entry_append(&codes, mutes_wheel ? WHEEL_ARROWS_OFF : NULL);
    entry_append(&codes, marks_pastes ? MARK_PASTES_ON : NULL);
    line_send(codes.bytes);
}

void screen_close(void)
{
    delscreen(screen);
    screen = NULL;
    if (nowhere)
        fclose(nowhere);
}

/* A serial line has no size of its own, and there the user's variable tells. 0 if neither does. */
static int extent(int of_window, const char *variable, int most)
{
    const char *text = getenv(variable);
    long cells = of_window || !text ? of_window : strtol(text, NULL, 10);
    return cells < 0 ? 0 : cells > most ? most : (int)cells;
}

bool screen_measure(Size *size)
{
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0)
        return false;
    int width = extent(window.ws_col, "COLUMNS", MOST_COLUMNS);
    int height = extent(window.ws_row, "LINES", MOST_ROWS);
    if (width || height)
        *size = (Size){width ? width : 80, height ? height : 24};
    return width || height;
}

double screen_cell_aspect(void)
{
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || !window.ws_col || !window.ws_row)
        return 0;
    /* Cells are whole pixels, so rounding down drops the window's padding. */
    int width = window.ws_xpixel / window.ws_col, height = window.ws_ypixel / window.ws_row;
    if (width < LEAST_CELL_PIXELS || height < LEAST_CELL_PIXELS)
        return 0;
    double aspect = (double)height / width;
    if (window.ws_xpixel > MADE_UP_WIDTH || window.ws_ypixel > MADE_UP_HEIGHT)
        return aspect >= 0.5 && aspect <= 4 ? aspect : 0;
    bool made_up = window.ws_xpixel == MADE_UP_WIDTH && window.ws_ypixel == MADE_UP_HEIGHT;
    return !made_up && aspect >= 1.85 && aspect <= 2.2 ? aspect : 0;
}

Size screen_restart(void)
{
    screen_measure(&window_size);
    must_clear = true;
    return window_size;
}

void screen_flush(const FrameDiff *diff, bool sync, bool ask)
{
    Outgoing before = {0};
    entry_append(&before, sync ? SYNC_BEGIN : NULL);
    entry_append(&before, must_clear ? entry_string("clear") : NULL);
    const char *after = sync ? (ask ? SYNC_END ASK_POSITION : SYNC_END) : (ask ? ASK_POSITION : "");

    must_clear = false;
    line_send(codes_write(diff->list, diff->count, window_size, before.bytes, after));
}
