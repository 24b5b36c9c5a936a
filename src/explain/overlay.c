#include "explain/overlay.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "explain/diagram.h"
#include "explain/panel.h"
#include "view/raster.h"
#include "view/text.h"

static bool free_for_label(const Canvas *canvas, Spot at, int width)
{
    const Viewport *view = &canvas->view;
    if (at.x < 0 || at.x + width > view->columns || at.y < 0 || at.y >= view->rows)
        return false;
    for (int x = at.x; x < at.x + width; x++)
        if (canvas->cells[at.y * view->columns + x].ink.role >= ROLE_BALL)
            return false;
    /* Two labels need a space between them. */
    const Cell *first = &canvas->cells[at.y * view->columns + at.x];
    return (at.x == 0 || first[-1].ink.role != ROLE_TEXT) &&
           (at.x + width == view->columns || first[width].ink.role != ROLE_TEXT);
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

static void draw_mark(Canvas *canvas, const Mark *mark)
{
    /* In ASCII a kind of line has a character of its own, and in dots a spacing. */
    static const struct {
        uint32_t glyph;
        int dot_period, cell_period;
    } pens[] = {[MARK_SOLID] = {0, 1, 1},
                [MARK_EXTENSION] = {'.', 3, 2},
                [MARK_PERPENDICULAR] = {':', 2, 1},
                [MARK_NORMAL] = {'*', 2, 1},
                [MARK_GHOST] = {0, 1, 1}};
    bool dots = canvas->view.braille;
    if (mark->kind == MARK_LABEL) {
        label(canvas, mark->outline.centre, mark->text, mark->step);
    } else if (dots || mark->kind != MARK_GHOST) {
        Pen pen = pen_unbroken(ROLE_GUIDE, step_color(mark->step));
        pen.cell.glyph = pens[mark->kind].glyph;
        pen.period = dots ? pens[mark->kind].dot_period : pens[mark->kind].cell_period;
        raster_outline(canvas, mark->outline, pen);
    }
}

void overlay_explain(Canvas *canvas, const Lookahead *lookahead, const Sim *sim, Placing placing)
{
    if (lookahead->state != NEXT_KNOWN) {
        char text[64];
        snprintf(text, sizeof text,
                 sim->world->ball_count ? " Ball %u has no collision in sight "
                                        : " There is no ball ",
                 lookahead_number(lookahead, sim->world));
        Size size = {text_width(canvas, text), 1};
        text_put(canvas, placing_choose(canvas, sim, size, placing, NULL, NULL).corner, text,
                 COLOR_UNSET);
        return;
    }
    Geometry geometry = geometry_of(sim->world, lookahead, sim->now);
    Diagram diagram;
    diagram_make(&diagram, &geometry, 1 / canvas->view.scale, canvas->view.symbols);
    panel_draw(canvas, sim, &geometry, diagram.reach, placing);
    for (int i = 0; i < diagram.count; i++)
        draw_mark(canvas, &diagram.marks[i]);
}

void overlay_counter(Canvas *canvas, uint64_t collisions)
{
    char text[48];
    int width = snprintf(text, sizeof text, " Collisions: %" PRIu64 " ", collisions);
    Spot at = {(canvas->view.columns - width) / 2, canvas->view.first.y / CELL_DOTS_Y};
    text_put(canvas, at, text, COLOR_UNSET);
}
