#include "explain/stats.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "explain/geometry.h"
#include "explain/measure.h"
#include "explain/plot.h"
#include "view/text.h"

enum {
    FIGURE_ROWS = 3,
    SECOND_FIGURE = 21, /* its column */
    LEAST_COLUMNS = 42,
    MOST_COLUMNS = 74,
    LEAST_ROWS = 12,
    MOST_ROWS = 22,
};

/* The histogram reaches to this many times the root mean square speed, past all but 1 ball in
 * 2,500. Maxwell's curve peaks at this share of its height, since bars may rise above it. */
#define SPEED_RANGE 2.8
#define CURVE_HEIGHT 0.72

static void say(Canvas *canvas, Spot at, const char *format, ...) PRINTF_LIKE(3);
static void say(Canvas *canvas, Spot at, const char *format, ...)
{
    char text[100];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_put(canvas, at, text, COLOR_UNSET);
}

static double above_rounding(double value, double scale)
{
    return fabs(value) > 1e-9 * scale ? value : 0;
}

static void draw_figures(Canvas *canvas, Spot at, const Sim *sim, Measures found)
{
    int second = at.x + SECOND_FIGURE;
    say(canvas, at, sim->now.seconds < 0.1 ? "time %.2g s" : "time %.1f s", sim->now.seconds);
    say(canvas, (Spot){second, at.y}, "collisions %" PRIu64, sim->collisions);
    say(canvas, (Spot){at.x, at.y + 1}, "energy %.7g", found.kinetic + found.potential);
    say(canvas, (Spot){second, at.y + 1}, "momentum %.5g",
        above_rounding(vec_length(found.momentum), found.momentum_scale));
    say(canvas, (Spot){at.x, at.y + 2}, "pressure %.4g", found.pressure);
    if (!isnan(found.compressibility))
        say(canvas, (Spot){second, at.y + 2}, "PA/NkT %.2f", found.compressibility);
    else if (found.potential != 0)
        say(canvas, (Spot){second, at.y + 2}, "kinetic %.6g", found.kinetic);
}

static void draw_histogram(Plot plot, const Sim *sim, Measures found)
{
    enum { BIN_COLUMNS = 3 }; /* the last is a gap, in which the curve shows beside a taller bar */
    Spot title = {plot.corner.x, plot.corner.y - 1},
         axis = {plot.corner.x, plot.corner.y + plot.size.rows};
    if (found.kinetic == 0) {
        say(plot.canvas, title, "Speeds: every ball is at rest");
        return;
    }
    int bins = plot.size.columns / BIN_COLUMNS;
    double top_speed = SPEED_RANGE * sqrt(2 * found.temperature / found.least_mass);
    double shares[MOST_COLUMNS], curve[MOST_COLUMNS], peak = 0, width = top_speed / bins;
    measure_speeds(sim->world, sim->now, width, shares, bins);
    for (int column = 0; column < bins * BIN_COLUMNS; column++) {
        double speed = (column + 1) * width / BIN_COLUMNS;
        curve[column] = width * measure_maxwell(sim->world, found.temperature, speed);
        peak = greater(peak, curve[column]);
    }
    double full = greater(peak / CURVE_HEIGHT, 1.0 / sim->world->ball_count);
    for (int column = 0; column < bins * BIN_COLUMNS; column++) {
        plot_mark(plot, column, curve[column] / full, step_color(STEP_LINE));
        if (column % BIN_COLUMNS < BIN_COLUMNS - 1)
            plot_bar(plot, column, shares[column / BIN_COLUMNS] / full, step_color(STEP_FOOT));
    }
    text_put(plot.canvas, title, "Speeds", step_color(STEP_FOOT));
    text_put(plot.canvas, (Spot){title.x + 8, title.y}, "Maxwell's curve", step_color(STEP_LINE));
    say(plot.canvas, axis, "0");
    say(plot.canvas, (Spot){axis.x + plot.size.columns / 2 - 1, axis.y}, "%.3g", top_speed / 2);
    say(plot.canvas, (Spot){axis.x + plot.size.columns - 8, axis.y}, "%8.3g", top_speed);
}

static double length_of(Outline outline)
{
    return outline.curved ? outline.sweep * (outline.half_axes.x + outline.half_axes.y) / 2
                          : vec_distance(outline.line.a, outline.line.b);
}

/* The boundaries that have been hit lie end to end along the axis, in the scene's order. */
static void draw_portrait(Plot plot, const Scene *scene, const Tally *tally)
{
    enum { AXIS_COLUMNS = 3 };
    uint32_t count = scene->world.shape_count + EDGE_COUNT;
    double *starts = memory_zeroed(count + 1, sizeof *starts);
    const PhasePoint *points = tally->points;
    for (uint32_t i = 0; i < tally->point_count; i++)
        starts[points[i].boundary + 1] =
            length_of(tally_boundary(&scene->world, points[i].boundary));
    for (uint32_t i = 0; i < count; i++)
        starts[i + 1] += starts[i];

    Spot corner = plot.corner;
    say(plot.canvas, (Spot){corner.x, corner.y - 1}, "Each bounce: the sine of its angle,");
    say(plot.canvas, (Spot){corner.x + AXIS_COLUMNS, corner.y + plot.size.rows},
        "by its place along the walls");
    for (int row = 0; row < plot.size.rows; row++)
        say(plot.canvas, (Spot){corner.x, corner.y + row}, "%2s%s",
            row == 0                        ? "1"
            : row == plot.size.rows - 1     ? "-1"
            : 2 * row + 1 == plot.size.rows ? "0"
                                            : "",
            plot.canvas->view.symbols ? "│" : "|");
    plot.corner.x += AXIS_COLUMNS;
    plot.size.columns -= AXIS_COLUMNS;
    for (uint32_t i = 0; i < tally->point_count && starts[count] > 0; i++) {
        const double *start = &starts[points[i].boundary];
        double place = (start[0] + points[i].along * (start[1] - start[0])) / starts[count];
        plot_dot(plot, (Vec){place, (1 + points[i].sine) / 2}, scene->styles[points[i].ball].color);
    }
    free(starts);
}

void stats_draw(Canvas *canvas, const Scene *scene, const Sim *sim, const Tally *tally,
                Placing placing)
{
    const Viewport *view = &canvas->view;
    Size size = {int_clamp(view->columns * 2 / 5 & ~1, LEAST_COLUMNS, MOST_COLUMNS),
                 int_clamp(view->rows * 2 / 5 & ~1, LEAST_ROWS, MOST_ROWS)};
    size.rows = int_max(int_min(size.rows, view->rows - placing.rows_kept), FIGURE_ROWS);
    Spot corner = placing_choose(canvas, sim, size, placing, NULL, NULL).corner;
    text_clear(canvas, corner, size);

    Measures found = measure(sim->world, tally, sim->now);
    draw_figures(canvas, (Spot){corner.x + 1, corner.y}, sim, found);
    Plot plot = {canvas,
                 {corner.x + 1, corner.y + FIGURE_ROWS + 1},
                 {size.columns - 2, size.rows - FIGURE_ROWS - 2}};
    if (plot.size.rows < 2)
        return;
    if (sim->world->ball_count > TALLY_FEW_BALLS)
        draw_histogram(plot, sim, found);
    else
        draw_portrait(plot, scene, tally);
}
