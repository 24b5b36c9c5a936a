#include "view/overlay.h"

#include <inttypes.h>

#include "sim/memory.h"
#include "view/panel.h"
#include "view/raster.h"
#include "view/text.h"

/* In dots, so that the drawing is as legible in any world. */
#define RAY_DOTS 30.0

enum { CURVE_CHORDS = 24 };

static Pen guide_pen(const Canvas *canvas, Color color, uint32_t dotted_glyph)
{
    Pen pen = pen_solid(ROLE_GUIDE, color);
    pen.cell.glyph = dotted_glyph;
    pen.period = dotted_glyph && canvas->view.braille ? 2 : 1;
    return pen;
}

static bool free_for_label(const Canvas *canvas, Spot at, int width)
{
    const Viewport *view = &canvas->view;
    if (at.x < 0 || at.x + width > view->columns || at.y < 0 || at.y >= view->rows)
        return false;
    for (int x = at.x; x < at.x + width; x++)
        if (canvas->cells[at.y * view->columns + x].role >= ROLE_BALL)
            return false;
    return true;
}

/* At the point, or else close by: a label covers no ball and no other text. */
static void label(Canvas *canvas, Vec point, const char *text, Color color)
{
    static const Spot shifts[] = {{0, 0},  {1, 0}, {-1, 0},  {0, 1}, {0, -1}, {2, 0},
                                  {-2, 0}, {2, 1}, {-2, -1}, {3, 0}, {-3, 0}};
    Spot cell = viewport_cell_at(&canvas->view, point);
    int width = text_width(canvas, text);
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        Spot at = {cell.x - width / 2 + shifts[i].x, cell.y + shifts[i].y};
        if (free_for_label(canvas, at, width)) {
            text_put(canvas, at, text, color);
            return;
        }
    }
}

static void label_angle(Canvas *canvas, const Lesson *lesson, Vec ray, double degrees, double reach)
{
    /* Inside the angle where it is wide enough to hold the figure, else just beside its ray. */
    char text[16];
    Vec aside = vec_unit(vec_step(ray, lesson->normal, -vec_dot(ray, lesson->normal)));
    double turn = (degrees > 30 ? degrees / 2 : degrees + 20) * PI / 180;
    Vec toward = vec_step(vec_scale(lesson->normal, cos(turn)), aside, sin(turn));
    snprintf(text, sizeof text, canvas->view.braille ? "%.1f°" : "%.1f", degrees);
    label(canvas, vec_step(lesson->hit.after.pos, toward, reach), text, COLOR_BOUNCE);
}

/* The flight out of the contact, forward or (for -1) backward in time. Returns where it ends. */
static Vec draw_ray(Canvas *canvas, const Lesson *lesson, int sense, double length)
{
    double gravity = lesson->world->gravity;
    Ball flight = lesson->hit.after;
    flight.vel = sense > 0 ? lesson->outgoing : vec_scale(lesson->incoming, -1);
    double speed = hypot(vec_length(flight.vel), sqrt(fabs(gravity) * length / 2));
    if (speed == 0)
        return flight.pos;
    double span = length / speed;
    if (gravity != 0 && sense < 0)
        span = lesser(span, instant_span(lesson->hit.before.since, flight.since));
    if (gravity * lesson->normal.y < 0 && sense > 0) /* no further than it comes down again */
        span = lesser(span,
                      fabs(2 * vec_dot(flight.vel, lesson->normal) / (gravity * lesson->normal.y)));
    double drawn = sense < 0 ? greater(span, lesson->wait) : span;
    int chords = gravity != 0 ? CURVE_CHORDS : 1;
    double step = drawn / chords;
    for (int i = 0; i < chords; i++) {
        Wall chord = {ball_pos_after(&flight, gravity, i * step),
                      ball_pos_after(&flight, gravity, (i + 1) * step)};
        raster_segment(canvas, chord, guide_pen(canvas, COLOR_BOUNCE, 0));
    }
    return ball_pos_after(&flight, gravity, span);
}

