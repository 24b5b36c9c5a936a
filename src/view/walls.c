#include "view/walls.h"

#include "view/disc.h"
#include "view/raster.h"

/* In dots. Walls of a smaller mean size than the first would clog a drawing if they were bold, and
 * those under the second even if they were just solid. */
#define LEAST_BOLD_WALL 16.0
#define LEAST_SOLID_WALL 3.0

/* In dots. A smaller peg is all of one colour, and a larger one has a rim round a dim inside. */
#define LEAST_RIMMED_PEG 4.5
enum { INSIDE_SHADE = 10 };

double walls_half_width(const World *world, const Viewport *view)
{
    double total = 0, count = 0;
    for (uint32_t i = 0; i < world->shape_count; i++) {
        Outline outline = shape_outline(&world->shapes[i]);
        if (outline.filled || !world_has_shape(world, i))
            continue;
        double size =
            outline.curved ? 2 * outline.half_axes.x : vec_distance(outline.line.a, outline.line.b);
        total += lesser(size * view->scale, 2 * LEAST_BOLD_WALL);
        /* A chain is one wall to the eye, however many segments it has. */
        count += 1.0 / lesser(world->bodies[world->shapes[i].body].count, 8);
    }
    if (!view->blocks || total < LEAST_SOLID_WALL * count)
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
    if (outline.filled && pen.half_width > 0 && (on_screen || dots >= LEAST_RIMMED_PEG)) {
        Ink ink = pen.cell.ink;
        ink.shade = dots < LEAST_RIMMED_PEG ? 0 : INSIDE_SHADE;
        ink.crisp = false;
        /* On a whole dot, all pegs of one size come out alike. */
        Vec at = viewport_to_dots(view, outline.centre);
        if (dots < LEAST_RIMMED_PEG) {
            disc_draw(canvas, viewport_from_dots(view, (Vec){round(at.x), round(at.y)}), radius,
                      ink, false);
            return;
        }
        disc_draw(canvas, outline.centre, radius, ink, false);
        outline.half_axes.x = outline.half_axes.y = radius - pen.half_width / view->scale;
    }
    /* A ring too small to have a hole reads better as a spot. */
    if (!outline.curved || dots >= (outline.filled ? 3 : 1) || !on_screen) {
        raster_outline(canvas, outline, pen);
    } else if (view->braille) {
        Vec at = viewport_to_dots(view, outline.centre);
        disc_draw_dotted(canvas, viewport_from_dots(view, (Vec){round(at.x), round(at.y)}), radius,
                         pen.cell);
    } else {
        pen.cell.glyph = '+';
        raster_dot(canvas, outline.centre, pen.cell);
    }
}

void walls_draw(Canvas *canvas, const Scene *scene, double half_width)
{
    const World *world = &scene->world;
    Pen pen = pen_solid(ROLE_WALL, COLOR_UNSET);
    pen.half_width = half_width;
    pen.cell.ink.crisp = true;
    for (uint32_t i = 0; i < world->shape_count; i++) {
        pen.cell.ink.color = scene_shape_ink(scene, i);
        if (world_has_shape(world, i))
            draw_outline(canvas, shape_outline(&world->shapes[i]), pen);
    }
    /* The first to be drawn gives a cell its colour, and the border should yield to a wall. */
    pen = pen_solid(ROLE_WALL, COLOR_QUIET);
    for (uint32_t i = 0; i < EDGE_COUNT && scene->border; i++)
        raster_dot(canvas, world_edge(world, i).a, (Cell){.glyph = '+', .ink = pen.cell.ink});
    for (uint32_t i = 0; i < EDGE_COUNT && scene->border; i++)
        raster_segment(canvas, world_edge(world, i), pen);
}
