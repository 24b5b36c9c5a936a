#include "app/live/editor.h"

#include <stdlib.h>
#include <string.h>

enum { LONG_STEP = 5 };

/* Seconds that a press must last to pour, or to catch a ball. */
#define POUR_DELAY 0.35
#define CATCH_DELAY 0.2

/* Seconds. A throw has the hand's mean velocity over the first. Reports that a slow link delivers
 * all at once are taken to span the second. */
#define THROW_WINDOW 0.12
#define LEAST_THROW_TIME 0.05

static Gesture gesture_of(GestureKind kind)
{
    return (Gesture){.kind = kind, .ball = NO_BALL, .body = NO_BALL};
}

#define TAKEN gesture_of(GESTURE_TAKEN)

void editor_toggle_keys(Editor *editor, const Viewport *view)
{
    editor_let_go(editor);
    editor->by_keys = !editor->by_keys;
    editor_move_cursor(editor, (Spot){view->columns / 2, view->rows / 2}, view);
}

void editor_move_cursor(Editor *editor, Spot to, const Viewport *view)
{
    editor->cursor = (Spot){int_clamp(to.x, 0, view->columns - 1),
                            int_clamp(to.y, 0, int_max(view->rows - view->rows_kept - 1, 0))};
}

void editor_let_go(Editor *editor)
{
    free(editor->things.items);
    editor->things = (Things){0};
    editor->mode = EDITOR_IDLE;
    editor->button = BUTTON_LEFT;
}

static bool has_moved(const Editor *editor)
{
    return editor->mode != EDITOR_IDLE && !spot_equal(editor->cursor, editor->pressed);
}

ToolId editor_tool_in_use(const Editor *editor)
{
    if (editor->button == BUTTON_RIGHT)
        return has_moved(editor) ? TOOL_SHOOT : TOOL_ERASE;
    return editor->tool == NO_TOOL ? TOOL_DRAW : editor->tool;
}

bool editor_is_held(const Editor *editor)
{
    return editor->mode == EDITOR_CARRYING ||
           (editor->mode == EDITOR_PRESSING && !editor->by_keys &&
            editor_tool_in_use(editor) == TOOL_DRAW);
}

/* A gesture at the cursor, on the ball that was pressed on. */
static Gesture gesture_on(const Editor *editor, GestureKind kind, Sight sight)
{
    Gesture gesture = gesture_of(kind);
    gesture.place = pointing_middle(sight.view, editor->cursor);
    gesture.ball = editor->mode == EDITOR_IDLE ? pointing_ball(sight, editor->cursor)
                                               : world_find_ball(sight.world, editor->ball);
    gesture.continues = editor->mode != EDITOR_IDLE && editor->has_acted;
    return gesture;
}

static Gesture spin(Editor *editor, Spot at, int steps, Sight sight)
{
    const World *world = sight.world;
    bool stays = editor->wheeled > 0 && editor->wheeled <= world->body_count &&
                 !world->bodies[editor->wheeled - 1].gone && spot_equal(at, editor->wheeled_at);
    Gesture gesture = gesture_of(GESTURE_SPIN);
    gesture.body = stays ? editor->wheeled - 1 : pointing_body(sight, at, true);
    gesture.steps = steps;
    editor->wheeled = gesture.body == NO_BALL ? 0 : gesture.body + 1;
    editor->wheeled_at = at;
    return gesture;
}

static void note_hand(Editor *editor, Sight sight, double clock)
{
    memmove(editor->hand + 1, editor->hand, (HAND_SAMPLES - 1) * sizeof *editor->hand);
    editor->hand[0].place = viewport_cell_centre(sight.view, editor->cursor);
    editor->hand[0].time = clock;
}

/* A hand that has stopped before it lets go throws nothing. */
static Vec hand_velocity(const Editor *editor, double clock)
{
    int from = 0;
    while (from + 1 < HAND_SAMPLES && editor->hand[from].time > clock - THROW_WINDOW &&
           editor->hand[from + 1].time > -INFINITY)
        from++;
    double span =
        clamp(editor->hand[0].time - editor->hand[from].time, LEAST_THROW_TIME, 2 * THROW_WINDOW);
    return vec_scale(vec_sub(editor->hand[0].place, editor->hand[from].place), 1 / span);
}

static bool has_wall(const World *world, Segment wall)
{
    for (uint32_t i = 0; i < world->shape_count; i++) {
        if (world->shapes[i].kind != SHAPE_SEGMENT || !world_has_shape(world, i) ||
            motion_is_displaced(&world_body_of(world, i)->motion))
            continue;
        Segment other = world->shapes[i].segment;
        if ((vec_equal(wall.a, other.a) && vec_equal(wall.b, other.b)) ||
            (vec_equal(wall.a, other.b) && vec_equal(wall.b, other.a)))
            return true;
    }
    return false;
}

