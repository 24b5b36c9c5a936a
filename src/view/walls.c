#include "view/walls.h"

#include "sim/tap.h"
#include "view/disc.h"
#include "view/glyphs.h"
#include "view/letters.h"
#include "view/raster.h"
#include "view/silhouette.h"
#include "view/solid.h"

/* In dots. Walls of a smaller mean size than the first would clog a drawing if they were bold, and
 * those under the second even if they were just solid. */
#define LEAST_BOLD_WALL 16.0
#define LEAST_SOLID_WALL 3.0

/* In dots. Letters with smaller pixels than the first get a thin rim, or there would be nothing to
 * paint. Under the second they are fine print. */
#define LEAST_BOLD_PIXEL 3.2
#define LEAST_SOLID_PIXEL 2.2

/* A block that a group passes through is dim, and lies under the tails, so that its balls show.
 * Every other group is a little brighter, which parts two of like hues. */
enum { LAND_SHADE = 8 };

/* In dots. A smaller peg is all of one colour, and a larger one has a rim round a dim inside. */
#define LEAST_RIMMED_PEG 4.5
enum { INSIDE_SHADE = 10 };

/* Share of the world's height. A wider polygon may be a room with balls in it. */
#define WIDEST_BLOCK 0.15
enum { MOST_BLOCK_CORNERS = 12 };

bool walls_are_fine_print(const Scene *scene, const Viewport *view)
{
    return scene->stencil.shape_count > 0 && !isnan(scene->stencil.hue) &&
           scene->stencil.pixel * view->scale < LEAST_SOLID_PIXEL;
}

double walls_half_width(const Scene *scene, const Viewport *view)
{
    const World *world = &scene->world;
    double total = 0, count = 0;
    if (!view->blocks || walls_are_fine_print(scene, view))
        return 0;
    for (uint32_t i = 0; i < world->shape_count; i++) {
        Outline outline = shape_outline(&world->shapes[i]);
        if (outline.filled || !(world_has_shape(world, i) || world_body_of(world, i)->broken))
            continue;
        double size =
            outline.curved ? 2 * outline.half_axes.x : vec_distance(outline.line.a, outline.line.b);
        total += lesser(size * view->scale, 2 * LEAST_BOLD_WALL);
        /* A chain is one wall to the eye, however many segments it has. */
        count += 1.0 / lesser(world->bodies[world->shapes[i].body].count, 8);
    }
    if (total < LEAST_SOLID_WALL * count)
        return 0;
    return total < LEAST_BOLD_WALL * count
               ? 0.75
               : clamp(0.7 * view->scale * usual_dot(world->size), 1, 1.75);
}

static void draw_outline(Canvas *canvas, Outline outline, Pen pen)
{
    const Viewport *view = &canvas->view;
    double radius = greater(outline.half_axes.x, outline.half_axes.y), dots = radius * view->scale;
    bool on_screen = box_holds((Box){{0, 0}, view->world_size}, outline.centre);
    bool solid = outline.filled && pen.half_width > 0, rimmed = solid && dots >= LEAST_RIMMED_PEG;
    /* A ring too small to have a hole reads better as a spot. */
    bool spot = outline.curved && on_screen &&
                dots < (solid            ? LEAST_RIMMED_PEG
                        : outline.filled ? 3
                                         : 1);
    Ink ink = {pen.cell.ink.color, ROLE_WALL, .shade = rimmed ? INSIDE_SHADE : 0};
    if (spot && !view->braille)
        raster_dot(canvas, outline.centre,
                   (Cell){pen.cell.glyph ? pen.cell.glyph : '+', .ink = ink});
    else if (spot || rimmed)
        disc_draw(canvas, outline.centre, radius, ink,
                  rimmed  ? DISC_FLAT
                  : solid ? DISC_PEG
                          : DISC_DOTTED_PEG);
    if (rimmed)
        outline.half_axes.x = outline.half_axes.y = radius - pen.half_width / view->scale;
    if (!spot)
        raster_outline(canvas, outline, pen);
}

/* In a mosaic, slanted pieces would put points on a level or upright wall, and notches between. */
static bool draw_upright(Canvas *canvas, const Body *body, Outline outline, Pen pen)
{
    const Viewport *view = &canvas->view;
    Box box = box_between(outline.line.a, outline.line.b), world = {{0, 0}, view->world_size};
    Vec size = vec_scale(box_size(box), view->scale);
    double width = 1.8 * pen.half_width;
    if (!view->mosaic || width == 0 || outline.curved || motion_moves(&body->motion) ||
        size.x * size.y != 0 || !box_holds(world, box_centre(box)))
        return false;
    Vec middle = box_clamp(box_grow(world, -width / 2 / view->scale), box_centre(box));
    solid_tile(canvas, viewport_to_square(view, middle), vec_add(size, (Vec){width, width}),
               &(Light){.ink = pen.cell.ink});
    return true;
}

/* A small convex polygon that has an effect, such as a brick or a piston, is a solid block. */
static bool draw_block(Canvas *canvas, const World *world, const Body *body, Instant now, Ink ink)
{
    Round corners[MOST_BLOCK_CORNERS];
    Box box = BOX_EMPTY;
    if (!canvas->view.blocks || !body_has_effects(body) || body->count < 3 ||
        body->count > MOST_BLOCK_CORNERS)
        return false;
    double turning = 0;
    for (uint32_t i = 0; i < body->count; i++) {
        Segment side = world->shapes[body->first + i].segment,
                next = world->shapes[body->first + (i + 1) % body->count].segment;
        Vec way = vec_sub(side.b, side.a), on = vec_sub(next.b, next.a);
        if (!vec_equal(side.b, next.a))
            return false;
        turning += vec_angle(way, on);
        box = box_with(box, side.a);
        Vec corner = world_shape_at(world, body->first + i, now).segment.a;
        corners[i] = (Round){viewport_to_square(&canvas->view, corner), 0};
    }
    double breadth = lesser(box_size(box).x, box_size(box).y);
    if (turning > 2.001 * PI || breadth > WIDEST_BLOCK * world->size.y ||
        breadth * canvas->view.scale < 1.5)
        return false;
    /* A brick is paler while it has more hits to go. */
    ink.tone = (int8_t)(clamp(2.0 * body->hits - 2, 0, TONES - 2));
    if (body->group)
        ink = (Ink){ink.color, .role = ROLE_TRAIL, (uint8_t)(LAND_SHADE - body->group % 2 * 2),
                    .crisp = true};
    solid_draw(canvas, corners, body->count, &(Light){.ink = ink});
    return true;
}

