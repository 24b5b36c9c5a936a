/* The animation: waits, takes input, simulates and draws, until it is told to stop. */
#ifndef APP_LIVE_LIVE_H
#define APP_LIVE_LIVE_H

#include "app/options.h"

/* Takes the options' scenes over. Returns the exit status, having reported any failure; after a
 * fatal signal it dies of that instead. */
int live_run(const Options *options);

#endif
