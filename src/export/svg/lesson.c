#include "export/svg/lesson.h"

#include "explain/caption.h"
#include "explain/diagram.h"

/* Pixels. */
enum { FONT_SIZE = 17, LINE_HEIGHT = 23, MARGIN = 20, DOT = 6, SECOND_COLUMN = 450 };

static void write_stroke(const Svg *svg, const Mark *mark)
{
    static const double dashes[] = {[MARK_SOLID] = 0,
                                    [MARK_EXTENSION] = 2,
                                    [MARK_PERPENDICULAR] = 6,
                                    [MARK_NORMAL] = 10,
                                    [MARK_GHOST] = 0};
    svg_open_outline(svg, mark->outline);
    fprintf(svg->out, " stroke=\"%s\"", svg_color(svg, step_color(mark->step)).text);
    if (dashes[mark->kind] > 0)
        fprintf(svg->out, " stroke-dasharray=\"%.4g %.4g\"", dashes[mark->kind] * svg->pixel,
                DOT * svg->pixel);
    fputs("/>\n", svg->out);
}

static void write_diagram(const Svg *svg, const Geometry *geometry)
{
    Diagram diagram;
    Vec size = svg->scene->world.size;
    double margin = MARGIN * svg->pixel;
    diagram_make(&diagram, geometry, DOT * svg->pixel, true);
    /* An inner svg element cuts off what runs out of the world. */
    fprintf(svg->out,
            "<svg width=\"%.10g\" height=\"%.10g\" fill=\"none\" stroke-width=\"%.4g\" "
            "text-anchor=\"middle\">\n",
            size.x, size.y, 2 * svg->pixel);
    for (const Mark *mark = diagram.marks; mark < diagram.marks + diagram.count; mark++) {
        Vec at = {clamp(mark->outline.centre.x, margin, size.x - margin),
                  clamp(mark->outline.centre.y, margin, size.y - margin / 2)};
        if (mark->kind == MARK_LABEL)
            svg_text(svg, at, mark->text, svg_color(svg, step_color(mark->step)));
        else
            write_stroke(svg, mark);
    }
    fputs("</svg>\n", svg->out);
}

static Vec caption_place(const Svg *svg, int column, int row)
{
    Vec pixels = {MARGIN + column * SECOND_COLUMN, MARGIN / 2.0 + (row + 1) * LINE_HEIGHT};
    return vec_step((Vec){0, svg->scene->world.size.y}, pixels, svg->pixel);
}

void svg_lesson(const Svg *svg, const Sim *sim)
{
    Lookahead lookahead = {0};
    Caption caption = {.lines = {{"Ball 1 has no collision in sight", STEP_NONE, true}},
                       .count = 1};
    fprintf(svg->out, "<g font-family=\"monospace\" font-size=\"%d\" xml:space=\"preserve\">\n",
            FONT_SIZE);
    if (lookahead_search(&lookahead, sim)) {
        Geometry geometry = geometry_of(sim->world, &lookahead, sim->now);
        write_diagram(svg, &geometry);
        caption_write(&geometry, true, &caption);
    }
    int rows[2] = {0, 0};
    for (int i = 0; i < caption.count; i++) {
        Step step = caption.lines[i].step;
        int column = step == STEP_BOUNCE;
        svg_text(svg, caption_place(svg, column, rows[column]++), caption.lines[i].text,
                 svg_color(svg, step_color(step)));
    }
    fputs("</g>\n", svg->out);
}
