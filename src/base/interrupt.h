/* Lets long work be abandoned, so that keys and signals answer while a scene is set up.
 *
 * Every loop of parsing and placing that can run long asks `interrupted`, and unwinds with failure
 * if it says so. The answer comes from a check that the program installs, so this layer knows
 * nothing of clocks or terminals. */
#ifndef BASE_INTERRUPT_H
#define BASE_INTERRUPT_H

#include <stdbool.h>

/* The text of the Problem that abandoned work reports. */
#define INTERRUPTED "interrupted"

/* `check` must be cheap, and once it has said true it must keep saying so until the abandoned call
 * has returned. NULL removes it. */
void interrupt_set_check(bool (*check)(void *), void *context);

/* False where no check is set. */
bool interrupted(void);

#endif
