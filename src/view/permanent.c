#include "view/permanent.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* The grid's dots along the world's longer side: more than a large terminal has. */
enum { GRID_SIDE = 512 };

typedef struct {
    Flight flight;
    float span;
    uint32_t ball;
} Stroke;

struct PaintLog {
    Stroke *strokes;
    uint32_t count, holders;
};

Paint paint_share(Paint paint)
{
    if (paint.log)
        paint.log->holders++;
    return paint;
}

void paint_release(Paint *paint)
{
    if (paint->log && --paint->log->holders == 0) {
        free(paint->log->strokes);
        free(paint->log);
    }
    *paint = (Paint){0};
}

size_t paint_unshared_size(Paint paint)
{
    return paint.log && paint.log->holders == 1 ? paint.log->count * sizeof(Stroke) : 0;
}

/* Gives the paint a log of its own, which ends where the paint does. */
static void take_own_log(Paint *paint)
{
    Paint own = {memory_zeroed(1, sizeof(PaintLog)), paint->count, paint->dots};
    *own.log = (PaintLog){NULL, paint->count, 1};
    if (paint->log)
        own.log->strokes = memory_copy(paint->log->strokes, paint->count, sizeof(Stroke));
    paint_release(paint);
    *paint = own;
}

static bool same_stroke(const Stroke *a, const Stroke *b)
{
    return a->ball == b->ball && a->span == b->span && vec_equal(a->flight.pos, b->flight.pos) &&
           vec_equal(a->flight.vel, b->flight.vel) &&
           vec_equal(flight_pos(&a->flight, a->span), flight_pos(&b->flight, b->span));
}

/* A run that is replayed finds its strokes in the log already. One that goes another way forks it.
 */
static void append(Paint *paint, Stroke stroke)
{
    bool replayed = paint->log && paint->count < paint->log->count;
    if (!replayed || !same_stroke(&paint->log->strokes[paint->count], &stroke)) {
        if (replayed || !paint->log)
            take_own_log(paint);
        PaintLog *log = paint->log;
        log->strokes = memory_extend(log->strokes, log->count, sizeof stroke);
        log->strokes[log->count++] = stroke;
    }
    paint->count++;
}

/* Marks a stroke's dots on the grid, and returns how many were new. */
static uint32_t cover(uint8_t *grid, Vec world_size, const Stroke *stroke)
{
    double scale = GRID_SIDE / greater(world_size.x, world_size.y);
    uint32_t fresh = 0;
    Chords chords = flight_chords(&stroke->flight, 0, stroke->span, 0.5 / scale);
    for (Chord chord; chords_take(&chords, &chord);) {
        Vec run = vec_scale(chord.vel, (chord.last - chord.first) * scale);
        Vec start = vec_scale(vec_step(chord.origin, chord.vel, chord.first - chord.start), scale);
        int steps = 1 + (int)lesser(greater(fabs(run.x), fabs(run.y)), GRID_SIDE);
        run = vec_scale(run, 1.0 / steps);
        for (int i = 0; i < steps; i++) {
            Vec dot = vec_step(start, run, i);
            int bit = (int)clamp(dot.y, 0, GRID_SIDE - 1) * GRID_SIDE +
                      (int)clamp(dot.x, 0, GRID_SIDE - 1);
            fresh += !(grid[bit / 8] >> bit % 8 & 1);
            grid[bit / 8] |= (uint8_t)(1 << bit % 8);
        }
    }
    return fresh;
}

void permanent_record(PermanentTrails *permanent, Vec world_size, uint32_t ball,
                      const Flight *flight, double span)
{
    Paint *paint = &permanent->paint;
    if (!permanent->grid) {
        permanent->grid = memory_zeroed(GRID_SIDE, GRID_SIDE / 8);
        for (uint32_t i = 0; i < paint->count; i++)
            cover(permanent->grid, world_size, &paint->log->strokes[i]);
    }
    Stroke stroke = {*flight, (float)span, ball};
    uint32_t fresh = cover(permanent->grid, world_size, &stroke);
    paint->dots += fresh;
    if (fresh > 0)
        append(paint, stroke);
}

void permanent_free(PermanentTrails *permanent)
{
    paint_release(&permanent->paint);
    free(permanent->grid);
    canvas_free(&permanent->shown);
    *permanent = (PermanentTrails){0};
}

void permanent_forget(PermanentTrails *permanent, uint32_t first, uint32_t last)
{
    Paint *paint = &permanent->paint;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < paint->count; i++) {
        Stroke stroke = paint->log->strokes[i];
        bool wiped = stroke.ball >= first && stroke.ball <= last;
        if (wiped && paint->log->holders > 1)
            take_own_log(paint);
        if (!wiped)
            paint->log->strokes[kept++] = stroke;
    }
    if (kept == paint->count)
        return;
    paint->count = paint->log->count = kept;
    free(permanent->grid);
    permanent->grid = NULL;
    canvas_free(&permanent->shown);
}

void permanent_draw(Canvas *canvas, const Flight *flight, double span, Color color,
                    double speed_scale)
{
    Pen pen = pen_solid(ROLE_TRAIL, color_at_speed(color, vec_length(flight->vel), speed_scale));
    pen.cell.shade = PERMANENT_SHADE;
    raster_flight(canvas, flight, 0, span, pen);
}

bool permanent_show(PermanentTrails *permanent, const Scene *scene, double speed_scale,
                    const Viewport *view)
{
    const Paint *paint = &permanent->paint;
    if (!paint->log)
        return false;
    uint64_t colors = 0;
    for (uint32_t i = 0; i < scene->world.ball_count; i++)
        colors = colors * 1000003 + scene->looks[i].color;
    bool afresh = !permanent->shown.cells || colors != permanent->colors;
    if (afresh) {
        canvas_free(&permanent->shown);
        canvas_init(&permanent->shown, *view);
        permanent->on_show = 0;
        permanent->colors = colors;
    }
    for (; permanent->on_show < paint->count; permanent->on_show++) {
        const Stroke *stroke = &paint->log->strokes[permanent->on_show];
        if (stroke->ball < scene->world.ball_count)
            permanent_draw(&permanent->shown, &stroke->flight, stroke->span,
                           scene->looks[stroke->ball].color, speed_scale);
    }
    return afresh;
}
