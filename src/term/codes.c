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

typedef enum { MOVE, DOWN, BACK, LEFT, RIGHT, PLAIN, BOLD, DIM, REVERSE, INK, PAPER, CODES } Code;

/* Each code's name in terminfo, and its string in ECMA-48. */
static const char *const sources[CODES][2] = {
    {"cup", "\033[%i%p1%d;%p2%dH"},
    {"cud1", NULL},
    {"cub1", "\b"},
    {"cub", "\033[%p1%dD"},
    {"cuf", "\033[%p1%dC"},
    {"sgr0", "\033[m"},
    {"bold", "\033[1m"},
    {"dim", "\033[2m"},
    {"rev", "\033[7m"},
    {"setaf", "\033[3%p1%dm"},
    {"setab", "\033[4%p1%dm"},
};

#define OWN_PAPER "\033[49m"

enum { COLUMN_BITS = 11, PLACE_BITS = 22, CACHE_BITS = 11, NCV_DIM = 16 };

typedef struct {
    uint64_t order; /* its style, then its row and column */
    uint32_t glyph;
    Style style;
    Spot at;
} Item;

/* A code with its numbers filled in. Doing that is slow, so the last results are kept. */
typedef struct {
    uint64_t key;
    uint32_t length;
    char bytes[36];
} Expansion;

static const char *strings[CODES];
static bool dims_colors, moves_in_style, last_cell_scrolls;
static int entry_colors; /* that are set by the entry's own codes */
static Expansion expansions[1 << CACHE_BITS];

/* These serve one frame after another, for as long as the program runs. */
static Item *items;
static uint32_t count;
static uint32_t *unsent, unsent_room; /* for each cell, the index of its item plus 1, or 0 */
static char *text;
static size_t length, room;

void codes_start(bool cooked_output)
{
    for (Code code = 0; code < CODES; code++)
        strings[code] = entry_string(sources[code][0]);
    memset(expansions, 0, sizeof expansions);
    if (cooked_output)
        strings[DOWN] = NULL;
    dims_colors = !(int_max(tigetnum("ncv"), 0) & NCV_DIM);
    moves_in_style = tigetflag("msgr") > 0;
    last_cell_scrolls = tigetflag("am") > 0 && tigetflag("xenl") <= 0;
    entry_colors = entry_depth() == DEPTH_16 ? 16 : 8;
}

void codes_start_standard(void)
{
    for (Code code = 0; code < CODES; code++)
        strings[code] = sources[code][1];
    memset(expansions, 0, sizeof expansions);
    dims_colors = moves_in_style = true;
    entry_colors = 8;
}

