#include "explain/caption.h"

#include <stdarg.h>
#include <stdio.h>

#include "sim/effects.h"

#include "base/problem.h"

typedef struct {
    Caption *caption;
    const Geometry *geometry;
    Step step;
    bool symbols;
    const char *degree;
    int decimals; /* of a place */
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

/* The decimals that give a number of this size so many digits. */
static int decimals_for(double size, int digits)
{
    return size > 0 ? (int)clamp(digits - 1 - floor(log10(size)), 0, 12) : 0;
}

typedef struct {
    char text[72];
} PairText;

/* Rounding first keeps a minus sign off what shows as zero. */
static PairText pair_text(Vec pair, int decimals)
{
    PairText pair_text;
    double unit = pow(10, decimals);
    snprintf(pair_text.text, sizeof pair_text.text, "(%.*f, %.*f)", decimals,
             round(pair.x * unit) / unit + 0.0, decimals, round(pair.y * unit) / unit + 0.0);
    return pair_text;
}

static PairText place_text(const Writer *writer, Vec place)
{
    return pair_text(place, writer->decimals);
}

static void say_title(Writer *writer)
{
    static const char *const edges[EDGE_COUNT] = {"top", "right", "bottom", "left"};
    const Geometry *geometry = writer->geometry;
    Target target = geometry->hit.target;
    char what[32], when[48] = "now";
    if (target.kind == HIT_EDGE)
        snprintf(what, sizeof what, "the %s edge", edges[target.index]);
    else
        snprintf(what, sizeof what, target.kind == HIT_END ? "%s of wall %u" : "%s %u",
                 hit_name(target.kind), world_number_of(geometry->world, target));
    double flight = instant_span(geometry->hit.before.since, geometry->hit.after.since);
    if (geometry->wait > 0)
        snprintf(when, sizeof when, "in %.*f s", int_max(decimals_for(flight, 2), 2),
                 geometry->wait);
    say(writer, true, "Ball %u hits %s %s", geometry->world->numbers[geometry->hit.ball], what,
        when);
}

static void say_distance(Writer *writer, Vec to, const char *name, double reach)
{
    double distance = vec_distance(to, writer->geometry->centre);
    const char *relation = fabs(distance - reach) < 1e-6 * reach ? "="
                           : distance > reach                    ? ">"
                                                                 : "<";
    say(writer, false, "  distance %.*f %s %s %g",
        int_max(writer->decimals + 1, decimals_for(reach, 2)), distance, relation, name, reach);
}

static void say_carrier(Writer *writer)
{
    Outline target = writer->geometry->target;
    Vec from = target.line.a, to = target.line.b, axes = target.half_axes;
    double a = from.y - to.y + 0.0, b = to.x - from.x, c = from.x * to.y - to.x * from.y;
    if (!target.curved)
        say(writer, false, "1 Line %.5gx %c %.5gy %c %.6g = 0", a, b < 0 ? '-' : '+', fabs(b),
            c < 0 ? '-' : '+', fabs(c));
    else if (axes.x == axes.y)
        say(writer, false, "1 Circle %s, radius %g", place_text(writer, target.centre).text,
            axes.x);
    else
        say(writer, false, "1 Ellipse %s, half-axes %g, %g", place_text(writer, target.centre).text,
            axes.x, axes.y);
}

/* The ball's centre goes into the line's equation. */
static void say_formula(Writer *writer)
{
    Segment line = writer->geometry->target.line;
    Vec centre = writer->geometry->centre;
    double a = line.a.y - line.b.y + 0.0, b = line.b.x - line.a.x, c = vec_cross(line.a, line.b);
    const char *times = writer->symbols ? "×" : "*";
    say(writer, false, "  |%.4g%s%.4g %c %.4g%s%.4g %c %.6g| / %.4g", a, times, centre.x,
        b < 0 ? '-' : '+', fabs(b), times, centre.y, c < 0 ? '-' : '+', fabs(c), hypot(a, b));
}

/* How far along the wall the foot is: a dot product with the wall, over the wall's length squared.
 */
static void say_share(Writer *writer)
{
    Segment line = writer->geometry->target.line;
    Vec way = vec_sub(writer->geometry->centre, line.a), wall = vec_sub(line.b, line.a);
    const char *times = writer->symbols ? "×" : "*";
    say(writer, false, "  s = (%.3g%s%.3g %c %.3g%s%.3g) / %.5g = %.2f", way.x + 0.0, times,
        wall.x + 0.0, way.y * wall.y < 0 ? '-' : '+', fabs(way.y), times, fabs(wall.y),
        vec_dot(wall, wall), segment_foot(line, writer->geometry->centre) + 0.0);
}

static void say_miss(Writer *writer)
{
    writer->step = STEP_FOOT;
    say(writer, false, "First it misses wall %u: the foot", writer->geometry->miss.wall);
    say(writer, false, "  %s is off the segment",
        place_text(writer, writer->geometry->miss.foot).text);
}

static void say_wall(Writer *writer)
{
    const Geometry *geometry = writer->geometry;
    Outline target = geometry->target;
    const char *name = !target.curved ? "segment" : target.sweep < 2 * PI ? "arc" : "curve";
    writer->step = STEP_LINE;
    say_carrier(writer);
    if (!target.curved)
        say_formula(writer);
    say_distance(writer, geometry->foot, "radius", geometry->hit.after.radius);
    writer->step = STEP_FOOT;
    say(writer, false, "2 Foot F %s", place_text(writer, geometry->foot).text);
    if (!target.curved)
        say_share(writer);
    if (geometry->foot_on_wall)
        say(writer, false, "  is on the %s%s", name, target.curved ? "" : ": 0 <= s <= 1");
    else if (geometry->hit.target.kind == HIT_END)
        say(writer, false, "  is off the %s: use its end", name);
    else
        say(writer, false, "  is not yet on the %s", name);
}

static void say_round(Writer *writer)
{
    Outline target = writer->geometry->target;
    writer->step = STEP_LINE;
    say(writer, false, "1 Centre %s", place_text(writer, target.centre).text);
    say_distance(writer, target.centre, "both radii",
                 target.half_axes.x + writer->geometry->hit.after.radius);
    writer->step = STEP_FOOT;
    say(writer, false, "2 No foot: N joins the centres");
}

/* Says what became of the speed at which the two closed along the normal. */
static void say_loss(Writer *writer, const char *lead, double closing, double parting)
{
    double restitution = writer->geometry->world->restitution;
    say(writer, false, "  %s %.3g", lead, closing + 0.0);
    if (parting > restitution * closing + 1e-9 * fabs(closing))
        say(writer, false, "  becomes %.3g, the least bounce", parting);
    else if (writer->geometry->hit.bears && parting < restitution * closing)
        say(writer, false, "  becomes 0, since it only leans");
    else
        say(writer, false, "  becomes %.3g, by restitution %.3g", restitution * closing,
            restitution);
}

static void say_mirror(Writer *writer)
{
    const Geometry *geometry = writer->geometry;
    const char *degree = writer->degree, *formula = writer->symbols ? "2θ − α" : "2theta - alpha";
    double closing = -vec_dot(geometry->incoming, geometry->normal);
    double parting = vec_dot(geometry->outgoing, geometry->normal);
    double lacking = geometry->mirrored - (2 * geometry->theta - geometry->alpha);
    bool as_mirror = fabs(remainder(geometry->heading - geometry->mirrored, 360)) < 0.05;
    if (geometry->arrives && geometry->leaves)
        say(writer, true, "  incidence %.1f%s, reflection %.1f%s", geometry->incidence, degree,
            geometry->reflection, degree);
    if (geometry->arrives)
        say(writer, false, "  %s %s %.1f%s, in %s %.1f%s",
            geometry->kind == TARGET_LINE && geometry->hit.target.kind != HIT_END ? "surface"
                                                                                  : "tangent",
            writer->symbols ? "θ" : "theta", geometry->theta, degree,
            writer->symbols ? "α" : "alpha", geometry->alpha, degree);
    if (!geometry->leaves)
        say(writer, true, "  out: it stops");
    else if (!geometry->arrives)
        say(writer, true, "  out %.1f%s, from rest", geometry->heading, degree);
    else if (as_mirror)
        say(writer, true, "  out %s = %.1f%s", formula, geometry->heading, degree);
    else
        say(writer, true, "  out %.1f%s; %s = %.1f%s", geometry->heading, degree, formula,
            geometry->mirrored, degree);
    if (geometry->arrives && geometry->leaves && as_mirror)
        say(writer, false,
            writer->symbols ? "    from 2 × %.1f − %.1f%s" : "    from 2 * %.1f - %.1f%s",
            geometry->theta, geometry->alpha,
            lacking > 180    ? " + 360"
            : lacking < -180 ? " - 360"
                             : "");
    double advance = vec_dot(geometry->surface_vel, geometry->normal);
    if (collision_has(&geometry->hit, EFFECT_KICK)) {
        say(writer, false, "  It is kicked along N to %g", geometry->body.kick);
    } else if (geometry->body.heat != 0) {
        say(writer, false, "  It leaves by chance, at kT %g", geometry->body.heat);
    } else if (fabs(advance) > 1e-9 * fabs(closing)) {
        say(writer, false, "  The wall moves along N at %.3g", advance);
        say_loss(writer, "Seen from it, the normal speed", closing + advance, parting - advance);
    } else if (fabs(parting - closing) > 1e-9 * fabs(closing)) {
        bool differ = geometry->arrives && geometry->leaves && !as_mirror;
        say_loss(writer, differ ? "They differ: normal speed" : "The normal speed", closing,
                 parting);
    }
}

static void say_pair(Writer *writer)
{
    const Geometry *geometry = writer->geometry;
    Vec before[] = {geometry->incoming, geometry->partner_incoming};
    Vec after[] = {geometry->outgoing, geometry->partner_outgoing};
    double masses[] = {geometry->hit.after.mass, geometry->partner.mass};
    uint32_t balls[] = {geometry->hit.ball, geometry->hit.target.index};
    int decimals = decimals_for(vec_length(before[0]) + vec_length(before[1]), 3);
    for (int i = 0; i < 2; i++) {
        say(writer, false, "  ball %u has mass %g and velocity", geometry->world->numbers[balls[i]],
            masses[i]);
        say(writer, true, "    %s %s %s", pair_text(before[i], decimals).text,
            writer->symbols ? "→" : "->", pair_text(after[i], decimals).text);
    }
    Vec momentum = vec_step(vec_scale(before[0], masses[0]), before[1], masses[1]);
    say(writer, false, "  Momentum stays %s",
        pair_text(
            momentum,
            decimals_for(vec_length(before[0]) * masses[0] + vec_length(before[1]) * masses[1], 3))
            .text);
    double closing = vec_dot(vec_sub(before[1], before[0]), geometry->normal);
    double parting = vec_dot(vec_sub(after[0], after[1]), geometry->normal);
    if (geometry->world->restitution == 1)
        say(writer, false, "  Along N they close and part at %.3g", closing);
    else
        say_loss(writer, "The closing speed along N,", closing, parting);
}

void caption_write(const Geometry *geometry, bool symbols, Caption *caption)
{
    Vec size = geometry->world->size;
    Writer writer = {
        caption, geometry,           STEP_NONE,
        symbols, symbols ? "°" : "", int_max(decimals_for(greater(size.x, size.y), 4), 1)};
    caption->count = 0;
    say_title(&writer);
    if (geometry->miss.wall)
        say_miss(&writer);
    if (geometry->kind == TARGET_ROUND)
        say_round(&writer);
    else
        say_wall(&writer);
    writer.step = STEP_BOUNCE;
    say(&writer, false, "3 Contact P %s", place_text(&writer, geometry->contact).text);
    say(&writer, false, "  normal N %.1f%s", geometry->normal_heading, writer.degree);
    if (geometry->has_partner)
        say_pair(&writer);
    else if (!(geometry->hit.effects & (EFFECTS_WARP | EFFECTS_END)))
        say_mirror(&writer);
    for (EffectId id = EFFECT_COUNT; id-- > 0;)
        if (collision_has(&geometry->hit, id) && EFFECTS[id].caption)
            say(&writer, true, "  %s", EFFECTS[id].caption);
    writer.step = STEP_NONE;
    say(&writer, false,
        symbols ? "Headings: 0° to 360° from +x," : "Headings: 0 to 360 degrees from +x,");
    say(&writer, false, "clockwise, because y points down");
}
