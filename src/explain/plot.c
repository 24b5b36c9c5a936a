#include "explain/plot.h"

#include <stdio.h>
#include <wchar.h>

#include "view/text.h"

enum { GLYPH_LOWER_EIGHTH = 0x2581, EIGHTHS = 8, ALL_DOTS = 0xff };

/* `level` counts rows from the bottom. */
static Spot cell_at(Plot plot, int column, int level)
{
    return (Spot){plot.corner.x + column, plot.corner.y + plot.size.rows - 1 - level};
}

static void put(Plot plot, Spot at, uint32_t glyph, Color color)
{
    char text[8];
    snprintf(text, sizeof text, "%lc", (wint_t)glyph);
    text_put(plot.canvas, at, text, color);
}

void plot_bar(Plot plot, int column, double height, Color color)
{
    int eighths = (int)ceil(lesser(height, 1) * plot.size.rows * EIGHTHS);
    for (int level = 0; eighths > 0; level++, eighths -= EIGHTHS) {
        uint32_t block = GLYPH_LOWER_EIGHTH + (uint32_t)int_min(eighths, EIGHTHS) - 1;
        uint32_t plain = eighths > EIGHTHS / 2 ? '#' : '_';
        put(plot, cell_at(plot, column, level), plot.canvas->view.symbols ? block : plain, color);
    }
}

void plot_mark(Plot plot, int column, double height, Color color)
{
    int dots = plot.size.rows * CELL_DOTS_Y, dot = (int)clamp(height * dots, 0, dots - 1);
    int down = dots - 1 - dot;
    uint32_t dash = GLYPH_BRAILLE | braille_bit(0, down) | braille_bit(1, down);
    uint32_t plain = dot % CELL_DOTS_Y == 0 ? '.' : '*';
    put(plot, cell_at(plot, column, dot / CELL_DOTS_Y), plot.canvas->view.braille ? dash : plain,
        color);
}

void plot_dot(Plot plot, Vec place, Color color)
{
    const Viewport *view = &plot.canvas->view;
    Size dots = {plot.size.columns * CELL_DOTS_X, plot.size.rows * CELL_DOTS_Y};
    int x = (int)clamp(place.x * dots.columns, 0, dots.columns - 1);
    int y = (int)clamp((1 - place.y) * dots.rows, 0, dots.rows - 1);
    Spot at = {plot.corner.x + x / CELL_DOTS_X, plot.corner.y + y / CELL_DOTS_Y};
    if (at.x < 0 || at.x >= view->columns || at.y < 0 || at.y >= view->rows)
        return;
    uint32_t old = plot.canvas->cells[at.y * view->columns + at.x].glyph;
    uint32_t plain = y % CELL_DOTS_Y < CELL_DOTS_Y / 2 ? '\'' : '.';
    if (view->braille)
        put(plot, at, GLYPH_BRAILLE | (old == ' ' ? 0 : old & ALL_DOTS) | braille_bit(x, y), color);
    else
        put(plot, at, old == ' ' || old == plain ? plain : ':', color);
}
