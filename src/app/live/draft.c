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

static void save_free(Save *save)
{
    free(save->path);
    free((char *)save->text.start);
    free(save->statements.items);
}

void draft_free(Draft *draft)
{
    source_free(&draft->source);
    free(draft->statements.items);
    edits_free(&draft->log);
    save_free(&draft->saved);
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

static uint32_t count_lines(const Source *file, const char *start)
{
    uint32_t count = 0;
    Span rest = file->text;
    for (Span line; lexer_take_line(&rest, &line);)
        count += span_starts_with(line, start);
    return count;
}

/* Whether a file has gained the statement, or the same shape with other properties. With
 * `anywhere` the shape's numbers may differ too. */
static bool has_gained(const Source *before, const Source *after, const char *statement,
                       bool anywhere)
{
    size_t length = strcspn(statement, anywhere ? " " : "=");
    while (statement[length] && statement[length] != ' ')
        length--;
    char *start = memory_checked(strndup(statement, length));
    bool gained =
        count_lines(after, statement) > 0 || count_lines(after, start) > count_lines(before, start);
    free(start);
    return gained;
}

static void replace_source(Draft *draft, Span text)
{
    source_free(&draft->source);
    draft->source.text = text;
    draft->rescue.stale = true;
}

/* The last save becomes the source. It holds what the options and the saved edits did, so those
 * must not apply a second time. */
static void adopt_save(Draft *draft)
{
    SceneWishes spent = scene_wishes_new();
    spent.seed = draft->seed;
    spent.palette = draft->wishes.palette;
    draft->wishes = spent;
    for (uint32_t i = 0; i < draft->log.count; i++)
        draft->log.edits[i].in_source = draft->log.edits[i].saved;
    replace_source(draft, draft->saved.text);
    free(draft->statements.items);
    draft->statements.items = draft->saved.statements.items;
    draft->statements.count = draft->saved.statements.count;
    draft->saved = (Save){.path = draft->saved.path};
}

static bool file_holds(const char *path, Span text)
{
    Source file;
    bool holds = source_read(&file, path, NULL, &(Problem){0}) && span_equal(file.text, text);
    source_free(&file);
    return holds;
}

/* The scene may have been saved elsewhere, and that copied over its own file. Two files that are
 * the same do not settle it, since the copy may have gone the other way. */
static bool is_copy_of_save(const Draft *draft, const Source *file)
{
    if (file->builtin || !draft->saved.text.start)
        return false;
    Standing standing = edits_sort_out(&draft->log, draft->log.count);
    const Edit *done = standing.done.edits;
    bool copied = span_equal(file->text, draft->saved.text),
         are_twins = file_holds(draft->saved.path, file->text);
    for (uint32_t i = 0; i < standing.done.count && !copied; i++)
        copied = done[i].saved && !done[i].in_source && done[i].to.text &&
                 has_gained(&draft->source, file, done[i].to.text, are_twins);
    standing_free(&standing);
    return copied;
}

bool draft_reload(Draft *draft, Problem *problem)
{
    Source fresh;
    Scene scene;
    if (!source_is_plain_file(&draft->source))
        return true;
    if (!source_read(&fresh, draft->source.name, draft->source.builtin, problem))
        return false;
    bool edited = !span_equal(fresh.text, draft->source.text);
    if (!edited || !scene_setup(&scene, &fresh, &draft->wishes, problem)) {
        source_free(&fresh);
        return !edited;
    }
    if (is_copy_of_save(draft, &fresh))
        adopt_save(draft);
    bool source_was_saved = draft->saved.path && !draft->saved.text.start;
    if (source_was_saved && !palette_equal(&scene.palette, &draft->wishes.palette))
        draft->wishes.palette.kind = PALETTE_SCENE;
    scene_free(&scene);
    if (!fresh.builtin)
        statements_read(&draft->statements, fresh.text, &draft->log);
    replace_source(draft, fresh.text);
    return true;
}

/* The user's text is never written to disk, but what they have drawn over it is kept. */
static bool print(Draft *draft, Span *text, Statements *statements, Problem *problem)
{
    Scene scene;
    if (!draft_build(draft, &scene, problem))
        return false;
    for (; scene.smash.count > 0; scene.smash.count--)
        scene.world.bodies[scene.smash.count - 1].gone = true;
    bool can = scene_can_write(&scene, instant_at(0), problem);
    if (can && draft->source.builtin) {
        FILE *out = memory_checked(open_memstream((char **)&text->start, &text->length));
        scene_write(out, &scene, instant_at(0));
        fclose(out);
    } else if (can) {
        *text = statements_print(&draft->statements, draft->source.text, &scene, statements);
    }
    scene_free(&scene);
    return can && (text->length <= MOST_SCENE_BYTES ||
                   problem_at(problem, 0, "it would pass the limit of 64 MiB"));
}

/* The caller frees `text`, even after a failure. */
static bool write_file(Draft *draft, const char *path, Span *text, Statements *statements,
                       Problem *problem)
{
    return print(draft, text, statements, problem) &&
           (files_replace(path, *text) || problem_at(problem, 0, "%s", strerror(errno)));
}

bool draft_write(Draft *draft, const char *path, Problem *problem)
{
    Span text = {0};
    bool written = write_file(draft, path, &text, NULL, problem);
    free((char *)text.start);
    return written;
}

static Span text_last_saved(const Draft *draft)
{
    return draft->saved.text.start ? draft->saved.text : draft->source.text;
}

bool draft_finds_edited(const Draft *draft, const char *path)
{
    bool own_file = source_is_at(&draft->source, path);
    if (!own_file && !(draft->saved.path && files_are_one(path, draft->saved.path)))
        return false;
    Source file;
    bool edited = source_read(&file, path, NULL, &(Problem){0}) &&
                  !span_equal(file.text, own_file ? draft->source.text : text_last_saved(draft));
    source_free(&file);
    return edited;
}

bool draft_save(Draft *draft, const char *path, Problem *problem)
{
    bool own_file = source_is_at(&draft->source, path);
    if (own_file && draft_finds_edited(draft, path))
        return problem_at(problem, 0, "it has been edited, and r reads it again");
    if (files_are_one(path, draft->rescue.path))
        draft->rescue.path[0] = '\0';
    draft->rescue.stale = true;
    Save save = {.path = memory_checked(strdup(path))};
    if (!write_file(draft, path, &save.text, &save.statements, problem)) {
        save_free(&save);
        return false;
    }
    save_free(&draft->saved);
    draft->saved = save;
    edits_mark_saved(&draft->log);
    if (own_file)
        adopt_save(draft);
    return true;
}

void draft_check_saved(Draft *draft)
{
    Source file = {0};
    bool changed =
        draft->saved.path && !(source_read(&file, draft->saved.path, NULL, &(Problem){0}) &&
                               span_equal(file.text, text_last_saved(draft)));
    for (Edit *edit = draft->log.edits; changed && edit < draft->log.edits + draft->log.count;
         edit++)
        edit->saved &= !edit->to.text || count_lines(&file, edit->to.text) > 0;
    source_free(&file);
}

uint32_t draft_count_unsaved(const Draft *draft)
{
    EditLog work = edits_list_work(&draft->log);
    uint32_t unsaved = 0;
    for (uint32_t i = 0; i < work.count; i++)
        unsaved += !work.edits[i].saved;
    edits_free(&work);
    return unsaved;
}
