/* The log of all that the user has changed in a scene while it ran.
 *
 * Each edit gives one subject a new state at one time, and remembers the old. An undo is an edit
 * like any other, with the two states swapped. The playing scene is the source plus the edits up to
 * now, and a restart or a saved file is the source plus the last state of each subject. */
#ifndef SCENE_EDITS_H
#define SCENE_EDITS_H

#include "scene/scene.h"

typedef enum {
    EDIT_SETTING, /* its name's number is a row of SETTINGS */
    EDIT_WALL,
    EDIT_SPIN,  /* of a wall */
    EDIT_CROWD, /* the number of balls, as + and - change it */
    EDIT_BALL,
    /* A scene's start cannot hold the rest. */
    EDIT_STEER, /* a ball is caught, carried or shot */
    EDIT_REVERSE,
    EDIT_CLOCK, /* the time of day that it shows */
} EditKind;

typedef struct {
    double value; /* of a setting, a spin, a crowd or a clock */
    Vec pos, vel; /* of a ball */
    bool present; /* of a wall or a ball */
    bool saved;   /* it is so in a file of the user's */
} EditState;

typedef struct {
    Instant time;
    EditKind kind;
    Name name;
    enum { MOVE_LASTING, MOVE_DO, MOVE_UNDO, MOVE_REDO } move; /* u passes over the first kind */
    EditState from, to;
    bool joined; /* it is taken back together with the one before */
    bool casual; /* mere play, whose loss nobody would mind */

    /* What it takes to make the subject anew. */
    uint32_t first_point, point_count; /* among the log's */
    double radius, mass;
    BallStyle style;
    Vec saved_pos; /* where that ball starts in the file, which may be a little way off */
} Edit;

/* Starts as all zero. */
typedef struct {
    Edit *edits; /* in order of time */
    uint32_t count;
    Vec *points;
    uint32_t point_count, last_name;
} EditLog;

/* The first and the last edit of one subject, by their places in the log. */
typedef struct {
    uint32_t first, last;
} Subject;

void edits_free(EditLog *log);
void edits_append(EditLog *log, Edit edit);

/* An edit that makes a new wall through these points, or a new ball. */
Edit edits_new_wall(EditLog *log, const Vec *points, uint32_t count);
Edit edits_new_ball(EditLog *log, Ball ball);

/* Lists the subjects by kind and then by name, and returns how many. The caller frees the list. */
uint32_t edits_subjects(const EditLog *log, Subject **subjects);

/* The edit that takes back the last one among the first `count`, or with `redo` the last undo.
 * False if there is none. */
bool edits_invert(const EditLog *log, uint32_t count, bool redo, Edit *inverse);

/* Starts a new future after the first `count` edits. What the old one made, removed or spun
 * is done at `now` instead. */
void edits_branch(EditLog *log, uint32_t count, Instant now);

/* Moves the edits to time 0, without those that a start cannot hold. */
void edits_rewind(EditLog *log);

static inline bool edit_outlasts_run(const Edit *edit)
{
    return edit->kind <= EDIT_BALL && edit->name.origin != NAMED_BY_RUN;
}

bool edits_bear_on_start(const EditLog *log);

/* Whether some wall, spin or ball that is not casual is neither as the source has it nor as it was
 * saved. */
bool edits_unsaved(const EditLog *log);

#endif
