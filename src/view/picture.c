#include "view/picture.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sim/contact.h"
#include "view/disc.h"
#include "view/fade.h"
#include "view/letters.h"
#include "view/silhouette.h"
#include "view/walls.h"

/* A frame's budget for discs. Past it the screen is covered many times over, and dots will do. */
enum { DISC_STROKES_PER_CELL = 16 };

/* Of the balls that paint, only one for so many cells is shown, or they would hide their work. */
enum { CELLS_PER_PAINTER = 30 };

/* Under a puzzle, for its question and its aim. */
enum { PUZZLE_ROWS = 2 };

static void restore_cell(Picture *picture, uint32_t index)
{
    Cell cell = picture->walls.cells[index];
    if (!picture->trails_hidden && picture->paint.cells) {
        Cell paint = picture->paint.cells[index];
        if (paint.ink.role != ROLE_EMPTY)
            cell = silhouette_paint(cell, paint,
                                    picture->silhouette ? &picture->silhouette[index] : NULL);
    }
    picture->frame.cells[index] = cell;
    cellset_add(&picture->restored, index);
}

static void restore_drawn(Picture *picture, Canvas *canvas)
{
    for (uint32_t i = 0; i < canvas->drawn.count; i++)
        restore_cell(picture, canvas->drawn.items[i]);
    cellset_clear(&canvas->drawn);
}

static void draw_still_walls(Picture *picture, Instant now)
{
    const Scene *scene = picture->scene;
    const Viewport *view = &picture->frame.view;
    picture->wall_width = picture->under_diagram ? 0 : walls_half_width(scene, view);
    canvas_free(&picture->walls);
    canvas_init(&picture->walls, *view);
    free(picture->silhouette);
    picture->walls.clip = picture->silhouette = silhouette_find(scene, view);
    walls_draw(&picture->walls, scene, picture->wall_width, false, now);
    picture->walls_changed = false;
    picture->stale = true;
}

static void draw_new_paint(Picture *picture)
{
    const Past *past = &picture->past;
    if (past->permanent.count > 0 && !picture->paint.cells)
        canvas_init(&picture->paint, picture->frame.view);
    picture->paint.clip = picture->silhouette;
    permanent_draw_log(&picture->paint, picture->scene, &past->permanent, picture->daubs_drawn,
                       past->trails.speed_scale);
    picture->daubs_drawn = past->permanent.count;
}

void picture_repaint(Picture *picture)
{
    canvas_free(&picture->paint);
    picture->daubs_drawn = 0;
    picture->walls_changed = true;
}

void picture_set_detail(Picture *picture, Detail detail, bool under_diagram)
{
    picture->detail = detail == DETAIL_FULL && under_diagram ? DETAIL_SOBER : detail;
    picture->walls_changed |= under_diagram != picture->under_diagram;
    picture->under_diagram = under_diagram;
}

void picture_resize(Picture *picture, Display display)
{
    canvas_free(&picture->frame);
    cellset_free(&picture->restored);
    const World *world = &picture->scene->world;
    display.rows_kept = world_is_puzzle(world) ? PUZZLE_ROWS : display.rows_kept;
    canvas_init(&picture->frame, viewport_fit(world->size, display));
    cellset_init(&picture->restored, canvas_size(&picture->frame));
    picture_repaint(picture);
}

void picture_init(Picture *picture, const Scene *scene, Display display)
{
    *picture = (Picture){.scene = scene};
    picture_resize(picture, display);
    picture_refit(picture);
}

void picture_free(Picture *picture)
{
    canvas_free(&picture->frame);
    cellset_free(&picture->restored);
    canvas_free(&picture->walls);
    canvas_free(&picture->paint);
    free(picture->silhouette);
    past_free(&picture->past);
    *picture = (Picture){0};
}

void picture_refit(Picture *picture)
{
    past_fit(&picture->past, picture->scene);
    picture_repaint(picture);
}

void picture_burst_body(Picture *picture, uint32_t body, const Ball *blow)
{
    debris_burst_body(&picture->past.debris, picture->scene, body, blow);
    const Scene *scene = picture->scene;
    /* Letters break many times a second, and where nothing else stands they can just be wiped. */
    if (scene->smash.count != scene->world.body_count || picture->walls_changed) {
        picture->walls_changed = true;
        return;
    }
    uint32_t cell = letters_cell(&picture->frame, scene, body,
                                 world_shape_at(&scene->world, body, blow->since).peg.centre);
    for (uint32_t i = 0; cell != UINT32_MAX && i < scene->smash.letters[body].width; i++) {
        picture->walls.cells[cell + i] = (Cell){0};
        cellset_add(&picture->frame.drawn, cell + i);
    }
}

