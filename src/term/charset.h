/* Chooses between braille and ASCII. */
#ifndef TERM_CHARSET_H
#define TERM_CHARSET_H

#include <stdbool.h>

typedef enum { CHARSET_AUTO, CHARSET_ASCII, CHARSET_BRAILLE } Charset;

/* Returns whether to draw in braille, and sets LC_CTYPE for drawing. */
bool charset_choose(Charset wish);

#endif
