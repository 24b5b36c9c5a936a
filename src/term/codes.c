#include "term/codes.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <wchar.h>

#include "base/glyph.h"
#include "base/memory.h"
#include "term/entry.h"

#undef columns /* term.h makes a macro of every capability's name */

typedef enum {
    MOVE,
    DOWN,
    BACK,
    LEFT,
    RIGHT,
    PLAIN,
    BOLD,
    DIM,
    REVERSE,
    UNREVERSE,
    INK,
    PAPER,
    CODES
} Code;

static const char *const names[CODES] = {"cup",  "cud1", "cub1", "cub",  "cuf",   "sgr0",
                                         "bold", "dim",  "rev",  "rmso", "setaf", "setab"};

enum { COLUMN_BITS = 11, PLACE_BITS = 22, CACHE_BITS = 11, NCV_DIM = 16 };

typedef struct {
    uint64_t order; /* its style, then its row and column */
    uint32_t glyph;
    Style style;
} Item;

/* A code with its numbers filled in. Doing that is slow, so the last results are kept. */
typedef struct {
    uint64_t key;
    uint32_t length;
    char bytes[36];
} Expansion;

static const char *strings[CODES];
static bool dims_colors, moves_in_style, last_cell_scrolls;
static bool has_wide_palette;
static Expansion *expansions;
static Item *items;
static uint32_t count;
static char *text;
static size_t length, room;

void codes_start(bool cooked_output)
{
    for (Code code = 0; code < CODES; code++)
        strings[code] = entry_string(names[code]);
    if (cooked_output)
        strings[DOWN] = NULL;
    /* No code ends reversing alone, but on most terminals standing out is the same thing. */
    const char *stand_out = entry_string("smso");
    if (!stand_out || !strings[REVERSE] || strcmp(stand_out, strings[REVERSE]) != 0 ||
        !strings[UNREVERSE] || strcmp(strings[UNREVERSE], "\033[27m") != 0)
        strings[UNREVERSE] = NULL;
    dims_colors = !(int_max(tigetnum("ncv"), 0) & NCV_DIM);
    moves_in_style = tigetflag("msgr") > 0;
    last_cell_scrolls = tigetflag("am") > 0 && tigetflag("xenl") <= 0;
    has_wide_palette = entry_depth() >= DEPTH_256;
    expansions = memory_zeroed(1 << CACHE_BITS, sizeof *expansions);
}

void codes_stop(void)
{
    free(expansions);
    free(items);
    free(text);
    items = NULL;
    text = NULL;
    room = count = 0;
}

void codes_add(Spot at, uint32_t glyph, Style style)
{
    style.dim &= dims_colors || style.color == STYLE_OWN_COLOR;
    uint64_t kind = (uint64_t)(style.behind + 1) << 14 | (uint64_t)((style.color + 1) % 2039) << 3 |
                    (uint64_t)(style.dim << 2 | style.bold << 1 | style.reversed);
    /* xterm lets a block spill into a space that is sent along with it, and never wipes that off.
     */
    kind = kind << 1 | (glyph != ' ' || style.reversed);
    items = memory_extend(items, count, sizeof *items);
    items[count++] =
        (Item){kind << PLACE_BITS | (uint64_t)(at.y << COLUMN_BITS | at.x), glyph, style};
}

static void write_bytes(const char *bytes, size_t size)
{
    if (length + size >= room) {
        room = 2 * (length + size) + 1;
        text = memory_checked(realloc(text, room));
    }
    memcpy(text + length, bytes, size);
    length += size;
}

static void write_code(Code code, int first, int second)
{
    if (!strings[code])
        return;
    uint64_t key = (uint64_t)(code + 1) << 48 | (uint64_t)second << 32 | (uint64_t)first;
    Expansion *known = &expansions[key * 0x9e3779b97f4a7c15U >> (64 - CACHE_BITS)];
    if (known->key != key) {
        Outgoing filled = {0};
        entry_append(&filled, tiparm(strings[code], first, second));
        *known = (Expansion){key, (uint32_t)int_min((int)filled.length, sizeof known->bytes), ""};
        memcpy(known->bytes, filled.bytes, known->length);
    }
    write_bytes(known->bytes, known->length);
}

/* The -direct entries write their colours with colons, which QTerminal misreads and mosh drops.
 * Every terminal with 256 colours or more reads semicolons, so its entry is not asked. */
