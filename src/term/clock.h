/* Real time, and waiting for it to pass. A test links its own two functions in their place, and so
 * runs the whole animation on a clock that it controls. */
#ifndef TERM_CLOCK_H
#define TERM_CLOCK_H

#include <stdbool.h>
#include <sys/select.h>

/* Seconds on a steady clock. */
double clock_now(void);

/* As select, for reading, until a time that may be INFINITY. False if nothing is ready. */
bool clock_await(int count, fd_set *ready, double until);

#endif
