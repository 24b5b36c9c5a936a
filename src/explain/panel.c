#include "explain/panel.h"

#include "base/memory.h"
#include "explain/caption.h"
#include "view/text.h"

/* The width keeps changing figures from moving the panel. */
enum { LEAST_COLUMN_WIDTH = 36, RAY_SAMPLES = 4 };

/* Costs, in cells of wall: of hiding the contact, of running off the screen, of leaving lines out,
 * and of coming a dot too near the contact or a point of the diagram. */
#define CONTACT_COST 40000.0
#define CUT_OFF_COST 20000.0
#define BRIEF_COST 10000.0
#define NEAR_CONTACT_COST 20.0
#define NEAR_DIAGRAM_COST 2.5

/* In dots: how far to keep from those. */
#define CONTACT_MARGIN 6.0
#define DIAGRAM_MARGIN 4.0

/* A tall panel suits a contact near a side, and a wide one a contact in the middle. */
typedef enum { FORMAT_TALL, FORMAT_WIDE, FORMAT_BRIEF, FORMATS } Format;

typedef struct {
    const Viewport *view;
    const Geometry *geometry;
    double reach;
} Subject;

/* 0 or 1, or -1 for a line that is left out. */
static int column_of(const Caption *caption, int line, Format format)
{
    if (format == FORMAT_BRIEF && !caption->lines[line].vital)
        return -1;
    return format == FORMAT_WIDE && caption->lines[line].step == STEP_BOUNCE;
}

static Size size_of_column(const Canvas *canvas, const Caption *caption, Format format, int column)
{
    Size size = {column == 0 ? LEAST_COLUMN_WIDTH : 0, 0};
    for (int i = 0; i < caption->count; i++)
        if (column_of(caption, i, format) == column)
            size = (Size){int_max(size.columns, text_width(canvas, caption->lines[i].text) + 1),
                          size.rows + 1};
    return size;
}

static double crowding(const Subject *subject, Place place, Vec point)
{
    return DIAGRAM_MARGIN - placing_clearance(subject->view, place, point, DIAGRAM_MARGIN);
}

/* It rests on the collision alone, so that the panel stays put while the ball flies. */
static double cost_to_diagram(const void *context, Place place)
{
    const Subject *subject = context;
    const Geometry *geometry = subject->geometry;
    const Collision *hit = &geometry->hit;
    Vec rays[] = {geometry->normal, vec_unit(vec_scale(geometry->incoming, -1)),
                  vec_unit(geometry->outgoing)};
    Flight flight = ball_flight(&hit->before, geometry->world->law);
    double span = instant_span(hit->before.since, hit->after.since), near = 0;
    for (int i = 0; i <= RAY_SAMPLES; i++) {
        double share = (double)i / RAY_SAMPLES;
        for (size_t k = 0; k < COUNT_OF(rays); k++)
            near += 2 * crowding(subject, place,
                                 vec_step(hit->after.pos, rays[k], share * subject->reach));
        Vec centre = flight_pos(&flight, share * span);
        near += crowding(subject, place, centre);
        if (geometry->kind == TARGET_ROUND)
            continue;
        Segment perpendicular = {centre, shape_foot(&geometry->shape, centre, &(bool){false})};
        near += crowding(subject, place, perpendicular.b) +
                2 * crowding(subject, place, segment_point(perpendicular, 0.5));
    }
    double clear = placing_clearance(subject->view, place, geometry->contact, CONTACT_MARGIN);
    return CONTACT_COST * (clear == 0) + NEAR_CONTACT_COST * (CONTACT_MARGIN - clear) +
           NEAR_DIAGRAM_COST * near;
}

void panel_draw(Canvas *canvas, const Sim *sim, const Geometry *geometry, double reach,
                Placing placing)
{
    const Viewport *view = &canvas->view;
    Caption caption;
    caption_write(geometry, view->symbols, &caption);
    Place best = {.cost = INFINITY};
    Format chosen = FORMAT_TALL;
    for (Format format = FORMAT_TALL; format < FORMATS; format++) {
        Size left = size_of_column(canvas, &caption, format, 0);
        Size right = size_of_column(canvas, &caption, format, 1);
        Size size = {left.columns + right.columns + 1, int_max(left.rows, right.rows)};
        Place place = placing_choose(canvas, sim, size, placing, cost_to_diagram,
                                     &(Subject){view, geometry, reach});
        bool fits = size.columns <= view->columns && size.rows + placing.rows_kept <= view->rows;
        place.cost += CUT_OFF_COST * !fits + BRIEF_COST * (format == FORMAT_BRIEF);
        if (place.cost < best.cost) {
            best = place;
            chosen = format;
        }
    }

    text_clear(canvas, best.corner, best.size);
    Spot next[2] = {{best.corner.x + 1, best.corner.y}, {best.corner.x + 1, best.corner.y}};
    next[1].x += size_of_column(canvas, &caption, chosen, 0).columns;
    for (int i = 0; i < caption.count; i++) {
        int column = column_of(&caption, i, chosen);
        if (column < 0)
            continue;
        text_put(canvas, next[column], caption.lines[i].text, step_color(caption.lines[i].step));
        next[column].y++;
    }
}