static void add_item(Spot at, uint32_t glyph, Style style)
{
    style.dim &= dims_colors || style.color == STYLE_OWN_COLOR;
    uint64_t kind = (uint64_t)(style.behind + 1) << 14 | (uint64_t)((style.color + 1) % 2039) << 3 |
                    (uint64_t)(style.dim << 2 | style.bold << 1 | style.reversed);
    kind = kind << 1 | (glyph != ' ' || style.reversed); /* spaces go before the blocks */
    APPEND(items, count,
           (Item){kind << PLACE_BITS | (uint64_t)(at.y << COLUMN_BITS | at.x), glyph, style, at});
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
static void write_color(Code code, int color, bool joins_last)
{
    if (color < entry_colors) {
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
    if (joins_last)
        bytes[1] = ';'; /* it takes the place of the last code's m */
    length -= joins_last;
    write_bytes(bytes + joins_last, (size_t)(end - bytes - joins_last));
}

static void write_style(Style from, Style to)
{
    if (to.behind == STYLE_OWN_COLOR && from.behind >= entry_colors) {
        write_bytes(OWN_PAPER, strlen(OWN_PAPER));
        from.behind = STYLE_OWN_COLOR;
    }
    if ((from.bold && !to.bold) || (from.dim && !to.dim) || (from.reversed && !to.reversed) ||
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
        write_code(REVERSE, 0, 0);
    if (to.behind != from.behind)
        write_color(PAPER, to.behind, false);
    if (to.color != from.color)
        write_color(INK, to.color, to.behind != from.behind && to.behind >= entry_colors);
}

static int digits_of(int number)
{
    return 1 + (number > 9) + (number > 99) + (number > 999);
}

/* It takes the shorter way. The rows of one ball or tail lie under each other, so that is often a
 * step down and back. */
static void write_move(Spot from, Spot to)
{
    int down = to.y - from.y, back = from.x - to.x;
    bool can_step = (strings[DOWN] || !down) && strings[BACK] && strings[LEFT] && strings[RIGHT],
         backspaces = back >= 0 && back <= 4;
    int stepped = down + (backspaces ? back : 3 + digits_of(abs(back)));
    if (from.y < 0 || down < 0 || (!can_step && stepped > 0) ||
        stepped > 4 + digits_of(to.y + 1) + digits_of(to.x + 1)) {
        write_code(MOVE, to.y, to.x);
        return;
    }
    for (; down > 0; down--)
        write_code(DOWN, 0, 0);
    if (!backspaces)
        write_code(back < 0 ? RIGHT : LEFT, abs(back), 0);
    for (; backspaces && back > 0; back--)
        write_code(BACK, 0, 0);
}

static int by_order(const void *left, const void *right)
{
    uint64_t a = ((const Item *)left)->order, b = ((const Item *)right)->order;
    return (a > b) - (a < b);
}

typedef struct {
    Size screen;
    Spot cursor, last; /* the first is at -1 where it is not known */
    Style style;
} Writer;

static uint32_t *unsent_at(Size screen, Spot at)
{
    return &unsent[at.y * screen.columns + at.x];
}

static void write_item(Writer *writer, Item item)
{
    uint32_t *waits = unsent_at(writer->screen, item.at);
    if (!*waits)
        return;
    *waits = 0;
    if (!moves_in_style) {
        write_style(writer->style, STYLE_PLAIN);
        writer->style = STYLE_PLAIN;
    }
    write_move(writer->cursor, item.at);
    if (item.glyph == ' ' && !item.style.reversed) /* its ink does not show */
        item.style.color = writer->style.color;
    write_style(writer->style, item.style);
    GlyphText bytes = glyph_text(item.glyph);
    write_bytes(bytes.text, strlen(bytes.text));
    /* Terminals differ on where the last column, or a wide character, leaves the cursor. */
    bool sure = item.at.x + 1 < writer->screen.columns &&
                wcwidth((wchar_t)glyph_character(item.glyph)) == 1;
    *writer = (Writer){writer->screen, sure ? (Spot){item.at.x + 1, item.at.y} : (Spot){-1, -1},
                       item.at, item.style};
}

/* An unsent cell that is a byte or two from the cursor, or else `usual`. */
static const Item *item_nearby(const Writer *writer, const Item *usual)
{
    static const Spot steps[] = {{0, 0},  {0, 1},  {-2, 0}, {-1, 1},
                                 {-3, 0}, {-2, 1}, {-3, 1}, {1, 0}};
    for (size_t i = 0; i < COUNT_OF(steps) && writer->cursor.y >= 0; i++) {
        Spot at = {writer->cursor.x + steps[i].x, writer->cursor.y + steps[i].y};
        uint32_t number = at.x >= 0 && at.x < writer->screen.columns && at.y < writer->screen.rows
                              ? *unsent_at(writer->screen, at)
                              : 0;
        /* xterm lets a block spill into a space that is sent along with it, and never wipes that
         * off. */
        if (number && (items[number - 1].glyph != ' ' ||
                       items[number - 1].style.behind != writer->style.behind))
            return &items[number - 1];
    }
    return usual;
}

/* All the cells of one style go together. Each style starts near where the last one ended, if it
 * can.
 */
const char *codes_write(const Change *changes, uint32_t change_count, Size screen,
                        const char *before, const char *after)
{
    Writer writer = {screen, {-1, -1}, {-1, -1}, STYLE_PLAIN};
    uint32_t cells = (uint32_t)(screen.columns * screen.rows);
    length = count = 0;
    write_bytes(before, strlen(before));
    for (const Change *change = changes; change < changes + change_count; change++)
        if (change->look.glyph != GLYPH_COVERED &&
            !(last_cell_scrolls && change->cell == cells - 1))
            add_item((Spot){(int)change->cell % screen.columns, (int)change->cell / screen.columns},
                     change->look.glyph, change->look.style);
    if (count > 0)
        qsort(items, count, sizeof *items, by_order);
    if (cells > unsent_room) {
        free(unsent);
        unsent = memory_zeroed(unsent_room = cells, sizeof *unsent);
    }
    for (uint32_t i = 0; i < count; i++)
        *unsent_at(screen, items[i].at) = i + 1;
    for (uint32_t next = 0; next < count; next += !*unsent_at(screen, items[next].at)) {
        const Item *item = item_nearby(&writer, &items[next]);
        uint64_t kind = item->order >> PLACE_BITS;
        if (!*unsent_at(screen, item->at))
            continue;
        write_item(&writer, *item);
        while (item > items && item[-1].order >> PLACE_BITS == kind)
            item--;
        for (; item < items + count && item->order >> PLACE_BITS == kind; item++)
            write_item(&writer, *item);
    }
    write_style(writer.style, STYLE_PLAIN);
    /* From within the top row, the cursor's position would read like a function key. */
    if (writer.last.y == 0)
        write_code(MOVE, 0, 0);
    write_bytes(after, strlen(after) + 1);
    return text;
}
