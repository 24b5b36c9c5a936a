/* Errors: one line on standard error, and the exit status that goes with it. */
#ifndef APP_REPORT_H
#define APP_REPORT_H

#include <stdio.h>

#include "base/problem.h"

enum { EXIT_USAGE = 2 };

/* `file` is the scene's name, or NULL. The result may hold control codes from the input. */
Phrase report_compose(const Problem *problem, const char *file);

/* Returns the exit status. */
int report_problem(const Problem *problem, const char *file);

/* Flushes the stream. Returns the exit status, having reported any failed write. */
int report_output(FILE *out);

#endif