/* The smooth chain of a freehand drag. */
static void trace_chain(const Editor *editor, Sight sight, Stroke *chain)
{
    *chain = editor->stroke;
    chain->count -= chain->count > 1;
    stroke_add(chain, pointing_snap(sight, editor->cursor, &chain->points[0]));
    stroke_smooth(chain, pointing_row(sight.view));
    for (int i = 1; i + 1 < chain->count; i++)
        chain->points[i] = pointing_round(sight.view, chain->points[i], ROUND_CURVE);
}

static Gesture part_of(const Editor *editor, ToolId tool, Sight sight)
{
    bool dragged = editor->by_keys ? has_moved(editor) : editor->mode == EDITOR_DRAGGING;
    Gesture gesture = gesture_on(editor, GESTURE_CLICK, sight);
    Stroke path = {{dragged ? pointing_middle(sight.view, editor->pressed) : gesture.place}, 1};
    if (dragged && TOOLS[tool].freehand)
        trace_chain(editor, sight, &path);
    else
        stroke_add(&path, gesture.place);
    if (path.count == 1 && (gesture.continues || (dragged && tool == TOOL_DRAW)))
        return TAKEN;
    if (path.count == 1 && tool == TOOL_DRAW)
        return gesture;
    gesture.kind = GESTURE_PART;
    gesture.place = path.points[path.count - 1];
    if (tool == TOOL_DRAW && path.count == 2 &&
        has_wall(sight.world, (Segment){path.points[0], path.points[1]}))
        gesture.refusal = "Both ends snapped to a wall that is there already";
    else if (!tool_make_part(tool, sight, &path, &gesture.part))
        gesture.refusal = "There is no room; a scene holds 100,000 walls and 1,000 taps";
    return gesture;
}

static Gesture shot_of(const Editor *editor, Sight sight)
{
    Gesture gesture = gesture_on(editor, GESTURE_SHOOT, sight);
    Vec from = gesture.ball == NO_BALL ? pointing_place(sight.view, editor->pressed)
                                       : world_ball_at(sight.world, gesture.ball, sight.now).pos,
        drag = vec_sub(pointing_place(sight.view, editor->cursor), from);
    if (gesture.ball == NO_BALL && editor->button == BUTTON_LEFT && tool_plays_pool(sight.world))
        gesture.ball = world_find_ball(sight.world, 1);
    bool is_new = gesture.ball == NO_BALL;
    gesture.place = is_new ? from : world_ball_at(sight.world, gesture.ball, sight.now).pos;
    gesture.vel = is_new ? pointing_round(sight.view, vec_scale(drag, 1 / LAUNCH_TIME), ROUND_CURVE)
                         : vec_scale(drag, 1 / SHOT_TIME);
    return gesture;
}

Gesture editor_foresee(const Editor *editor, Sight sight, double clock)
{
    ToolId tool = editor_tool_in_use(editor);
    Gesture gesture = gesture_on(editor, GESTURE_THROW, sight);
    if (editor->mode == EDITOR_CARRYING) {
        gesture.vel = hand_velocity(editor, clock);
        return gesture;
    }
    if (tool == TOOL_SHOOT)
        return has_moved(editor) ? shot_of(editor, sight) : TAKEN;
    if (tool != TOOL_MOVE && tool != TOOL_ERASE)
        return part_of(editor, tool, sight);
    gesture.kind = tool == TOOL_MOVE ? GESTURE_MOVE : GESTURE_ERASE;
    gesture.things = editor->things;
    gesture.vel = pointing_round(sight.view,
                                 vec_sub(viewport_cell_centre(sight.view, editor->cursor),
                                         viewport_cell_centre(sight.view, editor->pressed)),
                                 ROUND_PLACE);
    return gesture;
}

static void press(Editor *editor, Button button, Sight sight, double clock)
{
    uint32_t ball = pointing_ball(sight, editor->cursor);
    editor_let_go(editor);
    editor->mode = EDITOR_PRESSING;
    editor->button = button;
    editor->pressed = editor->cursor;
    editor->ball = ball == NO_BALL ? 0 : sight.world->numbers[ball];
    editor->has_acted = false;
    editor->made = (Name){0};
    editor->acts_at = clock + (editor->ball ? CATCH_DELAY : POUR_DELAY);
    editor->stroke.count = 0;
    stroke_add(&editor->stroke, pointing_snap(sight, editor->cursor, NULL));
    editor->hand[0].time = -INFINITY;
    note_hand(editor, sight, clock);
    ToolId tool = editor_tool_in_use(editor);
    if (tool == TOOL_MOVE || tool == TOOL_ERASE)
        pointing_pick(sight, editor->cursor, tool == TOOL_ERASE, &editor->things);
    if (tool == TOOL_MOVE && editor->things.count == 0 && editor->ball)
        editor->mode = EDITOR_CARRYING;
}

