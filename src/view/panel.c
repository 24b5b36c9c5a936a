#include "view/panel.h"

#include "sim/memory.h"
#include "view/text.h"

/* So that changing figures do not move the panel. */
enum { LEAST_COLUMN_WIDTH = 36, RAY_SAMPLES = 4 };

/* A tall panel suits a contact near a side, and a wide one a contact in the middle. */
typedef enum { SHAPE_TALL, SHAPE_WIDE, SHAPE_BRIEF, SHAPES } Shape;

typedef struct {
    Shape shape;
    Spot corner, size;
    int left_width;
} Panel;

/* 0 or 1, or -1 for a line that is left out. */
static int column_of(const LessonText *text, int line, Shape shape)
{
    if (shape == SHAPE_BRIEF && !text->lines[line].vital)
        return -1;
    return shape == SHAPE_WIDE && text->lines[line].color == COLOR_BOUNCE;
}

static Panel measure(const Canvas *canvas, const LessonText *text, Shape shape)
{
    Spot columns[2] = {{LEAST_COLUMN_WIDTH, 0}, {0, 0}};
    for (int i = 0; i < text->count; i++) {
        int column = column_of(text, i, shape), width = text_width(canvas, text->lines[i].text) + 1;
        if (column >= 0)
            columns[column] = (Spot){int_max(columns[column].x, width), columns[column].y + 1};
    }
    Spot size = {columns[0].x + columns[1].x + 1, int_max(columns[0].y, columns[1].y)};
    return (Panel){shape, {0, 0}, size, columns[0].x};
}

/* In dots, up to `enough`; 0 if the panel covers the point. */
static double clearance(const Viewport *view, Panel panel, Vec point, double enough)
{
    Spot cell = viewport_cell_at(view, point);
    double x = cell.x - clamp(cell.x, panel.corner.x, panel.corner.x + panel.size.x - 1);
    double y = cell.y - clamp(cell.y, panel.corner.y, panel.corner.y + panel.size.y - 1);
    return lesser(vec_length((Vec){x * CELL_DOTS_X, y * CELL_DOTS_Y}), enough);
}

/* It rests on the collision alone, so that the panel stays put while the ball flies. */
static double merit(const Viewport *view, Panel panel, const Lesson *lesson, double reach)
{
    const Collision *hit = &lesson->hit;
    bool fits = panel.corner.x + panel.size.x <= view->columns && panel.corner.y >= 0;
    bool clear = clearance(view, panel, lesson->contact, 1) > 0;
    double merit = 4000 * clear + 2000 * fits + 1000 * (panel.shape != SHAPE_BRIEF) +
                   8 * clearance(view, panel, lesson->contact, 6) +
                   clearance(view, panel, lesson->contact, 1000) / 1000;
    Vec rays[] = {lesson->normal, vec_unit(vec_scale(lesson->incoming, -1)),
                  vec_unit(lesson->outgoing)};
    double span = instant_span(hit->before.since, hit->after.since);
    for (int i = 0; i <= RAY_SAMPLES; i++) {
        double share = (double)i / RAY_SAMPLES;
        for (size_t k = 0; k < COUNT_OF(rays); k++)
            merit +=
                2 * clearance(view, panel, vec_step(hit->after.pos, rays[k], share * reach), 4);
        Vec centre = ball_pos_after(&hit->before, lesson->world->gravity, share * span);
        merit += clearance(view, panel, centre, 4);
        if (!lesson->has_line)
            continue;
        Wall perpendicular = {centre, wall_point(lesson->wall, wall_foot(lesson->wall, centre))};
        merit += clearance(view, panel, perpendicular.b, 4) +
                 2 * clearance(view, panel, wall_point(perpendicular, 0.5), 4);
    }
    return merit;
}

static Panel choose(const Canvas *canvas, const Lesson *lesson, const LessonText *text,
                    double reach, int rows_kept)
{
    const Viewport *view = &canvas->view;
    Panel best = {0};
    double best_merit = -1;
    for (Shape shape = SHAPE_TALL; shape < SHAPES; shape++) {
        Panel panel = measure(canvas, text, shape);
        Spot far = {int_max(view->columns - panel.size.x - 1, 0),
                    view->rows - panel.size.y - (rows_kept > 0 ? rows_kept : 1)};
        Spot near = {far.x > 0, far.y > 0 ? 1 : far.y};
        Spot corners[] = {near, {far.x, near.y}, {near.x, far.y}, far};
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            panel.corner = corners[i];
            double its_merit = merit(view, panel, lesson, reach);
            if (its_merit > best_merit) {
                best = panel;
                best_merit = its_merit;
            }
        }
    }
    return best;
}

void panel_draw(Canvas *canvas, const Lesson *lesson, double reach, int rows_kept)
{
    LessonText text;
    lesson_describe(lesson, canvas->view.braille, &text);
    Panel panel = choose(canvas, lesson, &text, reach, rows_kept);
    text_clear(canvas, panel.corner, panel.size);
    Spot next[2] = {{panel.corner.x + 1, panel.corner.y},
                    {panel.corner.x + 1 + panel.left_width, panel.corner.y}};
    for (int i = 0; i < text.count; i++) {
        int column = column_of(&text, i, panel.shape);
        if (column < 0)
            continue;
        text_put(canvas, next[column], text.lines[i].text, text.lines[i].color);
        next[column].y++;
    }
}
