/* The curses screen on standard output. There is one, as in curses itself.
 *
 * curses sets it up, and codes.h sends the cells. curses does not give the screen
 * back: endwin is not safe in a signal handler, and it sets line modes. A farewell, put together at
 * the start, does that. */
#ifndef TERM_SCREEN_H
#define TERM_SCREEN_H

#include "term/diff.h"
#include "term/entry.h"

#define ASK_POSITION "\033[6n"

typedef struct {
    bool color, mouse, ask_background, ask_widths;
    int finery;       /* that it may have, if the terminal proves to; as in identity.h */
    Theme background; /* and mosaics, as the user has stated them */
    bool raw_keys;    /* Ctrl-C and Ctrl-Z are keys like any other */
    /* Another program reads the terminal, so nothing may be asked or read, and no line mode set. */
    bool output_only;
} ScreenWishes;

/* Bytes that a frame takes to be shown at once, without tearing. */
enum { SCREEN_SYNC_BYTES = 16 };

/* False, with the terminal untouched, if it cannot move its cursor. Next to nothing is sent. */
bool screen_open(ScreenWishes wishes);

/* Call it before drawing, with the line modes set. */
void screen_begin(void);

/* Call it after the farewell. */
void screen_close(void);

/* The bytes that give the screen back as it was found, with a last query among them if `ask`. */
Outgoing screen_farewell(bool ask);

/* Takes the screen again, after a farewell if `left`. */
void screen_return(bool left);

/* Takes the terminal's present size, in cells, and blanks it at the next flush. */
Size screen_restart(void);

/* Sends the changes that are listed, and then the cursor-position query if `ask`. With `sync`, a
 * terminal that knows how shows them all at once. */
void screen_flush(const FrameDiff *diff, bool sync, bool ask);

/* The size of the terminal on standard output, if it is known. The screen need not be open. */
bool screen_measure(Size *size);

/* A cell's height over its width, or 0 if the terminal tells nothing plausible. */
double screen_cell_aspect(void);

#endif
