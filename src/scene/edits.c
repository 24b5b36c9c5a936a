#include "scene/edits.h"

#include <stdlib.h>

#include "base/memory.h"

void edits_free(EditLog *log)
{
    while (log->block_count > 0)
        free(log->blocks[--log->block_count]);
    free(log->blocks);
    free(log->edits);
}

void edits_append(EditLog *log, Edit edit)
{
    APPEND(log->edits, log->count, edit);
}

Name edits_new_name(EditLog *log)
{
    return (Name){NAME_MADE + log->names_made++, 0};
}

void *edits_keep(EditLog *log, void *block)
{
    APPEND(log->blocks, log->block_count, block);
    return block;
}

FILE *edits_open_text(EditLog *log)
{
    return memory_checked(open_memstream(&log->text, &log->text_length));
}

const char *edits_close_text(EditLog *log, FILE *out)
{
    fclose(out);
    return edits_keep(log, memory_checked(log->text));
}

const Edit *edits_find_last(const EditLog *log, const Edit *like)
{
    for (uint32_t i = log->count; i-- > 0 && like->kind <= EDIT_SETTING;)
        if (log->edits[i].kind == like->kind && name_covers(like->name, log->edits[i].name))
            return &log->edits[i];
    return NULL;
}

/* The statement may have been changed since the undo, and the redo then replaces that change. */
static void redo(EditLog *done, Edit edit)
{
    const Edit *replaced = edits_find_last(done, &edit);
    edit.from = replaced ? replaced->to : edit.from;
    edits_append(done, edit);
}

Standing edits_sort_out(const EditLog *log, uint32_t count)
{
    Standing standing = {0};
    EditLog *done = &standing.done, *undone = &standing.undone;
    for (uint32_t i = 0; i < count; i++) {
        Edit edit = log->edits[i];
        edit.place = i;
        if (edit.move == MOVE_DO && edit.kind != EDIT_CLOCK)
            edits_append(done, edit);
        else if (edit.move == MOVE_AMEND && done->count > 0)
            done->edits[done->count - 1].to = edit.to;
        else if (edit.move == MOVE_UNDO && done->count > 0)
            edits_append(undone, done->edits[--done->count]);
        else if (edit.move == MOVE_REDO && undone->count > 0)
            redo(done, undone->edits[--undone->count]);
    }
    return standing;
}

void standing_free(Standing *standing)
{
    edits_free(&standing->done);
    edits_free(&standing->undone);
}

Edit edit_inverse(Edit edit)
{
    EditState from = edit.from;
    edit.from = edit.to;
    edit.to = from;
    edit.move = MOVE_UNDO;
    return edit;
}

/* Appends the edits that stand at the end of the log, but not after its first `count`. */
static void list_future(EditLog *log, uint32_t count, EditLog *future)
{
    Standing then = edits_sort_out(log, count), last = edits_sort_out(log, log->count);
    bool *stood = memory_zeroed(log->count, sizeof *stood);
    for (uint32_t i = 0; i < then.done.count; i++)
        stood[then.done.edits[i].place] = true;
    for (uint32_t i = 0; i < last.done.count; i++) {
        Edit edit = last.done.edits[i];
        if (stood[edit.place] || !(edit.in_source || (edit.kind <= EDIT_TAP && !edit.fleeting)))
            continue;
        /* A discarded redo had restored this edit, so only its copy in `future` stays marked
         * `in_source`. */
        if (edit.place < count)
            log->edits[edit.place].in_source = false;
        edits_append(future, edit);
    }
    free(stood);
    standing_free(&then);
    standing_free(&last);
}

static void append_at(EditLog *log, EditLog edits, Instant time)
{
    for (uint32_t i = 0; i < edits.count; i++) {
        edits_append(log, edits.edits[i]);
        log->edits[log->count - 1].time = time;
    }
}

/* A new edit goes last, to be the first that is taken back. Any other move is about the edit before
 * it, and so goes first. */
void edits_branch(EditLog *log, uint32_t count, EditLog made, Instant now)
{
    EditLog future = {0};
    bool is_new = made.edits->move == MOVE_DO;
    if (count < log->count)
        list_future(log, count, &future);
    for (uint32_t i = 0; i < made.count; i++) /* each overrules what was to become of its subject */
        edits_forget(&future, made.edits[i].name);
    log->count = count;
    append_at(log, is_new ? future : made, now);
    append_at(log, is_new ? made : future, now);
    edits_free(&future);
}

void edits_rewind(EditLog *log)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        log->edits[kept] = log->edits[i];
        log->edits[kept].time = instant_at(0);
        kept += edit_outlasts_run(&log->edits[i]);
    }
    log->count = kept;
}

void edits_forget(EditLog *log, Name statement)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < log->count; i++)
        if (!name_covers(statement, log->edits[i].name))
            log->edits[kept++] = log->edits[i];
    log->count = kept;
}

void edits_mark_saved(EditLog *log)
{
    Standing standing = edits_sort_out(log, log->count);
    for (uint32_t i = 0; i < log->count; i++)
        log->edits[i].saved = false;
    for (uint32_t i = 0; i < standing.done.count; i++)
        log->edits[standing.done.edits[i].place].saved = true;
    standing_free(&standing);
}

EditLog edits_list_work(const EditLog *log)
{
    Standing standing = edits_sort_out(log, log->count);
    EditLog work = {0};
    for (uint32_t i = 0; i < standing.done.count; i++) {
        const Edit *edit = &standing.done.edits[i];
        bool pours = edit->kind == EDIT_TAP && edit->name.statement >= NAME_MADE &&
                     isfinite(edit->from.value + edit->to.value);
        if (edit->kind > EDIT_TAP || pours || edit->fleeting)
            continue;
        edits_forget(&work, edit->name);
        if (edit->to.text || edit->name.statement < NAME_MADE)
            edits_append(&work, *edit);
    }
    standing_free(&standing);
    return work;
}
