#include "view/endless.h"

enum { MASTER_COLUMNS = 320, MASTER_ROWS = 120 };

Pen endless_pen(Color color)
{
    Pen pen = pen_solid(ROLE_TRAIL, color);
    pen.cell.shade = 1;
    return pen;
}

static void copy_cell(Endless *endless, uint32_t index)
{
    const Viewport *view = &endless->master.view;
    Cell cell = endless->master.cells[index];
    Spot at = {(int)index % view->columns, (int)index / view->columns};
    if (!view->braille) {
        raster_dot(&endless->shown, viewport_cell_centre(view, at), cell);
        return;
    }
    for (int y = at.y * CELL_DOTS_Y; y < (at.y + 1) * CELL_DOTS_Y; y++)
        for (int x = at.x * CELL_DOTS_X; x < (at.x + 1) * CELL_DOTS_X; x++)
            if (cell.glyph & braille_bit(x, y))
                raster_dot(&endless->shown, viewport_from_dots(view, (Vec){x + 0.5, y + 0.5}),
                           cell);
}

void endless_resize(Endless *endless, Viewport view)
{
    canvas_free(&endless->shown);
    canvas_init(&endless->shown, view);
    for (uint32_t i = 0; i < endless->master.drawn.count; i++)
        copy_cell(endless, endless->master.drawn.items[i]);
}

void endless_free(Endless *endless)
{
    canvas_free(&endless->shown);
    canvas_free(&endless->master);
}

void endless_record(Endless *endless, const Ball *flight, double gravity, double span, Color color)
{
    const Viewport *view = &endless->shown.view;
    if (!endless->master.cells)
        canvas_init(&endless->master,
                    viewport_fit(view->world_size, MASTER_COLUMNS, MASTER_ROWS, view->braille));
    raster_flight(&endless->shown, flight, gravity, 0, span, endless_pen(color));
    raster_flight(&endless->master, flight, gravity, 0, span, endless_pen(color));
}
