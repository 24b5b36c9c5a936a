/* The log of all that the user has changed in a scene while it ran.
 *
 * An edit adds, replaces or strikes one statement at one time, and remembers what it replaced. An
 * undo is an edit like any other, with the two states swapped. So the playing scene is its start
 * plus the edits up to now, and a restart or a saved file is the source plus the edits that no undo
 * has taken back. */
#ifndef SCENE_EDITS_H
#define SCENE_EDITS_H

#include <stdio.h>

#include "scene/scene.h"

typedef enum {
    EDIT_WALL,
    EDIT_BALL,
    EDIT_TAP,     /* a click, a pour or an endless tap; its value is the number of balls in all */
    EDIT_SETTING, /* its name is a row of SETTINGS, from 1 */
    EDIT_CROWD,   /* its value is the number of balls that + adds or, below 0, that - removes */
    /* The kinds below change only the run, since no statement can say what they do. */
    EDIT_STEER, /* a ball is caught, carried or shot */
    EDIT_REVERSE,
    EDIT_CLOCK, /* its value is the time of day to show */
} EditKind;

typedef enum {
    MOVE_DO,
    MOVE_AMEND, /* it carries the last edit further, and one undo takes back both */
    MOVE_UNDO,
    MOVE_REDO,
} Move;

typedef struct {
    const char *text;  /* the statement of a wall, a ball or a tap; NULL where it is struck */
    const Name *names; /* of the balls, where the text states several: those that - has removed */
    double value;
    Vec pos, vel; /* of a steered ball */
    Name sample;  /* of one ball, and its radius before + shrank them all */
    double radius;
} EditState;

typedef struct {
    Instant time;
    EditKind kind;
    Move move;
    Name name;
    EditState from, to;
    bool carries;   /* the steered ball is still in the hand */
    bool is_shot;   /* it launches a ball, or shoots one */
    bool fleeting;  /* its subject exists only in this run, as one ball of a stream does */
    bool saved;     /* a file of the user's holds its result */
    bool in_source; /* that file is the scene's own, so a start has the result already */
    /* An undo group: neighbouring edits with the same number, other than 0, are undone together. */
    uint32_t use;
    uint32_t place; /* in the log; it is set only in the copies that edits_sort_out makes */
} Edit;

/* Starts as all zero. */
typedef struct {
    Edit *edits; /* in order of time */
    uint32_t count, names_made, uses;
    void **blocks; /* that the edits point to */
    uint32_t block_count;
    char *text; /* that is being written */
    size_t text_length;
} EditLog;

/* Two stacks. An undo moves the top of `done` to `undone`, and a redo moves it back. So a new edit
 * loses nothing that could be put back. */
typedef struct {
    EditLog done, undone;
} Standing;

void edits_free(EditLog *log);
void edits_append(EditLog *log, Edit edit);
Name edits_new_name(EditLog *log);

/* The log frees the block with itself. */
void *edits_keep(EditLog *log, void *block);

/* A statement is written to the stream that the first returns. The log keeps its text. */
FILE *edits_open_text(EditLog *log);
const char *edits_close_text(EditLog *log, FILE *out);

/* The last edit of the same wall, ball, tap or setting, or NULL. */
const Edit *edits_find_last(const EditLog *log, const Edit *like);

/* What stands after the first `count` edits. The caller frees it. */
Standing edits_sort_out(const EditLog *log, uint32_t count);
void standing_free(Standing *standing);

Edit edit_inverse(Edit edit);

/* Whether one undo takes back both. */
static inline bool edits_go_together(const Edit *a, const Edit *b)
{
    return a->use != 0 && a->use == b->use && a->move == b->move;
}

static inline bool edit_outlasts_run(const Edit *edit)
{
    return edit->kind <= EDIT_CROWD && !edit->fleeting;
}

/* Logs the edits of `made` after the first `count`, which starts a new future. What the old one
 * made, removed or spun is done at the same time instead. */
void edits_branch(EditLog *log, uint32_t count, EditLog made, Instant now);

/* Moves the edits to time 0, without those that change only a run. */
void edits_rewind(EditLog *log);

/* Drops every edit of a statement, for which the file has a newer word. */
void edits_forget(EditLog *log, Name statement);

void edits_mark_saved(EditLog *log);

/* The last edit of each wall, ball and endless tap that the user has made, changed or removed.
 * Dropped balls, crowds and settings are left out, as mere play whose loss nobody would mind. */
EditLog edits_list_work(const EditLog *log);

#endif
