#include "explain/panel.h"

#include "base/memory.h"
#include "explain/caption.h"
#include "view/text.h"

/* So that changing figures do not move the panel. */
enum { LEAST_COLUMN_WIDTH = 36, RAY_SAMPLES = 4 };

/* A tall panel suits a contact near a side, and a wide one a contact in the middle. */
typedef enum { FORMAT_TALL, FORMAT_WIDE, FORMAT_BRIEF, FORMATS } Format;

typedef struct {
    Format format;
    Spot corner;
    Size size;
    int left_width;
} Panel;

/* 0 or 1, or -1 for a line that is left out. */
static int column_of(const Caption *text, int line, Format format)
{
    if (format == FORMAT_BRIEF && !text->lines[line].vital)
        return -1;
    return format == FORMAT_WIDE && text->lines[line].step == STEP_BOUNCE;
}

static Panel measure(const Canvas *canvas, const Caption *text, Format format)
{
    Size halves[2] = {{LEAST_COLUMN_WIDTH, 0}, {0, 0}};
    for (int i = 0; i < text->count; i++) {
        int half = column_of(text, i, format), width = text_width(canvas, text->lines[i].text) + 1;
        if (half >= 0)
            halves[half] = (Size){int_max(halves[half].columns, width), halves[half].rows + 1};
    }
    Size size = {halves[0].columns + halves[1].columns + 1,
                 int_max(halves[0].rows, halves[1].rows)};
    return (Panel){format, {0, 0}, size, halves[0].columns};
}

/* In dots, up to `enough`; 0 if the panel covers the point. */
static double clearance(const Viewport *view, Panel panel, Vec point, double enough)
{
    Spot cell = viewport_cell_at(view, point);
    double x = cell.x - clamp(cell.x, panel.corner.x, panel.corner.x + panel.size.columns - 1);
    double y = cell.y - clamp(cell.y, panel.corner.y, panel.corner.y + panel.size.rows - 1);
    return lesser(vec_length((Vec){x * CELL_DOTS_X, y * CELL_DOTS_Y}), enough);
}

/* It rests on the collision alone, so that the panel stays put while the ball flies. */
static double merit(const Viewport *view, Panel panel, const Geometry *geometry, double reach)
{
    const Collision *hit = &geometry->hit;
    bool fits = panel.corner.x + panel.size.columns <= view->columns && panel.corner.y >= 0;
    bool clear = clearance(view, panel, geometry->contact, 1) > 0;
    double merit = 4000 * clear + 2000 * fits + 1000 * (panel.format != FORMAT_BRIEF) +
                   8 * clearance(view, panel, geometry->contact, 6) +
                   clearance(view, panel, geometry->contact, 1000) / 1000;
    Vec rays[] = {geometry->normal, vec_unit(vec_scale(geometry->incoming, -1)),
                  vec_unit(geometry->outgoing)};
    Flight flight = ball_flight(&hit->before, geometry->world->law);
    double span = instant_span(hit->before.since, hit->after.since);
    for (int i = 0; i <= RAY_SAMPLES; i++) {
        double share = (double)i / RAY_SAMPLES;
        for (size_t k = 0; k < COUNT_OF(rays); k++)
            merit +=
                2 * clearance(view, panel, vec_step(hit->after.pos, rays[k], share * reach), 4);
        Vec centre = flight_pos(&flight, share * span);
        merit += clearance(view, panel, centre, 4);
        if (!geometry->has_line)
            continue;
        Segment perpendicular = {
            centre, segment_point(geometry->wall, segment_foot(geometry->wall, centre))};
        merit += clearance(view, panel, perpendicular.b, 4) +
                 2 * clearance(view, panel, segment_point(perpendicular, 0.5), 4);
    }
    return merit;
}

static Panel choose(const Canvas *canvas, const Geometry *geometry, const Caption *text,
                    double reach, int rows_kept)
{
    const Viewport *view = &canvas->view;
    Panel best = {0};
    double best_merit = -1;
    for (Format format = FORMAT_TALL; format < FORMATS; format++) {
        Panel panel = measure(canvas, text, format);
        Spot far = {int_max(view->columns - panel.size.columns - 1, 0),
                    view->rows - panel.size.rows - (rows_kept > 0 ? rows_kept : 1)};
        Spot near = {far.x > 0, far.y > 0 ? 1 : far.y};
        Spot corners[] = {near, {far.x, near.y}, {near.x, far.y}, far};
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            panel.corner = corners[i];
            double its_merit = merit(view, panel, geometry, reach);
            if (its_merit > best_merit) {
                best = panel;
                best_merit = its_merit;
            }
        }
    }
    return best;
}

void panel_draw(Canvas *canvas, const Geometry *geometry, double reach, int rows_kept)
{
    Caption text;
    caption_write(geometry, canvas->view.braille, &text);
    Panel panel = choose(canvas, geometry, &text, reach, rows_kept);
    text_clear(canvas, panel.corner, panel.size);
    Spot next[2] = {{panel.corner.x + 1, panel.corner.y},
                    {panel.corner.x + 1 + panel.left_width, panel.corner.y}};
    for (int i = 0; i < text.count; i++) {
        int column = column_of(&text, i, panel.format);
        if (column < 0)
            continue;
        text_put(canvas, next[column], text.lines[i].text, step_color(text.lines[i].step));
        next[column].y++;
    }
}
