#include "view/picture.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sim/contact.h"
#include "view/disc.h"
#include "view/letters.h"
#include "view/walls.h"

/* A frame's budget for discs. Past it the screen is covered many times over, and dots will do. */
enum { DISC_STROKES_PER_CELL = 16 };

/* Of the balls that paint, only one for so many cells is shown, or they would hide their work. */
enum { CELLS_PER_PAINTER = 30 };

/* A cell fades out in so many steps, and so is sent no more often than that. */
enum { FADE_STEPS = 3 };

static void restore_cell(Picture *picture, uint32_t index)
{
    Cell cell = picture->walls[0].cells[index];
    if (!picture->trails_hidden && picture->permanent.shown.cells) {
        Cell paint = picture->permanent.shown.cells[index];
        if (paint.ink.role != ROLE_EMPTY)
            cell = cell.ink.role == ROLE_EMPTY ? paint : cell_merge(cell, paint);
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

void picture_draw_walls(Picture *picture)
{
    const World *world = &picture->scene->world;
    picture->wall_width =
        picture->under_diagram ? 0 : walls_half_width(picture->scene, &picture->frame.view);
    canvas_free(&picture->walls[1]);
    if (world_has_moving_body(world))
        canvas_init(&picture->walls[1], picture->frame.view);
    picture->walls_changed = true;
}

static void draw_still_walls(Picture *picture, Instant now)
{
    canvas_free(&picture->walls[0]);
    canvas_init(&picture->walls[0], picture->frame.view);
    walls_draw(&picture->walls[0], picture->scene, picture->wall_width, false, now);
    picture->walls_changed = false;
    picture->stale = true;
}

static void draw_moving_walls(Picture *picture, Instant now)
{
    Canvas *walls = &picture->walls[1];
    for (uint32_t i = 0; i < walls->drawn.count; i++)
        walls->cells[walls->drawn.items[i]] = (Cell){0};
    cellset_clear(&walls->drawn);
    walls_draw(walls, picture->scene, picture->wall_width, true, now);
    for (uint32_t i = 0; i < walls->drawn.count; i++) {
        int at = (int)walls->drawn.items[i], columns = walls->view.columns;
        canvas_merge(&picture->frame, at % columns, at / columns, walls->cells[at]);
    }
}

void picture_set_detail(Picture *picture, Detail detail, bool under_diagram)
{
    picture->detail = detail == DETAIL_FULL && under_diagram ? DETAIL_SOBER : detail;
    if (under_diagram == picture->under_diagram)
        return;
    picture->under_diagram = under_diagram;
    picture_draw_walls(picture);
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
    debris_free(&picture->debris);
    free(picture->perches);
}

void picture_free(Picture *picture)
{
    canvas_free(&picture->frame);
    cellset_free(&picture->restored);
    canvas_free(&picture->walls[0]);
    canvas_free(&picture->walls[1]);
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
    picture->perches = memory_zeroed(memory_room(picture->perch_count), sizeof(Vec));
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

static void add_ball(Picture *picture)
{
    const World *world = &picture->scene->world;
    trails_add(&picture->trails, picture->scene);
    if (world->law.gravity == 0)
        return;
    picture->perches = memory_extend(picture->perches, picture->perch_count, sizeof(Vec));
    picture->perches[picture->perch_count++] = world->balls[world->ball_count - 1].pos;
}

void picture_burst_ball(Picture *picture, uint32_t ball, const Ball *last)
{
    const Scene *scene = picture->scene;
    debris_burst_ball(&picture->debris, &scene->world, last,
                      color_at_speed(scene->styles[ball].color, vec_length(last->vel),
                                     picture->trails.speed_scale));
}

void picture_burst_body(Picture *picture, uint32_t body, const Ball *blow)
{
    debris_burst_body(&picture->debris, picture->scene, body, blow);
    const Scene *scene = picture->scene;
    /* Letters break many times a second, and where nothing else stands they can just be wiped. */
    if (scene->letter_count != scene->world.body_count || picture->walls_changed) {
        picture->walls_changed = true;
        return;
    }
    uint32_t cell = letters_cell(&picture->frame, scene, body,
                                 world_shape_at(&scene->world, body, blow->since).peg.centre);
    for (uint32_t i = 0; cell != UINT32_MAX && i < scene->letters[body].width; i++) {
        picture->walls[0].cells[cell + i] = (Cell){0};
        cellset_add(&picture->frame.drawn, cell + i);
    }
}

void picture_hear(Picture *picture, const Collision *collision)
{
    const World *world = &picture->scene->world;
    uint32_t ball = collision->ball;
    if (collision->fate == FATE_BORN)
        add_ball(picture);
    picture_record(picture, ball, &collision->before, collision->after.since);
    glows_hear(&picture->glows, picture->scene, collision);
    if (ball < picture->perch_count)
        picture->perches[ball] = perched(picture, ball, collision->after.pos);
    if (collision->fate == FATE_BREAKS_TARGET) {
        Ball blow = ball_at(&collision->before, world->law, collision->after.since);
        picture_burst_body(picture, world->shapes[collision->target.index].body, &blow);
    } else if (collision_ends_ball(collision)) {
        picture_burst_ball(picture, ball, &collision->after);
        picture_remove_ball(picture, ball);
    } else if (world->has_effects && contact_is_shape(collision->target)) {
        picture->walls_changed |= world_body_of(world, collision->target.index)->hits > 0;
    }
}

void picture_record(Picture *picture, uint32_t ball, const Ball *ended, Instant end)
{
    if (ball >= picture->trails.count)
        return;
    const World *world = &picture->scene->world;
    Leg leg = world_leg(world, ball, ended, end);
    trails_record(&picture->trails, ball, leg);
    if (trails_is_permanent(&picture->trails, ball))
        permanent_record(&picture->permanent, world->size, daub_of(picture->scene, ball, leg));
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

/* Each ball goes on top of the trails, and of the balls before it. */
static void draw_balls(Picture *picture, Instant now)
{
    const Scene *scene = picture->scene;
    Canvas *frame = &picture->frame;
    Vec *places = memory_zeroed(scene->world.ball_count, sizeof(Vec));
    for (uint32_t i = 0; i < scene->world.ball_count; i++)
        places[i] = perched(picture, i, world_ball_at(&scene->world, i, now).pos);
    if (picture->trails.showing > 0 && !picture->trails_hidden)
        trails_draw(&picture->trails, scene, places, now, picture->detail, frame);

    bool rich = picture->detail == DETAIL_FULL || picture->under_diagram;
    size_t limit = frame->strokes + (size_t)DISC_STROKES_PER_CELL * canvas_size(frame);
    bool on_paint = permanent_is_solid(frame, scene);
    bool paints = frame->view.blocks && scene->solid_paint && scene->trail == INFINITY;
    uint32_t stride =
        paints ? 1 + scene->world.ball_count * CELLS_PER_PAINTER / canvas_size(frame) : 1;
    for (uint32_t i = 0; i < scene->world.ball_count; i += stride) {
        Color color = scene_tint_at(scene, places[i].x, scene->styles[i].color);
        if (color == COLOR_SPEED)
            color = color_of_speed(vec_length(world_ball_at(&scene->world, i, now).vel),
                                   picture->trails.speed_scale);
        /* On paint of its own colour, a ball must be pale and solid to show, or dark on white. */
        bool white = color == 0xffffff || color == color_numbered(7) || color == color_numbered(15);
        Ink ink = {.color = on_paint && white ? COLOR_QUIET : color,
                   .role = ROLE_BALL,
                   .shade = paints && !on_paint,
                   .tone = on_paint && !white ? TONES - 1 : 0,
                   .crisp = !rich};
        double radius = greater(scene->world.balls[i].radius,
                                on_paint * 1.2 * frame->view.tall / frame->view.scale);
        radius *= frame->strokes < limit ? 1 - picture->fade : 0;
        disc_draw(frame, places[i], radius, ink, rich && !on_paint);
    }
    free(places);
}

void picture_finish(Picture *picture)
{
    if (picture->scene->letter_count > 0)
        letters_mend(&picture->frame, &picture->frame.drawn);
}

static void fade_ink(Ink *ink, int step)
{
    ink->shade = (uint8_t)(ink->shade + (SHADES - 1 - ink->shade) * (2 * step + 1) / 6);
}

/* Cells dim and lose dots, each at its own moment, so that the picture dissolves even with no
 * colour. Solid things dim all together, since holes in them would look like faults. */
static void fade_cells(Picture *picture)
{
    static const uint32_t dots_lost[FADE_STEPS] = {0, 0x21, 0x6b};
    Canvas *frame = &picture->frame;
    for (uint32_t i = 0; i < canvas_size(frame); i++) {
        Cell *cell = &frame->cells[i];
        if (cell->ink.role == ROLE_EMPTY)
            continue;
        double delay = cell->ink.mask
                           ? 0.4
                           : dither_at((int)i % frame->view.columns, (int)i / frame->view.columns);
        int step = (int)ceil(greater(picture->fade - 0.45 * delay, 0) / 0.55 * (FADE_STEPS - 0.5));
        step = picture->fade == 1 ? FADE_STEPS : step;
        if (step >= FADE_STEPS) {
            *cell = (Cell){0};
        } else if (step > 0) {
            cell->glyph &= cell_has_dots(*cell) ? ~dots_lost[step] : ~0U;
            fade_ink(&cell->ink, step);
            fade_ink(&cell->behind, step);
        }
    }
    picture->stale = true;
}

void picture_draw(Picture *picture, Instant now)
{
    const Scene *scene = picture->scene;
    double speed_scale = picture->trails.speed_scale;
    cellset_clear(&picture->restored);
    if (picture->walls[1].cells && !world_has_moving_body(&scene->world))
        picture_draw_walls(picture);
    if (picture->walls_changed)
        draw_still_walls(picture, now);
    picture->stale |= permanent_show(&picture->permanent, scene, speed_scale, &picture->frame.view);
    if (picture->stale || picture->fade > 0)
        restore_all(picture);
    picture->stale = false;
    restore_drawn(picture, &picture->frame);
    restore_drawn(picture, &picture->permanent.shown);
    if (picture->walls[1].cells)
        draw_moving_walls(picture, now);
    if (picture->detail != DETAIL_BARE || now.seconds > debris_end_of_round(&picture->debris))
        debris_draw(&picture->debris, scene, now.seconds, &picture->frame);
    draw_balls(picture, now);
    if (picture->detail == DETAIL_FULL && !permanent_is_solid(&picture->frame, scene))
        glows_draw(&picture->glows, scene, now.seconds, speed_scale, picture->walls,
                   &picture->frame);
    if (picture->fade > 0)
        fade_cells(picture);
}

PictureMemory picture_remember(const Picture *picture)
{
    size_t size = sizeof(PictureMemory) + trails_size(&picture->trails) +
                  picture->perch_count * sizeof(Vec) + debris_size(&picture->debris) +
                  paint_unshared_size(picture->permanent.paint);
    return (PictureMemory){trails_copy(&picture->trails),
                           paint_share(picture->permanent.paint),
                           picture->glows,
                           debris_copy(&picture->debris),
                           memory_copy(picture->perches, picture->perch_count, sizeof(Vec)),
                           picture->perch_count,
                           size};
}

void picture_recall(Picture *picture, const PictureMemory *memory)
{
    forget_run(picture);
    picture->trails = trails_copy(&memory->trails);
    picture->permanent.paint = paint_share(memory->paint);
    picture->glows = memory->glows;
    picture->debris = debris_copy(&memory->debris);
    picture->perches = memory_copy(memory->perches, memory->perch_count, sizeof(Vec));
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
    debris_free(&memory->debris);
    free(memory->perches);
    *memory = (PictureMemory){0};
}
