#include "app/live/draft.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "scene/fold.h"
#include "scene/reconcile.h"
#include "scene/save.h"
#include "scene/source.h"
#include "scene/write.h"

Draft draft_new(Source source, SceneWishes wishes)
{
    return (Draft){.source = source, .wishes = wishes};
}

void draft_free(Draft *draft)
{
    source_free(&draft->source);
    edits_free(&draft->log);
    free(draft->saved_path);
}

bool draft_build(const Draft *draft, Scene *scene, Problem *problem)
{
    if (!scene_setup(scene, &draft->source, &draft->wishes, problem))
        return false;
    scene_fold(scene, &draft->log, &draft->wishes);
    if (edits_bear_on_start(&draft->log))
        scene_refill(scene, &draft->source);
    if (!interrupted())
        return true;
    scene_free(scene);
    return problem_at(problem, 0, INTERRUPTED);
}

bool draft_reload(Draft *draft, Problem *problem)
{
    Source fresh;
    Scene scene;
    if (!source_is_plain_file(&draft->source))
        return true;
    if (!source_read(&fresh, draft->source.name, draft->source.builtin, problem))
        return false;
    bool edited = fresh.version != draft->source.version;
    if (!edited || !scene_setup(&scene, &fresh, &draft->wishes, problem)) {
        source_free(&fresh);
        return !edited;
    }
    if (!fresh.builtin)
        reconcile_edited_source(&draft->log, draft->source.text, fresh.text);
    scene_free(&scene);
    source_free(&draft->source);
    draft->source = fresh;
    return true;
}

/* The user's text is never written to disk, but what they have drawn over it is kept. */
static void leave_out_text(Scene *scene)
{
    for (; scene->smash.count > 0; scene->smash.count--)
        scene->world.bodies[scene->smash.count - 1].gone = true;
}

/* Leaves the scene that it wrote, to be freed even after a failure. */
static bool write_scene(const Draft *draft, const char *path, Scene *scene, uint64_t *version,
                        Problem *problem)
{
    if (!draft_build(draft, scene, problem))
        return false;
    leave_out_text(scene);
    if (!scene_can_write(scene, instant_at(0), problem))
        return false;
    Span text = scene_save(scene, &draft->source, draft->wishes.palette.kind != PALETTE_SCENE);
    bool written = (text.length <= MOST_SCENE_BYTES ||
                    problem_at(problem, 0, "it would pass the limit of 64 MiB")) &&
                   (files_replace(path, text) || problem_at(problem, 0, "%s", strerror(errno)));
    *version = source_version(text);
    free((char *)text.start);
    return written;
}

bool draft_write(const Draft *draft, const char *path, Problem *problem)
{
    Scene scene;
    bool written = write_scene(draft, path, &scene, &(uint64_t){0}, problem);
    scene_free(&scene);
    return written;
}

static bool has_been_edited(const Source *source)
{
    Source fresh;
    bool edited =
        source_read(&fresh, source->name, NULL, &(Problem){0}) && fresh.version != source->version;
    source_free(&fresh);
    return edited;
}

bool draft_save(Draft *draft, const char *path, Problem *problem)
{
    bool own_file = source_is_at(&draft->source, path);
    uint64_t version;
    if (own_file && has_been_edited(&draft->source))
        return problem_at(problem, 0, "it has been edited, and r reads it again");
    Scene scene;
    bool written = write_scene(draft, path, &scene, &version, problem);
    if (written)
        reconcile_saved(&draft->log, &scene);
    scene_free(&scene);
    if (!written)
        return false;
    if (own_file)
        draft->source.version = version;
    free(draft->saved_path);
    draft->saved_path = memory_checked(strdup(path));
    draft->saved_version = version;

    return true;
}

void draft_check_saved(Draft *draft)
{
    Source file = {0};
    if (draft->saved_path && (!source_read(&file, draft->saved_path, NULL, &(Problem){0}) ||
                              file.version != draft->saved_version))
        reconcile_overwritten(&draft->log, file.text);
    source_free(&file);
}
