/* Why something was refused, in words for the user. */
#ifndef BASE_PROBLEM_H
#define BASE_PROBLEM_H

#include <stdbool.h>

#include "base/phrase.h"

typedef struct {
    bool in_options; /* the command line is at fault, not the scene */
    uint32_t line;   /* of the scene's text, or 0 */
    char text[1024]; /* may quote input, so clean it before showing it */
} Problem;

/* It returns false, so that a refusal is one statement. */
bool problem_set(Problem *problem, bool in_options, uint32_t line, const char *format, ...)
    PRINTF_LIKE(4);

#define problem_at(problem, line, ...) problem_set(problem, false, line, __VA_ARGS__)
#define problem_in_options(problem, ...) problem_set(problem, true, 0, __VA_ARGS__)

#endif
