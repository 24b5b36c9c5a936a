/* Turns drags and keys into new walls and balls. It changes no world itself. */
#ifndef APP_LIVE_EDITOR_H
#define APP_LIVE_EDITOR_H

#include "sim/world.h"
#include "term/input.h"
#include "view/canvas.h"

/* Starts as all zero. */
typedef struct {
    enum { EDITOR_IDLE, EDITOR_MOUSE, EDITOR_KEYS, EDITOR_AIMING } mode;
    Spot cursor;
    bool anchored; /* a wall has its first end, or a ball its place */
    Spot anchor_cell;
    Vec anchor;
} Editor;

typedef struct {
    enum { GESTURE_IGNORED, GESTURE_TAKEN, GESTURE_CLICK, GESTURE_WALL, GESTURE_LAUNCH } kind;
    Segment wall; /* a click is at its end b */
    Ball ball;
} Gesture;

void editor_toggle_keys(Editor *editor, const Viewport *view);

/* Drops the wall that is being drawn, or the ball that is being aimed. */
void editor_let_go(Editor *editor);

Gesture editor_take(Editor *editor, Input input, const World *world, const Viewport *view);

/* The cursor, and a dashed preview of the wall or of the aim. */
void editor_draw(const Editor *editor, const World *world, Canvas *canvas);

#endif