static void write_color(Code code, int color)
{
    if (!has_wide_palette || color < 8) {
        write_code(code, color, 0);
        return;
    }
    char bytes[24] = {'\033', '[', code == INK ? '3' : '4',
                      '8',    ';', color & STYLE_RGB ? '2' : '5'},
         *end = bytes + 6;
    for (int shift = color & STYLE_RGB ? 16 : 0; shift >= 0; shift -= 8) {
        int number = color >> shift & 0xff;
        *end++ = ';';
        for (int unit = number > 99 ? 100 : number > 9 ? 10 : 1; unit > 0; unit /= 10)
            *end++ = (char)('0' + number / unit % 10);
    }
    *end++ = 'm';
    write_bytes(bytes, (size_t)(end - bytes));
}

static void write_style(Style from, Style to)
{
    bool unreverses = from.reversed && !to.reversed;
    if ((from.bold && !to.bold) || (from.dim && !to.dim) || (unreverses && !strings[UNREVERSE]) ||
        (to.color == STYLE_OWN_COLOR && from.color != STYLE_OWN_COLOR) ||
        (to.behind == STYLE_OWN_COLOR && from.behind != STYLE_OWN_COLOR)) {
        write_code(PLAIN, 0, 0);
        from = STYLE_PLAIN;
    }
    if (to.bold != from.bold)
        write_code(BOLD, 0, 0);
    if (to.dim != from.dim)
        write_code(DIM, 0, 0);
    if (to.reversed != from.reversed)
        write_code(to.reversed ? REVERSE : UNREVERSE, 0, 0);
    if (to.behind != from.behind)
        write_color(PAPER, to.behind);
    if (to.color != from.color)
        write_color(INK, to.color);
}

/* The rows of one ball or tail lie under each other, so the usual move is a step down and back. */
static void write_move(Spot from, Spot to)
{
    int down = to.y - from.y, back = from.x - to.x;
    bool can_step = (strings[DOWN] || !down) && strings[BACK] && strings[LEFT] && strings[RIGHT];
    if (from.y < 0 || down < 0 || down > 2 || (!can_step && (down || back))) {
        write_code(MOVE, to.y, to.x);
        return;
    }
    for (; down > 0; down--)
        write_code(DOWN, 0, 0);
    if (back < 0 || back > 3)
        write_code(back < 0 ? RIGHT : LEFT, abs(back), 0);
    else
        for (; back > 0; back--)
            write_code(BACK, 0, 0);
}

static int by_order(const void *left, const void *right)
{
    uint64_t a = ((const Item *)left)->order, b = ((const Item *)right)->order;
    return (a > b) - (a < b);
}

const char *codes_take(Size screen, const char *before, const char *after)
{
    const Spot unknown = {-1, -1};
    Spot cursor = unknown, at = unknown;
    Style style = STYLE_PLAIN;
    length = 0;
    write_bytes(before, strlen(before));
    if (count > 0)
        qsort(items, count, sizeof *items, by_order);
    for (uint32_t i = 0; i < count; i++) {
        int place = (int)(items[i].order & ((1 << PLACE_BITS) - 1));
        Spot next = {place & ((1 << COLUMN_BITS) - 1), place >> COLUMN_BITS};
        if (last_cell_scrolls && next.x == screen.columns - 1 && next.y == screen.rows - 1)
            continue;
        at = next;
        if (!moves_in_style) {
            write_style(style, STYLE_PLAIN);
            style = STYLE_PLAIN;
        }
        write_move(cursor, at);
        if (items[i].glyph == ' ' && !items[i].style.reversed) /* its ink does not show */
            items[i].style.color = style.color;
        write_style(style, items[i].style);
        style = items[i].style;
        GlyphText bytes = glyph_text(items[i].glyph);
        wchar_t glyph = (wchar_t)glyph_character(items[i].glyph);
        write_bytes(bytes.text, strlen(bytes.text));
        /* Terminals differ on where the last column, or a wide character, leaves the cursor. */
        cursor =
            at.x + 1 < screen.columns && wcwidth(glyph) == 1 ? (Spot){at.x + 1, at.y} : unknown;
    }
    count = 0;
    write_style(style, STYLE_PLAIN);
    /* From within the top row, the cursor's position would read like a function key. */
    if (at.y == 0)
        write_code(MOVE, 0, 0);
    write_bytes(after, strlen(after) + 1);
    return text;
}
