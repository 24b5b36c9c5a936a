/* Runs a scene with no terminal, for one of the outputs. */
#ifndef APP_BATCH_H
#define APP_BATCH_H

#include "app/options.h"

/* Returns the exit status, having reported any failure. */
int batch_run(const Options *options, const Source *source);

#endif
