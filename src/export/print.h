/* --print: a frame as plain lines of text, in the locale's encoding. The caller checks the stream.
 */
#ifndef EXPORT_PRINT_H
#define EXPORT_PRINT_H

#include <stdio.h>

#include "view/style.h"

/* With a theme, uses colour codes, and ends each line with them off. */
void print_frame(FILE *out, const Canvas *frame, const Theme *theme);

#endif
