/* A terminal in memory, for text that was written for a real one. It wraps, scrolls, moves, erases
 * and draws lines as xterm does. Any sequence that would not change its cells is dropped. */
#ifndef SCENE_LETTERS_EMULATOR_H
#define SCENE_LETTERS_EMULATOR_H

#include "scene/letters/page.h"
#include "scene/letters/sequence.h"

/* The cells past `length` are all `blank`, so erasing a row costs the same however wide it is. */
typedef struct {
    Letter *cells;
    int length;
    Letter blank;
} Row;

/* What saving the cursor saves. */
typedef struct {
    int x, y; /* x is past the last column while a wrap waits for the next character */
    Letter pen;
    bool draws_lines[2]; /* the character sets G0 and G1 have line drawing in place of letters */
    bool shifted_out;    /* G1 is in use */
} Cursor;

typedef struct {
    Page page; /* its cells are those of all the rows, in no order */
    Row *rows, *hidden_rows;
    bool on_alternate_screen, wraps, inserts;
    /* A newline on the last row scrolls only once more follows, so a full screen stays whole. */
    bool scroll_due;
    Letter new_row_blank; /* what the row that then comes is filled with */
    int top, bottom;      /* the first and last rows that scroll */
    Cursor cursor, saved;
    wchar_t last_character;
} Emulator;

Emulator emulator_new(Page shape);

/* Frees the emulator, and returns what it showed, row by row. */
Letter *emulator_finish(Emulator *emulator);

void emulator_obey(Emulator *emulator, const Sequence *sequence);

/* Takes any character, control characters too. False if ink falls off a page of art. */
bool emulator_put(Emulator *emulator, wchar_t character);

#endif
