#include "export/svg/markup.h"

#include <inttypes.h>
#include <string.h>

#include "scene/label.h"
#include "view/style.h"

/* Pixels by which a curve may stray from the flight that it stands for, and the most halvings. */
#define CURVE_ERROR 0.001
enum { MOST_SPLITS = 12 };

void svg_open(const Svg *svg, Box page, bool with_background)
{
    Vec size = box_size(page);
    fprintf(
        svg->out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
        "viewBox=\"%.10g %.10g %.10g %.10g\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
        "<title>ballbounce: %.10g s, seed %" PRIu64 "</title>\n",
        greater(size.x / svg->pixel, 1), greater(size.y / svg->pixel, 1), page.low.x, page.low.y,
        size.x, size.y, svg->duration, svg->scene->world.seed);
    if (with_background)
        fprintf(svg->out,
                "<rect width=\"100%%\" height=\"100%%\" fill=\"%s\" x=\"%.10g\" y=\"%.10g\"/>\n",
                color_format(svg->theme.paper).text, page.low.x, page.low.y);
}

ColorText svg_color(const Svg *svg, Color color)
{
    return color_format(style_rgb(color, &svg->theme));
}

ColorText svg_ball_color(const Svg *svg, uint32_t ball, double speed)
{
    Color color = svg->scene->styles[ball].color;
    return svg_color(svg, color_at_speed(color, speed, svg->speed_scale));
}

void svg_point(const Svg *svg, char command, Vec point)
{
    fprintf(svg->out, "%c%.10g %.10g", command, point.x, point.y);
}

/* The path is true if the curve's middle lies on it. The two need not be there at the same time. */
static bool curve_is_true(const Svg *svg, const Flight *flight, double first, double last)
{
    Vec ends = vec_add(flight_pos(flight, first), flight_pos(flight, last));
    Vec middle = vec_step(vec_scale(ends, 0.25), flight_control_point(flight, first, last), 0.5);
    double time = (first + last) / 2;
    Vec off = vec_sub(middle, flight_pos(flight, time)), vel = flight_vel(flight, time);
    double along = vec_dot(off, vel) / greater(vec_dot(vel, vel), DBL_MIN);
    time = clamp(time + along, first, last);
    off = vec_sub(middle, flight_pos(flight, time));
    return fabs(vec_cross(off, vec_unit(flight_vel(flight, time)))) <= CURVE_ERROR * svg->pixel;
}

/* A quadratic Bezier curve is a parabola, so one is enough unless there is drag. */
static void write_curve(const Svg *svg, const Flight *flight, double first, double last, int splits)
{
    if (splits < MOST_SPLITS && !curve_is_true(svg, flight, first, last)) {
        write_curve(svg, flight, first, (first + last) / 2, splits + 1);
        write_curve(svg, flight, (first + last) / 2, last, splits + 1);
        return;
    }
    fputc(' ', svg->out);
    svg_point(svg, 'Q', flight_control_point(flight, first, last));
    svg_point(svg, ' ', flight_pos(flight, last));
}

void svg_flight(const Svg *svg, const Flight *flight, double first, double last)
{
    if (!flight_is_straight(flight)) {
        write_curve(svg, flight, first, last, 0);
        return;
    }
    fputc(' ', svg->out);
    svg_point(svg, 'L', flight_pos(flight, last));
}

double svg_jump(const Svg *svg, const Leg *leg)
{
    double jump = vec_distance(flight_pos(&leg[-1].flight, leg[-1].span), leg->flight.pos);
    return jump > CURVE_ERROR * svg->pixel ? jump : 0;
}

void svg_open_circle(const Svg *svg, Vec centre, double radius)
{
    fprintf(svg->out, "<circle cx=\"%.10g\" cy=\"%.10g\" r=\"%.10g\"", centre.x, centre.y, radius);
}

void svg_open_outline(const Svg *svg, Outline outline)
{
    Segment line = outline.line;
    Vec axes = outline.half_axes;
    if (!outline.curved) {
        fprintf(svg->out, "<line x1=\"%.10g\" y1=\"%.10g\" x2=\"%.10g\" y2=\"%.10g\"", line.a.x,
                line.a.y, line.b.x, line.b.y);
    } else if (outline.sweep < 2 * PI) {
        /* In two halves: ends that are nearly opposite, or nearly the same, fix an arc poorly. */
        fputs("<path d=\"", svg->out);
        svg_point(svg, 'M', outline_point(&outline, outline.from));
        for (int half = 1; half <= 2; half++) {
            fprintf(svg->out, " A%.10g %.10g 0 0 1", axes.x, axes.y);
            svg_point(svg, ' ', outline_point(&outline, outline.from + half / 2.0 * outline.sweep));
        }
        fputc('"', svg->out);
    } else if (axes.x == axes.y) {
        svg_open_circle(svg, outline.centre, axes.x);
    } else {
        fprintf(svg->out, "<ellipse cx=\"%.10g\" cy=\"%.10g\" rx=\"%.10g\" ry=\"%.10g\"",
                outline.centre.x, outline.centre.y, axes.x, axes.y);
    }
}

void svg_end_loop(const Svg *svg)
{
    fprintf(svg->out, "\" dur=\"%.9fs\" repeatCount=\"indefinite\"/>\n", svg->duration);
}

/* Text is set in pixels and scaled, since browsers round very small font sizes up. */
void svg_text(const Svg *svg, Vec at, const char *text, ColorText color)
{
    fprintf(svg->out, "<text transform=\"translate(%.6g %.6g) scale(%.6g)\" fill=\"%s\">", at.x,
            at.y, svg->pixel, color.text);
    for (; *text; text++) {
        if (strchr("<>&", *text))
            fputs(*text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;", svg->out);
        else
            fputc(*text, svg->out);
    }
    fputs("</text>\n", svg->out);
}

void svg_label(const Svg *svg, uint32_t ball, Vec centre, double radius)
{
    enum { FONT_SIZE = 16 };
    const BallStyle *style = &svg->scene->styles[ball];
    if (!style->label)
        return;
    fprintf(svg->out, "<g font-family=\"sans-serif\" font-size=\"%d\" text-anchor=\"middle\">",
            FONT_SIZE);
    centre.y += centre.y > radius + FONT_SIZE * svg->pixel ? -radius - 4 * svg->pixel
                                                           : radius + FONT_SIZE * svg->pixel;
    svg_text(svg, centre, label_text(svg->scene, style->label),
             svg_ball_color(svg, ball, svg->speed_scale));
    fputs("</g>\n", svg->out);
}
