/* Turns the mouse, and the keys that stand in for it, into gestures. It changes no world itself. */
#ifndef APP_LIVE_EDITOR_H
#define APP_LIVE_EDITOR_H

#include "app/live/tools.h"
#include "term/input.h"

enum { HAND_SAMPLES = 16 };

/* Starts as all zero. */
typedef struct {
    ToolId tool;
    bool by_keys; /* the arrows move the cursor, and Enter presses and lets go */
    Spot cursor;

    enum {
        EDITOR_IDLE,
        EDITOR_PRESSING, /* a button is down, and has not moved */
        EDITOR_DRAGGING,
        EDITOR_CARRYING, /* a ball */
    } mode;
    /* These are of the present press. */
    Button button;
    Spot pressed;
    uint32_t ball;  /* the number of the one that was pressed on, or 0 */
    Things things;  /* that are to be moved or erased */
    Stroke stroke;  /* with the keys, only its first point */
    double acts_at; /* when it will pour or catch, if it is held */
    bool has_acted; /* it has poured a ball, carried one, or made a wall of its chain */
    Name made;
    struct {
        Vec place;
        double time;
    } hand[HAND_SAMPLES]; /* where the pointer has been, the latest first */

    /* A wall turns away from under the wheel, so it is remembered while the pointer stays. */
    Spot wheeled_at;
    uint32_t wheeled; /* its body's index plus 1 */
    Burst notch;
} Editor;

typedef enum {
    GESTURE_IGNORED,
    GESTURE_TAKEN,
    GESTURE_CLICK, /* at `place`, on a ball or not */
    GESTURE_POUR,
    GESTURE_PART,
    GESTURE_SHOOT, /* a ball, or a new one from `place` */
    GESTURE_CARRY, /* a ball to `place` */
    GESTURE_THROW, /* a ball from where it is */
    GESTURE_MOVE,  /* one thing, by `vel` */
    GESTURE_ERASE,
    GESTURE_SPIN,
} GestureKind;

/* Its taker frees the things and the part. */
typedef struct {
    GestureKind kind;
    uint32_t ball, body; /* indices, or NO_BALL */
    Vec place, vel;
    int steps;      /* of a spin */
    bool continues; /* it is not the first of its press */
    Things things;
    Scene part;
    const char *refusal; /* why the part cannot be put down, or NULL */
} Gesture;

void editor_toggle_keys(Editor *editor, const Viewport *view);

/* It stays on the screen, and off the bar. */
void editor_move_cursor(Editor *editor, Spot to, const Viewport *view);

/* Drops whatever is being drawn, carried or aimed. */
void editor_let_go(Editor *editor);

/* `clock` is in real seconds. */
Gesture editor_take(Editor *editor, Input input, Sight sight, double clock);

static inline bool editor_is_idle(const Editor *editor)
{
    return editor->mode == EDITOR_IDLE && !editor->by_keys;
}

/* The right button erases at a click, and shoots at a drag. */
ToolId editor_tool_in_use(const Editor *editor);

/* Whether a button that is held does things as time passes. If so, call editor_hold for each frame.
 */
bool editor_is_held(const Editor *editor);
Gesture editor_hold(Editor *editor, Sight sight, double clock);

/* What letting go now would do, or with no press under way, what a click would. Its things are
 * still the editor's. */
Gesture editor_foresee(const Editor *editor, Sight sight, double clock);

#endif
