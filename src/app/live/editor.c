#include "app/live/editor.h"

#include <stdio.h>
#include <string.h>

#include "scene/scene.h"
#include "view/raster.h"
#include "view/text.h"

/* An end snaps from any cell that touches its own. */
enum { SNAP_CELLS = 1, SNAP_DOTS = 5, LONG_STEP = 5 };

/* Seconds in which a launched ball flies the length of the drag. */
#define LAUNCH_TIME 0.8

#define PREVIEW_COLOR ((Color)0xf87c14)

void editor_toggle_keys(Editor *editor, const Viewport *view)
{
    bool entering = editor->mode != EDITOR_KEYS;
    *editor = (Editor){.mode = entering ? EDITOR_KEYS : EDITOR_IDLE,
                       .cursor = {view->columns / 2, view->rows / 2}};
}

void editor_let_go(Editor *editor)
{
    editor->anchored = false;
    if (editor->mode != EDITOR_KEYS)
        editor->mode = EDITOR_IDLE;
}

/* No more digits than a cell deserves, so that a saved wall reads well. */
static double tidy(double coordinate, double size, const Viewport *view)
{
    double precision = pow(10, ceil(log10(5 * view->scale)));
    return clamp(round(coordinate * precision) / precision, 0, size);
}

/* A cell on the world's border stands for the edge itself, so that no gap is left there. */
static Vec point_in_cell(const Viewport *view, Spot cell)
{
    Vec point = viewport_cell_centre(view, cell), size = view->world_size;
    Spot first = viewport_cell_at(view, (Vec){0, 0}), last = viewport_cell_at(view, size);
    return (Vec){cell.x <= first.x  ? 0
                 : cell.x >= last.x ? size.x
                                    : tidy(point.x, size.x, view),
                 cell.y <= first.y  ? 0
                 : cell.y >= last.y ? size.y
                                    : tidy(point.y, size.y, view)};
}

static Vec cursor_point(const Editor *editor, const World *world, const Viewport *view)
{
    Vec aimed = point_in_cell(view, editor->cursor), point = aimed;
    double nearest = INFINITY;
    for (uint32_t i = 0; i < 2 * world->shape_count; i++) {
        Vec ends[2];
        if (!world_has_shape(world, i / 2) || shape_ends(&world->shapes[i / 2], ends) == 0)
            continue;
        Vec end = ends[i % 2];
        Vec dots = viewport_to_dots(view, end);
        bool touches = fabs(floor(dots.x / CELL_DOTS_X) - editor->cursor.x) <= SNAP_CELLS &&
                       fabs(floor(dots.y / CELL_DOTS_Y) - editor->cursor.y) <= SNAP_CELLS;
        double distance = vec_distance(end, aimed);
        if ((touches || distance * view->scale < SNAP_DOTS) && distance < nearest &&
            !(editor->anchored && vec_equal(end, editor->anchor))) {
            nearest = distance;
            point = end;
        }
    }
    return point;
}

static void set_anchor(Editor *editor, Vec point)
{
    editor->anchored = true;
    editor->anchor = point;
    editor->anchor_cell = editor->cursor;
}

/* Ends the wall at the cursor. One that goes nowhere is a click. */
static Gesture finish_wall(Editor *editor, const World *world, const Viewport *view)
{
    Gesture gesture = {GESTURE_WALL, .wall = {editor->anchor, cursor_point(editor, world, view)}};
    bool moved =
        editor->cursor.x != editor->anchor_cell.x || editor->cursor.y != editor->anchor_cell.y;
    if (!moved || vec_equal(gesture.wall.a, gesture.wall.b))
        gesture = (Gesture){GESTURE_CLICK,
                            .wall = {gesture.wall.a, viewport_cell_centre(view, editor->cursor)}};
    editor->anchored = false;
    return gesture;
}

static Gesture take_mouse(Editor *editor, Input input, const World *world, const Viewport *view)
{
    if (input.kind != INPUT_MOUSE_DOWN && editor->mode != EDITOR_MOUSE)
        return (Gesture){.kind = GESTURE_TAKEN};
    editor->cursor = (Spot){input.column, input.row};
    if (input.kind == INPUT_MOUSE_UP) {
        editor->mode = EDITOR_IDLE;
        return finish_wall(editor, world, view);
    }
    if (input.kind == INPUT_MOUSE_DOWN) {
        editor->mode = EDITOR_MOUSE;
        editor->anchored = false;
        set_anchor(editor, cursor_point(editor, world, view));
    }
    return (Gesture){.kind = GESTURE_TAKEN};
}

