#include "app/live/editor.h"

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
    bool entering = editor->mode != EDITOR_KEYS;
    *editor = (Editor){.mode = entering ? EDITOR_KEYS : EDITOR_IDLE,
                       .cursor = {view->columns / 2, view->rows / 2}};
}

void editor_let_go(Editor *editor)
{
    editor->stroke.count = 0;
    if (editor->mode != EDITOR_KEYS)
        editor->mode = EDITOR_IDLE;
}

double editor_radius(const World *world)
{
    return world->ball_count  ? world->balls[world->ball_count - 1].radius
           : world->tap_count ? world->taps[0].radius
                              : 1.25 * USUAL_RADIUS * usual_dot(world->size);
}

void editor_chain(const Editor *editor, Sight sight, Stroke *chain)
{
    *chain = editor->stroke;
    chain->count -= chain->count > 1;
    stroke_add(chain, pointing_snap(sight, editor->cursor, &chain->points[0]));
    stroke_smooth(chain, pointing_row(sight.view));
    for (int i = 1; i + 1 < chain->count; i++)
        chain->points[i] = pointing_tidy(sight.view, chain->points[i]);
}

Ball editor_aim(const Editor *editor, Sight sight)
{
    uint32_t index = world_find_ball(sight.world, editor->ball);
    Ball ball = {.pos = pointing_place(sight.view, editor->pressed),
                 .radius = editor_radius(sight.world)};
    if (index != NO_BALL)
        ball = world_ball_at(sight.world, index, sight.now);
    ball.vel = vec_scale(vec_sub(pointing_place(sight.view, editor->cursor), ball.pos),
                         1 / (index != NO_BALL ? SHOT_TIME : LAUNCH_TIME));
    return ball;
}

static Gesture finish_wall(Editor *editor, Sight sight)
{
    Stroke *chain = &editor->drawn;
    editor_chain(editor, sight, chain);
    Gesture gesture = gesture_of(chain->count > 1 ? GESTURE_WALL : GESTURE_TAKEN);
    gesture.wall = chain;
    return gesture;
}

