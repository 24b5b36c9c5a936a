/* A stretch of text that need not end in a NUL. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} Span;

static inline Span span_of(const char *string)
{
    return (Span){string, strlen(string)};
}

/* For "%.*s": enough of a word to know it by. */
#define QUOTED(span) (int)((span).length < 40 ? (span).length : 40), (span).start

#endif
