#include "explain/stats.h"

#include <inttypes.h>

#include "explain/measure.h"
#include "explain/plot.h"
#include "view/text.h"

enum {
    FIGURE_ROWS = 3,
    SECOND_FIGURE = 22, /* its column */
    MOST_GROUP_ROWS = 4,
    LEAST_COLUMNS = 46,
    MOST_COLUMNS = 74,
    LEAST_ROWS = 12,
    MOST_ROWS = 22,
};

static void say(Canvas *canvas, int column, int row, Phrase figure)
{
    text_put(canvas, (Spot){column, row}, figure.text, COLOR_UNSET);
}

static double above_rounding(double value, double scale)
{
    return fabs(value) > 1e-9 * scale ? value : 0;
}

static void draw_pressure(Canvas *canvas, Spot at, const Measures *found, uint32_t group)
{
    Figures figures = found->figures[group];
    if (!isnan(figures.pressure))
        say(canvas, at.x, at.y,
            phrase("%spressure %.4g", found->scene.world.law.gravity != 0 ? "floor " : "",
                   figures.pressure));
    if (!isnan(figures.compressibility))
        say(canvas, at.x + SECOND_FIGURE, at.y, phrase("PA/NkT %.2f", figures.compressibility));
}

static void draw_figures(Canvas *canvas, Spot at, const Sim *sim, const Measures *found)
{
    int second = at.x + SECOND_FIGURE;
    Sums all = found->groups[0];
    double most_momentum = sqrt(2 * all.mass * all.kinetic);
    say(canvas, at.x, at.y,
        phrase(sim->now.seconds < 0.1 ? "time %.2g s" : "time %.1f s", sim->now.seconds));
    say(canvas, second, at.y, phrase("collisions %" PRIu64, sim->collisions));
    say(canvas, at.x, at.y + 1, phrase("energy %.7g", all.kinetic + all.potential));
    say(canvas, second, at.y + 1,
        phrase("momentum %.5g", above_rounding(vec_length(all.momentum), most_momentum)));
    draw_pressure(canvas, (Spot){at.x, at.y + 2}, found, 0);
    if (all.potential != 0)
        say(canvas, second, at.y + 2, phrase("kinetic %.6g", all.kinetic));
}

/* Where there are several vessels, a group that keeps to one has a second row for its pressure. */
static int rows_of_group(const Measures *found, uint32_t group)
{
    return 1 + (found->figures[0].vessel == NO_VESSEL && found->figures[group].vessel < NO_VESSEL &&
                found->groups[group].count > FEW_BALLS);
}

static void draw_group(Canvas *canvas, Spot at, const Measures *found, uint32_t group)
{
    const char *name = scene_group_name(&found->scene, group);
    uint32_t count = found->groups[group].count;
    text_put(canvas, at, name, chart_group_color(found, group));
    say(canvas, at.x + text_width(canvas, name), at.y,
        phrase(count ? ": %s, kT %.5g" : ": none", counted(count, "ball").text,
               above_rounding(found->figures[group].temperature,
                              found->groups[group].kinetic / count)));
    if (rows_of_group(found, group) > 1)
        draw_pressure(canvas, (Spot){at.x + 2, at.y + 1}, found, group);
}

void stats_draw(Canvas *canvas, const Scene *scene, const Sim *sim, const Tally *tally,
                PlotKind kind, int rows_kept)
{
    const Viewport *view = &canvas->view;
    Measures found = {0};
    measure(&found, scene, tally, sim->now);
    int group_rows = 0;
    for (uint32_t group = 1;
         group <= scene->group_count && group_rows < int_max(MOST_GROUP_ROWS, view->rows / 3);
         group++)
        group_rows += rows_of_group(&found, group);
    Size size = {int_clamp(view->columns * 2 / 5 & ~1, LEAST_COLUMNS, MOST_COLUMNS),
                 int_clamp(view->rows * 2 / 5 & ~1, LEAST_ROWS, MOST_ROWS) + group_rows};
    size.rows = int_max(int_min(size.rows, view->rows - rows_kept), FIGURE_ROWS);
    Spot corner;
    text_find_corner(canvas, size, rows_kept, TOP_RIGHT, BOX_EMPTY, &corner);
    text_clear(canvas, corner, size);

    draw_figures(canvas, (Spot){corner.x + 1, corner.y}, sim, &found);
    int row = FIGURE_ROWS;
    for (uint32_t group = 1; row < int_min(FIGURE_ROWS + group_rows, size.rows);
         row += rows_of_group(&found, group++))
        draw_group(canvas, (Spot){corner.x + 1, corner.y + row}, &found, group);
    Plot plot = {canvas, {corner.x + 1, corner.y + row}, {size.columns - 2, size.rows - row}};
    plot_draw(plot, kind, &found, tally);
    measures_free(&found);
}
