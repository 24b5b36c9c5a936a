/* Cuts a scene's text into lines and words, absorbing the ways in which people type it. */
#ifndef SCENE_LEXER_H
#define SCENE_LEXER_H

#include "base/problem.h"
#include "base/span.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Takes the next line off `text`, without its LF, CRLF or CR. False when none is left. */
bool lexer_take_line(Span *text, Span *line);

/* Copies a line to `clean`, which has room for it and a NUL, without its comment and with plain
 * spaces and minus signs. Refuses a NUL, and a quote that is not closed. */
bool lexer_clean_line(Span line, uint32_t number, char *clean, Problem *problem);

/* Takes the next word, one of ( ) =, or a text with its double quotes, off a clean line. It is
 * empty at the end. */
Span lexer_take(const char **clean);

/* Compares in any letter case. */
bool lexer_match(Span word, const char *expected);

/* `choices` are listed as a sentence would list them. These give the word with a number, from 1, or
 * the number of a word; an empty word or 0 if there is none. */
Span lexer_choice_word(const char *choices, int number);
int lexer_choice_number(const char *choices, Span word);

/* Looks for the word that a misspelt one was meant to be. It starts as all zero but for `typed`. */
typedef struct {
    Span typed;
    const char *meant; /* NULL unless one is near */
    int slips;
} Guess;

void lexer_guess(Guess *guess, const char *word);

#endif
