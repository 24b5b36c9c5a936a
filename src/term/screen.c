#include "term/screen.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include "sim/memory.h"

/* curses asks for clicks but not for drags, and only in its entry's one protocol. */
#define MOUSE_ON "\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l"

static SCREEN *screen;
static ColorDepth depth;
static bool uses_mouse;

static char *capability(const char *name)
{
    char *value = tigetstr(name);
    return (intptr_t)value == -1 ? NULL : value;
}

/* A NUL there silences a capability. Nothing less does, since ncurses has pointers of its own. */
static char swap_first_byte(const char *name, char byte)
{
    char *value = capability(name), old = '\0';
    if (value) {
        old = *value;
        *value = byte;
    }
    return old;
}

/* Until its first endwin, ncurses writes at every cursor move, and after it once a frame. So have
 * one now, without switching screens. */
static void batch_writes(void)
{
    char enter = swap_first_byte("smcup", '\0'), leave = swap_first_byte("rmcup", '\0');
    endwin();
    refresh();
    swap_first_byte("smcup", enter);
    swap_first_byte("rmcup", leave);
}

static void send_now(const char *bytes)
{
    fputs(bytes, stdout);
    fflush(stdout);
}

/* SSH forwards names that the server has never heard of. Their first word usually names the
 * family, and nearly all the rest act like xterm. Returns NULL for a terminal that cannot do. */
static const char *choose_entry(char *family, size_t size)
{
    const char *given = getenv("TERM"), *name = given ? given : "";
    int length = (int)strcspn(name, "-.");
    char *with_colors = family + size / 2;
    snprintf(family, size / 2, "%.*s", length, name);
    snprintf(with_colors, size / 2, "%.*s-256color", length, name);
    const char *names[] = {name, with_colors, family, "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        int found = 0;
        if (*names[i] && setupterm(names[i], STDOUT_FILENO, &found) == OK) {
            bool addressable = capability("cup") != NULL;
            del_curterm(cur_term);
            return addressable ? names[i] : NULL;
        }
        if (found == 1) /* a printing terminal */
            return NULL;
    }
    return NULL;
}

static ColorDepth start_colors(void)
{
    /* Without default colours, curses would paint the background black. */
    if (!has_colors() || start_color() == ERR || use_default_colors() == ERR)
        return DEPTH_NONE;
    if (tigetflag("RGB") > 0 && COLORS >= 1 << 24)
        return DEPTH_DIRECT;
    return COLORS >= 256 ? DEPTH_256 : COLORS >= 16 ? DEPTH_16 : COLORS >= 8 ? DEPTH_8 : DEPTH_NONE;
}

bool screen_open(ScreenWishes wishes)
{
    char names[128];
    unsetenv("LINES"); /* exported, these would freeze the size */
    unsetenv("COLUMNS");
    const char *entry = choose_entry(names, sizeof names);
    screen = entry ? newterm(entry, stdout, stdin) : NULL;
    if (!screen)
        return false;
    swap_first_byte("oc", '\0'); /* or each return to the screen would reset the user's palette */
    if (wishes.raw_keys)
        raw();
    else
        cbreak();
    noecho();
    noqiflush(); /* or Ctrl-C and Ctrl-Z would throw away queries and answers */
    typeahead(-1);
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE);
    def_prog_mode();
    def_shell_mode(); /* so that endwin leaves the modes to the caller */
    depth = wishes.color ? start_colors() : DEPTH_NONE;
    uses_mouse = wishes.mouse && capability("kmous");
    return true;
}

void screen_begin(void)
{
    batch_writes();
    screen_return();
}

void screen_leave(void)
{
    if (uses_mouse)
        send_now(MOUSE_OFF);
    if (!capability("rmcup")) { /* no other screen to go back to */
        clear();
        refresh();
    }
    endwin();
}

void screen_return(void)
{
    reset_prog_mode();
    erase();
    refresh();
    curs_set(0);
    if (uses_mouse)
        send_now(MOUSE_ON);
}

void screen_close(void)
{
    delscreen(screen);
    screen = NULL;
}

bool screen_measure(Spot *size)
{
    struct winsize window;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0)
        return false;
    *size = (Spot){window.ws_col, window.ws_row};
    return true;
}

Spot screen_restart(void)
{
    Spot size;
    if (screen_measure(&size))
        resize_term(size.y, size.x);
    clear();
    return (Spot){COLS, LINES};
}

ColorDepth screen_depth(void)
{
    return depth;
}

void screen_put(Spot at, Cell cell, Style style)
{
    if (cell.glyph == GLYPH_COVERED)
        return;
    int pair = style.color == STYLE_OWN_COLOR ? 0 : alloc_pair(style.color, -1);
    if (pair < 0)
        pair = 0;
    wchar_t text[] = {cell.role == ROLE_EMPTY ? L' ' : (wchar_t)cell.glyph, 0};
    attr_t attributes = (style.bold ? A_BOLD : A_NORMAL) | (style.dim ? A_DIM : A_NORMAL);
    cchar_t character;
    setcchar(&character, text, attributes, 0, &pair);
    mvadd_wch(at.y, at.x, &character); /* the last cell gives ERR, but is drawn */
}

void screen_flush(void)
{
    refresh();
}

bool screen_can_ask(void)
{
    const char *query = capability("u7");
    return query && strcmp(query, "\033[6n") == 0;
}

void screen_ask(void)
{
    send_now(capability("u7"));
}
