/* The terminal as a device: its line modes, and bytes that go past curses.
 *
 * The line is either ours or the shell's. All that it takes to give it back is worked out
 * beforehand, so that a signal handler can do it when the main loop is too busy to. */
#ifndef TERM_LINE_H
#define TERM_LINE_H

#include "term/entry.h"

/* Whether standard input is /dev/null, as it is for a program that a script starts with &. */
bool line_input_is_null(void);

/* Returns the terminal's descriptor, or -1 if there is none. With `raw`, Ctrl-C and Ctrl-Z will be
 * keys like any other. With `output_only`, the line's modes and its input are left alone. */
int line_open(bool raw, bool output_only);

/* Whether another job has the terminal, so that what is typed is not ours to read. */
bool line_in_background(void);

/* Notes the shell's modes, unless the line is ours already. */
void line_note_modes(void);

/* Sets our modes. `farewell` is what gives the screen back, for line_rescue. */
void line_take(Outgoing farewell);

/* Whether a key is the user's Ctrl-Z. It comes as a key, not a signal: a signal would also stop a
 * script that started us, and the shell would take the terminal before we had given it back. */
bool line_is_suspend_key(int key);

/* The main loop claims the giving back, which keeps line_rescue from it, and later finishes it.
 * The first returns false if the line is not ours. */
bool line_claim_release(void);
void line_release(void);

/* Whether input is waiting to be read. */
bool line_has_input(void);

/* The rest are safe in a signal handler. */

void line_send(const char *bytes);

/* If nobody is reading the terminal, sends all output nowhere, which ends a blocked write. */
void line_abandon_if_unread(void);

/* Gives everything back, and sends later drawing nowhere. False if that is already in hand. */
bool line_rescue(void);

#endif