/* The character that tells what a body does, or whose it is; or 0. One that has been given a colour
 * has the look that its author chose. */
static uint32_t mark_of(const Scene *scene, uint32_t index)
{
    const Body *body = &scene->world.bodies[index];
    unsigned char initial = (unsigned char)*scene_group_name(scene, body->group);
    if (body->claims && initial > ' ' && initial <= '~')
        return initial;
    bool has_own_look =
        scene->body_styles[index].color != COLOR_UNSET && !body->group && !body_warps(body);
    return has_own_look || !scene->world.has_effects ? 0 : (uint32_t)effects_look(body)->glyph;
}

/* What a ball may pass is dashed, and a bumper is bold. */
static void draw_body(Canvas *canvas, const Scene *scene, const Body *body, Pen pen, Instant now)
{
    const World *world = &scene->world;
    pen.cell.ink.color = scene_shape_ink(scene, body->first);
    if (pen.half_width > 0 && !body_warps(body) &&
        draw_block(canvas, world, body, now, pen.cell.ink))
        return;
    bool dashed = (body->group && !body->absorbs) || body_warps(body);
    pen.half_width *= dashed ? 0 : body->kick != 0 && !body->escapes ? 1.4 : 1;
    /* Slanted pieces make a smoother line of a wall that is a little wider than a cell. */
    if (canvas->view.mosaic && pen.half_width == 1 &&
        world->shapes[body->first].kind == SHAPE_SEGMENT)
        pen.half_width = 1.25;
    pen.pattern = 3;
    pen.period = canvas->view.braille && dashed ? 4 : 1;
    Pen exit_pen = {
        {'.', .ink = {pen.cell.ink.color, ROLE_TRAIL, .shade = INSIDE_SHADE / 2}}, 1, 3, 0};
    for (uint32_t i = body->first; i < body->first + body->count; i++) {
        Outline outline = world_outline_at(world, i, now);
        if (!draw_upright(canvas, body, outline, pen))
            draw_outline(canvas, outline, pen);
        if (body_warps(body))
            raster_outline(canvas, outline_shifted(outline, body->warp), exit_pen);
    }
}

/* Half of each stroke is clipped off, which leaves a rim within the letter. It has the colour that
 * the paint will have. */
static void draw_letters(Canvas *canvas, const Scene *scene)
{
    const Viewport *view = &canvas->view;
    Color color = scene->wall_color == COLOR_UNSET ? COLOR_OF_CLIP : scene->wall_color;
    Pen pen = {{.ink = {color, ROLE_WALL, PAINT_SHADE, .crisp = true}},
               1,
               1,
               scene->stencil.pixel * view->scale < LEAST_BOLD_PIXEL ? 0.6 : 1};
    for (uint32_t i = 0; i < scene->stencil.shape_count; i++)
        raster_segment(canvas, silhouette_side(scene, view, i), pen);
}

void walls_draw(Canvas *canvas, const Scene *scene, double half_width, bool moving, Instant now)
{
    const World *world = &scene->world;
    Pen pen = pen_unbroken(ROLE_WALL, COLOR_UNSET);
    Viewport view = canvas->view;
    pen.cell.ink.crisp = true;
    uint32_t letter_walls = canvas->clip ? scene->stencil.shape_count : 0;
    if (canvas->clip)
        draw_letters(canvas, scene);
    canvas->clip = NULL;
    for (uint32_t index = letter_walls; index < world->body_count; index++) {
        const Body *body = &world->bodies[index];
        if (body->gone || motion_moves(&body->motion) != moving)
            continue;
        if (body->first < scene->smash.count) {
            letters_put(canvas, scene, body->first,
                        world_shape_at(world, body->first, now).peg.centre);
            continue;
        }
        pen.cell.glyph = mark_of(scene, index);
        pen.half_width = half_width;
        /* With no colour only the mark can tell, so such a body is drawn as in ASCII. */
        if (view.colorless && pen.cell.glyph)
            pen.half_width = canvas->view.braille = canvas->view.blocks = false;
        draw_body(canvas, scene, body, pen, now);
        canvas->view = view;
    }
    for (uint32_t i = 0; !moving && i < world->tap_count; i++)
        if (tap_has_hood(&world->taps[i]))
            raster_outline(
                canvas, tap_hood(&world->taps[i]),
                (Pen){{'T', .ink = {TAP_INK, .role = ROLE_WALL, .crisp = true}}, 1, 1, half_width});
    if (view.mosaic && letter_walls == 0)
        glyphs_join(canvas);
    if (moving || !scene->border)
        return;
    pen = pen_unbroken(ROLE_WALL, COLOR_QUIET);
    for (uint32_t i = 0; i < EDGE_COUNT; i++)
        raster_dot(canvas, world_edge(world, i).a, (Cell){.glyph = '+', .ink = pen.cell.ink});
    for (uint32_t i = 0; i < EDGE_COUNT; i++)
        raster_segment(canvas, world_edge(world, i), pen);
}
