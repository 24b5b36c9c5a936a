/* A scene as the user has it: where it came from, the options, the edits, and where those
 * were saved. It lasts for the whole session, whichever scene is playing. */
#ifndef APP_LIVE_DRAFT_H
#define APP_LIVE_DRAFT_H

#include "base/files.h"
#include "scene/setup.h"
#include "scene/statements.h"

/* A file as it was written. */
typedef struct {
    char *path;
    Span text; /* this and the next are empty once they have become the draft's source */
    Statements statements;
} Save;

typedef struct {
    Source source;
    Statements statements; /* of its file; none for a built-in */
    SceneWishes wishes;
    EditLog log;
    uint64_t seed; /* of the scene as it was last built */
    Save saved;    /* the user's last; all zero before the first */
    struct {
        char path[FILE_NAME_SIZE]; /* empty while there is none */
        bool stale;                /* set this after each change to the draft */
        bool failed;               /* the last attempt to write the rescue file failed */
    } rescue;                      /* the file that autosave.h keeps */
} Draft;

/* Takes the source over. */
Draft draft_new(Source source, SceneWishes wishes);
void draft_free(Draft *draft);

/* These make the scene at its start: for a time of day and without the edits, or with them. On
 * failure there is nothing to free. */
bool draft_set_up(const Draft *draft, time_t time, Scene *scene, Problem *problem);
bool draft_build(Draft *draft, Scene *scene, Problem *problem);

/* Takes in what an editor has done to the draft's file. If the new text has an error, the draft
 * stays as it was. */
bool draft_reload(Draft *draft, Problem *problem);

/* Whether that is the draft's own file or its last save, and an editor has changed it since. */
bool draft_finds_edited(const Draft *draft, const char *path);

/* Writes the scene to a file, and leaves its edits unsaved. */
bool draft_write(Draft *draft, const char *path, Problem *problem);

/* The same at the user's wish, so that its edits count as saved. If that is the draft's own file,
 * it becomes the source; but it is left alone if an editor has changed it meanwhile. If it is the
 * rescue file, it is the user's from then on. */
bool draft_save(Draft *draft, const char *path, Problem *problem);

/* Looks whether the file last saved still holds the walls and balls, since an editor may have
 * written an older text over it. Those that it lacks are unsaved again. */
void draft_check_saved(Draft *draft);

/* The walls, balls and taps whose last change no file of the user's holds. */
uint32_t draft_count_unsaved(const Draft *draft);

#endif
