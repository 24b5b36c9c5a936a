#include "view/picture.h"

#include <stdlib.h>

#include "base/memory.h"

/* A frame's budget for discs. Past it the screen is covered many times over, and dots will do. */
enum { DISC_STROKES_PER_CELL = 64 };

static void restore_cell(Picture *picture, uint32_t index)
{
    Cell cell = picture->walls.cells[index];
    if (!picture->trails_hidden)
        cell = cell_merge(cell, picture->permanent.shown.cells[index]);
    picture->frame.cells[index] = cell;
    cellset_add(&picture->restored, index);
}

static void restore_all(Picture *picture)
{
    for (uint32_t i = 0; i < canvas_size(&picture->frame); i++)
        restore_cell(picture, i);
}

static void restore_drawn(Picture *picture, Canvas *canvas)
{
    for (uint32_t i = 0; i < canvas->drawn.count; i++)
        restore_cell(picture, canvas->drawn.items[i]);
    cellset_clear(&canvas->drawn);
}

static void draw_outline(Canvas *canvas, Outline outline, Pen pen)
{
    /* A ring too small to have a hole reads better as a spot. */
    const Viewport *view = &canvas->view;
    double radius = outline.half_axes.x;
    bool on_screen = box_holds((Box){{0, 0}, view->world_size}, outline.centre);
    if (!outline.curved) {
        raster_segment(canvas, outline.line, pen);
    } else if (radius * view->scale >= 3 || !on_screen) {
        raster_circle(canvas, outline.centre, radius, pen);
    } else if (view->braille) {
        raster_disc(canvas, outline.centre, radius, pen.cell);
    } else {
        pen.cell.glyph = '+';
        raster_dot(canvas, outline.centre, pen.cell);
    }
}

static void draw_walls(Picture *picture)
{
    const World *world = &picture->scene->world;
    Canvas *walls = &picture->walls;
    canvas_free(walls);
    canvas_init(walls, picture->frame.view);
    Pen pen = pen_solid(ROLE_WALL, COLOR_UNSET);
    for (uint32_t i = 0; i < EDGE_COUNT; i++)
        raster_dot(walls, world_edge(world, i).a, (Cell){'+', COLOR_UNSET, ROLE_WALL, 0});
    for (uint32_t i = 0; i < EDGE_COUNT; i++)
        raster_segment(walls, world_edge(world, i), pen);
    for (uint32_t i = 0; i < world->shape_count; i++)
        draw_outline(walls, shape_outline(&world->shapes[i]), pen);
    picture->stale = true;
}

static void set_size(Picture *picture, Display display)
{
    Viewport view = viewport_fit(picture->scene->world.size, display);
    canvas_free(&picture->frame);
    cellset_free(&picture->restored);
    canvas_init(&picture->frame, view);
    cellset_init(&picture->restored, canvas_size(&picture->frame));
    permanent_resize(&picture->permanent, view);
}

void picture_init(Picture *picture, const Scene *scene, Display display)
{
    *picture = (Picture){.scene = scene};
    set_size(picture, display);
    picture_refit(picture);
}

void picture_free(Picture *picture)
{
    canvas_free(&picture->frame);
    cellset_free(&picture->restored);
    canvas_free(&picture->walls);
    trails_free(&picture->trails);
    permanent_free(&picture->permanent);
    free(picture->ball_places);
    *picture = (Picture){0};
}

void picture_resize(Picture *picture, Display display)
{
    set_size(picture, display);
    draw_walls(picture);
}

void picture_refit(Picture *picture)
{
    uint32_t count = picture->scene->world.ball_count;
    picture->ball_places = memory_fit(picture->ball_places, count, sizeof(Vec));
    for (uint32_t i = 0; i < count; i++)
        picture->ball_places[i] = (Vec){INFINITY, INFINITY};
    trails_fit(&picture->trails, picture->scene);
    draw_walls(picture);
}

void picture_hide_trails(Picture *picture, bool hidden)
{
    picture->stale |= hidden != picture->trails_hidden;
    picture->trails_hidden = hidden;
}

void picture_record(Picture *picture, uint32_t ball, const Ball *ended, Instant end)
{
    const Scene *scene = picture->scene;
    Flight flight = ball_flight(ended, world_law(&scene->world));
    if (!picture->trails.any)
        return;
    if (trails_seconds(&picture->trails, ball) == INFINITY)
        permanent_record(&picture->permanent, &flight, instant_span(ended->since, end),
                         scene->looks[ball].color);
    else
        trails_record(&picture->trails, ball, ended, flight.law, end);
}

static void draw_balls(Picture *picture, Instant now)
{
    const World *world = &picture->scene->world;
    Canvas *frame = &picture->frame;
    /* A resting ball makes tiny hops. Leaving it put until it is half a dot off stops the flicker
     * that rounding would make of them. */
    bool settles = world->law.gravity != 0 || world->restitution < 1;
    double slack = settles ? 0.5 / frame->view.scale : 0;
    size_t limit = frame->strokes + (size_t)DISC_STROKES_PER_CELL * canvas_size(frame);
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, now);
        Vec *place = &picture->ball_places[i], moved = vec_sub(ball.pos, *place);
        if (vec_dot(moved, moved) >= slack * slack)
            *place = ball.pos;
        raster_disc(frame, *place, frame->strokes < limit ? ball.radius : 0,
                    (Cell){.color = picture->scene->looks[i].color, .role = ROLE_BALL});
    }
}

void picture_draw(Picture *picture, Instant now)
{
    cellset_clear(&picture->restored);
    if (picture->stale)
        restore_all(picture);
    picture->stale = false;
    restore_drawn(picture, &picture->frame);
    restore_drawn(picture, &picture->permanent.shown);
    draw_balls(picture, now);
    if (picture->trails.any && !picture->trails_hidden)
        trails_draw(&picture->trails, picture->scene, now, &picture->frame);
}