/* A gesture on whatever is under the cursor. */
static Gesture gesture_on(const Editor *editor, GestureKind kind, Sight sight)
{
    Gesture gesture = gesture_of(kind);
    gesture.place = pointing_tidy(sight.view, viewport_cell_centre(sight.view, editor->cursor));
    gesture.ball = editor->mode == EDITOR_KEYS ? pointing_ball(sight, editor->cursor)
                                               : world_find_ball(sight.world, editor->ball);
    gesture.body = kind == GESTURE_REMOVE ? pointing_body(sight, editor->cursor, false) : NO_BALL;
    gesture.continues = editor->acts > 0;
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

static void press(Editor *editor, Button button, Sight sight, double clock)
{
    uint32_t ball = pointing_ball(sight, editor->cursor);
    editor->mode = button == BUTTON_RIGHT ? EDITOR_AIMING : EDITOR_PRESSING;
    editor->pressed = editor->cursor;
    editor->ball = ball == NO_BALL ? 0 : sight.world->numbers[ball];
    editor->acts = 0;
    editor->made = (Name){0};
    editor->acts_at = clock + (editor->ball ? CATCH_DELAY : POUR_DELAY);
    editor->stroke.count = 0;
    stroke_add(&editor->stroke, pointing_snap(sight, editor->cursor, NULL));
    editor->hand[0].time = -INFINITY;
    note_hand(editor, sight, clock);
}

static void drag(Editor *editor, Sight sight, double clock)
{
    if (editor->mode == EDITOR_PRESSING && editor_has_moved(editor))
        editor->mode = editor->ball ? EDITOR_CARRYING : EDITOR_DRAWING;
    if (editor->mode == EDITOR_DRAWING)
        stroke_add(&editor->stroke, pointing_place(sight.view, editor->cursor));
    if (!vec_equal(editor->hand[0].place, viewport_cell_centre(sight.view, editor->cursor)))
        note_hand(editor, sight, clock);
}

static Gesture release(Editor *editor, Sight sight, double clock)
{
    Gesture gesture = gesture_on(editor, editor->acts ? GESTURE_TAKEN : GESTURE_CLICK, sight);
    if (editor->mode == EDITOR_DRAWING) {
        gesture = finish_wall(editor, sight);
    } else if (editor->mode == EDITOR_CARRYING) {
        gesture.kind = GESTURE_THROW;
        gesture.vel = hand_velocity(editor, clock);
    } else if (editor->mode == EDITOR_AIMING && editor_has_moved(editor)) {
        Ball ball = editor_aim(editor, sight);
        gesture.kind = gesture.ball == NO_BALL ? GESTURE_LAUNCH : GESTURE_THROW;
        gesture.place = ball.pos;
        gesture.vel = ball.vel;
    } else if (editor->mode == EDITOR_AIMING) {
        gesture = gesture_on(editor, GESTURE_REMOVE, sight);
    }
    editor_let_go(editor);
    return gesture;
}

static Gesture take_mouse(Editor *editor, Input input, Sight sight, double clock)
{
    if (input.kind != INPUT_MOUSE_DOWN && editor->mode <= EDITOR_KEYS)
        return TAKEN;
    editor->cursor = (Spot){input.column, input.row};
    if (input.kind == INPUT_MOUSE_DOWN)
        press(editor, input.button, sight, clock);
    else
        drag(editor, sight, clock);
    return input.kind == INPUT_MOUSE_UP ? release(editor, sight, clock) : TAKEN;
}

Gesture editor_hold(Editor *editor, Sight sight, double clock)
{
    if (editor->mode == EDITOR_PRESSING && clock < editor->acts_at)
        return TAKEN;
    if (editor->ball)
        editor->mode = EDITOR_CARRYING;
    Gesture gesture = gesture_on(editor, editor->ball ? GESTURE_CARRY : GESTURE_POUR, sight);
    editor->acts++;
    return gesture;
}

/* Each point after the first ends a wall and starts the next; the same point twice ends the chain.
 */
static Gesture set_point(Editor *editor, Sight sight)
{
    if (editor->stroke.count == 0) {
        editor->pressed = editor->cursor;
        stroke_add(&editor->stroke, pointing_snap(sight, editor->cursor, NULL));
        return TAKEN;
    }
    Gesture gesture = editor_has_moved(editor) ? finish_wall(editor, sight) : TAKEN;
    editor->pressed = editor->cursor;
    editor->stroke.count = 0;
    if (gesture.kind == GESTURE_WALL)
        stroke_add(&editor->stroke, editor->drawn.points[1]);
    return gesture;
}

static bool move_cursor(Editor *editor, int key, const Viewport *view)
{
    static const char letters[] = "kjlhKJLH"; /* in the order of the arrows */
    static const Spot steps[] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}};
    const char *letter = key > 0 && key < 0x80 ? strchr(letters, key) : NULL;
    int way = letter ? (int)(letter - letters) : key - PRESS_UP;
    if (!letter && (key < PRESS_UP || key > PRESS_LEFT))
        return false;
    int stride = way >= 4 ? LONG_STEP : 1;
    editor->cursor.x =
        int_clamp(editor->cursor.x + stride * steps[way % 4].x, 0, view->columns - 1);
    editor->cursor.y = int_clamp(editor->cursor.y + stride * steps[way % 4].y, 0, view->rows - 1);
    return true;
}

static Gesture take_key(Editor *editor, int key, Sight sight)
{
    if (key == PRESS_ENTER)
        return set_point(editor, sight);
    if (key == 'o' || key == 'x')
        return gesture_on(editor, key == 'o' ? GESTURE_CLICK : GESTURE_REMOVE, sight);
    if (key == '<' || key == '>')
        return spin(editor, editor->cursor, key == '>' ? 1 : -1, sight);
    return gesture_of(move_cursor(editor, key, sight.view) ? GESTURE_TAKEN : GESTURE_IGNORED);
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
    if (editor->mode != EDITOR_IDLE && input.key == PRESS_ESCAPE) {
        *editor = (Editor){0};
        return TAKEN;
    }
    return editor->mode == EDITOR_KEYS ? take_key(editor, input.key, sight)
                                       : gesture_of(GESTURE_IGNORED);
}
