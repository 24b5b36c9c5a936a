#include "view/picture.h"

#include <stdlib.h>

#include "base/memory.h"
#include "view/disc.h"

/* A frame's budget for discs. Past it the screen is covered many times over, and dots will do. */
enum { DISC_STROKES_PER_CELL = 16 };

/* In dots: the least mean size of walls that are drawn thick, and how much smaller the balls of a
 * pile are drawn, which keeps them apart. */
#define LEAST_THICK_WALL 22.0
#define PILE_INSET 0.3

/* A cell fades out in so many steps, and so is sent no more often than that. */
enum { FADE_STEPS = 3 };

static void restore_cell(Picture *picture, uint32_t index)
{
    Cell cell = picture->walls.cells[index];
    if (!picture->trails_hidden && picture->permanent.shown.cells) {
        Cell paint = picture->permanent.shown.cells[index];
        cell = cell.role == ROLE_EMPTY ? paint : cell_merge(cell, paint);
    }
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
    double radius = greater(outline.half_axes.x, outline.half_axes.y);
    bool on_screen = box_holds((Box){{0, 0}, view->world_size}, outline.centre);
    if (!outline.curved || radius * view->scale >= (outline.filled ? 3 : 1) || !on_screen) {
        raster_outline(canvas, outline, pen);
    } else if (view->braille) {
        /* On a whole dot, all spots of one size come out alike. */
        Vec dots = viewport_to_dots(view, outline.centre);
        disc_draw_dotted(canvas, viewport_from_dots(view, (Vec){round(dots.x), round(dots.y)}),
                         radius, pen.cell);
    } else {
        pen.cell.glyph = '+';
        raster_dot(canvas, outline.centre, pen.cell);
    }
}

/* Thick walls look more solid, but would clog a drawing that is made of many short ones. */
static bool suits_thick_walls(const World *world, const Viewport *view)
{
    double total = 0;
    for (uint32_t i = 0; i < world->shape_count; i++) {
        Outline outline = shape_outline(&world->shapes[i]);
        double size =
            outline.curved ? 2 * outline.half_axes.x : vec_distance(outline.line.a, outline.line.b);
        total += lesser(size * view->scale, 2 * LEAST_THICK_WALL);
    }
    return view->blocks && total >= LEAST_THICK_WALL * world->shape_count;
}

void picture_draw_walls(Picture *picture)
{
    const Scene *scene = picture->scene;
    const World *world = &scene->world;
    Canvas *walls = &picture->walls;
    canvas_free(walls);
    canvas_init(walls, picture->frame.view);
    /* The first to be drawn gives a cell its colour, and the border should yield to a wall. */
    Pen pen = pen_solid(ROLE_WALL, COLOR_UNSET);
    pen.thick = suits_thick_walls(world, &walls->view);
    for (uint32_t i = 0; i < world->shape_count; i++) {
        pen.cell.color = scene_shape_ink(scene, i);
        if (world_has_shape(world, i))
            draw_outline(walls, shape_outline(&world->shapes[i]), pen);
    }
    for (uint32_t i = 0; i < EDGE_COUNT && scene->border; i++)
        raster_dot(walls, world_edge(world, i).a,
                   (Cell){.glyph = '+', .color = COLOR_QUIET, .role = ROLE_WALL});
    for (uint32_t i = 0; i < EDGE_COUNT && scene->border; i++)
        raster_segment(walls, world_edge(world, i), pen_solid(ROLE_WALL, COLOR_QUIET));
    picture->stale = true;
}

static void set_size(Picture *picture, Display display)
{
    canvas_free(&picture->frame);
    cellset_free(&picture->restored);
    canvas_free(&picture->permanent.shown);
    canvas_init(&picture->frame, viewport_fit(picture->scene->world.size, display));
    cellset_init(&picture->restored, canvas_size(&picture->frame));
}

void picture_init(Picture *picture, const Scene *scene, Display display)
{
    *picture = (Picture){.scene = scene};
    set_size(picture, display);
    picture_refit(picture);
}

