/* A frame as plain lines of text. */
#ifndef EXPORT_PRINT_H
#define EXPORT_PRINT_H

#include "export/output.h"

/* Draws the run's present frame, with its score and whatever panels are asked for, but no hint. */
void print_draw(const Export *export, bool with_ending);

/* One that is `trimmed` has no blank lines above or below it. */
void print_frame(FILE *out, const Canvas *frame, const Theme *theme, bool trimmed);

#endif