void picture_hear(Picture *picture, const Collision *collision)
{
    const World *world = &picture->scene->world;
    past_hear(&picture->past, picture->scene, collision);
    if (collision->fate == FATE_BREAKS_TARGET) {
        Ball blow = ball_at(&collision->before, world->law, collision->after.since);
        picture_burst_body(picture, world->shapes[collision->target.index].body, &blow);
    } else if (collision->effects && contact_is_shape(collision->target)) {
        const Body *body = world_body_of(world, collision->target.index);
        picture->walls_changed |=
            !motion_moves(&body->motion) &&
            (collision_has(collision, EFFECT_HITS) || collision_has(collision, EFFECT_CLAIM) ||
             (collision_has(collision, EFFECT_SPLIT) && body->twins == 0));
    }
}

static uint32_t count_permanent_trails(const Scene *scene)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->world.ball_count; i++)
        count += scene_stated_trail(scene, i) == INFINITY;
    return count;
}

/* Each ball goes on top of the trails, and of the balls before it. */
static void draw_balls(Picture *picture, uint32_t painters, Instant now)
{
    const Scene *scene = picture->scene;
    Canvas *frame = &picture->frame;
    Vec *places = memory_zeroed(scene->world.ball_count, sizeof(Vec));
    for (uint32_t i = 0; i < scene->world.ball_count; i++)
        places[i] = past_perched(&picture->past, &scene->world, i,
                                 world_ball_at(&scene->world, i, now).pos);
    frame->clip = painters > 0 ? picture->silhouette : NULL;
    if (picture->past.trails.showing > 0 && !picture->trails_hidden)
        trails_draw(&picture->past.trails, scene, places, now, picture->detail, frame);

    bool rich = picture->detail == DETAIL_FULL || picture->under_diagram;
    size_t limit = frame->strokes + (size_t)DISC_STROKES_PER_CELL * canvas_size(frame);
    bool solid = permanent_is_solid(frame, scene);
    uint32_t stride = 1 + painters * CELLS_PER_PAINTER / canvas_size(frame), passed = 0;
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        bool paints = painters > 0 && scene_stated_trail(scene, i) == INFINITY,
             on_paint = paints && solid;
        if ((paints && passed++ % stride != 0) ||
            (on_paint && picture->silhouette && picture->painters_hidden))
            continue;
        Color color = scene_tint_at(scene, places[i].x, scene->styles[i].color);
        if (color == COLOR_SPEED)
            color = color_of_speed(vec_length(world_ball_at(&scene->world, i, now).vel),
                                   picture->past.trails.speed_scale);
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
        Spot cell = viewport_cell_at(&frame->view, places[i]);
        bool within = on_paint && picture->silhouette &&
                      picture->silhouette[cell.y * frame->view.columns + cell.x].ink.mask;
        frame->clip = within ? picture->silhouette : NULL;
        disc_draw(frame, places[i], radius, ink,
                  on_paint ? DISC_PEG
                  : rich   ? DISC_SPHERE
                           : DISC_FLAT);
    }
    frame->clip = NULL;
    free(places);
}

void picture_finish(Picture *picture)
{
    if (picture->scene->smash.count > 0 || picture->scene->label_bytes > 0)
        letters_mend(&picture->frame, &picture->frame.drawn);
}

void picture_draw(Picture *picture, Instant now)
{
    const Scene *scene = picture->scene;
    cellset_clear(&picture->restored);
    if (picture->walls_changed)
        draw_still_walls(picture, now);
    draw_new_paint(picture);
    picture->stale |= picture->fade > 0;
    for (uint32_t i = 0; picture->stale && i < canvas_size(&picture->frame); i++)
        restore_cell(picture, i);
    restore_drawn(picture, &picture->frame);
    restore_drawn(picture, &picture->paint);
    if (world_has_moving_body(&scene->world))
        walls_draw(&picture->frame, scene, picture->wall_width, true, now);
    uint32_t painters =
        picture->frame.view.blocks && scene->solid_paint ? count_permanent_trails(scene) : 0;
    bool painted = painters > 0 && permanent_is_solid(&picture->frame, scene);
    if (picture->detail == DETAIL_FULL && !painted)
        glows_draw(&picture->past.glows, scene, now.seconds, picture->past.trails.speed_scale,
                   &picture->frame);
    double regathering = now.seconds - (scene->round_ends - REGATHERING);
    if (regathering > 0)
        letters_regather(&picture->frame, scene, regathering);
    if (picture->detail != DETAIL_BARE)
        debris_draw(&picture->past.debris, scene, now.seconds, ROLE_TRAIL, &picture->frame);
    draw_balls(picture, painters, now);
    picture->stale = picture->fade > 0;
    if (picture->fade > 0)
        fade_canvas(&picture->frame, picture->fade);
}

void picture_recall(Picture *picture, const Past *past)
{
    past_free(&picture->past);
    picture->past = past_copy(past);
    picture_repaint(picture);
}
