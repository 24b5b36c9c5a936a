/* --svg --stats: a plot as a figure for a handout. Its units are pixels. */
#include <string.h>

#include "explain/chart.h"
#include "export/output.h"
#include "export/svg/markup.h"

enum {
    WIDTH = 800,
    HEIGHT = 520,
    LEFT = 125,
    RIGHT = 770,
    TOP = 96,
    BOTTOM = 450,
    FONT_SIZE = 15,
    TICK = 6,
    LEGEND_ROW = 20
};

static Vec place_of(const Chart *chart, Vec point)
{
    Vec share = chart_share(chart, point);
    return (Vec){LEFT + share.x * (RIGHT - LEFT), BOTTOM + lesser(share.y, 1) * (TOP - BOTTOM)};
}

static void write_axis(const Svg *svg, const Chart *chart, bool upright)
{
    ColorText ink = svg_color(svg, COLOR_UNSET);
    Box range = chart->range;
    double low = upright ? range.low.y : range.low.x, high = upright ? range.high.y : range.high.x,
           step = number_round_step((high - low) / 4);
    fprintf(svg->out, "<g text-anchor=\"%s\">\n", upright ? "end" : "middle");
    for (int i = (int)ceil(low / step); i * step <= high * (1 + 1e-9); i++) {
        Vec at = place_of(chart, upright ? (Vec){0, i * step} : (Vec){i * step, range.low.y});
        fprintf(svg->out, "<path d=\"M%.1f %.1f%c%d\" stroke=\"%s\"/>\n", at.x, at.y,
                upright ? 'h' : 'v', upright ? -TICK : TICK, ink.text);
        svg_text(svg,
                 vec_add(at, upright ? (Vec){-2 * TICK, FONT_SIZE / 3.0}
                                     : (Vec){0, 2 * TICK + FONT_SIZE}),
                 phrase(high < 1e8 ? "%.8g" : "%.2g", i * step).text, ink);
    }
    fprintf(svg->out, "</g>\n<g text-anchor=\"middle\"%s>\n",
            upright ? " transform=\"rotate(-90)\"" : "");
    svg_text(svg,
             upright ? (Vec){-(TOP + BOTTOM) / 2.0, 1.5 * FONT_SIZE}
                     : (Vec){(LEFT + RIGHT) / 2.0, HEIGHT - FONT_SIZE},
             upright ? chart->y_label : chart->x_label, ink);
    fputs("</g>\n", svg->out);
}

static void open_stroke(const Svg *svg, const Series *series)
{
    fprintf(svg->out, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%g\"%s d=\"",
            svg_color(svg, series->color).text, series->kind == SERIES_BARS ? 10 : 2.2,
            series->kind == SERIES_DASHES ? " stroke-dasharray=\"8 4\"" : "");
}

static void write_series(const Svg *svg, const Chart *chart, const Series *series)
{
    bool joined = series->kind == SERIES_LINE || series->kind == SERIES_DASHES;
    if (joined)
        open_stroke(svg, series);
    for (uint32_t i = 0; i < series->count; i++) {
        Vec at = place_of(chart, series->points[i]);
        double width = (RIGHT - LEFT) / (double)series->count - 2;
        if (joined)
            fprintf(svg->out, "%c%.1f %.1f", i ? 'L' : 'M', at.x, at.y);
        else if (series->kind == SERIES_DOTS)
            fprintf(svg->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"1.5\" fill=\"%s\"/>\n", at.x,
                    at.y, svg_color(svg, series->colors[i]).text);
        else
            fprintf(svg->out,
                    "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\" "
                    "fill-opacity=\"0.55\"/>\n",
                    at.x - width / 2, at.y, width, BOTTOM - at.y,
                    svg_color(svg, series->color).text);
    }
    fputs(joined ? "\"/>\n" : "", svg->out);
}

static void write_heading(const Svg *svg, const Measures *found)
{
    Phrase heading =
        phrase("%s at %.10g s%s", counted(found->groups[0].count, "ball").text, found->now.seconds,
               found->now.seconds < svg->duration ? ", when the scene stopped" : "");
    svg_text(svg, (Vec){LEFT, LEGEND_ROW}, heading.text, svg_color(svg, COLOR_UNSET));
}

static void write_legend(const Svg *svg, const Chart *chart)
{
    Vec at = {LEFT, 2.2 * LEGEND_ROW};
    for (const Series *series = chart->series; series < chart->series + chart->count; series++) {
        double width = 4 * FONT_SIZE + 0.55 * FONT_SIZE * (double)strlen(series->name);
        if (!series->name[0])
            continue;
        if (at.x + width > WIDTH)
            at = (Vec){LEFT, at.y + LEGEND_ROW};
        if (series->kind != SERIES_DOTS) {
            open_stroke(svg, series);
            fprintf(svg->out, "M%.0f %.0fh%d\"/>\n", at.x, at.y - FONT_SIZE / 3.0, 2 * FONT_SIZE);
        }
        svg_text(svg, (Vec){at.x + 2.5 * FONT_SIZE, at.y}, series->name,
                 svg_color(svg, COLOR_UNSET));
        at.x += width;
    }
}

static bool finish(Export *export, Problem *problem)
{
    (void)problem;
    const Scene *scene = export->scene;
    measure(&export->measures, scene, export->tally, export->sim->now);
    Chart chart = chart_make(scene->plot, &export->measures, export->tally,
                             (int)clamp(1.6 * sqrt(scene->world.ball_count), 10, 40));
    Svg svg = {export->out, scene, export_theme(export), 1, 1, export->sim->now.seconds};
    svg_open(&svg, (Box){{0, 0}, {WIDTH, HEIGHT}}, !export->no_background);
    fprintf(svg.out, "<g font-family=\"sans-serif\" font-size=\"%d\" stroke-linecap=\"butt\">\n",
            FONT_SIZE);
    for (int i = 0; i < chart.count; i++)
        write_series(&svg, &chart, &chart.series[i]);
    fprintf(svg.out, "<path d=\"M%d %dV%dH%d\" fill=\"none\" stroke=\"%s\"/>\n", LEFT, TOP, BOTTOM,
            RIGHT, svg_color(&svg, COLOR_UNSET).text);
    write_axis(&svg, &chart, false);
    write_axis(&svg, &chart, true);
    write_heading(&svg, &export->measures);
    write_legend(&svg, &chart);
    fputs("</g>\n</svg>\n", svg.out);
    chart_free(&chart);
    return true;
}

const Output OUTPUT_FIGURE = {.name = "svg", .finish = finish};
