#include "app/live/draft.h"

#include <errno.h>
#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "scene/fold.h"
#include "scene/write.h"

Draft draft_new(Source source, SceneWishes wishes)
{
    Draft draft = {.source = source, .wishes = wishes};
    if (!source.builtin)
        draft.statements = statements_list(source.text, 0);
    return draft;
}

void draft_free(Draft *draft)
{
    source_free(&draft->source);
    free(draft->statements.items);
    edits_free(&draft->log);
    free(draft->saved_path);
}

bool draft_set_up(const Draft *draft, time_t time, Scene *scene, Problem *problem)
{
    SceneWishes wishes = draft->wishes;
    wishes.time = time;
    if (!scene_setup(scene, &draft->source, &wishes, problem))
        return false;
    statements_name_things(&draft->statements, scene);
    return true;
}

bool draft_build(Draft *draft, Scene *scene, Problem *problem)
{
    if (!draft_set_up(draft, draft->wishes.time, scene, problem))
        return false;
    scene_fold(scene, &draft->log);
    draft->seed = scene->world.seed;
    if (!interrupted())
        return true;
    scene_free(scene);
    return problem_at(problem, 0, INTERRUPTED);
}

static bool file_has(const Source *file, const char *statement)
{
    Span rest = file->text;
    for (Span line; lexer_take_line(&rest, &line);)
        if (span_starts_with(line, statement))
            return true;
    return false;
}

/* The file now holds what the options did, so they must not apply a second time. */
static void spend_options(Draft *draft)
{
    SceneWishes spent = scene_wishes_new();
    spent.seed = draft->seed;
    spent.palette = draft->wishes.palette;
    draft->wishes = spent;
}

/* The scene may have been saved elsewhere, and that copied over its own file. All that was saved is
 * then the file's. */
static void take_in_copy(Draft *draft, const Source *file)
{
    Standing standing = edits_sort_out(&draft->log, draft->log.count);
    const Edit *done = standing.done.edits;
    bool copied = file->version == draft->saved_version;
    for (uint32_t i = 0; i < standing.done.count && !copied; i++)
        copied = done[i].saved && !done[i].in_source && done[i].to.text &&
                 file_has(file, done[i].to.text);
    for (uint32_t i = 0; i < standing.done.count && copied; i++)
        if (done[i].saved)
            edits_forget(&draft->log, done[i].name);
    if (copied)
        spend_options(draft);
    standing_free(&standing);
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
    if (draft->saved_version == draft->source.version) {
        draft->saved_version = fresh.version;
        if (!palette_equal(&scene.palette, &draft->wishes.palette))
            draft->wishes.palette.kind = PALETTE_SCENE;
    } else if (!fresh.builtin) {
        take_in_copy(draft, &fresh);
    }
    scene_free(&scene);
    if (!fresh.builtin)
        statements_read(&draft->statements, fresh.text, &draft->log);
    source_free(&draft->source);
    draft->source = fresh;
    draft->rescue.stale = true;
    return true;
}

/* The user's text is never written to disk, but what they have drawn over it is kept. */
static bool print(Draft *draft, Source *file, Statements *statements, Problem *problem)
{
    Scene scene;
    if (!draft_build(draft, &scene, problem))
        return false;
    for (; scene.smash.count > 0; scene.smash.count--)
        scene.world.bodies[scene.smash.count - 1].gone = true;
    bool can = scene_can_write(&scene, instant_at(0), problem);
    if (can && draft->source.builtin) {
        FILE *out = memory_checked(open_memstream((char **)&file->text.start, &file->text.length));
        scene_write(out, &scene, instant_at(0));
        fclose(out);
    } else if (can) {
        file->text = statements_print(&draft->statements, draft->source.text, &scene, statements);
    }
    scene_free(&scene);
    file->version = source_version(file->text);
    return can && (file->text.length <= MOST_SCENE_BYTES ||
                   problem_at(problem, 0, "it would pass the limit of 64 MiB"));
}

/* The version of the file's text, or 0 if it cannot be read. The caller frees `file`. */
static uint64_t version_at(const char *path, Source *file)
{
    return source_read(file, path, NULL, &(Problem){0}) ? file->version : 0;
}

/* The caller frees the text that it leaves in `file`, even after a failure. */
static bool write_file(Draft *draft, const char *path, Source *file, Statements *statements,
                       Problem *problem)
{
    return print(draft, file, statements, problem) &&
           (files_replace(path, file->text) || problem_at(problem, 0, "%s", strerror(errno)));
}

bool draft_write(Draft *draft, const char *path, Problem *problem)
{
    Source file = {0};
    bool written = write_file(draft, path, &file, NULL, problem);
    source_free(&file);
    return written;
}

static bool has_been_edited(const Source *source)
{
    Source file;
    uint64_t found = version_at(source->name, &file);
    source_free(&file);
    return found != 0 && found != source->version;
}

bool draft_save(Draft *draft, const char *path, Problem *problem)
{
    bool own_file = source_is_at(&draft->source, path);
    if (own_file && has_been_edited(&draft->source))
        return problem_at(problem, 0, "it has been edited, and r reads it again");
    if (files_are_one(path, draft->rescue.path))
        draft->rescue.path[0] = '\0';
    draft->rescue.stale = true;
    Source file = {.name = draft->source.name};
    Statements statements = {0};
    bool written = write_file(draft, path, &file, own_file ? &statements : NULL, problem);
    if (written) {
        edits_mark_saved(&draft->log, own_file);
        free(draft->saved_path);
        draft->saved_path = memory_checked(strdup(path));
        draft->saved_version = file.version;
    }
    if (!written || !own_file) {
        source_free(&file);
        free(statements.items);
        return written;
    }
    spend_options(draft);
    source_free(&draft->source);
    free(draft->statements.items);
    draft->source = file;
    draft->statements = statements;
    return true;
}

void draft_check_saved(Draft *draft)
{
    Source file = {0};
    bool changed =
        draft->saved_path && version_at(draft->saved_path, &file) != draft->saved_version;
    for (Edit *edit = draft->log.edits; changed && edit < draft->log.edits + draft->log.count;
         edit++)
        edit->saved &= !edit->to.text || file_has(&file, edit->to.text);
    source_free(&file);
}

bool draft_is_unsaved(const Draft *draft)
{
    EditLog work = edits_list_work(&draft->log);
    bool unsaved = false;
    for (uint32_t i = 0; i < work.count; i++)
        unsaved |= !work.edits[i].saved;
    edits_free(&work);
    return unsaved;
}
