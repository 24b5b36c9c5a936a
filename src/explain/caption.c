/* The sheet that explains a collision: its geometry in words and figures, beside its diagram. */
#include <stdio.h>

#include "explain/sheet.h"
#include "sim/effects.h"

/* The decimals that give a number of this size so many digits. */
static int decimals_for(double size, int digits)
{
    return size > 0 ? (int)clamp(digits - 1 - floor(log10(size)), 0, 12) : 0;
}

/* Rounding first keeps a minus sign off what shows as zero. */
static Phrase pair_text(Vec pair, int decimals)
{
    double unit = pow(10, decimals);
    return phrase("(%.*f, %.*f)", decimals, round(pair.x * unit) / unit + 0.0, decimals,
                  round(pair.y * unit) / unit + 0.0);
}

static int place_decimals(const World *world)
{
    return int_max(decimals_for(greater(world->size.x, world->size.y), 4), 1);
}

static Phrase place_text(const Geometry *geometry, Vec place)
{
    return pair_text(place, place_decimals(geometry->world));
}

static void say_title(Sheet *sheet, const Geometry *geometry)
{
    static const char *const edges[EDGE_COUNT] = {"top", "right", "bottom", "left"};
    Target target = geometry->hit.target;
    Phrase what = target.kind == HIT_EDGE
                      ? phrase("the %s edge", edges[target.index])
                      : phrase(target.kind == HIT_END ? "%s of wall %u" : "%s %u",
                               hit_name(target.kind), world_number_of(geometry->world, target));
    double flight = instant_span(geometry->hit.before.since, geometry->hit.after.since);
    Phrase when = phrase(geometry->wait > 0 ? "in %.*f s" : "now",
                         int_max(decimals_for(flight, 2), 2), geometry->wait);
    sheet_say(sheet, true, "Ball %u hits %s %s", geometry->world->numbers[geometry->hit.ball],
              what.text, when.text);
}

static void say_distance(Sheet *sheet, const Geometry *geometry, Vec to, const char *name,
                         double reach)
{
    double distance = vec_distance(to, geometry->centre);
    const char *relation = fabs(distance - reach) < 1e-6 * reach ? "="
                           : distance > reach                    ? ">"
                                                                 : "<";
    sheet_say(sheet, false, "  distance %.*f %s %s %g",
              int_max(place_decimals(geometry->world) + 1, decimals_for(reach, 2)), distance,
              relation, name, reach);
}

/* The ball's centre goes into the line's equation. */
static void say_line(Sheet *sheet, const Geometry *geometry)
{
    Segment line = geometry->target.line;
    double a = line.a.y - line.b.y + 0.0, b = line.b.x - line.a.x, c = vec_cross(line.a, line.b);
    char b_sign = b < 0 ? '-' : '+', c_sign = c < 0 ? '-' : '+';
    sheet_say(sheet, false, "1 Line %.5gx %c %.5gy %c %.6g = 0", a, b_sign, fabs(b), c_sign,
              fabs(c));
    sheet_say(sheet, false, "  |%.4g×%.4g %c %.4g×%.4g %c %.6g| / %.4g", a, geometry->centre.x,
              b_sign, fabs(b), geometry->centre.y, c_sign, fabs(c), hypot(a, b));
}

/* How far along the wall the foot is: a dot product with the wall, over its length squared. */
static void say_share(Sheet *sheet, Segment line, Vec centre)
{
    Vec way = vec_sub(centre, line.a), wall = vec_sub(line.b, line.a);
    sheet_say(sheet, false, "  s = (%.3g×%.3g %c %.3g×%.3g) / %.5g = %.2f", way.x + 0.0,
              wall.x + 0.0, way.y * wall.y < 0 ? '-' : '+', fabs(way.y), fabs(wall.y),
              vec_dot(wall, wall), segment_foot(line, centre) + 0.0);
}

static void say_miss(Sheet *sheet, const Geometry *geometry)
{
    sheet->step = STEP_FOOT;
    sheet_say(sheet, false, "First it misses wall %u: the foot", geometry->miss.wall);
    sheet_say(sheet, false, "  %s is off the segment",
              place_text(geometry, geometry->miss.foot).text);
}

