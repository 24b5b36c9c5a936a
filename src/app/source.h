/* Finds the scene that the user named. */
#ifndef APP_SOURCE_H
#define APP_SOURCE_H

#include "scene/setup.h"

/* `name` is a built-in's, a file's, "-" for standard input, or NULL for the default. The source's
 * name is set even on failure. */
bool source_open(Source *source, const char *name, Problem *problem);
void source_free(Source *source);

Source source_of_builtin(const Builtin *builtin);

/* Whether reading it again can give its text again. */
bool source_is_plain_file(const Source *source);

bool source_is_at(const Source *source, const char *path);

/* Whether the file has been written since source_open or source_note_version. */
bool source_has_changed(const Source *source);
void source_note_version(Source *source);

#endif
