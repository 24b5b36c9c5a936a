#include "scene/letters/emulator.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/glyph.h"
#include "base/memory.h"

enum { TAB_STOP = 8, SHIFT_OUT = 0x0e, SHIFT_IN };
enum {
    MODE_INSERT = 4,
    MODE_WRAP = 7,
    MODE_OLD_ALTERNATE_SCREEN = 47,
    MODE_ALTERNATE_SCREEN = 1049
};

/* The VT100's line drawing set, which stands in for the characters from ` to ~. */
static const wchar_t line_drawing[] = L"◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·";

/* An erased cell takes the pen's background. Art has no right edge for that to reach to. */
static Letter erased_cell(const Emulator *emulator)
{
    Color paper = emulator->cursor.pen.paper;
    return paper == COLOR_UNSET || emulator->page.is_art
               ? (Letter){0}
               : (Letter){' ', COLOR_UNSET, paper, .width = 1};
}

/* A row's cells, of which those before `end` can then be changed. */
static Letter *cells_until(Row *row, int end)
{
    for (; row->length < end; row->length++)
        row->cells[row->length] = row->blank;
    return row->cells;
}

static void erase_cells(Emulator *emulator, int y, int first, int end)
{
    Row *row = &emulator->rows[y];
    bool to_edge = end >= emulator->page.columns;
    Letter *cells = cells_until(row, to_edge ? first : end), blank = erased_cell(emulator);
    if (to_edge)
        *row = (Row){cells, first, blank};
    for (int x = first; x < end && !to_edge; x++)
        cells[x] = blank;
}

static void erase_rows(Emulator *emulator, int first, int end)
{
    for (int y = first; y < end; y++)
        erase_cells(emulator, y, 0, emulator->page.columns);
}

/* Moves the scrolling rows from `top` on upward, or for a negative count downward. */
static void scroll(Emulator *emulator, int top, int count)
{
    int height = emulator->bottom + 1 - top, steps = int_min(abs(count), height);
    Row *rows = &emulator->rows[top];
    for (int i = 0; i < height - steps; i++) {
        int to = count > 0 ? i : height - 1 - i;
        Row lost = rows[to];
        rows[to] = rows[to + count];
        rows[to + count] = lost;
    }
    int first_new = top + (count > 0 ? height - steps : 0);
    erase_rows(emulator, first_new, first_new + steps);
}

/* Moves the cells from column `x` on to the right, or for a negative count to the left. */
static void shift_cells(Emulator *emulator, int x, int count)
{
    int columns = emulator->page.columns, y = emulator->cursor.y;
    int steps = int_min(abs(count), columns - x), first_new = count > 0 ? x : columns - steps;
    Letter *cells = cells_until(&emulator->rows[y], columns) + x;
    memmove(cells + (count > 0 ? steps : 0), cells + (count > 0 ? 0 : steps),
            (size_t)(columns - x - steps) * sizeof *cells);
    erase_cells(emulator, y, first_new, first_new + steps);
}

static void scroll_if_due(Emulator *emulator)
{
    if (!emulator->scroll_due)
        return;
    scroll(emulator, emulator->top, 1);
    emulator->rows[emulator->bottom].blank = emulator->new_row_blank;
    emulator->scroll_due = false;
}

/* In art the cursor may stand just off the page, where only blanks may be written. */
static void move_to(Emulator *emulator, int x, int y)
{
    const Page *page = &emulator->page;
    emulator->cursor.x = int_clamp(x, 0, page->columns - !page->is_art);
    emulator->cursor.y = int_clamp(y, 0, page->rows - !page->is_art);
}

static void feed_line(Emulator *emulator, int x)
{
    scroll_if_due(emulator);
    emulator->scroll_due = emulator->cursor.y == emulator->bottom && !emulator->page.is_art;
    emulator->new_row_blank = erased_cell(emulator);
    move_to(emulator, x, emulator->cursor.y + !emulator->scroll_due);
}

