/* Short texts for the user. Each is a struct, so that a call can stand where a string is wanted. */
#ifndef BASE_PHRASE_H
#define BASE_PHRASE_H

#include <stdint.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

typedef struct {
    char text[2048];
} Phrase;

/* As printf would write it, but cut off where it has no more room. */
Phrase phrase(const char *format, ...) PRINTF_LIKE(1);

/* Such as "1 ball" or "3 balls". */
static inline Phrase counted(uint64_t count, const char *noun)
{
    return phrase("%llu %s%s", (unsigned long long)count, noun, count == 1 ? "" : "s");
}

#endif
