/* Chooses the character set. */
#ifndef TERM_CHARSET_H
#define TERM_CHARSET_H

#include "view/viewport.h"

/* Returns what to draw with, and sets LC_CTYPE for drawing. */
Charset charset_choose(Charset wish);

#endif
