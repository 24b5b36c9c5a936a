#include "explain/plot.h"

#include <stdio.h>

#include "base/glyph.h"
#include "view/text.h"

enum { GLYPH_LOWER_EIGHTH = 0x2581, EIGHTHS = 8, ALL_DOTS = 0xff };

/* Columns: for the numbers on the left; and for a bar with the gap after it. */
enum { AXIS_COLUMNS = 8, BIN_COLUMNS = 3, LEAST_ROWS = 4 };

static void plot_bar(Plot plot, int column, double height, Color color)
{
    int eighths = (int)ceil(lesser(height, 1) * plot.size.rows * EIGHTHS);
    for (int row = plot.size.rows - 1; eighths > 0; row--, eighths -= EIGHTHS) {
        uint32_t block = GLYPH_LOWER_EIGHTH + (uint32_t)int_min(eighths, EIGHTHS) - 1;
        uint32_t plain = eighths > EIGHTHS / 2 ? '#' : '_';
        text_put(plot.canvas, (Spot){plot.corner.x + column, plot.corner.y + row},
                 glyph_text(plot.canvas->view.symbols ? block : plain).text, color);
    }
}

/* The finest point that the characters allow. Dots that share a cell add up. */
static void plot_dot(Plot plot, Vec place, Color color)
{
    const Viewport *view = &plot.canvas->view;
    Size dots = {plot.size.columns * CELL_DOTS_X, plot.size.rows * CELL_DOTS_Y};
    int x = (int)clamp(place.x * dots.columns, 0, dots.columns - 1);
    int y = (int)clamp((1 - place.y) * dots.rows, 0, dots.rows - 1);
    Spot at = {plot.corner.x + x / CELL_DOTS_X, plot.corner.y + y / CELL_DOTS_Y};
    if (at.x < 0 || at.x >= view->columns || at.y < 0 || at.y >= view->rows)
        return;
    uint32_t old = plot.canvas->cells[at.y * view->columns + at.x].glyph;
    uint32_t glyph = y % CELL_DOTS_Y < CELL_DOTS_Y / 2 ? '\'' : '.';
    if (view->braille)
        glyph = ((old & ~(uint32_t)ALL_DOTS) == GLYPH_BRAILLE ? old : GLYPH_BRAILLE) |
                braille_bit(x, y);
    else if (old != glyph && (old == '\'' || old == '.' || old == ':'))
        glyph = ':';
    text_put(plot.canvas, at, glyph_text(glyph).text, color);
}

static void plot_line(Plot plot, Vec from, Vec to, Color color)
{
    Vec run = vec_sub(to, from);
    int steps = 1 + (int)greater(fabs(run.x) * plot.size.columns * CELL_DOTS_X,
                                 lesser(fabs(run.y), 1) * plot.size.rows * CELL_DOTS_Y);
    for (int i = 0; i <= steps; i++)
        plot_dot(plot, vec_step(from, run, (double)i / steps), color);
}

/* Lines across bars would leave little of either, so beside the lines of groups, bars become one
 * too. */
static void plot_series(Plot plot, const Chart *chart, const Series *series)
{
    bool bars =
        series->kind == SERIES_BARS && (chart->count < 2 || chart->series[1].kind != SERIES_LINE);
    for (uint32_t i = 0; i < series->count; i++) {
        Vec at = chart_share(chart, series->points[i]);
        for (int k = 0; bars && k < BIN_COLUMNS - 1; k++)
            plot_bar(plot, (int)i * BIN_COLUMNS + k, at.y, series->color);
        if (series->kind == SERIES_DOTS)
            plot_dot(plot, at, series->colors[i]);
        else if (!bars && i > 0)
            plot_line(plot, chart_share(chart, series->points[i - 1]), at, series->color);
    }
}

/* Names that do not fit are left out. */
static void put_legend(Plot plot, const Chart *chart)
{
    Spot at = plot.corner;
    for (const Series *series = chart->series; series < chart->series + chart->count; series++) {
        int width = text_width(plot.canvas, series->name);
        if (width == 0 || at.x + width > plot.corner.x + plot.size.columns)
            continue;
        text_put(plot.canvas, at, series->name, series->color);
        at.x += width + 2;
    }
}

static void put_number(Plot plot, Spot end, double number)
{
    Phrase figures = phrase(fabs(number) >= 1e5  ? "%.1e"
                            : fabs(number) >= 10 ? "%.0f"
                                                 : "%.2g",
                            number);
    end.x -= text_width(plot.canvas, figures.text);
    text_put(plot.canvas, end, figures.text, COLOR_UNSET);
}

void plot_draw(Plot plot, PlotKind kind, const Measures *found, const Tally *tally)
{
    if (plot.size.rows < LEAST_ROWS)
        return;
    int bins = (plot.size.columns - AXIS_COLUMNS) / BIN_COLUMNS;
    Chart chart = chart_make(kind, found, tally, bins);
    put_legend(plot, &chart);
    Plot inner = {plot.canvas,
                  {plot.corner.x + AXIS_COLUMNS, plot.corner.y + 1},
                  {bins * BIN_COLUMNS, plot.size.rows - 2}};
    Spot axis = {inner.corner.x - 1, inner.corner.y + inner.size.rows};
    for (int y = inner.corner.y; y < axis.y; y++)
        text_put(plot.canvas, (Spot){axis.x, y}, plot.canvas->view.symbols ? "│" : "|",
                 COLOR_QUIET);
    put_number(plot, (Spot){axis.x, inner.corner.y}, chart.range.high.y);
    put_number(plot, (Spot){axis.x, axis.y - 1}, chart.range.low.y);
    text_put(plot.canvas, axis, "0", COLOR_UNSET);
    text_put(
        plot.canvas,
        (Spot){axis.x + (inner.size.columns - text_width(plot.canvas, chart.x_label)) / 2, axis.y},
        chart.x_label, COLOR_UNSET);
    put_number(plot, (Spot){inner.corner.x + inner.size.columns, axis.y}, chart.range.high.x);
    /* Bars cover the theory, which shows in the gaps between them. */
    for (int i = 0; i < chart.count; i++)
        if (chart.series[i].kind == SERIES_DASHES)
            plot_series(inner, &chart, &chart.series[i]);
    for (int i = 0; i < chart.count; i++)
        if (chart.series[i].kind != SERIES_DASHES)
            plot_series(inner, &chart, &chart.series[i]);
    chart_free(&chart);
}
