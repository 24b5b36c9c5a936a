#include "view/comet.h"

#include "view/raster.h"
#include "view/solid.h"

/* In radii: the comet's length, and its half-width where it leaves the ball. In braille it is
 * narrower, or it would swallow the ball. Then in dots: that half-width where it becomes a thread.
 */
#define TAPER_RADII 28.0
#define HEAD_WIDTH 0.8
#define DOTTED_HEAD_WIDTH 0.4
#define THINNEST 0.5

/* HEAD_SHADE and TIP_SHADE are the shades on the comet's centre line. Its edges fade by the share
 * RIM_SHADE of what is left. */
#define HEAD_SHADE 0.8
#define TIP_SHADE 11.0
#define RIM_SHADE 0.5

/* The ball casts a shadow on its tail, so as to stand out: so many shades, for so many half-widths.
 */
#define SHADOW_SHADE 11.0
#define SHADOW_REACH 2.6

/* In dots. A path that is drawn in solid strokes may stray further than a line, unseen. */
#define STROKE_ERROR 0.25

/* A thread fades in steps, since each one sends its cells again: at most so many, of at least so
 * many seconds. */
enum { MOST_THREAD_STEPS = 6 };
#define SHORTEST_STEP 0.15

/* In dots: the half-width from which a comet's shading shows within a cell. */
#define LEAST_BROAD 4.0

/* How one comet looks on this screen. Progress runs from 0 at the ball to 1 at the tip. */
typedef struct {
    double seconds, head_width; /* the second in dots */
    double head_shade, tip_shade, shadow_shade;
} Taper;

/* A straight part of a comet. */
typedef struct {
    Light light;
    Taper taper;
    Vec head, origin, along;
    double progress, progress_per_dot; /* at the origin, and how it falls along the stroke */
    double length;
} Stroke;

static double half_width_at(const Taper *taper, double progress)
{
    return THINNEST + (taper->head_width - THINNEST) * (1 - progress);
}

static void shine_on_comet(const Light *light, Vec at, Ink *ink)
{
    const Stroke *stroke = (const Stroke *)light;
    const Taper *taper = &stroke->taper;
    Vec offset = vec_sub(at, stroke->origin);
    double along = clamp(vec_dot(offset, stroke->along), 0, stroke->length);
    double progress = stroke->progress - along * stroke->progress_per_dot;
    double out = vec_distance(offset, vec_scale(stroke->along, along)) /
                 (half_width_at(taper, progress) + THINNEST);
    double shadow =
        1 - vec_distance(at, stroke->head) / (SHADOW_REACH * greater(taper->head_width, 2.5));
    double shade = lesser(taper->head_shade + (taper->tip_shade - taper->head_shade) * progress +
                              taper->shadow_shade * greater(shadow, 0),
                          SHADES - 2);
    ink->shade = (uint8_t)(shade + (SHADES - shade) * RIM_SHADE * lesser(out * out, 1));
}

static void draw_taper(Canvas *canvas, const Comet *comet, const Leg *leg, double age, Taper taper)
{
    const Viewport *view = &canvas->view;
    Chords chords = flight_chords(&leg->flight, greater(age - taper.seconds, 0), leg->span,
                                  STROKE_ERROR / view->scale);
    for (Chord chord; chords_take(&chords, &chord);) {
        Round ends[2];
        double times[] = {chord.first, chord.last};
        for (int i = 0; i < 2; i++)
            ends[i] = (Round){
                viewport_to_square(view, vec_step(chord.origin, chord.vel, times[i] - chord.start)),
                half_width_at(&taper, (age - times[i]) / taper.seconds)};
        double length = vec_distance(ends[0].centre, ends[1].centre);
        if (length < STROKE_ERROR / 8)
            continue;
        Color color = color_at_speed(comet->color, vec_length(chord.vel), comet->speed_scale);
        Stroke stroke = {{{color, .role = ROLE_TRAIL},
                          shine_on_comet,
                          .by_halves = taper.head_width >= LEAST_BROAD},
                         taper,
                         viewport_to_square(view, comet->head),
                         ends[0].centre,
                         vec_unit(chord.vel),
                         (age - chord.first) / taper.seconds,
                         (chord.last - chord.first) / taper.seconds / length,
                         length};
        solid_draw(canvas, ends, 2, &stroke.light);
    }
}

/* It runs from `from` seconds behind the ball, where it has the first shade. */
static void draw_thread(Canvas *canvas, const Comet *comet, const Leg *leg, double age, double from,
                        int first_shade)
{
    Pen pen = pen_unbroken(
        ROLE_TRAIL, color_at_speed(comet->color, vec_length(leg->flight.vel), comet->speed_scale));
    int steps = (int)clamp((comet->thread_seconds - from) / SHORTEST_STEP, 2, MOST_THREAD_STEPS);
    double step = (comet->thread_seconds - from) / steps;
    for (int i = 0; i < steps; i++) {
        double first = greater(age - from - (i + 1) * step, 0),
               last = lesser(age - from - i * step, leg->span);
        pen.cell.ink.shade = (uint8_t)(first_shade + (comet->last_shade - first_shade) * i / steps);
        pen.cell.glyph = 3 * (i + 1) > 2 * steps ? '.' : 0;
        if (first < last)
            raster_flight(canvas, &leg->flight, first, last, pen);
    }
}

/* Among blocks the thread starts bright again, since dots give little light. Without them, the
 * whole trail fades evenly. In ASCII the comet is soon too thin to show, so the thread starts
 * sooner. */
void comet_draw(Canvas *canvas, const Comet *comet, const Leg *leg, double age)
{
    const Viewport *view = &canvas->view;
    double head_width = (view->braille && !view->blocks ? DOTTED_HEAD_WIDTH : HEAD_WIDTH) *
                        comet->radius * view->scale;
    double seconds = head_width > (view->braille ? 1.5 * THINNEST : CELL_DOTS_X)
                         ? lesser(0.8 * comet->seconds, TAPER_RADII * comet->radius / comet->speed)
                         : 0;
    double fading = view->blocks ? 0 : (comet->last_shade - HOT_SHADES) / comet->thread_seconds,
           thread_from = (view->braille ? 0.9 : 0.3) * seconds;
    if (age - leg->span < seconds)
        draw_taper(canvas, comet, leg, age,
                   view->blocks ? (Taper){seconds, head_width, HEAD_SHADE, TIP_SHADE, SHADOW_SHADE}
                                : (Taper){seconds, head_width, HOT_SHADES,
                                          HOT_SHADES + fading * seconds, 0});
    draw_thread(canvas, comet, leg, age, thread_from, HOT_SHADES + (int)(fading * thread_from));
}
