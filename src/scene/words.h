/* Cuts a scene's text into lines and words, absorbing the ways in which people type it. */
#ifndef SCENE_WORDS_H
#define SCENE_WORDS_H

#include <stddef.h>

#include "scene/problem.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
    const char *start;
    size_t length;
} Span;

/* For "%.*s": enough of a word to know it by. */
#define QUOTED(span) (int)((span).length < 40 ? (span).length : 40), (span).start

/* Takes the next line off `text`, without its LF, CRLF or CR. False when none is left. */
bool words_take_line(Span *text, Span *line);

/* Copies a line to `clean`, which has room for it and a NUL, without its comment and with plain
 * spaces and minus signs. Refuses what cannot be read one way only. */
bool words_clean_line(Span line, uint32_t number, char *clean, Problem *problem);

/* Takes the next word, or one of ( ) =, off a clean line. It is empty at the end. */
Span words_take(const char **clean);

/* Compares in any letter case. */
bool words_match(Span word, const char *expected);

#endif
