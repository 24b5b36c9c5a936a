#include "term/screen.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include "term/entry.h"
#include "term/line.h"
#include "term/pairs.h"

#undef columns /* term.h makes a macro of every capability's name */

/* curses asks for clicks but not for drags, and only in its entry's one protocol. */
#define MOUSE_ON "\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l"
#define MARK_PASTES_ON "\033[?2004h"
#define MARK_PASTES_OFF "\033[?2004l"
#define SYNC_BEGIN "\033[?2026h"
#define SYNC_END "\033[?2026l"
#define ASK_POSITION "\033[6n"
#define ASK_BACKGROUND "\033]11;?\033\\"

/* A larger window is used only in part. curses counts in shorts, and every cell takes memory. */
enum { MOST_COLUMNS = 2000, MOST_ROWS = 1000 };

/* A cell smaller than this many pixels either way shows that the window's size is made up. */
enum { LEAST_CELL_PIXELS = 4 };

typedef struct {
    char bytes[512];
    size_t length;
} Codes;

static SCREEN *screen;
static ColorDepth depth;
static bool uses_mouse, marks_pastes, has_sync_slot;
static Codes farewells[2], *gathering;
static Spot last_put; /* the furthest since the last flush */

static int gather(int byte)
{
    if (byte && gathering->length + 1 < sizeof gathering->bytes)
        gathering->bytes[gathering->length++] = (char)byte;
    return byte;
}

/* tputs takes out the delays that an entry's strings may hold. `string` may be NULL. */
static void append(Codes *codes, const char *string)
{
    gathering = codes;
    if (string)
        tputs(string, 1, gather);
}

/* The screen is cleared even where there is another to go back to: GNU screen and mosh ignore that
 * switch, and tmux spills onto the main screen the rows that a window has gained. */
static void compose_farewell(Codes *codes, bool ask)
{
    *codes = (Codes){0};
    append(codes, uses_mouse ? MOUSE_OFF : NULL);
    append(codes, marks_pastes ? MARK_PASTES_OFF : NULL);
    append(codes, entry_string("sgr0"));
    append(codes, entry_string("clear"));
    append(codes, ask ? ASK_POSITION : NULL);
    append(codes, entry_string("rmcup"));
    append(codes, entry_string("cnorm"));
}

/* A NUL there silences a capability. Nothing less does, since ncurses has pointers of its own. */
static char swap_first_byte(const char *name, char byte)
{
    char *value = entry_string(name), old = '\0';
    if (value) {
        old = *value;
        *value = byte;
    }
    return old;
}

/* Until its first endwin, ncurses writes at every cursor move, and after it once a frame. So have
 * one now, without switching screens or modes. */
static void batch_writes(void)
{
    char enter = swap_first_byte("smcup", '\0'), leave = swap_first_byte("rmcup", '\0');
    def_prog_mode();
    def_shell_mode();
    endwin();
    refresh();
    swap_first_byte("smcup", enter);
    swap_first_byte("rmcup", leave);
}

/* curses has no call that adds bytes to the frame's own write. But turning on the meta key adds the
 * entry's string for that, which we have no other use for and so overwrite. xterm's entries have
 * room there; with others it takes a write of its own. */
static bool fill_sync_slot(void)
{
    char *slot = entry_string("smm");
    if (!slot || strlen(slot) < strlen(SYNC_BEGIN))
        return false;
    memcpy(slot, SYNC_BEGIN, sizeof SYNC_BEGIN);
    return true;
}

static void export_number(const char *name, int number)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    setenv(name, text, 1);
}

bool screen_open(ScreenWishes wishes)
{
    /* curses believes these two before the window, so they keep it within our limits. */
    Size size;
    if (screen_measure(&size)) {
        export_number("COLUMNS", size.columns);
        export_number("LINES", size.rows);
    }
    const char *entry = entry_choose();
    screen = entry ? newterm(entry, stdout, stdin) : NULL;
    if (!screen)
        return false;
    swap_first_byte("oc", '\0'); /* or curses would reset the user's palette */
    typeahead(-1);
    idcok(stdscr, FALSE);
    depth = wishes.color ? pairs_start() : DEPTH_NONE;
    uses_mouse = wishes.mouse && entry_string("kmous");
    marks_pastes = entry_answers() || entry_string("kmous");
    has_sync_slot = fill_sync_slot();
    compose_farewell(&farewells[false], false);
    compose_farewell(&farewells[true], true);
    return true;
}

void screen_begin(void)
{
    batch_writes();
    screen_return(false);
}

const char *screen_farewell(bool ask)
{
    return farewells[ask].bytes;
}

void screen_return(bool left)
{
    Codes codes = {0};
    append(&codes, left ? entry_string("smcup") : NULL);
    append(&codes, entry_string("civis"));
    append(&codes, uses_mouse ? MOUSE_ON : NULL);
    append(&codes, marks_pastes ? MARK_PASTES_ON : NULL);
    line_send(codes.bytes);
}

void screen_close(void)
{
    pairs_stop();
    delscreen(screen);
    screen = NULL;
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
    return aspect >= 0.5 && aspect <= 4 ? aspect : 0;
}

Size screen_restart(void)
{
    Size size;
    if (screen_measure(&size))
        resize_term(size.rows, size.columns);
    clear();
    return (Size){COLS, LINES};
}

ColorDepth screen_depth(void)
{
    return depth;
}

void screen_put(Spot at, Cell cell, Style style)
{
    if (cell.glyph == GLYPH_COVERED)
        return;
    wchar_t text[] = {cell.role == ROLE_EMPTY ? L' ' : (wchar_t)cell.glyph, 0};
    attr_t attributes = (style.bold ? A_BOLD : A_NORMAL) | (style.dim ? A_DIM : A_NORMAL);
    cchar_t character;
    setcchar(&character, text, attributes, pairs_find(style.color), NULL);
    mvadd_wch(at.y, at.x, &character); /* the last cell gives ERR, but is drawn */
    if (at.y > last_put.y || (at.y == last_put.y && at.x > last_put.x))
        last_put = at;
}

/* The cursor stays where drawing leaves it, which costs no bytes. But from within the top row its
 * position would read like a function key, so there it goes to the corner. */
static void park_cursor(void)
{
    move(last_put.y, last_put.y > 0 && last_put.x + 1 < COLS ? last_put.x + 1 : 0);
    last_put = (Spot){0, 0};
}

void screen_flush(bool sync, bool ask)
{
    park_cursor();
    if (sync && has_sync_slot)
        meta(stdscr, TRUE);
    else if (sync)
        line_send(SYNC_BEGIN);
    refresh();
    if (ask)
        line_send(sync ? SYNC_END ASK_POSITION : ASK_POSITION);
    else if (sync)
        line_send(SYNC_END);
}

void screen_ask(bool background)
{
    line_send(background ? ASK_BACKGROUND ASK_POSITION : ASK_POSITION);
}
