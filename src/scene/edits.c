#include "scene/edits.h"

#include <stdlib.h>

#include "base/memory.h"

void edits_free(EditLog *log)
{
    free(log->edits);
    free(log->points);
    *log = (EditLog){0};
}

void edits_append(EditLog *log, Edit edit)
{
    log->edits = memory_extend(log->edits, log->count, sizeof edit);
    log->edits[log->count++] = edit;
}

static Edit new_thing(EditLog *log, EditKind kind)
{
    return (Edit){.kind = kind,
                  .name = {NAMED_BY_USER, ++log->last_name},
                  .move = MOVE_DO,
                  .to.present = true};
}

Edit edits_new_wall(EditLog *log, const Vec *points, uint32_t count)
{
    Edit edit = new_thing(log, EDIT_WALL);
    edit.first_point = log->point_count;
    edit.point_count = count;
    for (uint32_t i = 0; i < count; i++) {
        log->points = memory_extend(log->points, log->point_count, sizeof(Vec));
        log->points[log->point_count++] = points[i];
    }
    return edit;
}

Edit edits_new_ball(EditLog *log, Ball ball)
{
    Edit edit = new_thing(log, EDIT_BALL);
    edit.to.pos = ball.pos;
    edit.to.vel = ball.vel;
    edit.radius = ball.radius;
    edit.saved_pos = (Vec){NAN, NAN};
    edit.style = PLAIN_STYLE;
    edit.style.own_color = COLOR_UNSET;
    return edit;
}

typedef struct {
    uint64_t subject;
    uint32_t place;
} Key;

static int by_subject_then_place(const void *left, const void *right)
{
    const Key *a = left, *b = right;
    if (a->subject != b->subject)
        return a->subject < b->subject ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

uint32_t edits_subjects(const EditLog *log, Subject **subjects)
{
    Key *keys = memory_zeroed(log->count, sizeof *keys);
    for (uint32_t i = 0; i < log->count; i++) {
        const Edit *edit = &log->edits[i];
        keys[i] = (Key){
            (uint64_t)edit->kind << 40 | (uint64_t)edit->name.origin << 32 | edit->name.number, i};
    }
    qsort(keys, log->count, sizeof *keys, by_subject_then_place);
    uint32_t count = 0;
    *subjects = memory_zeroed(log->count, sizeof(Subject));
    for (uint32_t i = 0; i < log->count; i++) {
        if (i == 0 || keys[i].subject != keys[i - 1].subject)
            (*subjects)[count++].first = keys[i].place;
        (*subjects)[count - 1].last = keys[i].place;
    }
    free(keys);
    return count;
}

/* There are two stacks, of what is done and of what is undone. An undo moves the top of the one to
 * the other, and a redo moves it back. So a new edit loses nothing that could be put back. */
bool edits_invert(const EditLog *log, uint32_t count, bool redo, Edit *inverse)
{
    uint32_t covered = 0;
    for (uint32_t i = count; i-- > 0;) {
        const Edit *edit = &log->edits[i];
        bool pushes =
            redo ? edit->move == MOVE_UNDO : edit->move == MOVE_DO || edit->move == MOVE_REDO;
        covered += edit->move == (redo ? MOVE_REDO : MOVE_UNDO);
        if (!pushes || covered-- > 0)
            continue;
        *inverse = *edit;
        inverse->move = redo ? MOVE_REDO : MOVE_UNDO;
        inverse->from = edit->to;
        inverse->to = edit->from;
        return true;
    }
    return false;
}

/* The subject's state once so many edits have been made. */
static EditState state_after(const EditLog *log, Subject subject, uint32_t count)
{
    const Edit *first = &log->edits[subject.first];
    for (uint32_t i = count; i-- > subject.first;)
        if (log->edits[i].kind == first->kind && name_equal(log->edits[i].name, first->name))
            return log->edits[i].to;
    return first->from;
}

/* The edit, if any, that does at once what the rest of the log did to a wall, a spin or a ball.
 * What was only taken back later stays. */
static bool sum_up_future(const EditLog *log, Subject subject, uint32_t count, Edit *sum)
{
    const Edit *first = &log->edits[subject.first], *last = &log->edits[subject.last];
    EditState then = state_after(log, subject, count);
    bool is_thing = last->kind == EDIT_WALL || last->kind == EDIT_BALL;
    bool is_made =
        is_thing && first->name.origin == NAMED_BY_USER && last->to.present && !then.present;
    bool is_removed = is_thing && then.present && !last->to.present && last->move != MOVE_UNDO;
    *sum = is_made ? *first : *last;
    sum->move = MOVE_DO;
    sum->joined = false;
    sum->from.value = then.value;
    sum->to.saved = last->to.saved;
    return edit_outlasts_run(last) &&
           (is_made || is_removed || (last->kind == EDIT_SPIN && last->to.value != then.value));
}

static int by_name(const void *left, const void *right)
{
    const Edit *a = left, *b = right;
    return a->name.number < b->name.number ||
                   (a->name.number == b->name.number && a->kind < b->kind)
               ? -1
               : 1;
}

void edits_branch(EditLog *log, uint32_t count, Instant now)
{
    if (count == log->count)
        return;
    Subject *subjects;
    EditLog kept = {0};
    for (uint32_t i = 0, total = edits_subjects(log, &subjects); i < total; i++) {
        Edit edit;
        if (!sum_up_future(log, subjects[i], count, &edit))
            continue;
        edit.time = now;
        edits_append(&kept, edit);
    }
    if (kept.count > 1)
        qsort(kept.edits, kept.count, sizeof(Edit), by_name);
    log->count = count;
    for (uint32_t i = 0; i < kept.count; i++)
        edits_append(log, kept.edits[i]);
    edits_free(&kept);
    free(subjects);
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

bool edits_bear_on_start(const EditLog *log)
{
    for (uint32_t i = 0; i < log->count; i++)
        if (edit_outlasts_run(&log->edits[i]))
            return true;
    return false;
}

static bool is_removed(const EditLog *log, Name wall)
{
    for (uint32_t i = log->count; i-- > 0;)
        if (log->edits[i].kind == EDIT_WALL && name_equal(log->edits[i].name, wall))
            return !log->edits[i].to.present;
    return false;
}

bool edits_unsaved(const EditLog *log)
{
    Subject *subjects;
    bool unsaved = false;
    for (uint32_t i = 0, count = edits_subjects(log, &subjects); i < count; i++) {
        const Edit *first = &log->edits[subjects[i].first], *last = &log->edits[subjects[i].last];
        if (!edit_outlasts_run(last) || last->to.saved || first->casual)
            continue;
        if (last->kind == EDIT_SPIN)
            unsaved |= last->to.value != first->from.value && !is_removed(log, last->name);
        else if (last->kind == EDIT_WALL || last->kind == EDIT_BALL)
            unsaved |= last->to.present != (first->name.origin == NAMED_BY_SCENE);
    }
    free(subjects);
    return unsaved;
}
