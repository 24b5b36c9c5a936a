#include "scene/letters/page.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/glyph.h"
#include "base/memory.h"
#include "scene/letters/sequence.h"

enum { TAB_STOP = 8, ESCAPE = 0x1b };

typedef struct {
    int x, y;
} Cursor;

typedef struct {
    Page *page;
    /* The cursor may stand just past the last column or row. The text then wraps or scrolls only if
     * more comes, so that a full screen of lines stays whole. */
    Cursor at, saved;
    int top; /* the row of cells that is the page's first, since scrolling only turns a ring */
    Letter pen;
    uint32_t line;
    bool dollar_marks, returns_end_lines;
} Reader;

bool letter_is_blank(Letter letter)
{
    /* iswspace leaves out the no-break spaces, and the blank of braille art. */
    bool spacing =
        letter.glyph == 0 || (letter.glyph == glyph_character(letter.glyph) &&
                              (iswspace((wint_t)letter.glyph) ||
                               wcschr(L"\u00a0\u2007\u202f\u2800", (wchar_t)letter.glyph)));
    return letter.width == 0 || (spacing && letter.paper == COLOR_UNSET && !letter.reversed);
}

static Letter *row_at(const Reader *reader, int y)
{
    return reader->page->cells +
           (size_t)((reader->top + y) % reader->page->rows) * (size_t)reader->page->columns;
}

static void scroll_if_due(Reader *reader)
{
    if (reader->at.y < reader->page->rows || reader->page->is_art)
        return;
    memset(row_at(reader, 0), 0, (size_t)reader->page->columns * sizeof(Letter));
    reader->top = (reader->top + 1) % reader->page->rows;
    reader->at.y--;
}

static void end_line(Reader *reader)
{
    scroll_if_due(reader);
    reader->at = (Cursor){0, reader->at.y + 1};
}

static void move_to(Reader *reader, int x, int y)
{
    int slack = reader->page->is_art;
    reader->at = (Cursor){int_clamp(x, 0, reader->page->columns - 1 + slack),
                          int_clamp(y, 0, reader->page->rows - 1 + slack)};
}

static void move(Reader *reader, const Sequence *sequence)
{
    if (!strchr("ABCDEFGHfd`su78", sequence->command))
        return;
    scroll_if_due(reader);
    int x = int_min(reader->at.x, reader->page->columns - 1), y = reader->at.y,
        n = int_max(sequence->numbers[0], 1);
    char command = sequence->command;
    if (command == 's' || command == '7')
        reader->saved = reader->at;
    else if (command == 'u' || command == '8')
        reader->at = reader->saved;
    else if (command == 'H' || command == 'f')
        move_to(reader, sequence->numbers[1] - 1, n - 1);
    else if (command == 'G' || command == '`' || command == 'd')
        move_to(reader, command == 'd' ? x : n - 1, command == 'd' ? n - 1 : y);
    else if (command == 'C' || command == 'D')
        move_to(reader, command == 'C' ? x + n : x - n, y);
    else
        move_to(reader, command == 'A' || command == 'B' ? x : 0,
                command == 'A' || command == 'F' ? y - n : y + n);
}

static void obey(Reader *reader, wchar_t control)
{
    reader->line += control == '\n' || (control == '\r' && reader->returns_end_lines);
    if (control == '\n' || control == '\v' || control == '\f' ||
        (control == '\r' && reader->returns_end_lines)) {
        end_line(reader);
    } else if (control == '\r') {
        reader->at.x = 0;
    } else if (control == '\b') {
        reader->at.x = int_max(int_min(reader->at.x, reader->page->columns - 1) - 1, 0);
    } else if (control == '\t' && reader->at.x < reader->page->columns) {
        reader->at.x = int_min((reader->at.x / TAB_STOP + 1) * TAB_STOP,
                               reader->page->columns - !reader->page->is_art);
    }
}

/* Characters of no width that steer the text, and are no accents, could reorder a whole line. */
static void add_mark(Reader *reader, wchar_t mark)
{
    bool steers = (mark >= 0x2000 && mark <= 0x206f) || (mark >= 0xfe00 && mark <= 0xfe0f) ||
                  mark == 0xfeff || mark == 0x61c || mark >= 0xe0000 ||
                  (mark >= 0xfff9 && mark <= 0xfffb);
    if (steers || reader->at.x == 0 || reader->at.y >= reader->page->rows)
        return;
    Letter *base = row_at(reader, reader->at.y) + reader->at.x - 1;
    base -= reader->at.x > 1 && base[-1].width == 2;
    if (base->width > 0)
        base->glyph = glyph_with_mark(base->glyph, (uint32_t)mark);
}

