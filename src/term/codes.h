/* Turns a frame's changed cells into the terminal's codes, sorted by style.
 *
 * curses' own refresh goes row by row, and states a colour again whenever it turns reversing on or
 * off. With solid balls and shaded tails most bytes are then colour codes. Sorted, each is sent
 * once. Moves and styles come from the terminal's entry. */
#ifndef TERM_CODES_H
#define TERM_CODES_H

#include "term/diff.h"

/* Call it once curses has read the entry. With `cooked_output`, the line's driver may add a
 * carriage return to each newline. */
void codes_start(bool cooked_output);

/* The same with no entry, for any terminal that follows ECMA-48. */
void codes_start_standard(void);

/* A string of the changes, between the two given, which lasts until the next call. It leaves the
 * style plain, and the cursor below the top row or in its corner. */
const char *codes_write(const Change *changes, uint32_t change_count, Size screen,
                        const char *before, const char *after);

#endif
