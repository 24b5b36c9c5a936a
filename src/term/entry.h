/* Chooses the terminal's terminfo entry, and knows what entries leave out. */
#ifndef TERM_ENTRY_H
#define TERM_ENTRY_H

#include <stdbool.h>

#include "view/style.h"

/* The name to start curses with, or NULL if the terminal cannot move its cursor. */
const char *entry_choose(void);

/* Whether TERM names a system's console or a hardware terminal. Those have no braille in their
 * fonts, and may print the codes of terminal emulators as text. */
bool entry_is_console(void);

/* Whether tmux or GNU screen stands between, so that the terminal beyond is unknown. */
bool entry_is_behind_multiplexer(void);

/* Whether COLORTERM says that there is direct colour. */
bool entry_claims_direct(void);

/* The rest ask about the entry that curses is using. */

/* NULL if the entry lacks it. */
char *entry_string(const char *capability);

/* Bytes for the terminal, which always end in a NUL. Starts as all zero. */
typedef struct {
    size_t length;
    char bytes[248];
} Outgoing;

/* Adds one of the entry's strings, which may be NULL, without the delays that it may hold. */
void entry_append(Outgoing *sequence, const char *string);

ColorDepth entry_depth(void);

/* Whether the terminal answers the cursor-position query. */
bool entry_answers(void);

#endif
