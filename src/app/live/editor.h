/* Turns the mouse, and the keys that stand in for it, into gestures. It changes no world itself. */
#ifndef APP_LIVE_EDITOR_H
#define APP_LIVE_EDITOR_H

#include "app/live/pointing.h"
#include "app/live/stroke.h"
#include "scene/scene.h"
#include "term/input.h"

/* Seconds in which a launched ball, and one that is shot, would fly the length of the drag. */
#define LAUNCH_TIME 0.8
#define SHOT_TIME 0.35

enum { HAND_SAMPLES = 16 };

/* Starts as all zero. */
typedef struct {
    enum {
        EDITOR_IDLE,
        EDITOR_KEYS,
        EDITOR_PRESSING, /* the left button is down, and has not moved */
        EDITOR_DRAWING,
        EDITOR_CARRYING,
        EDITOR_AIMING,
    } mode;
    Spot cursor, pressed;
    uint32_t ball;  /* the number of the one that was pressed on, or 0 */
    Stroke stroke;  /* with the keys, only the point that the next wall starts from */
    Stroke drawn;   /* the last that was finished */
    double acts_at; /* when a press that is held will pour or catch */
    uint32_t acts;  /* of this press so far */
    Name made;      /* by this press */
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
    GESTURE_WALL,
    GESTURE_LAUNCH,
    GESTURE_CARRY, /* a ball to `place` */
    GESTURE_THROW, /* a ball from where it is */
    GESTURE_REMOVE,
    GESTURE_SPIN,
} GestureKind;

typedef struct {
    GestureKind kind;
    uint32_t ball, body; /* indices, or NO_BALL */
    Vec place, vel;
    int steps;          /* of a spin */
    bool continues;     /* it is not the first of its press */
    const Stroke *wall; /* it lasts until the next input */
} Gesture;

void editor_toggle_keys(Editor *editor, const Viewport *view);

/* Drops whatever is being drawn, carried or aimed. */
void editor_let_go(Editor *editor);

/* `clock` is in real seconds. */
Gesture editor_take(Editor *editor, Input input, Sight sight, double clock);

/* Whether a button that is held does things as time passes. If so, call editor_hold for each frame.
 */
static inline bool editor_is_held(const Editor *editor)
{
    return editor->mode == EDITOR_PRESSING || editor->mode == EDITOR_CARRYING;
}

Gesture editor_hold(Editor *editor, Sight sight, double clock);

static inline bool editor_has_moved(const Editor *editor)
{
    return !spot_equal(editor->cursor, editor->pressed);
}

/* What letting go now would make: a chain, or a ball's flight. */
void editor_chain(const Editor *editor, Sight sight, Stroke *chain);
Ball editor_aim(const Editor *editor, Sight sight);

/* That of a ball which the user adds: as large as the last. */
double editor_radius(const World *world);

#endif
