/* Where a scene comes from: a built-in, or a file's text. */
#ifndef SCENE_SOURCE_H
#define SCENE_SOURCE_H

#include "scene/builtin.h"
#include "scene/lexer.h"

typedef struct {
    const char *name;
    const Builtin *builtin; /* or else */
    Span text;
    uint64_t version; /* of the file, when it was last read or written */
} Source;

/* `name` is a built-in's, a file's, "-" for standard input, or NULL for the default. The source's
 * name is set even on failure. */
bool source_open(Source *source, const char *name, Problem *problem);

/* The same for a name that can only be a file's. */
bool source_read(Source *source, const char *name, Problem *problem);
void source_free(Source *source);

Source source_of_builtin(const Builtin *builtin);

/* Whether reading it again can give its text again. */
bool source_is_plain_file(const Source *source);

bool source_is_at(const Source *source, const char *path);

/* Tells one text from another. */
uint64_t source_version(Span text);

#endif