static void forget_run(Picture *picture)
{
    trails_free(&picture->trails);
    permanent_free(&picture->permanent);
    free(picture->perches);
}

void picture_free(Picture *picture)
{
    canvas_free(&picture->frame);
    cellset_free(&picture->restored);
    canvas_free(&picture->walls);
    forget_run(picture);
    *picture = (Picture){0};
}

void picture_resize(Picture *picture, Display display)
{
    set_size(picture, display);
    picture_draw_walls(picture);
}

void picture_refit(Picture *picture)
{
    const World *world = &picture->scene->world;
    free(picture->perches);
    picture->perch_count = world->law.gravity != 0 ? world->ball_count : 0;
    picture->perches = picture->perch_count ? memory_zeroed(world->ball_count, sizeof(Vec)) : NULL;
    for (uint32_t i = 0; i < picture->perch_count; i++)
        picture->perches[i] = world->balls[i].pos;
    trails_fit(&picture->trails, picture->scene);

    canvas_free(&picture->permanent.shown);
    picture_draw_walls(picture);
}

void picture_hide_trails(Picture *picture, bool hidden)
{
    picture->stale |= hidden != picture->trails_hidden;
    picture->trails_hidden = hidden;
}

void picture_fade(Picture *picture, double share)
{
    picture->fade = clamp(share, 0, 1);
}

/* A settling ball makes tiny hops, which rounding to the screen would turn into flicker. So it is
 * drawn at its perch while it is near that, and the perch moves only when it lands further off. */
static Vec perched(const Picture *picture, uint32_t ball, Vec place)
{
    if (ball >= picture->perch_count)
        return place;
    Vec off = vec_sub(place, picture->perches[ball]);
    double slack = 0.3 * usual_dot(picture->scene->world.size);
    return vec_dot(off, off) < slack * slack ? picture->perches[ball] : place;
}

void picture_hear(Picture *picture, const Collision *collision)
{
    uint32_t ball = collision->ball;
    picture_record(picture, ball, &collision->before, collision->after.since);
    glows_hear(&picture->glows, picture->scene, collision);
    if (ball < picture->perch_count)
        picture->perches[ball] = perched(picture, ball, collision->after.pos);
}

void picture_record(Picture *picture, uint32_t ball, const Ball *ended, Instant end)
{
    if (ball >= picture->trails.count)
        return;
    const World *world = &picture->scene->world;
    Leg leg = world_leg(world, ball, ended, end);
    trails_record(&picture->trails, ball, leg);
    if (trails_is_permanent(&picture->trails, ball))
        permanent_record(&picture->permanent, world->size, leg);
}

void picture_remove_ball(Picture *picture, uint32_t ball)
{
    trails_remove(&picture->trails, ball);
    if (ball < picture->perch_count)
        picture->perches[ball] = picture->perches[--picture->perch_count];
}

void picture_wipe_paint(Picture *picture, uint32_t first, uint32_t last)
{
    permanent_forget(&picture->permanent, &picture->scene->world, first, last);
}

uint64_t picture_painted(const Picture *picture)
{
    return picture->permanent.paint.dots;
}

/* Each ball goes on top of its trail, and of the balls before it. */
static void draw_balls(Picture *picture, Instant now)
{
    const Scene *scene = picture->scene;
    Canvas *frame = &picture->frame;
    bool trailed = picture->trails.showing > 0 && !picture->trails_hidden;
    Vec *places = trailed ? memory_zeroed(scene->world.ball_count, sizeof(Vec)) : NULL;
    bool piles = frame->view.blocks && scene->world.collide && picture->perch_count > 1;
    size_t limit = frame->strokes + (size_t)DISC_STROKES_PER_CELL * canvas_size(frame);
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        Ball ball = world_ball_at(&scene->world, i, now);
        Cell cell = {.color = scene->styles[i].color, .role = ROLE_BALL};
        cell.shade = picture->fade > 0.25 ? HOT_SHADES : 0; /* which takes its gloss off */
        Vec place = perched(picture, i, ball.pos);
        double speed = vec_equal(place, ball.pos) ? sqrt(vec_dot(ball.vel, ball.vel)) : 0;
        cell.color = color_at_speed(cell.color, vec_length(ball.vel), picture->trails.speed_scale);
        double radius = frame->strokes < limit ? ball.radius * (1 - picture->fade) : 0;
        if (piles && radius * frame->view.scale > 3.2)
            radius -= PILE_INSET / frame->view.scale;
        disc_draw(frame, place, radius, speed, cell);
        if (places)
            places[i] = place;
    }
    if (places)
        trails_draw(&picture->trails, scene, places, now, picture->detail, frame);
    free(places);
}