static void reset_modes(Emulator *emulator)
{
    /* tmux writes SO and SI round line drawing, and never says that G1 holds it. */
    emulator->saved = (Cursor){.pen = PLAIN_LETTER, .draws_lines[1] = true};
    emulator->cursor =
        (Cursor){emulator->cursor.x, emulator->cursor.y, PLAIN_LETTER, {false, true}, false};
    emulator->wraps = true;
    emulator->inserts = false;
    emulator->top = 0;
    emulator->bottom = emulator->page.rows - 1;
}

static void reset(Emulator *emulator)
{
    reset_modes(emulator);
    move_to(emulator, 0, 0);
    erase_rows(emulator, 0, emulator->page.rows);
}

static void switch_screen(Emulator *emulator, bool alternate)
{
    scroll_if_due(emulator);
    Row *shown = emulator->rows;
    emulator->rows = emulator->hidden_rows;
    emulator->hidden_rows = shown;
    emulator->on_alternate_screen = alternate;
    if (alternate) {
        emulator->saved = emulator->cursor;
        erase_rows(emulator, 0, emulator->page.rows);
    } else {
        emulator->cursor = emulator->saved;
    }
}

static void set_modes(Emulator *emulator, const Sequence *sequence, bool on)
{
    for (int i = 0; i < sequence->count; i++) {
        int mode = sequence->numbers[i];
        if (sequence->kind == '[' && mode == MODE_INSERT)
            emulator->inserts = on;
        if (sequence->kind == '?' && mode == MODE_WRAP)
            emulator->wraps = on;
        if (sequence->kind == '?' &&
            (mode == MODE_ALTERNATE_SCREEN || mode == MODE_OLD_ALTERNATE_SCREEN) &&
            on != emulator->on_alternate_screen)
            switch_screen(emulator, on);
    }
}

/* `part` is 0 for from the cursor on, 1 for up to the cursor, and 2 for all. */
static void erase(Emulator *emulator, bool of_screen, int part, int x, int y)
{
    if (part > 2)
        return;
    erase_cells(emulator, y, part == 0 ? x : 0, part == 1 ? x + 1 : emulator->page.columns);
    if (of_screen && part != 0)
        erase_rows(emulator, 0, y);
    if (of_screen && part != 1)
        erase_rows(emulator, y + 1, emulator->page.rows);
}

static void set_scrolling_rows(Emulator *emulator, int first, int last)
{
    last = last > 0 ? int_min(last, emulator->page.rows) : emulator->page.rows;
    if (first >= last)
        return;
    emulator->top = first - 1;
    emulator->bottom = last - 1;
    move_to(emulator, 0, 0);
}

static void edit(Emulator *emulator, const Sequence *sequence, int x, int y, int count)
{
    char command = sequence->command;
    bool within_margins = y >= emulator->top && y <= emulator->bottom;
    if (command == 'J' || command == 'K')
        erase(emulator, command == 'J', sequence->numbers[0], x, y);
    else if (command == 'X')
        erase_cells(emulator, y, x, x + count);
    else if ((command == '@' || command == 'P') && within_margins)
        shift_cells(emulator, x, command == '@' ? count : -count);
    else if ((command == 'L' || command == 'M') && within_margins)
        scroll(emulator, y, command == 'M' ? count : -count);
    else if (command == 'S' || command == 'T')
        scroll(emulator, emulator->top, command == 'S' ? count : -count);
    for (int i = 0; command == 'b' && i < count && x + i < emulator->page.columns; i++)
        emulator_put(emulator, emulator->last_character);
}

