/* Writes any string, such as a file's name, so that no part of it acts on the terminal. */
#ifndef BASE_QUOTE_H
#define BASE_QUOTE_H

#include <stdio.h>

/* For people to read, with \xNN for each byte that is not part of a printable character. */
void quote_for_reading(FILE *out, const char *text);

/* As one word that a POSIX shell reads back as the same bytes. */
void quote_for_shell(FILE *out, const char *text);

#endif
