/* The curses screen on standard output. There is one, as in curses itself. */
#ifndef TERM_SCREEN_H
#define TERM_SCREEN_H

#include "view/style.h"

typedef struct {
    bool color, mouse, ask_background;
    bool raw_keys; /* Ctrl-C, Ctrl-Z and Ctrl-S are keys like any other */
} ScreenWishes;

/* False, with the terminal untouched, if it cannot move its cursor. */
bool screen_open(ScreenWishes wishes);

/* Call it before drawing. Until then next to nothing has been sent. */
void screen_begin(void);

/* Call it after screen_leave. */
void screen_close(void);

/* Gives the screen back as it was found, all but its line modes, and takes it again. */
void screen_leave(void);
void screen_return(void);

/* Takes the terminal's present size, in cells, and blanks it at the next flush. */
Spot screen_restart(void);

ColorDepth screen_depth(void);
void screen_put(Spot at, Cell cell, Style style);
void screen_flush(void);

/* Whether the terminal's entry has the cursor-position query; and sends it. */
bool screen_can_ask(void);
void screen_ask(void);

/* The size of the terminal on standard output, if it is one. The screen need not be open. */
bool screen_measure(Spot *size);

#endif
