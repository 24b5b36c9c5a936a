/* Why something was refused, in words for the user. */
#ifndef BASE_PROBLEM_H
#define BASE_PROBLEM_H

#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef struct {
    bool in_options; /* the command line is at fault, not the scene */
    uint32_t line;   /* of the scene's text, or 0 */
    char text[1024]; /* may quote input, so clean it before showing it */
} Problem;

/* Both return false, so that a refusal is one statement. */
bool problem_at(Problem *problem, uint32_t line, const char *format, ...) PRINTF_LIKE(3);
bool problem_in_options(Problem *problem, const char *format, ...) PRINTF_LIKE(2);

#endif
