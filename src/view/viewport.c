#include "view/viewport.h"

Viewport viewport_fit(Vec world_size, Display display)
{
    bool braille = display.charset != CHARSET_ASCII;
    Viewport view = {display.size.columns,
                     display.size.rows,
                     .braille = braille,
                     .blocks = display.charset >= CHARSET_BLOCKS && !display.widens,
                     .symbols = braille && !display.widens,
                     .colorless = display.colorless,
                     .tall = display.cell_aspect * CELL_DOTS_X / CELL_DOTS_Y};
    if (view.blocks && display.charset == CHARSET_MOSAIC)
        view.mosaic = display.slants_in_quarters ? MOSAIC_IN_QUARTERS : MOSAIC_IN_THIRDS;
    return viewport_refit(view, world_size, display.rows_kept);
}

Viewport viewport_refit(Viewport view, Vec world_size, int rows_kept)
{
    int across = view.columns * CELL_DOTS_X, down = int_max(view.rows - rows_kept, 1) * CELL_DOTS_Y;
    view.world_size = world_size;
    view.rows_kept = rows_kept;
    view.scale = lesser(across / world_size.x, down * view.tall / world_size.y);
    int width = (int)clamp(round(world_size.x * view.scale), 1, across);
    int height = (int)clamp(round(world_size.y * view.scale / view.tall), 1, down);
    view.first = (Spot){(across - width) / 2, (down - height) / 2};
    view.last = (Spot){view.first.x + width - 1, view.first.y + height - 1};
    return view;
}

Spot viewport_dot_at(const Viewport *view, Vec point)
{
    Vec dots = viewport_to_dots(view, point);
    return (Spot){(int)clamp(dots.x, view->first.x, view->last.x),
                  (int)clamp(dots.y, view->first.y, view->last.y)};
}

Spot viewport_cell_at(const Viewport *view, Vec point)
{
    Spot dot = viewport_dot_at(view, point);
    return (Spot){dot.x / CELL_DOTS_X, dot.y / CELL_DOTS_Y};
}

Vec viewport_from_dots(const Viewport *view, Vec dots)
{
    return (Vec){clamp((dots.x - view->first.x) / view->scale, 0, view->world_size.x),
                 clamp((dots.y - view->first.y) * view->tall / view->scale, 0, view->world_size.y)};
}

Vec viewport_cell_centre(const Viewport *view, Spot cell)
{
    Vec dots = {(cell.x + 0.5) * CELL_DOTS_X, (cell.y + 0.5) * CELL_DOTS_Y};
    return viewport_from_dots(view, dots);
}
