/* Gives each colour a curses colour pair, on the terminal's own background.
 *
 * A pair is never given to another colour, since curses would repaint the cells that still use it.
 * curses' own alloc_pair does that, and in ncurses 6.1 and 6.2 it never finds a pair again. */
#ifndef TERM_PAIRS_H
#define TERM_PAIRS_H

#include "view/style.h"

/* Starts colour in curses, and returns how much the terminal has. */
ColorDepth pairs_start(void);
void pairs_stop(void);

/* `color` is a Style's. The pair is 0, the terminal's own colours, if there can be no other. */
short pairs_find(int color);

#endif
