#include "explain/stats.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#include "explain/measure.h"
#include "explain/plot.h"
#include "view/text.h"

enum {
    FIGURE_ROWS = 3,
    SECOND_FIGURE = 21, /* its column */
    MOST_GROUP_ROWS = 4,
    LEAST_COLUMNS = 46,
    MOST_COLUMNS = 74,
    LEAST_ROWS = 12,
    MOST_ROWS = 22,
};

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

static void draw_figures(Canvas *canvas, Spot at, const Sim *sim, const Measures *found)
{
    int second = at.x + SECOND_FIGURE;
    Sums all = found->groups[0];
    say(canvas, at, sim->now.seconds < 0.1 ? "time %.2g s" : "time %.1f s", sim->now.seconds);
    say(canvas, (Spot){second, at.y}, "collisions %" PRIu64, sim->collisions);
    say(canvas, (Spot){at.x, at.y + 1}, "energy %.7g", all.kinetic + all.potential);
    say(canvas, (Spot){second, at.y + 1}, "momentum %.5g",
        above_rounding(vec_length(found->momentum), found->momentum_scale));
    if (!isnan(found->pressure))
        say(canvas, (Spot){at.x, at.y + 2}, "pressure %.4g", found->pressure);
    if (!isnan(found->compressibility))
        say(canvas, (Spot){second, at.y + 2}, "PA/NkT %.2f", found->compressibility);
    else if (all.potential != 0)
        say(canvas, (Spot){second, at.y + 2}, "kinetic %.6g", all.kinetic);
}

static void draw_group(Canvas *canvas, Spot at, const Scene *scene, uint32_t group, Sums sums)
{
    text_put(canvas, at, scene->groups[group], chart_group_color(group));
    at.x += text_width(canvas, scene->groups[group]);
    say(canvas, at, sums.count ? ": %u ball%s, kT %.5g" : ": none", sums.count,
        sums.count == 1 ? "" : "s", sums_temperature(sums));
}

void stats_draw(Canvas *canvas, const Scene *scene, const Sim *sim, const Tally *tally,
                PlotKind kind, Placing placing)
{
    const Viewport *view = &canvas->view;
    int groups = int_min((int)scene->group_count, int_max(MOST_GROUP_ROWS, view->rows / 3));
    Size size = {int_clamp(view->columns * 2 / 5 & ~1, LEAST_COLUMNS, MOST_COLUMNS),
                 int_clamp(view->rows * 2 / 5 & ~1, LEAST_ROWS, MOST_ROWS) + groups};
    size.rows = int_max(int_min(size.rows, view->rows - placing.rows_kept), FIGURE_ROWS);
    Spot corner = placing_choose(canvas, sim, size, placing, NULL, NULL).corner;
    text_clear(canvas, corner, size);

    Measures found = measure(scene, tally, sim->now);
    draw_figures(canvas, (Spot){corner.x + 1, corner.y}, sim, &found);
    for (int i = 0; i < groups && FIGURE_ROWS + i < size.rows; i++)
        draw_group(canvas, (Spot){corner.x + 1, corner.y + FIGURE_ROWS + i}, scene, (uint32_t)i + 1,
                   found.groups[i + 1]);
    Plot plot = {canvas,
                 {corner.x + 1, corner.y + FIGURE_ROWS + groups},
                 {size.columns - 2, size.rows - FIGURE_ROWS - groups}};
    if (plot.size.rows < 4)
        return;
    Chart chart = chart_make(kind, scene, tally, &found, sim->now, plot_bins(plot));
    plot_chart(plot, &chart);
    chart_free(&chart);
}
