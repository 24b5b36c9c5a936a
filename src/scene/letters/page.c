#include "scene/letters/page.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/glyph.h"
#include "scene/letters/emulator.h"

enum { ESCAPE = 0x1b, DOS_END_OF_FILE = 0x1a, REPLACEMENT_MARK = 0xfffd };

/* A stray byte is a damaged letter. But text is in another encoding if so many such bytes follow
 * another, and they are one character in so many. */
enum { LEAST_RUN_BYTES = 3, CHARACTERS_PER_RUN_BYTE = 5 };

typedef struct {
    Emulator emulator;
    Span rest;
    uint32_t line;
    bool dollar_marks, returns_end_lines;
    size_t characters, run_bytes;
    uint32_t first_bad_line, overflow_line; /* or 0; on the second, ink first fell off the page */
    wchar_t last;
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

/* The length of the colour mark that starts a text: neofetch's ${c1}, or fastfetch's $1. Else 0. */
static size_t mark_length(Span text)
{
    if (span_starts_with(text, "${c") && text.length >= 5 && text.start[4] == '}')
        return isdigit((unsigned char)text.start[3]) ? 5 : 0;
    return text.length >= 2 && *text.start == '$' && text.start[1] >= '1' && text.start[1] <= '9'
               ? 2
               : 0;
}

/* Art for fastfetch doubles its own dollars, though a lone one is printed too. Art for neofetch
 * does not. */
static bool has_dollar_marks(Span text)
{
    bool marked = false;
    for (; text.length > 0 && mark_length(text) < 5;
         text = span_after(text, span_starts_with(text, "$$") ? 2 : 1))
        marked |= mark_length(text) > 0;
    return marked && text.length == 0;
}

static Color color_of_mark(char digit)
{
    return color_wheel(0.54 + 0.38 * (digit - '1'));
}

/* Takes a colour mark, if one comes next, or else the first of a doubled dollar. */
static bool take_color_mark(Reader *reader)
{
    size_t length = mark_length(reader->rest);
    if (length == 0 || (length == 2 && !reader->dollar_marks)) {
        reader->rest =
            span_after(reader->rest, reader->dollar_marks && span_starts_with(reader->rest, "$$"));
        return false;
    }
    reader->emulator.cursor.pen.ink = color_of_mark(reader->rest.start[length == 2 ? 1 : 3]);
    reader->rest = span_after(reader->rest, length);
    return true;
}

/* Bytes that begin a character and do not finish it give one replacement mark. */
static wchar_t take_character(Reader *reader)
{
    wchar_t character = 0;
    mbstate_t state = {0};
    size_t taken = 0, result = (size_t)-2;
    while (result == (size_t)-2 && taken < reader->rest.length)
        result = mbrtowc(&character, reader->rest.start + taken++, 1, &state);
    reader->rest = span_after(reader->rest, taken - (result == (size_t)-1 && taken > 1));
    if (result > 1 || character > 0x10ffff) {
        character = REPLACEMENT_MARK;
        reader->run_bytes += reader->last == REPLACEMENT_MARK;
        reader->first_bad_line += reader->first_bad_line ? 0 : reader->line;
    }
    reader->characters += character > ' ';
    reader->last = character == '\r' && reader->returns_end_lines ? '\n' : character;
    reader->line += reader->last == '\n';
    return reader->last;
}

/* False at a sign of a binary file. The only NULs in text are those that pad a sequence, to give a
 * slow terminal time. */
static bool read_next(Reader *reader)
{
    if (*reader->rest.start == '\0')
        return false;
    if (*reader->rest.start == ESCAPE) {
        Sequence sequence = sequence_take(&reader->rest);
        emulator_obey(&reader->emulator, &sequence);
        while (reader->rest.length > 0 && *reader->rest.start == '\0')
            reader->rest = span_after(reader->rest, 1);
    } else if (!reader->emulator.page.is_art || !take_color_mark(reader)) {
        if (!emulator_put(&reader->emulator, take_character(reader)) && !reader->overflow_line)
            reader->overflow_line = reader->line;
    }
    return true;
}

/* DOS art may end in a binary record of its title and author, which is known as SAUCE. */
static Span without_sauce(Span text)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] == DOS_END_OF_FILE &&
            (span_starts_with(span_after(text, i + 1), "SAUCE") ||
             span_starts_with(span_after(text, i + 1), "COMNT")))
            text.length = i;
    return text;
}

/* iconv's name for a text in UTF-16 or UTF-32, or NULL. It shows in the byte order mark, or else in
 * an ASCII character at the start or a newline at the end. */
static const char *wide_encoding(Span text)
{
    if (text.length < 4)
        return NULL;
    const char *at = text.start, *end = at + text.length;
    if (span_starts_with(text, "\xff\xfe") || span_starts_with(text, "\xfe\xff"))
        return at[2] || at[3] ? "UTF-16" : "UTF-32";
    if (text.length % 2 != 0)
        return NULL;
    if ((at[0] && !at[1] && at[2] && !at[3]) || (end[-2] == '\n' && !end[-1]))
        return "UTF-16LE";
    return (!at[0] && at[1] && !at[2] && at[3]) || (!end[-2] && end[-1] == '\n') ? "UTF-16BE"
                                                                                 : NULL;
}

static bool check_reading(const Reader *reader, Problem *problem)
{
    const Page *page = &reader->emulator.page;
    if (reader->rest.length > 0)
        return problem_at(
            problem, 0, "this is binary, not text; turn a picture into text with chafa -f symbols");
    /* In art a replacement mark would fill its cell, and so pass for ink. */
    bool foreign = page->is_art
                       ? reader->first_bad_line > 0
                       : reader->run_bytes >= LEAST_RUN_BYTES &&
                             reader->run_bytes * CHARACTERS_PER_RUN_BYTE >= reader->characters;
    if (foreign)
        return problem_at(problem, reader->first_bad_line,
                          "this is not UTF-8 but an older encoding; convert it, as with "
                          "iconv -f CP437 -t UTF-8 for DOS art, or -f LATIN1");
    return !reader->overflow_line ||
           problem_at(problem, reader->overflow_line,
                      "too large; the limit is %d columns by %d lines", page->columns, page->rows);
}

bool page_read(Page *page, Span text, Problem *problem)
{
    text = without_sauce(text);
    const char *encoding = wide_encoding(text);
    if (encoding)
        return problem_at(problem, 0,
                          "this is %.6s, not UTF-8; convert it with iconv -f %s -t UTF-8", encoding,
                          encoding);
    Reader reader = {emulator_new(*page), text, .line = 1,
                     .dollar_marks = page->is_art && has_dollar_marks(text),
                     .returns_end_lines =
                         text.length > 0 && !memchr(text.start, '\n', text.length) && page->is_art};
    if (reader.dollar_marks) /* fastfetch starts in its first colour */
        reader.emulator.cursor.pen.ink = color_of_mark('1');
    while (reader.rest.length > 0 && read_next(&reader))
        continue;
    page->cells = emulator_finish(&reader.emulator);
    if (check_reading(&reader, problem))
        return true;
    free(page->cells);
    return false;
}
