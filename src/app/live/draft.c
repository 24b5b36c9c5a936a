#include "app/live/draft.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "scene/parse.h"
#include "scene/save.h"
#include "scene/source.h"

Draft draft_new(Source source, SceneWishes wishes)
{
    return (Draft){.source = source, .wishes = wishes, .amendments = NO_AMENDMENTS};
}

void draft_free(Draft *draft)
{
    source_free(&draft->source);
    free(draft->amendments.additions);
    free(draft->saved_path);
}

bool draft_is_amended(const Draft *draft)
{
    const Amendments *amendments = &draft->amendments;
    return amendments->count + amendments->undone > 0 || amendments->balls > 0 ||
           !isnan(amendments->gravity);
}

bool draft_build(const Draft *draft, Scene *scene, Problem *problem)
{
    if (!scene_setup(scene, &draft->source, &draft->wishes, problem))
        return false;
    amend_scene(scene, &draft->amendments, &draft->wishes);
    if (!interrupted())
        return true;
    scene_free(scene);
    return problem_at(problem, 0, INTERRUPTED);
}

/* Where the editor and the user have both changed a thing, the editor came later. */
static void give_way_to_edits(Amendments *amendments, Unamended own, Span text, const Scene *edited)
{
    Scene stated = scene_new();
    scene_parse(&stated, text, &(Problem){0});
    amendments_drop_known(amendments, &stated);
    scene_free(&stated);
    if (edited->world.ball_count != own.balls)
        amendments->balls = 0;
    if (edited->world.law.gravity != own.gravity)
        amendments->gravity = NAN;
}

bool draft_reload(Draft *draft, Unamended own, Problem *problem)
{
    Source fresh;
    Scene scene;
    if (!source_is_plain_file(&draft->source))
        return true;
    if (!source_read(&fresh, draft->source.name, problem))
        return false;
    bool edited = fresh.version != draft->source.version;
    if (!edited || !scene_setup(&scene, &fresh, &draft->wishes, problem)) {
        source_free(&fresh);
        return !edited;
    }
    give_way_to_edits(&draft->amendments, own, fresh.text, &scene);
    scene_free(&scene);
    source_free(&draft->source);
    draft->source = fresh;
    return true;
}

static bool write_with_version(const Draft *draft, const char *path, uint64_t *version,
                               Problem *problem)
{
    Scene scene;
    if (!draft_build(draft, &scene, problem))
        return false;
    char *text = NULL;
    size_t length = 0;
    FILE *out = memory_checked(open_memstream(&text, &length));
    scene_save(out, &scene, &draft->source, draft->wishes.palette.kind != PALETTE_SCENE);
    fclose(out);
    scene_free(&scene);

    Span content = {memory_checked(text), length};
    bool written = (length <= MOST_SCENE_BYTES ||
                    problem_at(problem, 0, "it would pass the limit of 64 MiB")) &&
                   (files_replace(path, content) || problem_at(problem, 0, "%s", strerror(errno)));
    *version = source_version(content);
    free(text);
    return written;
}

bool draft_write(const Draft *draft, const char *path, Problem *problem)
{
    uint64_t version;
    return write_with_version(draft, path, &version, problem);
}

static bool has_been_edited(const Source *source)
{
    Source fresh;
    bool edited =
        source_read(&fresh, source->name, &(Problem){0}) && fresh.version != source->version;
    source_free(&fresh);
    return edited;
}

bool draft_save(Draft *draft, const char *path, Problem *problem)
{
    bool own_file = source_is_at(&draft->source, path);
    uint64_t version;
    if (own_file && has_been_edited(&draft->source))
        return problem_at(problem, 0, "it has been edited, and r reads it again");
    if (!write_with_version(draft, path, &version, problem))
        return false;
    if (own_file)
        draft->source.version = version;
    free(draft->saved_path);
    draft->saved_path = memory_checked(strdup(path));
    draft->saved_version = version;
    Amendments *amendments = &draft->amendments;
    for (uint32_t i = 0; i < amendments->count + amendments->undone; i++)
        amendments->additions[i].saved = i < amendments->count;
    return true;
}

void draft_check_saved(Draft *draft)
{
    Amendments *amendments = &draft->amendments;
    Source file = {0};
    Problem ignored;
    if (!draft->saved_path)
        return;
    bool read = source_read(&file, draft->saved_path, &ignored);
    if (!read || file.version != draft->saved_version) {
        Scene scene = scene_new();
        scene_parse(&scene, file.text, &ignored); /* what comes before an error still counts */
        for (uint32_t i = 0; i < amendments->count + amendments->undone; i++)
            amendments->additions[i].saved = scene_has_addition(&scene, amendments->additions[i]);
        scene_free(&scene);
    }
    source_free(&file);
}
