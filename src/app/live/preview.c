#include "app/live/preview.h"

#include "sim/tap.h"
#include "view/raster.h"
#include "view/text.h"

#define PREVIEW_COLOR ((Color)0xf87c14)
#define ERASER_COLOR ((Color)0xf03c3c)

static Pen dashed_pen(const Canvas *canvas, Color color)
{
    Pen pen = pen_unbroken(ROLE_GUIDE, color);
    pen.pattern = canvas->view.braille ? 4 : 2;
    pen.period = canvas->view.braille ? 8 : 3;
    return pen;
}

/* A ball's outline, and the path that it will start on. */
static void draw_flight(Canvas *canvas, Ball ball, Law law, Color color)
{
    Flight flight = ball_flight(&ball, law);
    raster_outline(canvas, outline_circle(ball.pos, ball.radius), pen_unbroken(ROLE_GUIDE, color));
    Chords chords = flight_chords(&flight, 0, LAUNCH_TIME, 0.2 / canvas->view.scale);
    for (Chord chord; vec_length(ball.vel) > 0 && chords_take(&chords, &chord);)
        raster_segment(canvas,
                       (Segment){flight_pos(&flight, chord.first), flight_pos(&flight, chord.last)},
                       dashed_pen(canvas, color));
}

static void draw_body(Canvas *canvas, const World *world, uint32_t index, Instant now, Vec shift,
                      Pen pen)
{
    const Body *body = &world->bodies[index];
    for (uint32_t i = body->first; i < body->first + body->count; i++)
        raster_outline(canvas, outline_shifted(world_outline_at(world, i, now), shift), pen);
}

static void draw_tap(Canvas *canvas, Tap tap, Vec shift, Pen pen)
{
    Box box = tap.area = (Box){vec_add(tap.area.low, shift), vec_add(tap.area.high, shift)};
    Vec corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    if (tap_is_small(&tap))
        raster_outline(canvas, tap_hood(&tap), pen);
    for (int i = 0; i < 4 && !tap_is_small(&tap); i++)
        raster_segment(canvas, (Segment){corners[i], corners[(i + 1) % 4]}, pen);
}

static void draw_part(Canvas *canvas, const Scene *part, Law law)
{
    const World *world = &part->world;
    if (world->tap_count > 0) {
        const Tap *tap = world->taps;
        Vec vel = isnan(tap->heading) ? (Vec){0, 0} : vec_heading(tap->speed, tap->heading);
        draw_tap(canvas, *tap, (Vec){0, 0}, pen_unbroken(ROLE_GUIDE, TAP_INK));
        draw_flight(canvas, (Ball){box_centre(tap->area), vel, .radius = tap->radius}, law,
                    TAP_INK);
    } else {
        Color color = scene_shape_ink(part, 0);
        /* Dashes would hide the shape of anything but a straight wall. */
        bool straight = world->shape_count == 1 && world->shapes->kind == SHAPE_SEGMENT;
        draw_body(canvas, world, 0, instant_at(0), (Vec){0, 0},
                  straight ? dashed_pen(canvas, color) : pen_unbroken(ROLE_GUIDE, color));
    }
}

/* What is to be erased turns red and dotted, in place of its solid look. */
static void draw_things(Canvas *canvas, Sight sight, Gesture gesture)
{
    const World *world = sight.world;
    bool erases = gesture.kind == GESTURE_ERASE;
    Vec shift = erases ? (Vec){0, 0} : gesture.vel;
    Pen pen = pen_unbroken(ROLE_MARK, erases ? ERASER_COLOR : PREVIEW_COLOR);
    pen.cell.glyph = erases ? 'X' : 0;
    for (uint32_t i = 0; i < gesture.things.count; i++) {
        const Thing *thing = &gesture.things.items[i];
        uint32_t index = thing_find(sight.scene, *thing);
        if (index == NO_BALL)
            continue;
        if (thing->kind == EDIT_WALL)
            draw_body(canvas, world, index, sight.now, shift, pen);
        else if (thing->kind == EDIT_TAP)
            draw_tap(canvas, world->taps[index], shift, pen);
        else
            raster_outline(canvas,
                           outline_circle(world_ball_at(world, index, sight.now).pos,
                                          world->balls[index].radius),
                           pen);
    }
}

static void put_speed(Canvas *canvas, const Editor *editor, double speed)
{
    Phrase words = phrase("speed %.3g", speed);
    int width = text_width(canvas, words.text);
    int left = editor->cursor.x + (editor->cursor.x < editor->pressed.x ? -1 - width : 2);
    Spot at = {int_max(int_min(left, canvas->view.columns - width), 0), editor->cursor.y};
    text_put(canvas, at, words.text, PREVIEW_COLOR);
}

void preview_draw(const Editor *editor, Sight sight, Canvas *canvas)
{
    const World *world = sight.world;
    /* A tap with no hood shows while it could be picked. */
    for (uint32_t i = 0; i < world->tap_count; i++)
        if ((editor->tool == TOOL_MOVE || editor->tool == TOOL_ERASE) && world->taps[i].owed > 1 &&
            !tap_has_hood(&world->taps[i]))
            draw_tap(canvas, world->taps[i], (Vec){0, 0}, dashed_pen(canvas, TAP_INK));
    if (editor_is_idle(editor))
        return;
    Gesture gesture = editor_foresee(editor, sight, 0);
    bool on_ball = gesture.ball != NO_BALL;
    if (gesture.kind == GESTURE_SHOOT ||
        (gesture.kind == GESTURE_CLICK && !on_ball && !editor->by_keys))
        draw_flight(
            canvas,
            (Ball){gesture.place, gesture.vel,
                   .radius = on_ball ? world->balls[gesture.ball].radius : tool_ball_radius(world)},
            world->law, PREVIEW_COLOR);
    if (gesture.kind == GESTURE_SHOOT)
        put_speed(canvas, editor, vec_length(gesture.vel));
    if (gesture.kind == GESTURE_PART && !gesture.refusal)
        draw_part(canvas, &gesture.part, world->law);
    draw_things(canvas, sight, gesture);
    scene_free(&gesture.part);
    if (editor->by_keys)
        text_put(canvas, editor->cursor, "X", PREVIEW_COLOR);
}
