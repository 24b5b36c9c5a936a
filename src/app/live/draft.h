/* A scene as the user has it: where it came from, the options, the edits, and where those
 * were saved. It lasts for the whole session, whichever scene is playing. */
#ifndef APP_LIVE_DRAFT_H
#define APP_LIVE_DRAFT_H

#include "scene/edits.h"
#include "scene/setup.h"

typedef struct {
    Source source;
    SceneWishes wishes;
    EditLog log;
    char *saved_path; /* of the last save, or NULL */
    uint64_t saved_version;
} Draft;

/* Takes the source over. */
Draft draft_new(Source source, SceneWishes wishes);
void draft_free(Draft *draft);

/* Makes the scene at its start, with the edits. On failure there is nothing to free. */
bool draft_build(const Draft *draft, Scene *scene, Problem *problem);

/* Takes in what an editor has done to the draft's file. If the new text has an error, the draft
 * stays as it was. */
bool draft_reload(Draft *draft, Problem *problem);

/* Writes the scene to a file, and changes nothing in the draft. */
bool draft_write(const Draft *draft, const char *path, Problem *problem);

/* The same, at the user's wish. It refuses to undo an editor's work on the draft's own file. */
bool draft_save(Draft *draft, const char *path, Problem *problem);

/* Looks whether the file last saved still holds the walls and balls, since an editor may have
 * written an older text over it. Those that it lacks are unsaved again. */
void draft_check_saved(Draft *draft);

#endif