static void obey_control_sequence(Emulator *emulator, const Sequence *sequence, int x, int y)
{
    char command = sequence->command;
    int count = int_max(sequence->numbers[0], 1);
    if (command == 'H' || command == 'f')
        move_to(emulator, sequence->numbers[1] - 1, count - 1);
    else if (command == 'G' || command == '`' || command == 'd')
        move_to(emulator, command == 'd' ? x : count - 1, command == 'd' ? count - 1 : y);
    else if (command == 'C' || command == 'D')
        move_to(emulator, command == 'C' ? x + count : x - count, y);
    else if (command == 'I' || command == 'Z')
        move_to(emulator,
                TAB_STOP *
                    (command == 'I' ? x / TAB_STOP + count : (x + TAB_STOP - 1) / TAB_STOP - count),
                y);
    else if (strchr("ABEF", command))
        move_to(emulator, command == 'A' || command == 'B' ? x : 0,
                command == 'A' || command == 'F' ? y - count : y + count);
    else if (command == 'r')
        set_scrolling_rows(emulator, count, sequence->numbers[1]);
    else if (y < emulator->page.rows)
        edit(emulator, sequence, x, y, count);
}

static bool is(const Sequence *sequence, char kind, const char *commands)
{
    return sequence->kind == kind && sequence->command && strchr(commands, sequence->command);
}

/* The commands that need the screen as it is after a last newline. */
static void obey_on_screen(Emulator *emulator, const Sequence *sequence)
{
    scroll_if_due(emulator);
    int x = int_min(emulator->cursor.x, emulator->page.columns - 1), y = emulator->cursor.y;
    if (is(sequence, '[', "s") || is(sequence, 0, "7"))
        emulator->saved = emulator->cursor;
    else if (is(sequence, '[', "u"))
        move_to(emulator, emulator->saved.x, emulator->saved.y);
    else if (sequence->kind == '[')
        obey_control_sequence(emulator, sequence, x, y);
    else if (sequence->kind == '!')
        reset_modes(emulator);
    else if (sequence->command == '8')
        emulator->cursor = emulator->saved;
    else if (sequence->command == 'c')
        reset(emulator);
    else if (sequence->command != 'M')
        feed_line(emulator, sequence->command == 'D' ? x : 0);
    else if (y == emulator->top)
        scroll(emulator, y, -1);
    else
        move_to(emulator, x, y - 1);
}

void emulator_obey(Emulator *emulator, const Sequence *sequence)
{
    /* Many programs end by wiping the new last row, which is blank anyway. */
    bool wipes_nothing = emulator->scroll_due && is(sequence, '[', "JK") &&
                         sequence->numbers[0] == 0 && erased_cell(emulator).width == 0 &&
                         emulator->new_row_blank.width == 0 &&
                         emulator->bottom == emulator->page.rows - 1;
    if (is(sequence, '[', "m"))
        sequence_set_pen(sequence, &emulator->cursor.pen);
    else if (is(sequence, '[', "hl") || is(sequence, '?', "hl"))
        set_modes(emulator, sequence, sequence->command == 'h');
    else if (sequence->kind == '(' || sequence->kind == ')')
        emulator->cursor.draws_lines[sequence->kind == ')'] = sequence->command == '0';
    else if (!wipes_nothing && (is(sequence, '[', "@ABCDEFGHIJKLMPSTXZ`bdfrsu") ||
                                is(sequence, '!', "p") || is(sequence, 0, "78DEMc")))
        obey_on_screen(emulator, sequence);
}

static void obey_control_character(Emulator *emulator, wchar_t control)
{
    Cursor *cursor = &emulator->cursor;
    int columns = emulator->page.columns;
    if (control == '\n')
        feed_line(emulator, 0); /* the line's driver would have added a carriage return */
    else if (control == '\v' || control == '\f')
        feed_line(emulator, cursor->x);
    else if (control == '\r')
        cursor->x = 0;
    else if (control == '\b')
        move_to(emulator, int_min(cursor->x, columns - 1) - 1, cursor->y);
    else if (control == '\t' && cursor->x < columns)
        move_to(emulator, (cursor->x / TAB_STOP + 1) * TAB_STOP, cursor->y);
    else if (control == SHIFT_OUT || control == SHIFT_IN)
        cursor->shifted_out = control == SHIFT_OUT;
}