/* False if ink falls off a page of art. */
static bool put(Reader *reader, wchar_t character, int width)
{
    const Page *page = reader->page;
    Letter letter = reader->pen;
    letter.glyph = (uint32_t)character;
    letter.width = (uint8_t)width;
    if (!page->is_art && reader->at.x + width > page->columns)
        end_line(reader);
    scroll_if_due(reader);
    if (reader->at.x + width > page->columns || reader->at.y >= page->rows)
        return !page->is_art || letter_is_blank(letter);
    Letter *cell = row_at(reader, reader->at.y) + reader->at.x;
    if (reader->at.x > 0 && cell[-1].width == 2)
        cell[-1] = (Letter){0};
    cell[width - 1] = (Letter){0};
    *cell = letter;
    reader->at.x += width;
    return true;
}

/* fastfetch's marks are a dollar and a digit, and its own dollars are doubled. */
static bool has_dollar_marks(Span text)
{
    bool marked = false;
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i] != '$')
            continue;
        if (++i == text.length ||
            (text.start[i] != '$' && (text.start[i] < '1' || text.start[i] > '9')))
            return false;
        marked |= text.start[i] != '$';
    }
    return marked;
}

/* Takes ${c1} or $1, if that comes next, or else the first of a doubled dollar. */
static bool take_color_mark(Reader *reader, Span *rest)
{
    const char *at = rest->start;
    bool braced = rest->length >= 5 && memcmp(at, "${c", 3) == 0 && isdigit((unsigned char)at[3]) &&
                  at[4] == '}';
    if (!reader->page->is_art || *at != '$' || !(braced || reader->dollar_marks))
        return false;
    size_t length = braced ? 5 : at[1] == '$' ? 1 : 2;
    *rest = (Span){at + length, rest->length - length};
    if (length > 1)
        reader->pen.ink = color_wheel(0.54 + 0.38 * (at[braced ? 3 : 1] - '1'));
    return length > 1;
}

static bool read_next(Reader *reader, Span *rest, Problem *problem)
{
    if (*rest->start == ESCAPE) {
        Sequence sequence = sequence_take(rest);
        if (sequence.command == 'm')
            sequence_set_pen(&sequence, &reader->pen);
        else if (sequence.command)
            move(reader, &sequence);
        return true;
    }
    if (take_color_mark(reader, rest))
        return true;
    wchar_t character = 0;
    size_t bytes = mbrtowc(&character, rest->start, rest->length, &(mbstate_t){0});
    if (bytes == 0 || bytes > rest->length || character > 0x10ffff)
        return problem_at(problem, reader->line, "this is not UTF-8 text; %s",
                          bytes == 0 ? "it is binary or UTF-16, so save it as UTF-8"
                                     : "save it as UTF-8, or turn a picture into text with chafa");
    *rest = (Span){rest->start + bytes, rest->length - bytes};
    int width = wcwidth(character);
    if (character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0x2028 ||
        character == 0x2029)
        obey(reader, character);
    else if (width == 0)
        add_mark(reader, character);
    else if (!put(reader, character, abs(width))) /* one that is too new for the system is narrow */
        return problem_at(problem, reader->line, "too large; the limit is %d columns by %d lines",
                          reader->page->columns, reader->page->rows);
    return true;
}

bool page_read(Page *page, Span text, Problem *problem)
{
    size_t count = (size_t)page->columns * (size_t)page->rows;
    Page ring = *page;
    ring.cells = memory_zeroed(count, sizeof(Letter));
    Reader reader = {.page = &ring,
                     .pen = PLAIN_LETTER,
                     .line = 1,
                     .dollar_marks = has_dollar_marks(text),
                     .returns_end_lines =
                         text.length > 0 && !memchr(text.start, '\n', text.length) && page->is_art};
    bool read = true;
    while (read && text.length > 0)
        read = read_next(&reader, &text, problem);
    page->cells = read ? memory_zeroed(count, sizeof(Letter)) : NULL;
    for (int y = 0; read && y < page->rows; y++)
        memcpy(page->cells + (size_t)y * (size_t)page->columns, row_at(&reader, y),
               (size_t)page->columns * sizeof(Letter));
    free(ring.cells);
    return read;
}