static void draw_target(Canvas *canvas, const Lesson *lesson)
{
    Pen dotted = guide_pen(canvas, COLOR_FOOT, ':');
    if (!lesson->has_line) {
        raster_segment(canvas, (Wall){lesson->centre, lesson->round.centre}, dotted);
        if (lesson->round.radius > 0)
            raster_circle(canvas, lesson->round.centre, lesson->round.radius,
                          guide_pen(canvas, COLOR_LINE, 0));
        return;
    }
    Vec foot = wall_point(lesson->wall, lesson->foot);
    Vec along = vec_unit(vec_sub(lesson->wall.b, lesson->wall.a));
    double far = vec_length(lesson->world->size);
    raster_segment(canvas, lesson->wall, guide_pen(canvas, COLOR_LINE, 0));
    Pen beyond = guide_pen(canvas, COLOR_LINE, '.');
    beyond.period++;
    raster_segment(canvas, (Wall){vec_step(foot, along, -far), vec_step(foot, along, far)}, beyond);
    raster_segment(canvas, (Wall){lesson->centre, foot}, dotted);
}

static bool in_world(const Lesson *lesson, Vec point)
{
    Box world = box_grow((Box){{0, 0}, lesson->world->size}, 1e-9 * lesson->world->extent);
    return box_holds(world, point);
}

static void draw_geometry(Canvas *canvas, const Lesson *lesson, double length)
{
    double radius = lesson->hit.after.radius;
    Vec pivot = lesson->hit.after.pos, normal_tip = vec_step(pivot, lesson->normal, length);
    Vec in_tip = draw_ray(canvas, lesson, -1, length),
        out_tip = draw_ray(canvas, lesson, 1, length);
    raster_segment(canvas, (Wall){lesson->contact, normal_tip},
                   guide_pen(canvas, COLOR_BOUNCE, '*'));
    draw_target(canvas, lesson);
    if (lesson->wait > 0 && canvas->view.braille)
        raster_circle(canvas, pivot, radius, guide_pen(canvas, COLOR_BOUNCE, 0));

    Vec behind = vec_scale(lesson->normal, -2 / canvas->view.scale);
    label(canvas, vec_add(lesson->contact, behind), "C", COLOR_BOUNCE);
    Vec foot = wall_point(lesson->wall, lesson->foot);
    if (lesson->has_line && in_world(lesson, foot))
        label(canvas, foot, "F", COLOR_FOOT);
    label(canvas, normal_tip, "N", COLOR_BOUNCE);
    if (vec_length(lesson->incoming) > 0) {
        label(canvas, in_tip, "in", COLOR_BOUNCE);
        label_angle(canvas, lesson, vec_scale(lesson->incoming, -1), lesson->incidence,
                    0.7 * length);
    }
    if (vec_length(lesson->outgoing) > 0) {
        label(canvas, out_tip, "out", COLOR_BOUNCE);
        label_angle(canvas, lesson, lesson->outgoing, lesson->reflection, 0.7 * length);
    }
}

void overlay_explain(Canvas *canvas, const Lesson *lesson, int rows_kept)
{
    double length = lesson->hit.after.radius +
                    greater(RAY_DOTS / canvas->view.scale, lesson->world->size.y / 4);
    panel_draw(canvas, lesson, length, rows_kept);
    draw_geometry(canvas, lesson, length);
}

void overlay_nothing_ahead(Canvas *canvas, uint32_t ball)
{
    char text[64];
    snprintf(text, sizeof text, " Ball %u has no collision in sight ", ball + 1);
    text_put(canvas, (Spot){1, 1}, text, COLOR_UNSET);
}

void overlay_counter(Canvas *canvas, uint64_t collisions)
{
    char text[48];
    int width = snprintf(text, sizeof text, " Collisions: %" PRIu64 " ", collisions);
    Spot at = {(canvas->view.columns - width) / 2, canvas->view.first.y / CELL_DOTS_Y};
    text_put(canvas, at, text, COLOR_UNSET);
}
