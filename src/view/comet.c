#include "view/comet.h"

#include "view/raster.h"
#include "view/solid.h"

/* The comet's half-width where it leaves the ball, in radii; and in dots, where it becomes a
 * thread. */
#define HEAD_WIDTH 0.8
#define THINNEST 0.5

/* Shades: down the comet's middle at its head and at its tip, and the more at its sides. */
#define HEAD_SHADE 0.8
#define TIP_SHADE 11.0
#define RIM_SHADE 0.5

/* The ball casts a shadow on its tail, so as to stand out: so many shades, for so many half-widths.
 */
#define SHADOW_SHADE 11.0
#define SHADOW_REACH 2.6

/* In dots. A path that is drawn in solid strokes may stray further than a line, unseen. */
#define STROKE_ERROR 0.25

/* A thread fades in so many steps, since each one sends its cells again. */
enum { THREAD_STEPS = 6 };

/* A straight part of a comet. Progress runs from 0 at the ball to 1 at the tip. */
typedef struct {
    Light light;
    Vec head, origin, along;
    double progress, progress_per_dot; /* at the origin, and how it falls along the stroke */
    double length, head_width;
} Stroke;

static double half_width_at(double head_width, double progress)
{
    return THINNEST + (head_width - THINNEST) * (1 - progress);
}

static void shine_on_comet(const Light *light, Vec at, Ink *ink)
{
    const Stroke *stroke = (const Stroke *)light;
    Vec offset = vec_sub(at, stroke->origin);
    double along = clamp(vec_dot(offset, stroke->along), 0, stroke->length);
    double progress = stroke->progress - along * stroke->progress_per_dot;
    double out = vec_distance(offset, vec_scale(stroke->along, along)) /
                 (half_width_at(stroke->head_width, progress) + THINNEST);
    double shade = HEAD_SHADE + (TIP_SHADE - HEAD_SHADE) * progress;
    shade += SHADOW_SHADE * greater(1 - vec_distance(at, stroke->head) /
                                            (SHADOW_REACH * greater(stroke->head_width, 2.5)),
                                    0);
    shade = lesser(shade, SHADES - 2);
    ink->shade = (uint8_t)(shade + (SHADES - shade) * RIM_SHADE * lesser(out * out, 1));
}

static void draw_solid(Canvas *canvas, const TailWishes *wishes, const Leg *leg, double age,
                       double seconds)
{
    const Viewport *view = &canvas->view;
    double head_width = HEAD_WIDTH * wishes->radius * view->scale;
    Chords chords = flight_chords(&leg->flight, greater(age - seconds, 0), leg->span,
                                  STROKE_ERROR / view->scale);
    for (Chord chord; chords_take(&chords, &chord);) {
        Round ends[2];
        double times[] = {chord.first, chord.last};
        for (int i = 0; i < 2; i++)
            ends[i] = (Round){
                viewport_to_square(view, vec_step(chord.origin, chord.vel, times[i] - chord.start)),
                half_width_at(head_width, (age - times[i]) / seconds)};
        double length = vec_distance(ends[0].centre, ends[1].centre);
        if (length < STROKE_ERROR / 8)
            continue;
        Ink ink = {.color =
                       color_at_speed(wishes->color, vec_length(chord.vel), wishes->speed_scale),
                   .role = ROLE_TRAIL};
        Stroke stroke = {{ink, shine_on_comet},
                         viewport_to_square(view, wishes->head),
                         ends[0].centre,
                         vec_unit(chord.vel),
                         (age - chord.first) / seconds,
                         (chord.last - chord.first) / seconds / length,
                         length,
                         head_width};
        solid_taper(canvas, ends[0], ends[1], &stroke.light);
    }
}

static void draw_thread(Canvas *canvas, const TailWishes *wishes, const Leg *leg, double age,
                        double from, double to)
{
    Pen pen = pen_unbroken(ROLE_TRAIL, color_at_speed(wishes->color, vec_length(leg->flight.vel),
                                                      wishes->speed_scale));
    double step = (to - from) / THREAD_STEPS;
    for (int i = 0; i < THREAD_STEPS; i++) {
        double first = greater(age - from - (i + 1) * step, 0),
               last = lesser(age - from - i * step, leg->span);
        pen.cell.ink.shade =
            (uint8_t)(HOT_SHADES + (wishes->last_shade - HOT_SHADES) * i / THREAD_STEPS);
        if (first < last)
            raster_flight(canvas, &leg->flight, first, last, pen);
    }
}

void comet_draw(Canvas *canvas, const TailWishes *wishes, double thread_seconds, const Leg *leg,
                double age)
{
    double radius = wishes->radius * canvas->view.scale;
    double solid = HEAD_WIDTH * radius > 1.5 * THINNEST
                       ? lesser(0.8 * wishes->seconds, TAPER_RADII * wishes->radius / wishes->speed)
                       : 0;
    if (age - leg->span < solid)
        draw_solid(canvas, wishes, leg, age, solid);
    draw_thread(canvas, wishes, leg, age, 0.9 * solid, thread_seconds);
}