/* Characters of no width that steer the text, and are no accents, could reorder a whole line. */
static void add_mark(Emulator *emulator, wchar_t mark)
{
    const Cursor *cursor = &emulator->cursor;
    bool steers = (mark >= 0x2000 && mark <= 0x206f) || (mark >= 0xfe00 && mark <= 0xfe0f) ||
                  mark == 0xfeff || mark == 0x61c || mark >= 0xe0000 ||
                  (mark >= 0xfff9 && mark <= 0xfffb);
    if (steers || cursor->pen.concealed || cursor->x == 0 || cursor->y >= emulator->page.rows)
        return;
    Letter *base = cells_until(&emulator->rows[cursor->y], cursor->x) + cursor->x - 1;
    base -= cursor->x > 1 && base[-1].width == 2;
    if (base->width > 0)
        base->glyph = glyph_with_mark(base->glyph, (uint32_t)mark);
}

static bool put_letter(Emulator *emulator, Letter letter)
{
    const Page *page = &emulator->page;
    Cursor *cursor = &emulator->cursor;
    if (!page->is_art && cursor->x + letter.width > page->columns && emulator->wraps)
        feed_line(emulator, 0);
    else if (!page->is_art && cursor->x + letter.width > page->columns)
        move_to(emulator, page->columns - letter.width, cursor->y);
    scroll_if_due(emulator);
    if (cursor->x + letter.width > page->columns || cursor->y >= page->rows)
        return !page->is_art || letter_is_blank(letter);
    if (emulator->inserts)
        shift_cells(emulator, cursor->x, letter.width);
    Letter *cell = cells_until(&emulator->rows[cursor->y], cursor->x + letter.width) + cursor->x;
    if (cursor->x > 0 && cell[-1].width == 2)
        cell[-1] = (Letter){0};
    cell[letter.width - 1] = (Letter){0};
    *cell = letter;
    cursor->x += letter.width;
    return true;
}

bool emulator_put(Emulator *emulator, wchar_t character)
{
    const Cursor *cursor = &emulator->cursor;
    if (character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0x2028 ||
        character == 0x2029) {
        obey_control_character(emulator, character);
        return true;
    }
    if (cursor->draws_lines[cursor->shifted_out] && character >= '`' && character <= '~')
        character = line_drawing[character - '`'];
    Letter letter = cursor->pen;
    letter.glyph = (uint32_t)character;
    letter.width = (uint8_t)abs(wcwidth(character)); /* one too new for the system is narrow */
    if (letter.width == 0) {
        add_mark(emulator, character);
        return true;
    }
    emulator->last_character = character;
    letter.glyph = !letter.concealed ? letter.glyph : letter.width == 1 ? ' ' : L'\u3000';
    return put_letter(emulator, letter);
}

Emulator emulator_new(Page shape)
{
    size_t rows = (size_t)shape.rows, columns = (size_t)shape.columns;
    Emulator emulator = {.page = shape,
                         .rows = memory_zeroed(rows, sizeof(Row)),
                         .hidden_rows = memory_zeroed(rows, sizeof(Row))};
    emulator.page.cells = memory_zeroed(2 * rows * columns, sizeof(Letter));
    for (size_t y = 0; y < rows; y++) {
        emulator.rows[y].cells = emulator.page.cells + y * columns;
        emulator.hidden_rows[y].cells = emulator.page.cells + (rows + y) * columns;
    }
    reset(&emulator);
    return emulator;
}

Letter *emulator_finish(Emulator *emulator)
{
    int columns = emulator->page.columns;
    Letter *shown = memory_zeroed((size_t)emulator->page.rows * (size_t)columns, sizeof(Letter));
    for (int y = 0; y < emulator->page.rows; y++) {
        const Letter *cells = cells_until(&emulator->rows[y], columns);
        /* Erasing or shifting may have taken the right half of a wide character. */
        for (int x = 0; x < columns; x++)
            if (cells[x].width < 2 || (x + 1 < columns && cells[x + 1].width == 0))
                shown[y * columns + x] = cells[x];
    }
    free(emulator->rows);
    free(emulator->hidden_rows);
    free(emulator->page.cells);
    return shown;
}
