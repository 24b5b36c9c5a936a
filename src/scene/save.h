/* Writes a scene back as its author would want to find it. */
#ifndef SCENE_SAVE_H
#define SCENE_SAVE_H

#include <stdio.h>

#include "scene/setup.h"

/* Writes text that opens, with no options, as the start of `made`, which was set up from `source`.
 *
 * A file keeps its own text and comments. A line that the options or the user have overruled turns
 * into a comment, and new things go at the end. Colours that the text left to chance stay so,
 * unless they were `painted` by a palette. The caller checks the stream. */
void scene_save(FILE *out, const Scene *made, const Source *source, bool painted);

#endif