static void say_wall(Sheet *sheet, const Geometry *geometry)
{
    Outline target = geometry->target;
    const char *name = !target.curved ? "segment" : target.sweep < 2 * PI ? "arc" : "curve";
    sheet->step = STEP_LINE;
    if (!target.curved)
        say_line(sheet, geometry);
    else if (target.half_axes.x == target.half_axes.y)
        sheet_say(sheet, false, "1 Circle %s, radius %g", place_text(geometry, target.centre).text,
                  target.half_axes.x);
    else
        sheet_say(sheet, false, "1 Ellipse %s, half-axes %g, %g",
                  place_text(geometry, target.centre).text, target.half_axes.x, target.half_axes.y);
    say_distance(sheet, geometry, geometry->foot, "radius", geometry->hit.after.radius);
    sheet->step = STEP_FOOT;
    sheet_say(sheet, false, "2 Foot F %s", place_text(geometry, geometry->foot).text);
    if (!target.curved)
        say_share(sheet, target.line, geometry->centre);
    if (geometry->foot_on_wall)
        sheet_say(sheet, false, "  is on the %s%s", name, target.curved ? "" : ": 0 <= s <= 1");
    else if (geometry->hit.target.kind == HIT_END)
        sheet_say(sheet, false, "  is off the %s: use its end", name);
    else
        sheet_say(sheet, false, "  is not yet on the %s", name);
}

static void say_round(Sheet *sheet, const Geometry *geometry)
{
    Outline target = geometry->target;
    sheet->step = STEP_LINE;
    sheet_say(sheet, false, "1 Centre %s", place_text(geometry, target.centre).text);
    say_distance(sheet, geometry, target.centre, "both radii",
                 target.half_axes.x + geometry->hit.after.radius);
    sheet->step = STEP_FOOT;
    sheet_say(sheet, false, "2 No foot: N joins the centres");
}

/* Says what became of the speed at which the two closed along the normal. */
static void say_loss(Sheet *sheet, const Geometry *geometry, const char *lead, double closing,
                     double parting)
{
    double restitution = geometry->world->restitution;
    sheet_say(sheet, false, "  %s %.3g", lead, closing + 0.0);
    if (parting > restitution * closing + 1e-9 * fabs(closing))
        sheet_say(sheet, false, "  becomes %.3g, the least bounce", parting);
    else if (geometry->hit.bears && parting < restitution * closing)
        sheet_say(sheet, false, "  becomes 0, since it only leans");
    else
        sheet_say(sheet, false, "  becomes %.3g, by restitution %.3g", restitution * closing,
                  restitution);
}

static void say_mirror(Sheet *sheet, const Geometry *geometry)
{
    double closing = -vec_dot(geometry->incoming, geometry->normal);
    double parting = vec_dot(geometry->outgoing, geometry->normal);
    double lacking = geometry->mirrored - (2 * geometry->theta - geometry->alpha);
    bool as_mirror = fabs(remainder(geometry->heading - geometry->mirrored, 360)) < 0.05;
    bool is_flat = !geometry->target.curved && geometry->hit.target.kind != HIT_END;
    if (geometry->arrives && geometry->leaves)
        sheet_say(sheet, true, "  incidence %.1f°, reflection %.1f°", geometry->incidence,
                  geometry->reflection);
    if (geometry->arrives)
        sheet_say(sheet, false, "  %s θ %.1f°, in α %.1f°", is_flat ? "surface" : "tangent",
                  geometry->theta, geometry->alpha);
    if (!geometry->leaves) {
        sheet_say(sheet, true, "  out: it stops");
    } else if (!geometry->arrives) {
        sheet_say(sheet, true, "  out %.1f°, from rest", geometry->heading);
    } else if (!as_mirror) {
        sheet_say(sheet, true, "  out %.1f°; 2θ − α = %.1f°", geometry->heading,
                  geometry->mirrored);
    } else {
        const char *turn = lacking > 0 ? " + 360" : " - 360";
        sheet_say(sheet, true, "  out 2θ − α = %.1f°", geometry->heading);
        sheet_say(sheet, false, "    from 2 × %.1f − %.1f%s", geometry->theta, geometry->alpha,
                  fabs(lacking) > 180 ? turn : "");
    }
    double advance = vec_dot(geometry->surface_vel, geometry->normal);
    if (collision_has(&geometry->hit, EFFECT_KICK)) {
        sheet_say(sheet, false, "  It is kicked along N to %g", geometry->body.kick);
    } else if (geometry->body.heat != 0) {
        sheet_say(sheet, false, "  It leaves by chance, at kT %g", geometry->body.heat);
    } else if (fabs(advance) > 1e-9 * fabs(closing)) {
        sheet_say(sheet, false, "  The wall moves along N at %.3g", advance);
        say_loss(sheet, geometry, "Seen from it, the normal speed", closing + advance,
                 parting - advance);
    } else if (fabs(parting - closing) > 1e-9 * fabs(closing)) {
        bool differ = geometry->arrives && geometry->leaves && !as_mirror;
        say_loss(sheet, geometry, differ ? "They differ: normal speed" : "The normal speed",
                 closing, parting);
    }
}

