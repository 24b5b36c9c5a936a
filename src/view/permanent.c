#include "view/permanent.h"

enum { MASTER_COLUMNS = 320, MASTER_ROWS = 120 };

Pen permanent_pen(Color color)
{
    Pen pen = pen_solid(ROLE_TRAIL, color);
    pen.cell.shade = 1;
    return pen;
}

static void copy_cell(PermanentTrails *permanent, uint32_t index)
{
    const Viewport *view = &permanent->master.view;
    Cell cell = permanent->master.cells[index];
    Spot at = {(int)index % view->columns, (int)index / view->columns};
    if (!view->braille) {
        raster_dot(&permanent->shown, viewport_cell_centre(view, at), cell);
        return;
    }
    for (int y = at.y * CELL_DOTS_Y; y < (at.y + 1) * CELL_DOTS_Y; y++)
        for (int x = at.x * CELL_DOTS_X; x < (at.x + 1) * CELL_DOTS_X; x++)
            if (cell.glyph & braille_bit(x, y))
                raster_dot(&permanent->shown, viewport_from_dots(view, (Vec){x + 0.5, y + 0.5}),
                           cell);
}

void permanent_resize(PermanentTrails *permanent, Viewport view)
{
    canvas_free(&permanent->shown);
    canvas_init(&permanent->shown, view);
    for (uint32_t i = 0; i < permanent->master.drawn.count; i++)
        copy_cell(permanent, permanent->master.drawn.items[i]);
}

void permanent_free(PermanentTrails *permanent)
{
    canvas_free(&permanent->shown);
    canvas_free(&permanent->master);
}

void permanent_record(PermanentTrails *permanent, const Flight *flight, double span, Color color)
{
    const Viewport *view = &permanent->shown.view;
    if (!permanent->master.cells)
        canvas_init(&permanent->master,
                    viewport_fit(view->world_size,
                                 (Display){{MASTER_COLUMNS, MASTER_ROWS},
                                           view->braille ? CHARSET_BRAILLE : CHARSET_ASCII,
                                           USUAL_CELL_ASPECT,
                                           false}));
    raster_flight(&permanent->shown, flight, 0, span, permanent_pen(color));
    raster_flight(&permanent->master, flight, 0, span, permanent_pen(color));
}
