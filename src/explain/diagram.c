#include "explain/diagram.h"

#include <stdio.h>

#include "base/memory.h"
#include "view/raster.h"
#include "view/text.h"

enum { CURVE_CHORDS = 24 };

static Pen guide_pen(const Canvas *canvas, Step step, uint32_t dotted_glyph)
{
    Pen pen = pen_solid(ROLE_GUIDE, step_color(step));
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
static void label(Canvas *canvas, Vec point, const char *text, Step step)
{
    static const Spot shifts[] = {{0, 0},  {1, 0}, {-1, 0},  {0, 1}, {0, -1}, {2, 0},
                                  {-2, 0}, {2, 1}, {-2, -1}, {3, 0}, {-3, 0}};
    Spot cell = viewport_cell_at(&canvas->view, point);
    int width = text_width(canvas, text);
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        Spot at = {cell.x - width / 2 + shifts[i].x, cell.y + shifts[i].y};
        if (free_for_label(canvas, at, width)) {
            text_put(canvas, at, text, step_color(step));
            return;
        }
    }
}

static void label_angle(Canvas *canvas, const Geometry *geometry, Vec ray, double degrees,
                        double reach)
{
    /* Inside the angle where it is wide enough to hold the figure, else just beside its ray. */
    char text[16];
    Vec aside = vec_unit(vec_step(ray, geometry->normal, -vec_dot(ray, geometry->normal)));
    double turn = (degrees > 30 ? degrees / 2 : degrees + 20) * PI / 180;
    Vec toward = vec_step(vec_scale(geometry->normal, cos(turn)), aside, sin(turn));
    snprintf(text, sizeof text, canvas->view.braille ? "%.1f°" : "%.1f", degrees);
    label(canvas, vec_step(geometry->hit.after.pos, toward, reach), text, STEP_BOUNCE);
}

/* The flight out of the contact, forward or (for -1) backward in time. Returns where it ends. */
static Vec draw_ray(Canvas *canvas, const Geometry *geometry, int sense, double length)
{
    Vec vel = sense > 0 ? geometry->outgoing : geometry->incoming;
    Flight flight = {geometry->hit.after.pos, vel, geometry->world->law};
    Vec pull = flight_acceleration(&flight, 0);
    double speed = hypot(vec_length(vel), sqrt(vec_length(pull) * length / 2));
    if (speed == 0)
        return flight.pos;
    double span = length / speed, pressing = -vec_dot(pull, geometry->normal);
    bool straight = flight_is_straight(&flight);
    if (!straight && sense < 0)
        span = lesser(span, instant_span(geometry->hit.before.since, geometry->hit.after.since));
    if (!straight && sense > 0 && pressing > 0) /* no further than it comes down again */
        span = lesser(span, fabs(2 * vec_dot(vel, geometry->normal) / pressing));
    int chords = straight ? 1 : CURVE_CHORDS;
    double step = sense * (sense < 0 ? greater(span, geometry->wait) : span) / chords;
    for (int i = 0; i < chords; i++) {
        Segment chord = {flight_pos(&flight, i * step), flight_pos(&flight, (i + 1) * step)};
        raster_segment(canvas, chord, guide_pen(canvas, STEP_BOUNCE, 0));
    }
    return flight_pos(&flight, sense * span);
}

static void draw_target(Canvas *canvas, const Geometry *geometry)
{
    Pen dotted = guide_pen(canvas, STEP_FOOT, ':');
    if (!geometry->has_line) {
        raster_segment(canvas, (Segment){geometry->centre, geometry->round.centre}, dotted);
        if (geometry->round.radius > 0)
            raster_circle(canvas, geometry->round.centre, geometry->round.radius,
                          guide_pen(canvas, STEP_LINE, 0));
        return;
    }
    Vec foot = segment_point(geometry->wall, geometry->foot);
    Vec along = vec_unit(vec_sub(geometry->wall.b, geometry->wall.a));
    double far = vec_length(geometry->world->size);
    raster_segment(canvas, geometry->wall, guide_pen(canvas, STEP_LINE, 0));
    Pen beyond = guide_pen(canvas, STEP_LINE, '.');
    beyond.period++;
    raster_segment(canvas, (Segment){vec_step(foot, along, -far), vec_step(foot, along, far)},
                   beyond);
    raster_segment(canvas, (Segment){geometry->centre, foot}, dotted);
}

static bool in_world(const Geometry *geometry, Vec point)
{
    Box world = box_grow((Box){{0, 0}, geometry->world->size}, 1e-9 * geometry->world->extent);
    return box_holds(world, point);
}

void diagram_draw(Canvas *canvas, const Geometry *geometry, double length)
{
    double radius = geometry->hit.after.radius;
    Vec pivot = geometry->hit.after.pos, normal_tip = vec_step(pivot, geometry->normal, length);
    Vec in_tip = draw_ray(canvas, geometry, -1, length),
        out_tip = draw_ray(canvas, geometry, 1, length);
    raster_segment(canvas, (Segment){geometry->contact, normal_tip},
                   guide_pen(canvas, STEP_BOUNCE, '*'));
    draw_target(canvas, geometry);
    if (geometry->wait > 0 && canvas->view.braille)
        raster_circle(canvas, pivot, radius, guide_pen(canvas, STEP_BOUNCE, 0));

    Vec behind = vec_scale(geometry->normal, -2 / canvas->view.scale);
    label(canvas, vec_add(geometry->contact, behind), "C", STEP_BOUNCE);
    Vec foot = segment_point(geometry->wall, geometry->foot);
    if (geometry->has_line && in_world(geometry, foot))
        label(canvas, foot, "F", STEP_FOOT);
    label(canvas, normal_tip, "N", STEP_BOUNCE);
    if (vec_length(geometry->incoming) > 0) {
        label(canvas, in_tip, "in", STEP_BOUNCE);
        label_angle(canvas, geometry, vec_scale(geometry->incoming, -1), geometry->incidence,
                    0.7 * length);
    }
    if (vec_length(geometry->outgoing) > 0) {
        label(canvas, out_tip, "out", STEP_BOUNCE);
        label_angle(canvas, geometry, geometry->outgoing, geometry->reflection, 0.7 * length);
    }
}
