#include "explain/caption.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/problem.h"

typedef struct {
    Caption *caption;
    Step step;
    const char *degree, *theta, *alpha;
} Writer;

static void say(Writer *writer, bool vital, const char *format, ...) PRINTF_LIKE(3);
static void say(Writer *writer, bool vital, const char *format, ...)
{
    Caption *caption = writer->caption;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(caption->lines[caption->count].text, sizeof caption->lines[0].text, format,
              arguments);
    va_end(arguments);
    caption->lines[caption->count].step = writer->step;
    caption->lines[caption->count++].vital = vital;
}

static void say_title(Writer *writer, const Geometry *geometry)
{
    static const char *const edges[EDGE_COUNT] = {"top", "right", "bottom", "left"};
    Target target = geometry->hit.target;
    char what[32], when[32] = "now";
    if (target.kind == HIT_EDGE)
        snprintf(what, sizeof what, "the %s edge", edges[target.index]);
    else
        snprintf(what, sizeof what, target.kind == HIT_END ? "%s of wall %u" : "%s %u",
                 hit_name(target.kind), world_number_of(geometry->world, target));
    if (geometry->wait > 0)
        snprintf(when, sizeof when, "in %.2f s", geometry->wait);
    say(writer, true, "Ball %u hits %s %s", geometry->hit.ball + 1, what, when);
}

static void say_distance(Writer *writer, double distance, const char *name, double reach)
{
    int decimals = reach < 0.1 ? 4 : 2;
    const char *relation = fabs(distance - reach) < 1e-6 * reach ? "="
                           : distance > reach                    ? ">"
                                                                 : "<";
    say(writer, false, "  distance %.*f %s %s %g", decimals, distance, relation, name, reach);
}

static void say_line(Writer *writer, const Geometry *geometry)
{
    Vec from = geometry->wall.a, to = geometry->wall.b;
    double a = from.y - to.y + 0.0, b = to.x - from.x, c = from.x * to.y - to.x * from.y;
    writer->step = STEP_LINE;
    say(writer, false, "1 Line %.5gx %c %.5gy %c %.6g = 0", a, b < 0 ? '-' : '+', fabs(b),
        c < 0 ? '-' : '+', fabs(c));
    Vec foot = segment_point(geometry->wall, geometry->foot);
    say_distance(writer, vec_distance(foot, geometry->centre), "radius",
                 geometry->hit.after.radius);
    writer->step = STEP_FOOT;
    say(writer, false, "2 Foot F (%.1f, %.1f)", foot.x, foot.y);
    bool between = geometry->foot >= 0 && geometry->foot <= 1;
    say(writer, false, "  is %s the segment%s", between ? "on" : "off",
        !between && geometry->hit.target.kind == HIT_END ? ": use its end" : "");
}

static void say_round(Writer *writer, const Geometry *geometry)
{
    Disc round = geometry->round;
    writer->step = STEP_LINE;
    say(writer, false, "1 Centre (%.1f, %.1f)", round.centre.x, round.centre.y);
    say_distance(writer, vec_distance(round.centre, geometry->centre), "both radii",
                 round.radius + geometry->hit.after.radius);
    writer->step = STEP_FOOT;
    say(writer, false, "2 No foot: N joins the centres");
}

static void say_bounce(Writer *writer, const Geometry *geometry)
{
    const char *degree = writer->degree, *theta = writer->theta, *alpha = writer->alpha;
    double before = -vec_dot(geometry->incoming, geometry->normal) + 0.0;
    double after = vec_dot(geometry->outgoing, geometry->normal) + 0.0;
    writer->step = STEP_BOUNCE;
    say(writer, false, "3 Contact C (%.1f, %.1f)", geometry->contact.x, geometry->contact.y);
    say(writer, false, "  normal N %.1f%s", geometry->normal_heading, degree);
    say(writer, true, "  incidence %.1f%s, reflection %.1f%s", geometry->incidence, degree,
        geometry->reflection, degree);
    say(writer, false, "  surface %s %.1f%s, in %s %.1f%s", theta, geometry->theta, degree, alpha,
        geometry->alpha, degree);
    const char *formula = *degree ? "2θ − α" : "2theta - alpha";
    if (fabs(after - before) <= 1e-9 * fabs(before)) {
        say(writer, true, "  out %s = %.1f%s", formula, geometry->heading, degree);
        return;
    }
    say(writer, true, "  out %.1f%s; %s = %.1f%s", geometry->heading, degree, formula,
        geometry->mirrored, degree);
    say(writer, false, "  They differ: normal speed %.3g", before);
    if (geometry->hit.target.kind == HIT_BALL)
        say(writer, false, "  becomes %.3g, as both balls move", after);
    else if (after > geometry->world->restitution * before * (1 + 1e-9))
        say(writer, false, "  becomes %.3g, the least bounce", after);
    else
        say(writer, false, "  becomes %.3g, by restitution %.3g", after,
            geometry->world->restitution);
}

void caption_write(const Geometry *geometry, bool symbols, Caption *caption)
{
    Writer writer = {caption, STEP_NONE, symbols ? "°" : "", symbols ? "θ" : "theta",
                     symbols ? "α" : "alpha"};
    caption->count = 0;
    say_title(&writer, geometry);
    if (geometry->has_line)
        say_line(&writer, geometry);
    else
        say_round(&writer, geometry);
    say_bounce(&writer, geometry);
    writer.step = STEP_NONE;
    say(&writer, false,
        symbols ? "Headings: 0° to 360° from +x," : "Headings: 0 to 360 degrees from +x,");
    say(&writer, false, "clockwise, because y points down");
}
