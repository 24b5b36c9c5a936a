/* A stretch of text that need not end in a NUL. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} Span;

static inline Span span_of(const char *string)
{
    return (Span){string, strlen(string)};
}

static inline Span span_after(Span span, size_t bytes)
{
    return (Span){span.start + bytes, span.length - bytes};
}

static inline bool span_equal(Span a, Span b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

static inline bool span_starts_with(Span span, const char *prefix)
{
    return span.length >= strlen(prefix) && memcmp(span.start, prefix, strlen(prefix)) == 0;
}

/* For "%.*s": enough of a word to know it by. */
#define QUOTED(span) (int)((span).length < 40 ? (span).length : 40), (span).start

#endif
