#include "explain/overlay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "view/raster.h"
#include "view/text.h"

/* The least width keeps changing figures from moving the panel. */
enum { LEAST_COLUMN_WIDTH = 36 };

typedef enum { FORMAT_TALL, FORMAT_WIDE, FORMAT_BRIEF } Format;

/* In its own place, or else beside its subject; and off the walls if it can be, since it would look
 * like a gap in one. A number on an axis would mislead anywhere but in its place. */
static void label(Canvas *canvas, const Mark *mark)
{
    Color color = step_color(mark->step);
    Spot at = viewport_cell_at(&canvas->view, mark->outline.centre);
    int width = text_width(canvas, mark->text);
    at.x = int_max(int_min(at.x - width / 2, canvas->view.columns - width), 0);
    for (int spares_walls = true; spares_walls >= false; spares_walls--)
        if (text_put_if_free(canvas, at, mark->text, color, spares_walls) ||
            (mark->step != STEP_AXES &&
             text_put_beside(canvas, box_between(mark->outline.line.a, mark->outline.line.b),
                             mark->text, color, spares_walls)))
            return;
}

void overlay_draw_mark(Canvas *canvas, const Mark *mark)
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
        label(canvas, mark);
    } else if (mark->kind == MARK_GRID) {
        raster_dot(canvas, mark->outline.centre,
                   (Cell){'.', .ink = {COLOR_QUIET, .role = ROLE_TRAIL, SHADES / 2}});
    } else if (dots || mark->kind != MARK_GHOST) {
        Pen pen = pen_unbroken(ROLE_GUIDE, step_color(mark->step));
        pen.cell.glyph = pens[mark->kind].glyph;
        pen.period = dots ? pens[mark->kind].dot_period : pens[mark->kind].cell_period;
        raster_outline(canvas, mark->outline, pen);
    }
}

void sheet_draw(Canvas *canvas, const Sheet *sheet, int rows_kept)
{
    Viewport view = canvas->view;
    Vec shift = vec_scale(sheet->bounds.low, -1);
    if (!vec_equal(box_size(sheet->bounds), view.world_size)) {
        for (uint32_t i = 0; i < canvas_size(canvas); i++) {
            canvas->cells[i] = (Cell){0};
            cellset_add(&canvas->drawn, i);
        }
        canvas->view = viewport_refit(view, box_size(sheet->bounds), rows_kept);
    }
    for (uint32_t i = 0; i < sheet->mark_count; i++) {
        Mark mark = sheet->marks[i];
        mark.outline = outline_shifted(mark.outline, shift);
        overlay_draw_mark(canvas, &mark);
    }
    canvas->view = view;
}

/* Lays the caption out from a corner, and returns its size. With `draws` false it only measures. */
static Size put_caption(Canvas *canvas, const Sheet *sheet, Format format, Spot corner, bool draws)
{
    Size size = {1, 0};
    for (int column = 0; column < 2; column++) {
        int width = column == 0 ? LEAST_COLUMN_WIDTH : 0, row = 0;
        for (int i = 0; i < sheet->line_count; i++) {
            const char *text = sheet->lines[i];
            Step step = sheet->steps[i];
            if ((format == FORMAT_BRIEF && !sheet->vital[i]) ||
                column != (format == FORMAT_WIDE && step == STEP_BOUNCE))
                continue;
            if (draws)
                text_put(canvas, (Spot){corner.x + size.columns, corner.y + row}, text,
                         step_color(step));
            width = int_max(width, text_width(canvas, text) + 1);
            row++;
        }
        size = (Size){size.columns + width, int_max(size.rows, row)};
    }
    return size;
}

static Box cells_of(const Viewport *view, Box box)
{
    Spot low = viewport_cell_at(view, box.low), high = viewport_cell_at(view, box.high);
    return (Box){{low.x, low.y}, {high.x, high.y}};
}

/* The panel goes in the corner opposite the contact, so it stays put while the ball flies. It keeps
 * off the diagram if it can; else off the flight, or at least off the contact. A tall panel suits a
 * contact near a side, and a wide one a contact in the middle. */
static void draw_panel(Canvas *canvas, const Sheet *sheet, int rows_kept)
{
    const Viewport *view = &canvas->view;
    Spot at = viewport_cell_at(view, sheet->flight.b), corner;
    Corner opposite = (2 * at.x < view->columns ? TOP_RIGHT : TOP_LEFT) |
                      (2 * at.y < view->rows ? BOTTOM_LEFT : TOP_LEFT);
    bool in_middle = abs(2 * at.x - view->columns) < view->columns / 2;
    Box path = box_between(sheet->flight.a, sheet->flight.b);
    const Box spared[] = {box_join(path, sheet->rays), path, box_with(sheet->rays, sheet->flight.b),
                          box_around(sheet->flight.b, 0)};
    for (size_t tried = 0;; tried++) {
        bool last = tried == 2 * COUNT_OF(spared);
        Format format = last ? FORMAT_BRIEF : tried % 2 != in_middle ? FORMAT_WIDE : FORMAT_TALL;
        Size size = put_caption(canvas, sheet, format, at, false);
        Box cells = cells_of(view, spared[(tried - last) / 2]);
        if (text_find_corner(canvas, size, rows_kept, opposite, cells, &corner) || last) {
            text_clear(canvas, corner, size);
            put_caption(canvas, sheet, format, corner, true);
            return;
        }
    }
}

/* For a screen that has no symbols. */
static void spell_out(char *text, size_t size)
{
    static const struct {
        const char *symbol, *spelling;
    } table[] = {{"θ", "theta"}, {"α", "alpha"}, {"×", "*"},
                 {"−", "-"},     {"→", "->"},    {"° from", " degrees from"},
                 {"°", ""}};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        for (char *at = strstr(text, table[i].symbol); at; at = strstr(at, table[i].symbol))
            snprintf(at, size - (size_t)(at - text), "%s",
                     phrase("%s%s", table[i].spelling, at + strlen(table[i].symbol)).text);
}

void overlay_explain(Canvas *canvas, const Lookahead *lookahead, const Sim *sim, int rows_kept)
{
    Sheet sheet = sheet_of_collision(lookahead, sim, 1 / canvas->view.scale);
    for (int i = 0; i < sheet.line_count && !canvas->view.symbols; i++)
        spell_out(sheet.lines[i], sizeof sheet.lines[i]);
    for (uint32_t i = 0; i < sheet.mark_count && !canvas->view.symbols; i++)
        spell_out(sheet.marks[i].text, sizeof sheet.marks[i].text);
    draw_panel(canvas, &sheet, rows_kept);
    sheet_draw(canvas, &sheet, rows_kept);
    free(sheet.marks);
}
