#include "export/svg/lesson.h"

#include <stdlib.h>

/* Pixels. */
enum { FONT_SIZE = 17, LINE_HEIGHT = 23, MARGIN = 20, DOT = 6, SECOND_COLUMN = 470 };

enum { PLACES_TRIED = 400, MOST_AVOIDED = 200 };

static void write_stroke(const Svg *svg, const Mark *mark)
{
    static const double dashes[] = {[MARK_SOLID] = 0,
                                    [MARK_EXTENSION] = 2,
                                    [MARK_PERPENDICULAR] = 6,
                                    [MARK_NORMAL] = 10,
                                    [MARK_GHOST] = 0};
    Vec at = mark->outline.centre, reach = mark->outline.half_axes;
    if (mark->kind == MARK_GRID) {
        fprintf(
            svg->out,
            "<path d=\"M%.6g %.6gh%.6gM%.6g %.6gv%.6g\" stroke=\"%s\" stroke-width=\"%.3g\"/>\n",
            at.x - reach.x, at.y, 2 * reach.x, at.x, at.y - reach.y, 2 * reach.y,
            svg_color(svg, COLOR_QUIET).text, svg->pixel / 4);
        return;
    }
    svg_open_outline(svg, mark->outline);
    fprintf(svg->out, " stroke=\"%s\"", svg_color(svg, step_color(mark->step)).text);
    if (dashes[mark->kind] > 0)
        fprintf(svg->out, " stroke-dasharray=\"%.4g %.4g\"", dashes[mark->kind] * svg->pixel,
                DOT * svg->pixel);
    fputs("/>\n", svg->out);
}

static bool crosses(const Svg *svg, Outline outline, Box box)
{
    int steps = 1 + (int)lesser(outline_length(&outline) / (3 * svg->pixel), 2000);
    for (int i = 0; i <= steps; i++)
        if (box_holds(box, outline_along(&outline, (double)i / steps)))
            return true;
    return false;
}

static Box box_of_label(const Svg *svg, const Mark *label)
{
    Vec half = vec_scale(
        (Vec){0.32 * FONT_SIZE * (double)mbstowcs(NULL, label->text, 0) + 4, 0.5 * FONT_SIZE + 3},
        svg->pixel);
    return box_centred(label->outline.centre, half);
}

/* Of the labels, only those before this one have their places yet. */
static bool is_clear(const Svg *svg, const Sheet *sheet, const Mark *label, const Sim *sim)
{
    const World *world = sim->world;
    Box box = box_of_label(svg, label);
    bool clear = box_holds(sheet->bounds, box.low) && box_holds(sheet->bounds, box.high);
    for (const Mark *mark = sheet->marks; clear && mark < sheet->marks + sheet->mark_count;
         mark++) {
        Box other = box_of_label(svg, mark);
        clear = mark->kind != MARK_LABEL
                    ? mark->kind == MARK_GRID || !crosses(svg, mark->outline, box)
                    : mark >= label || other.low.x > box.high.x || other.high.x < box.low.x ||
                          other.low.y > box.high.y || other.high.y < box.low.y;
    }
    for (uint32_t i = 0; clear && i < world->shape_count && world->shape_count <= MOST_AVOIDED; i++)
        clear =
            !world_has_shape(world, i) || !crosses(svg, world_outline_at(world, i, sim->now), box);
    for (uint32_t i = 0; clear && i < world->ball_count && world->ball_count <= MOST_AVOIDED; i++) {
        Vec pos = world_ball_at(world, i, sim->now).pos;
        clear = !box_holds(box_grow(box, world->balls[i].radius), pos) &&
                !crosses(svg, (Outline){.line = {world->balls[i].pos, pos}}, box);
    }
    return clear;
}

/* The label moves out along a spiral until no line strikes through it. A number on an axis only
 * moves into the picture. */
static void place_label(const Svg *svg, const Sheet *sheet, Mark *label, const Sim *sim)
{
    Vec wanted = label->outline.centre, half = vec_scale(box_size(box_of_label(svg, label)), 0.5);
    if (label->step == STEP_AXES)
        label->outline.centre = box_clamp((Box){half, vec_sub(sim->world->size, half)}, wanted);
    for (int i = 1;
         label->step != STEP_AXES && !is_clear(svg, sheet, label, sim) && i <= PLACES_TRIED; i++)
        label->outline.centre =
            vec_add(wanted, vec_polar(i < PLACES_TRIED ? 5 * sqrt(i) * svg->pixel : 0, 2.4 * i));
}

/* An inner svg element cuts off what runs out of the sheet's bounds. */
static void write_diagram(const Svg *svg, const Sheet *sheet, const Sim *sim)
{
    Box all = sheet->bounds;
    Vec size = box_size(all);
    fprintf(svg->out,
            "<svg width=\"%.10g\" height=\"%.10g\" fill=\"none\" stroke-width=\"%.4g\" "
            "text-anchor=\"middle\" x=\"%.10g\" y=\"%.10g\" viewBox=\"%.10g %.10g %.10g %.10g\">\n",
            size.x, size.y, 2 * svg->pixel, all.low.x, all.low.y, all.low.x, all.low.y, size.x,
            size.y);
    for (const Mark *mark = sheet->marks; mark < sheet->marks + sheet->mark_count; mark++)
        if (mark->kind != MARK_LABEL)
            write_stroke(svg, mark);
    /* A rim in the paper's colour keeps a label clear of the balls' old paths too. */
    fprintf(svg->out, "<g stroke=\"%s\" stroke-width=\"5\" paint-order=\"stroke\">\n",
            color_format(svg->theme.paper).text);
    for (Mark *mark = sheet->marks; mark < sheet->marks + sheet->mark_count; mark++) {
        if (mark->kind != MARK_LABEL)
            continue;
        place_label(svg, sheet, mark, sim);
        svg_text(svg, vec_step(mark->outline.centre, (Vec){0, FONT_SIZE / 3.0}, svg->pixel),
                 mark->text, svg_color(svg, step_color(mark->step)));
    }
    fputs("</g>\n</svg>\n", svg->out);
}

/* The lines about a bounce have a column of their own. */
void svg_sheet(const Svg *svg, const Sheet *sheet, const Sim *sim)
{
    fprintf(svg->out, "<g font-family=\"monospace\" font-size=\"%d\" xml:space=\"preserve\">\n",
            FONT_SIZE);
    if (sheet->mark_count > 0)
        write_diagram(svg, sheet, sim);
    Vec corner = {sheet->bounds.low.x, sheet->bounds.high.y};
    int rows[2] = {0, 0};
    for (int i = 0; i < sheet->line_count; i++) {
        int column = sheet->steps[i] == STEP_BOUNCE;
        rows[column]++;
        Vec pixels = {MARGIN + column * SECOND_COLUMN, MARGIN / 2.0 + rows[column] * LINE_HEIGHT};
        svg_text(svg, vec_step(corner, pixels, svg->pixel), sheet->lines[i],
                 svg_color(svg, step_color(sheet->steps[i])));
    }
    fputs("</g>\n", svg->out);
}

void svg_lesson(const Svg *svg, const Sim *sim)
{
    Lookahead lookahead = {0};
    lookahead_search(&lookahead, sim);
    Sheet sheet = sheet_of_collision(&lookahead, sim, DOT * svg->pixel);
    svg_sheet(svg, &sheet, sim);
    free(sheet.marks);
}
