/* --logo: a scene of text art, in which each cell is a pixel, and any character but a space ink. */
#include <limits.h>
#include <stdlib.h>
#include <wchar.h>
#include <wctype.h>

#include "scene/letters/stencil.h"
#include "scene/lexer.h"

enum { MOST_COLUMNS = 200, MOST_ROWS = 100, TAB_STOP = 8 };

/* iswspace leaves out the no-break spaces, and the blank of braille art. */
static bool is_blank(wchar_t character)
{
    return iswspace((wint_t)character) || wcschr(L"\u00a0\u2007\u202f\u2800", character);
}

/* The bytes of a code that tools for coloured art write, or else 0. Besides colours, they show and
 * hide the cursor, clear to the line's end, and choose the usual character set. */
static size_t color_code_length(Span rest)
{
    size_t length = 2;
    if (rest.length >= 3 && memcmp(rest.start, "\033(B", 3) == 0)
        return 3;
    if (rest.length < length || rest.start[0] != '\033' || rest.start[1] != '[')
        return 0;
    while (length < rest.length && rest.start[length] >= '0' && rest.start[length] <= '?')
        length++;
    bool known = length < rest.length && rest.start[length] && strchr("mhlK", rest.start[length]);
    return known ? length + 1 : 0;
}

/* Takes a character, or a colour code, which has no width. Returns its width in cells, or -1. */
static int take_character(Span *rest, int column, wchar_t *character)
{
    size_t code = color_code_length(*rest);
    size_t bytes = code ? code : mbrtowc(character, rest->start, rest->length, &(mbstate_t){0});
    if (bytes == 0 || bytes > rest->length)
        return -1;
    *rest = (Span){rest->start + bytes, rest->length - bytes};
    return code ? 0 : *character == '\t' ? TAB_STOP - column % TAB_STOP : wcwidth(*character);
}

static bool read_line(Bitmap *bitmap, Span line, uint32_t number, Problem *problem)
{
    for (int column = 0; line.length > 0;) {
        wchar_t character = 0;
        int width = take_character(&line, column, &character);
        if (width < 0 && character != 0)
            return problem_at(problem, number, "U+%04X is not a printable character; take it out",
                              (unsigned)character);
        if (width < 0)
            return problem_at(problem, number, "this is not UTF-8 text; save the logo as UTF-8");
        bool ink = width > 0 && !is_blank(character);
        if (ink && (column + width > MOST_COLUMNS || number > MOST_ROWS))
            return problem_at(problem, number, "too large; the limit is 200 columns by 100 lines");
        for (int i = 0; ink && i < width; i++)
            bitmap->ink[(int)(number - 1) * MOST_COLUMNS + column + i] = true;
        column = int_min(column + width, MOST_COLUMNS);
    }
    return true;
}

uint32_t generate_logo(Scene *scene, Layout layout)
{
    Bitmap bitmap = bitmap_new(MOST_COLUMNS, MOST_ROWS, 2);
    uint32_t number = 0, count = 0;
    bool read = true;
    for (Span rest = layout.text, line; read && lexer_take_line(&rest, &line);)
        read = read_line(&bitmap, line, ++number, layout.problem);
    Box frame = bitmap_bounds(&bitmap);
    if (read && frame.low.x == INFINITY)
        problem_at(layout.problem, 0,
                   "there is nothing but spaces; give text art, as figlet -f banner writes");
    else if (read)
        count = stencil_make(scene, layout, &bitmap, frame, 0);
    free(bitmap.ink);
    return count;
}