static void say_pair(Sheet *sheet, const Geometry *geometry)
{
    Vec before[] = {geometry->incoming, geometry->partner_incoming};
    Vec after[] = {geometry->outgoing, geometry->partner.vel};
    double masses[] = {geometry->hit.after.mass, geometry->partner.mass};
    uint32_t balls[] = {geometry->hit.ball, geometry->hit.target.index};
    int decimals = decimals_for(vec_length(before[0]) + vec_length(before[1]), 3);
    for (int i = 0; i < 2; i++) {
        sheet_say(sheet, false, "  ball %u has mass %g and velocity",
                  geometry->world->numbers[balls[i]], masses[i]);
        sheet_say(sheet, true, "    %s → %s", pair_text(before[i], decimals).text,
                  pair_text(after[i], decimals).text);
    }
    Vec momentum = vec_step(vec_scale(before[0], masses[0]), before[1], masses[1]);
    double scale = vec_length(before[0]) * masses[0] + vec_length(before[1]) * masses[1];
    sheet_say(sheet, false, "  Momentum stays %s",
              pair_text(momentum, decimals_for(scale, 3)).text);
    double closing = vec_dot(vec_sub(before[1], before[0]), geometry->normal);
    double parting = vec_dot(vec_sub(after[0], after[1]), geometry->normal);
    if (geometry->world->restitution == 1)
        sheet_say(sheet, false, "  Along N they close and part at %.3g", closing);
    else
        say_loss(sheet, geometry, "The closing speed along N,", closing, parting);
}

static void say_steps(Sheet *sheet, const Geometry *geometry)
{
    say_title(sheet, geometry);
    if (geometry->miss.wall)
        say_miss(sheet, geometry);
    if (geometry->target.filled)
        say_round(sheet, geometry);
    else
        say_wall(sheet, geometry);
    sheet->step = STEP_BOUNCE;
    sheet_say(sheet, false, "3 Contact P %s", place_text(geometry, geometry->contact).text);
    sheet_say(sheet, false, "  normal N %.1f°", geometry->normal_heading);
    if (geometry->has_partner)
        say_pair(sheet, geometry);
    else if (!(geometry->hit.effects & (EFFECTS_WARP | EFFECTS_END)))
        say_mirror(sheet, geometry);
    for (EffectId id = EFFECT_COUNT; id-- > 0;)
        if (collision_has(&geometry->hit, id) && EFFECTS[id].caption)
            sheet_say(sheet, true, "  %s", EFFECTS[id].caption);
    sheet->step = STEP_NONE;
    sheet_say(sheet, false, "Headings: 0° to 360° from +x,");
    sheet_say(sheet, false, "clockwise, because y points down");
}

Sheet sheet_of_collision(const Lookahead *lookahead, const Sim *sim, double dot)
{
    const World *world = sim->world;
    Sheet sheet = {
        .bounds = world_box(world), .flight = {world->size, world->size}, .rays = BOX_EMPTY};
    if (lookahead->state != NEXT_KNOWN) {
        sheet_say(&sheet, true,
                  world->ball_count ? "Ball %u has no collision in sight" : "There is no ball",
                  lookahead_number(lookahead, world));
        return sheet;
    }
    Geometry geometry = geometry_of(world, lookahead, sim->now);
    say_steps(&sheet, &geometry);
    sheet.diagram = diagram_of_collision(&geometry, dot);
    Vec centre = geometry.hit.after.pos;
    sheet.flight = (Segment){geometry.hit.before.pos, geometry.contact};
    sheet.rays = box_between(vec_step(centre, geometry.normal, sheet.diagram.reach),
                             vec_step(centre, vec_unit(geometry.outgoing), sheet.diagram.reach));
    return sheet;
}
