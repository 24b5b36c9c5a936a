/* Gives the terminal back, at an exit or a suspend.
 *
 * Whatever the terminal has sent and we have not read would reach the shell: answers to our
 * queries, or the rest of a paste. So all that is on its way is read first. */
#ifndef TERM_DRAIN_H
#define TERM_DRAIN_H

#include "term/terminal.h"

void drain_and_close(Terminal *terminal);

/* Stops the program, as NEWS_SUSPEND asks. */
void drain_and_suspend(Terminal *terminal);

#endif