/* It is as large as the last ball, as one that + adds is. */
static Ball aimed_ball(const Editor *editor, const World *world, const Viewport *view)
{
    Vec drag = vec_sub(point_in_cell(view, editor->cursor), editor->anchor);
    return (Ball){.pos = editor->anchor,
                  .vel = vec_scale(drag, 1 / LAUNCH_TIME),
                  .radius = world->ball_count ? world->balls[world->ball_count - 1].radius
                                              : USUAL_RADIUS * usual_dot(world->size)};
}

static Gesture take_aim(Editor *editor, Input input, const World *world, const Viewport *view)
{
    if (input.kind != INPUT_MOUSE_DOWN && editor->mode != EDITOR_AIMING)
        return (Gesture){.kind = GESTURE_TAKEN};
    editor->cursor = (Spot){input.column, input.row};
    if (input.kind == INPUT_MOUSE_DOWN) {
        editor->mode = EDITOR_AIMING;
        set_anchor(editor, point_in_cell(view, editor->cursor));
    }
    if (input.kind != INPUT_MOUSE_UP)
        return (Gesture){.kind = GESTURE_TAKEN};
    Ball ball = aimed_ball(editor, world, view);
    editor_let_go(editor);
    /* A mere click may have been meant for the terminal's menu. */
    return (Gesture){vec_equal(ball.vel, (Vec){0, 0}) ? GESTURE_TAKEN : GESTURE_LAUNCH,
                     .ball = ball};
}

/* Each point after the first ends a wall and starts the next; the same point twice ends the chain.
 */
static Gesture set_point(Editor *editor, const World *world, const Viewport *view)
{
    if (!editor->anchored) {
        set_anchor(editor, cursor_point(editor, world, view));
        return (Gesture){.kind = GESTURE_TAKEN};
    }
    Gesture gesture = finish_wall(editor, world, view);
    if (gesture.kind != GESTURE_WALL)
        return (Gesture){.kind = GESTURE_TAKEN};
    set_anchor(editor, gesture.wall.b);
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

Gesture editor_take(Editor *editor, Input input, const World *world, const Viewport *view)
{
    if (input.kind == INPUT_TEXT)
        return (Gesture){.kind = GESTURE_TAKEN};
    if (input.kind != INPUT_KEY && input.button == BUTTON_RIGHT)
        return take_aim(editor, input, world, view);
    if (input.kind != INPUT_KEY)
        return take_mouse(editor, input, world, view);
    if (editor->mode == EDITOR_KEYS && input.key == PRESS_ENTER)
        return set_point(editor, world, view);
    if (editor->mode != EDITOR_IDLE && input.key == PRESS_ESCAPE) {
        *editor = (Editor){0};
        return (Gesture){.kind = GESTURE_TAKEN};
    }
    bool moved = editor->mode == EDITOR_KEYS && move_cursor(editor, input.key, view);
    return (Gesture){.kind = moved ? GESTURE_TAKEN : GESTURE_IGNORED};
}

/* The ball's outline, the path that it will start on, and its speed. */
static void draw_aim(const Editor *editor, const World *world, Canvas *canvas, Pen dashed)
{
    Ball ball = aimed_ball(editor, world, &canvas->view);
    Flight flight = ball_flight(&ball, world->law);
    raster_outline(canvas, outline_circle(ball.pos, ball.radius),
                   pen_solid(ROLE_GUIDE, PREVIEW_COLOR));
    Chords chords = flight_chords(&flight, 0, LAUNCH_TIME, 0.2 / canvas->view.scale);
    for (Chord chord; chords_take(&chords, &chord);)
        raster_segment(canvas,
                       (Segment){flight_pos(&flight, chord.first), flight_pos(&flight, chord.last)},
                       dashed);
    char text[32];
    int width = snprintf(text, sizeof text, "speed %.3g", vec_length(ball.vel));
    Spot at = {int_min(editor->cursor.x + 2, canvas->view.columns - width), editor->cursor.y};
    text_put(canvas, at, text, PREVIEW_COLOR);
}

void editor_draw(const Editor *editor, const World *world, Canvas *canvas)
{
    Pen dashed = pen_solid(ROLE_GUIDE, PREVIEW_COLOR);
    dashed.pattern = canvas->view.braille ? 4 : 2;
    dashed.period = canvas->view.braille ? 8 : 3;
    if (editor->mode == EDITOR_AIMING)
        draw_aim(editor, world, canvas, dashed);
    else if (editor->anchored)
        raster_segment(
            canvas, (Segment){editor->anchor, cursor_point(editor, world, &canvas->view)}, dashed);
    if (editor->mode == EDITOR_KEYS)
        text_put(canvas, editor->cursor, "X", PREVIEW_COLOR);
}