static void drag_to(Editor *editor, Spot to, Sight sight, double clock)
{
    Spot from = editor->cursor;
    editor_move_cursor(editor, to, sight.view);
    if (editor->mode == EDITOR_IDLE || spot_equal(from, editor->cursor))
        return;
    if (editor->mode == EDITOR_PRESSING)
        editor->mode = editor->ball && editor_is_held(editor) ? EDITOR_CARRYING : EDITOR_DRAGGING;
    if (!editor->by_keys)
        stroke_add(&editor->stroke, pointing_place(sight.view, editor->cursor));
    if (editor->button == BUTTON_LEFT && editor->tool == TOOL_ERASE)
        pointing_sweep(sight, from, editor->cursor, &editor->things);
    note_hand(editor, sight, clock);
}

static Gesture release(Editor *editor, Sight sight, double clock)
{
    Gesture gesture = editor_foresee(editor, sight, clock);
    editor->things.items = gesture.things.items ? NULL : editor->things.items;
    editor_let_go(editor);
    return gesture;
}

static Gesture take_mouse(Editor *editor, Input input, Sight sight, double clock)
{
    Spot at = {input.column, input.row};
    if (input.kind == INPUT_MOUSE_DOWN) {
        editor->by_keys = false;
        editor_move_cursor(editor, at, sight.view);
        press(editor, input.button, sight, clock);
    }
    if (editor->mode == EDITOR_IDLE || editor->by_keys)
        return TAKEN;
    drag_to(editor, at, sight, clock);
    return input.kind == INPUT_MOUSE_UP ? release(editor, sight, clock) : TAKEN;
}

Gesture editor_hold(Editor *editor, Sight sight, double clock)
{
    if (editor->mode == EDITOR_PRESSING && clock < editor->acts_at)
        return TAKEN;
    if (editor->ball)
        editor->mode = EDITOR_CARRYING;
    Gesture gesture = gesture_on(editor, editor->ball ? GESTURE_CARRY : GESTURE_POUR, sight);
    editor->has_acted = true;
    return gesture;
}

/* Enter presses, and then lets go. A wall's end is the start of the next, until Enter comes twice
 * in one place. */
static Gesture take_enter(Editor *editor, Sight sight, double clock)
{
    if (editor->mode == EDITOR_IDLE) {
        press(editor, BUTTON_LEFT, sight, clock);
        return TAKEN;
    }
    bool chains = has_moved(editor) && TOOLS[editor_tool_in_use(editor)].freehand;
    Gesture gesture = release(editor, sight, clock);
    if (chains && gesture.kind == GESTURE_PART) {
        press(editor, BUTTON_LEFT, sight, clock);
        editor->stroke.points[0] = gesture.place;
        editor->has_acted = true;
    }
    return gesture.kind == GESTURE_CLICK ? TAKEN : gesture;
}

static Gesture take_key(Editor *editor, int key, Sight sight, double clock)
{
    static const char letters[] = "kjlhKJLH"; /* in the order of the arrows */
    static const Spot steps[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}};
    if (key == PRESS_ENTER)
        return take_enter(editor, sight, clock);
    if (key == '<' || key == '>')
        return spin(editor, editor->cursor, key == '>' ? 1 : -1, sight);
    if (key == 'o' || key == 'x') {
        Editor aside = {editor->tool, .cursor = editor->cursor}; /* a chain goes on afterwards */
        press(&aside, key == 'o' ? BUTTON_LEFT : BUTTON_RIGHT, sight, clock);
        return release(&aside, sight, clock);
    }
    const char *letter = key > 0 && key < 0x80 ? strchr(letters, key) : NULL;
    int way = letter ? (int)(letter - letters) : key - PRESS_UP, stride = way >= 4 ? LONG_STEP : 1;
    if (!letter && (key < PRESS_UP || key > PRESS_LEFT))
        return gesture_of(GESTURE_IGNORED);
    drag_to(editor,
            (Spot){editor->cursor.x + stride * steps[way % 4].x,
                   editor->cursor.y + stride * steps[way % 4].y},
            sight, clock);
    return TAKEN;
}

Gesture editor_take(Editor *editor, Input input, Sight sight, double clock)
{
    if (input.kind == INPUT_TEXT)
        return TAKEN;
    if (input.kind == INPUT_WHEEL)
        return burst_continues(&editor->notch, input.key, clock)
                   ? TAKEN
                   : spin(editor, (Spot){input.column, input.row}, input.key, sight);
    if (input.kind != INPUT_KEY)
        return take_mouse(editor, input, sight, clock);
    if (!editor_is_idle(editor) && input.key == PRESS_ESCAPE) {
        editor_let_go(editor);
        editor->by_keys = false;
        return TAKEN;
    }
    return editor->by_keys ? take_key(editor, input.key, sight, clock)
                           : gesture_of(GESTURE_IGNORED);
}
