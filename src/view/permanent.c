#include "view/permanent.h"

#include <stdlib.h>

#include "base/memory.h"
#include "view/solid.h"
#include "view/walls.h"

/* The grid's dots along the world's longer side: more than a large terminal has. */
enum { GRID_SIDE = 512 };

/* In dots: the least half-width of solid paint. */
#define LEAST_BRUSH 0.7

struct PaintLog {
    Daub *daubs;
    uint32_t count, holders;
};

PermanentTrails permanent_copy(const PermanentTrails *permanent)
{
    if (permanent->paint.log)
        permanent->paint.log->holders++;
    return (PermanentTrails){.paint = permanent->paint};
}

static void paint_release(Paint *paint)
{
    if (paint->log && --paint->log->holders == 0) {
        free(paint->log->daubs);
        free(paint->log);
    }
    *paint = (Paint){0};
}

size_t permanent_unshared_size(const PermanentTrails *permanent)
{
    const PaintLog *log = permanent->paint.log;
    return log && log->holders == 1 ? log->count * sizeof(Daub) : 0;
}

/* Gives the paint a log of its own, which ends where the paint does. */
static void take_own_log(Paint *paint)
{
    Paint own = {memory_zeroed(1, sizeof(PaintLog)), paint->count, paint->dots};
    *own.log = (PaintLog){NULL, paint->count, 1};
    if (paint->log)
        own.log->daubs = memory_copy(paint->log->daubs, paint->count, sizeof(Daub));
    paint_release(paint);
    *paint = own;
}

static bool same_leg(const Leg *a, const Leg *b)
{
    return a->ball == b->ball && a->span == b->span && vec_equal(a->flight.pos, b->flight.pos) &&
           vec_equal(a->flight.vel, b->flight.vel) &&
           vec_equal(flight_pos(&a->flight, a->span), flight_pos(&b->flight, b->span));
}

/* A run that is replayed finds its legs in the log already. One that goes another way forks it. */
static void append(Paint *paint, Daub daub)
{
    bool replayed = paint->log && paint->count < paint->log->count;
    if (!replayed || !same_leg(&paint->log->daubs[paint->count].leg, &daub.leg)) {
        if (replayed || !paint->log)
            take_own_log(paint);
        PaintLog *log = paint->log;
        APPEND(log->daubs, log->count, daub);
    }
    paint->count++;
}

/* Marks a leg's dots on the grid, and returns how many were new. */
static uint32_t cover(uint8_t *grid, Vec world_size, const Leg *leg)
{
    double scale = GRID_SIDE / greater(world_size.x, world_size.y);
    uint32_t fresh = 0;
    Chords chords = flight_chords(&leg->flight, 0, leg->span, 0.5 / scale);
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

void permanent_record(PermanentTrails *permanent, Vec world_size, Daub daub)
{
    Paint *paint = &permanent->paint;
    if (!permanent->grid) {
        permanent->grid = memory_zeroed(GRID_SIDE, GRID_SIDE / 8);
        for (uint32_t i = 0; i < paint->count; i++)
            cover(permanent->grid, world_size, &paint->log->daubs[i].leg);
    }

    uint32_t fresh = cover(permanent->grid, world_size, &daub.leg);
    paint->dots += fresh;
    if (fresh > 0)
        append(paint, daub);
}

void permanent_free(PermanentTrails *permanent)
{
    paint_release(&permanent->paint);
    free(permanent->grid);
    canvas_free(&permanent->shown);
    *permanent = (PermanentTrails){0};
}

void permanent_forget(PermanentTrails *permanent, const World *world, uint32_t first, uint32_t last)
{
    Paint *paint = &permanent->paint;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < paint->count; i++) {
        Daub daub = paint->log->daubs[i];
        Leg leg = daub.leg;
        bool wiped =
            leg.ball >= first && leg.ball <= last && world_find_ball(world, leg.ball) == NO_BALL;
        if (wiped && paint->log->holders > 1)
            take_own_log(paint);
        if (!wiped)
            paint->log->daubs[kept++] = daub;
    }
    if (kept == paint->count)
        return;
    paint->count = paint->log->count = kept;
    free(permanent->grid);
    permanent->grid = NULL;
    canvas_free(&permanent->shown);
}

bool permanent_is_solid(const Canvas *canvas, const Scene *scene)
{
    return canvas->view.blocks && scene->solid_paint && !walls_are_fine_print(scene, &canvas->view);
}

void permanent_draw(Canvas *canvas, const Scene *scene, Daub daub, double speed_scale)
{
    const Viewport *view = &canvas->view;
    const Leg *leg = &daub.leg;
    Pen pen = pen_unbroken(ROLE_TRAIL,
                           color_at_speed(daub.color, vec_length(leg->flight.vel), speed_scale));
    pen.cell.ink.color = scene_tint_at(scene, leg->flight.pos.x, pen.cell.ink.color);
    if (!permanent_is_solid(canvas, scene)) {
        pen.cell.ink.shade = PERMANENT_SHADE;
        raster_flight(canvas, &leg->flight, 0, leg->span, pen);
        return;
    }
    /* Random colours and those of speeds are the balls' own. Any others belong to the letters. */
    bool of_letters = canvas->clip &&
                      (scene->stencil.tint_count || scene->coloring.palette.kind == PALETTE_SCENE);
    Light brush = {.ink = {of_letters ? COLOR_OF_CLIP : pen.cell.ink.color, ROLE_TRAIL, PAINT_SHADE,
                           .crisp = true}};
    /* Within letters the brush is wider, so as to reach their edge. */
    double radius = greater(daub.leg.radius * view->scale + (canvas->clip ? 2 : 0), LEAST_BRUSH);
    Chords chords = flight_chords(&leg->flight, 0, leg->span, CHORD_ERROR / view->scale);
    for (Chord chord; chords_take(&chords, &chord);)
        solid_taper(
            canvas,
            (Round){viewport_to_square(view, flight_pos(&leg->flight, chord.first)), radius},
            (Round){viewport_to_square(view, flight_pos(&leg->flight, chord.last)), radius},
            &brush);
}

bool permanent_show(PermanentTrails *permanent, const Scene *scene, double speed_scale,
                    const Viewport *view, const Cell *clip)
{
    const Paint *paint = &permanent->paint;
    if (!paint->log)
        return false;
    uint64_t colors = scene->stencil.tint_count ? scene->stencil.tints[0] : 0;
    colors = (colors * PALETTE_KINDS + scene->coloring.palette.kind) * 1000003 +
             (uint64_t)(scene->coloring.first_hue * 1e6);
    bool afresh = !permanent->shown.cells || colors != permanent->colors;
    if (afresh) {
        canvas_free(&permanent->shown);
        canvas_init(&permanent->shown, *view);
        permanent->on_show = 0;
        permanent->colors = colors;
    }
    permanent->shown.clip = clip;
    for (; permanent->on_show < paint->count; permanent->on_show++) {
        Daub daub = paint->log->daubs[permanent->on_show];
        uint32_t ball = world_find_ball(&scene->world, daub.leg.ball);
        permanent_draw(&permanent->shown, scene,
                       ball == NO_BALL ? daub : daub_of(scene, ball, daub.leg), speed_scale);
    }
    return afresh;
}