/* Cells dim and lose dots, each at its own moment, so that the picture dissolves even with no
 * colour. A solid ball shrinks instead, since holes in it would look like faults. */
static void fade_cells(Picture *picture)
{
    static const uint32_t dots_lost[FADE_STEPS] = {0, 0x21, 0x6b};
    Canvas *frame = &picture->frame;
    for (uint32_t i = 0; i < canvas_size(frame); i++) {
        Cell *cell = &frame->cells[i];
        if (cell->role == ROLE_EMPTY)
            continue;
        double delay = cell->cover
                           ? 0.9
                           : dither_at((int)i % frame->view.columns, (int)i / frame->view.columns);
        int step = (int)ceil(greater(picture->fade - 0.45 * delay, 0) / 0.55 * (FADE_STEPS - 0.5));
        step = picture->fade == 1 ? FADE_STEPS : step;
        if (step >= FADE_STEPS) {
            *cell = (Cell){0};
        } else if (step > 0) {
            cell->glyph &= cell_has_dots(*cell) ? ~dots_lost[step] : ~0U;
            cell->shade = (uint8_t)(cell->shade + (SHADES - 1 - cell->shade) * (2 * step + 1) / 6);
            cell->behind = 0;
        }
    }
    picture->stale = true;
}

void picture_draw(Picture *picture, Instant now)
{
    const Scene *scene = picture->scene;
    double speed_scale = picture->trails.speed_scale;
    cellset_clear(&picture->restored);
    picture->stale |= permanent_show(&picture->permanent, scene, speed_scale, &picture->frame.view);
    if (picture->stale || picture->fade > 0)
        restore_all(picture);
    picture->stale = false;
    restore_drawn(picture, &picture->frame);
    restore_drawn(picture, &picture->permanent.shown);
    draw_balls(picture, now);
    if (picture->detail == DETAIL_FULL)
        glows_draw(&picture->glows, scene, now.seconds, speed_scale, &picture->walls,
                   &picture->frame);
    if (picture->fade > 0)
        fade_cells(picture);
}

static Vec *copy_perches(const Vec *perches, uint32_t count)
{
    return count ? memory_copy(perches, count, sizeof *perches) : NULL;
}

PictureMemory picture_remember(const Picture *picture)
{
    size_t size = sizeof(PictureMemory) + trails_size(&picture->trails) +
                  picture->perch_count * sizeof(Vec) +
                  paint_unshared_size(picture->permanent.paint);
    return (PictureMemory){trails_copy(&picture->trails),
                           paint_share(picture->permanent.paint),
                           picture->glows,
                           copy_perches(picture->perches, picture->perch_count),
                           picture->perch_count,
                           size};
}

void picture_recall(Picture *picture, const PictureMemory *memory)
{
    forget_run(picture);
    picture->trails = trails_copy(&memory->trails);
    picture->permanent.paint = paint_share(memory->paint);
    picture->glows = memory->glows;
    picture->perches = copy_perches(memory->perches, memory->perch_count);
    picture->perch_count = memory->perch_count;
    picture_draw_walls(picture);
}

size_t picture_memory_size(const PictureMemory *memory)
{
    return memory->size;
}

void picture_memory_free(PictureMemory *memory)
{
    trails_free(&memory->trails);
    paint_release(&memory->paint);
    free(memory->perches);
    *memory = (PictureMemory){0};
}
