/* A scene file as a list of statements, each with a name that edits know it by. A name lasts for as
 * long as its words do, however an editor moves, spaces or comments the line. */
#ifndef SCENE_STATEMENTS_H
#define SCENE_STATEMENTS_H

#include "base/span.h"
#include "scene/edits.h"

typedef struct {
    Name name;
    uint32_t line;
    Span text;            /* the whole line, within the text that was read */
    uint64_t fingerprint; /* of its words */
} Statement;

typedef struct {
    Statement *items; /* in the order of their lines */
    uint32_t count, names_given;
} Statements;

/* Its new names follow the `names_given` so far. The caller frees the items. */
Statements statements_list(Span text, uint32_t names_given);

/* Lists a text's statements in place of the old ones. Those that have not changed keep their names,
 * and the log forgets the others. */
void statements_read(Statements *list, Span text, EditLog *log);

/* Names each thing in a scene that has just been set up from that text, or by a generator. */
void statements_name_things(const Statements *list, Scene *scene);

/* Text that opens, with no options, as `made`. A line that has been overruled turns into a comment,
 * unless this session wrote it. What stands in its place follows, and new statements go at the end.
 * The caller frees both the text and `printed`, which lists its statements unless it is NULL.
 * Those have the names of what they state, so no new name is given. */
Span statements_print(const Statements *list, Span text, const Scene *made, Statements *printed);

#endif
