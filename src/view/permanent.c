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
    if (permanent->log)
        permanent->log->holders++;
    return (PermanentTrails){permanent->log, permanent->count, permanent->dots, NULL};
}

static void release(PaintLog *log)
{
    if (log && --log->holders == 0) {
        free(log->daubs);
        free(log);
    }
}

size_t permanent_unshared_size(const PermanentTrails *permanent)
{
    const PaintLog *log = permanent->log;
    return log && log->holders == 1 ? log->count * sizeof(Daub) : 0;
}

/* Gives the trails a log of their own, which ends where they do. */
static void take_own_log(PermanentTrails *permanent)
{
    PaintLog *own = memory_zeroed(1, sizeof *own);
    *own = (PaintLog){NULL, permanent->count, 1};
    if (permanent->log)
        own->daubs = memory_copy(permanent->log->daubs, permanent->count, sizeof(Daub));
    release(permanent->log);
    permanent->log = own;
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
    if (!permanent->grid) {
        permanent->grid = memory_zeroed(GRID_SIDE, GRID_SIDE / 8);
        for (uint32_t i = 0; i < permanent->count; i++)
            cover(permanent->grid, world_size, &permanent->log->daubs[i].leg);
    }

    uint32_t fresh = cover(permanent->grid, world_size, &daub.leg);
    permanent->dots += fresh;
    if (fresh == 0)
        return;
    /* After a rewind, the rest of the log belongs to the later snapshots. */
    if (!permanent->log || permanent->count < permanent->log->count)
        take_own_log(permanent);
    APPEND(permanent->log->daubs, permanent->log->count, daub);
    permanent->count++;
}

void permanent_free(PermanentTrails *permanent)
{
    release(permanent->log);
    free(permanent->grid);
    *permanent = (PermanentTrails){0};
}

void permanent_forget(PermanentTrails *permanent, const World *world, uint32_t first, uint32_t last)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < permanent->count; i++) {
        Daub daub = permanent->log->daubs[i];
        Leg leg = daub.leg;
        bool wiped =
            leg.ball >= first && leg.ball <= last && world_find_ball(world, leg.ball) == NO_BALL;
        if (wiped && permanent->log->holders > 1)
            take_own_log(permanent);
        if (!wiped)
            permanent->log->daubs[kept++] = daub;
    }
    if (kept == permanent->count)
        return;
    permanent->count = permanent->log->count = kept;
    free(permanent->grid);
    permanent->grid = NULL;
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
    for (Chord chord; chords_take(&chords, &chord);) {
        Round ends[] = {{viewport_to_square(view, flight_pos(&leg->flight, chord.first)), radius},
                        {viewport_to_square(view, flight_pos(&leg->flight, chord.last)), radius}};
        solid_draw(canvas, ends, 2, &brush);
    }
}

void permanent_draw_log(Canvas *canvas, const Scene *scene, const PermanentTrails *permanent,
                        uint32_t first, double speed_scale)
{
    for (uint32_t i = first; i < permanent->count; i++) {
        Daub daub = permanent->log->daubs[i];
        uint32_t ball = world_find_ball(&scene->world, daub.leg.ball);
        permanent_draw(canvas, scene, ball == NO_BALL ? daub : daub_of(scene, ball, daub.leg),
                       speed_scale);
    }
}
