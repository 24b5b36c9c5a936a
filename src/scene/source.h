/* Where a scene comes from: a built-in, or a file's text. */
#ifndef SCENE_SOURCE_H
#define SCENE_SOURCE_H

#include "scene/builtin.h"
#include "scene/lexer.h"

typedef struct {
    const char *name;
    const Builtin *builtin; /* NULL for a scene file */
    Span text;              /* the file's, or the words or art for a built-in */
} Source;

/* Completes a source as the command line gave it. Its name is then a built-in's, a file's, "-" for
 * standard input, or words; and it has a built-in only if that is one which takes a text. The name
 * is set even on failure. */
bool source_open(Source *source, Problem *problem);

/* Makes a source of a file. `lettering` is the built-in that takes its text, or NULL for a scene.
 */
bool source_read(Source *source, const char *name, const Builtin *lettering, Problem *problem);
void source_free(Source *source);

Source source_of_builtin(const Builtin *builtin);

/* Whether reading it again can give its text again. */
bool source_is_plain_file(const Source *source);

/* Whether it is a built-in that was taken in place of a file of its name. */
bool source_hides_file(const Source *source);
#define HIDDEN_FILE_NOTICE "%s is a built-in scene; for your file, write ./%s"

bool source_is_at(const Source *source, const char *path);

#endif
