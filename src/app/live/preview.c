#include "app/live/preview.h"

#include <stdio.h>

#include "view/raster.h"
#include "view/text.h"

#define PREVIEW_COLOR ((Color)0xf87c14)

/* The ball's outline, the path that it will start on, and its speed. */
static void draw_aim(const Editor *editor, Sight sight, Canvas *canvas, Pen dashed)
{
    Ball ball = editor_aim(editor, sight);
    Flight flight = ball_flight(&ball, sight.world->law);
    raster_outline(canvas, outline_circle(ball.pos, ball.radius),
                   pen_unbroken(ROLE_GUIDE, PREVIEW_COLOR));
    Chords chords = flight_chords(&flight, 0, LAUNCH_TIME, 0.2 / canvas->view.scale);
    for (Chord chord; chords_take(&chords, &chord);)
        raster_segment(canvas,
                       (Segment){flight_pos(&flight, chord.first), flight_pos(&flight, chord.last)},
                       dashed);
    char text[32];
    int width = snprintf(text, sizeof text, "speed %.3g", vec_length(ball.vel));
    int left = editor->cursor.x + (editor->cursor.x < editor->pressed.x ? -1 - width : 2);
    Spot at = {int_max(int_min(left, canvas->view.columns - width), 0), editor->cursor.y};
    text_put(canvas, at, text, PREVIEW_COLOR);
}

void preview_draw(const Editor *editor, Sight sight, Canvas *canvas)
{
    Pen dashed = pen_unbroken(ROLE_GUIDE, PREVIEW_COLOR);
    dashed.pattern = canvas->view.braille ? 4 : 2;
    dashed.period = canvas->view.braille ? 8 : 3;
    bool keys = editor->mode == EDITOR_KEYS;
    if (editor->mode == EDITOR_AIMING && editor_has_moved(editor))
        draw_aim(editor, sight, canvas, dashed);
    if (editor->mode == EDITOR_DRAWING || (keys && editor->stroke.count > 0)) {
        Stroke chain;
        editor_chain(editor, sight, &chain);
        /* Dashes would hide the shape of a curve. */
        dashed.pattern = chain.count > 2 ? dashed.period : dashed.pattern;
        for (int i = 1; i < chain.count; i++)
            raster_segment(canvas, (Segment){chain.points[i - 1], chain.points[i]}, dashed);
    }
    if (keys)
        text_put(canvas, editor->cursor, "X", PREVIEW_COLOR);
}
