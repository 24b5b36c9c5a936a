/* The sheet that explains a collision. Each step finds its own figures, says them and draws them.
 */
#include "explain/sheet.h"
#include "sim/contact.h"
#include "sim/effects.h"

/* In dots, so that the diagram is as legible in any world. */
#define RAY_DOTS 30.0
#define LABEL_DOTS 2.0
#define ARROWHEAD_DOTS 3.5
#define ANGLE_DOTS 9.0

/* Degrees. A narrower angle cannot hold its figure, which goes so far beside its ray. */
#define ROOMY_ANGLE 30.0
#define BESIDE_RAY 14.0

/* Share of the speeds in a bounce. A slower ball is at rest, but for rounding. */
#define AT_REST 1e-9

/* Share of the world's height. A wider miss surprises nobody, and nor does one among many walls. */
#define NEAR_MISS 0.35
enum { MOST_MISSED_WALLS = 64 };

/* What more than one step needs to know. */
typedef struct {
    const World *world;
    Instant now;
    Ball ball; /* as it is now */
    Collision hit;
    double wait;            /* seconds until it */
    Vec contact, normal;    /* the normal has length 1 */
    Vec incoming, outgoing; /* velocities */
    bool arrives, leaves;   /* else it is at rest then, and has no heading */
    double theta, alpha;    /* the surface's direction, and the ball's heading before */
    double reach;           /* of the rays and the normal, from the ball's centre at the contact */
} Geometry;

/* From 0 up to `turn`, even once it is shown to one decimal. */
static double wrapped(double angle, double turn)
{
    angle -= turn * floor(angle / turn);
    return angle >= turn - 0.05 ? 0 : angle + 0.0;
}

static double heading_of(Vec direction)
{
    return wrapped(vec_degrees(direction), 360);
}

static double degrees_from_normal(const Geometry *geometry, Vec ray)
{
    return vec_angle(ray, geometry->normal) * 180 / PI;
}

static Geometry geometry_of(const Sim *sim, const Collision *hit, double dot)
{
    const World *world = sim->world;
    Geometry geometry = {.world = world,
                         .now = sim->now,
                         .ball = world_ball_at(world, hit->ball, sim->now),
                         .hit = *hit,
                         .wait = instant_span(sim->now, hit->after.since),
                         .normal = vec_unit(hit->normal),
                         .incoming = collision_arriving_vel(hit, world->law),
                         .outgoing = hit->after.vel,
                         .reach = hit->after.radius + greater(RAY_DOTS * dot, world->size.y / 4)};
    double noise = AT_REST * (vec_length(geometry.incoming) + vec_length(geometry.outgoing));
    geometry.arrives = vec_length(geometry.incoming) > noise;
    geometry.leaves = vec_length(geometry.outgoing) > noise && !(hit->effects & EFFECTS_END);
    geometry.contact = vec_step(hit->after.pos, geometry.normal, -hit->after.radius);
    geometry.theta = wrapped(heading_of(geometry.normal) + 90, 180);
    geometry.alpha = heading_of(geometry.incoming);
    return geometry;
}

/* What is hit, as it is now. A ball and a wall of no length count as pegs. */
static Shape target_of(const Geometry *geometry)
{
    Target target = geometry->hit.target;
    if (target.kind == HIT_EDGE)
        return (Shape){SHAPE_SEGMENT, .segment = world_edge(geometry->world, target.index)};
    if (target.kind == HIT_BALL) {
        Ball other = world_ball_at(geometry->world, target.index, geometry->now);
        return shape_peg(other.pos, other.radius);
    }
    Shape shape = world_shape_at(geometry->world, target.index, geometry->now);
    bool is_point = shape.kind == SHAPE_SEGMENT && vec_equal(shape.segment.a, shape.segment.b);
    return is_point ? shape_peg(shape.segment.a, 0) : shape;
}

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

static Vec foot_on_line(Segment line, Vec point)
{
    return segment_point(line, segment_foot(line, point));
}

/* Seconds until the ball touches the line of another, still wall just beyond its end, or INFINITY.
 */
static double time_to_miss(const Geometry *geometry, uint32_t index)
{
    const World *world = geometry->world;
    const Ball *ball = &geometry->ball;
    const Body *body = world_body_of(world, index);
    Shape shape = world_shape_at(world, index, geometry->now);
    Segment wall = shape.segment;
    bool is_hit = contact_is_shape(geometry->hit.target) &&
                  world->shapes[geometry->hit.target.index].body == shape.body;
    if (shape.kind != SHAPE_SEGMENT || is_hit || !body_stops(body, ball) ||
        motion_moves(&body->motion) || vec_equal(wall.a, wall.b))
        return INFINITY;
    Flight flight = ball_flight(ball, world->law);
    Vec away = vec_sub(ball->pos, foot_on_line(wall, ball->pos));
    double gap = vec_length(away) - ball->radius;
    double time = gap > 0 ? flight_time_to_line(&flight, gap, vec_unit(away)) : 0;
    double beyond = segment_distance(wall, foot_on_line(wall, flight_pos(&flight, time)));
    bool is_near = beyond < lesser(vec_distance(wall.a, wall.b), NEAR_MISS * world->size.y);
    return is_near && beyond > ball->radius / 100 ? time : INFINITY;
}

static void explain_first_miss(Sheet *sheet, const Geometry *geometry)
{
    const World *world = geometry->world;
    uint32_t first = 0;
    for (uint32_t i = 1; i < world->shape_count; i++)
        if (time_to_miss(geometry, i) < time_to_miss(geometry, first))
            first = i;
    double time = time_to_miss(geometry, first);
    if (time >= geometry->wait)
        return;
    Segment wall = world_shape_at(world, first, geometry->now).segment;
    Flight flight = ball_flight(&geometry->ball, world->law);
    Vec centre = flight_pos(&flight, time), foot = foot_on_line(wall, centre);
    sheet->step = STEP_FOOT;
    sheet_say(sheet, false, "First it misses wall %u: the foot",
              world_number_of(world, (Target){HIT_WALL, first}));
    sheet_say(sheet, false, "  %s is off the segment", place_text(geometry, foot).text);
    sheet_line(sheet, MARK_EXTENSION, STEP_FOOT, segment_nearer_end(wall, centre), foot);
    sheet_line(sheet, MARK_PERPENDICULAR, STEP_FOOT, centre, foot);
    sheet_mark(sheet, MARK_GHOST, STEP_FOOT, outline_circle(centre, geometry->hit.after.radius));
    sheet_label(sheet, foot, STEP_FOOT, "F misses");
}

static void say_distance(Sheet *sheet, const Geometry *geometry, Vec to, const char *name,
                         double reach)
{
    double distance = vec_distance(to, geometry->ball.pos);
    const char *relation = fabs(distance - reach) < 1e-6 * reach ? "="
                           : distance > reach                    ? ">"
                                                                 : "<";
    sheet_say(sheet, false, "  distance %.*f %s %s %g",
              int_max(place_decimals(geometry->world) + 1, decimals_for(reach, 2)), distance,
              relation, name, reach);
}

/* A dotted line through a point, so far each way. */
static void extend(Sheet *sheet, Vec middle, Vec way, double far)
{
    sheet_line(sheet, MARK_EXTENSION, STEP_LINE, vec_step(middle, way, -far),
               vec_step(middle, way, far));
}

/* The ball's centre goes into the line's equation. */
static void explain_line(Sheet *sheet, const Geometry *geometry, Segment line)
{
    Vec centre = geometry->ball.pos, way = vec_unit(vec_sub(line.b, line.a));
    double a = line.a.y - line.b.y + 0.0, b = line.b.x - line.a.x, c = vec_cross(line.a, line.b);
    char b_sign = b < 0 ? '-' : '+', c_sign = c < 0 ? '-' : '+';
    sheet_say(sheet, false, "1 Line %.5gx %c %.5gy %c %.6g = 0", a, b_sign, fabs(b), c_sign,
              fabs(c));
    sheet_say(sheet, false, "  |%.4g×%.4g %c %.4g×%.4g %c %.6g| / %.4g", a, centre.x, b_sign,
              fabs(b), centre.y, c_sign, fabs(c), hypot(a, b));
    extend(sheet, foot_on_line(line, centre), way, vec_length(geometry->world->size));
}

static void explain_curve(Sheet *sheet, const Geometry *geometry, Outline curve)
{
    Phrase centre = place_text(geometry, curve.centre);
    Vec axes = curve.half_axes;
    if (axes.x == axes.y)
        sheet_say(sheet, false, "1 Circle %s, radius %g", centre.text, axes.x);
    else
        sheet_say(sheet, false, "1 Ellipse %s, half-axes %g, %g", centre.text, axes.x, axes.y);
    curve.sweep = 2 * PI;
    sheet_mark(sheet, MARK_EXTENSION, STEP_LINE, curve);
}

/* How far along the wall the foot is: a dot product with the wall, over its length squared. */
static void say_share(Sheet *sheet, Segment line, Vec centre)
{
    Vec way = vec_sub(centre, line.a), wall = vec_sub(line.b, line.a);
    sheet_say(sheet, false, "  s = (%.3g×%.3g %c %.3g×%.3g) / %.5g = %.2f", way.x + 0.0,
              wall.x + 0.0, way.y * wall.y < 0 ? '-' : '+', fabs(way.y), fabs(wall.y),
              vec_dot(wall, wall), segment_foot(line, centre) + 0.0);
}

/* The first two steps, for a line or a curve. */
static void explain_wall(Sheet *sheet, const Geometry *geometry, const Shape *shape)
{
    const World *world = geometry->world;
    Outline wall = shape_outline(shape);
    const char *name = !wall.curved ? "segment" : wall.sweep < 2 * PI ? "arc" : "curve";
    bool on_wall;
    Vec foot = shape_foot(shape, geometry->ball.pos, &on_wall);
    sheet->step = STEP_LINE;
    sheet_mark(sheet, MARK_SOLID, STEP_LINE, wall);
    if (wall.curved)
        explain_curve(sheet, geometry, wall);
    else
        explain_line(sheet, geometry, wall.line);
    say_distance(sheet, geometry, foot, "radius", geometry->hit.after.radius);

    sheet->step = STEP_FOOT;
    sheet_say(sheet, false, "2 Foot F %s", place_text(geometry, foot).text);
    sheet_line(sheet, MARK_PERPENDICULAR, STEP_FOOT, geometry->ball.pos, foot);
    if (box_holds(box_grow(world_box(world), 1e-9 * world->extent), foot))
        sheet_label(sheet, foot, STEP_FOOT, "F");
    if (!wall.curved)
        say_share(sheet, wall.line, geometry->ball.pos);
    if (on_wall)
        sheet_say(sheet, false, "  is on the %s%s", name, wall.curved ? "" : ": 0 <= s <= 1");
    else if (geometry->hit.target.kind == HIT_END)
        sheet_say(sheet, false, "  is off the %s: use its end", name);
    else
        sheet_say(sheet, false, "  is not yet on the %s", name);
}

/* The same for a peg or a ball. */
static void explain_disc(Sheet *sheet, const Geometry *geometry, Disc disc)
{
    sheet->step = STEP_LINE;
    sheet_say(sheet, false, "1 Centre %s", place_text(geometry, disc.centre).text);
    say_distance(sheet, geometry, disc.centre, "both radii",
                 disc.radius + geometry->hit.after.radius);
    if (disc.radius > 0)
        sheet_mark(sheet, MARK_SOLID, STEP_LINE, outline_circle(disc.centre, disc.radius));

    sheet->step = STEP_FOOT;
    sheet_say(sheet, false, "2 No foot: N joins the centres");
    sheet_line(sheet, MARK_PERPENDICULAR, STEP_FOOT, geometry->ball.pos, disc.centre);
}

/* It runs clockwise. The angles are in degrees. */
static void draw_arc(Sheet *sheet, Step step, Vec centre, double radius, double from, double sweep)
{
    Shape arc = shape_arc(centre, radius, from, from + sweep);
    if (sweep > 1)
        sheet_mark(sheet, MARK_GHOST, step, shape_outline(&arc));
}

/* A velocity, as an arrow that reaches so far beyond the rim of a ball. For `sense` 1 it leads out
 * of the ball, and for -1 into it. */
static void draw_arrow(Sheet *sheet, Step step, const Ball *ball, Vec vel, int sense, double length)
{
    if (length < sheet->dot)
        return;
    Vec way = vec_unit(vel), rim = vec_step(ball->pos, way, sense * ball->radius),
        far = vec_step(rim, way, sense * length), tip = sense > 0 ? far : rim;
    sheet_line(sheet, sense > 0 ? MARK_SOLID : MARK_PERPENDICULAR, step, ball->pos, far);
    for (int side = -1; side <= 1; side += 2) {
        Vec barb = vec_polar(ARROWHEAD_DOTS * sheet->dot, PI + 0.45 * side);
        sheet_line(sheet, MARK_GHOST, step, tip, vec_add(tip, vec_rotate(way, barb)));
    }
    sheet_label(sheet, far, step, sense > 0 ? "out" : "in");
}

/* The same for a bounce off a wall, with the angle between the arrow and the normal. */
static void draw_ray(Sheet *sheet, const Geometry *geometry, Vec vel, int sense)
{
    const Ball *ball = &geometry->hit.after;
    draw_arrow(sheet, STEP_BOUNCE, ball, vel, sense, geometry->reach - ball->radius);
    Vec ray = vec_scale(vel, sense);
    double degrees = degrees_from_normal(geometry, ray), normal = vec_degrees(geometry->normal);
    int side = vec_cross(geometry->normal, ray) < 0 ? -1 : 1;
    draw_arc(sheet, STEP_BOUNCE, ball->pos, 0.55 * geometry->reach,
             side < 0 ? normal - degrees : normal, degrees);
    double turn = degrees > ROOMY_ANGLE ? degrees / 2 : degrees + BESIDE_RAY;
    sheet_label(sheet, vec_add(ball->pos, vec_heading(0.7 * geometry->reach, normal + side * turn)),
                STEP_BOUNCE, phrase("%.1f°", degrees).text);
}

/* A heading is an arc that runs clockwise from +x. */
static void draw_heading(Sheet *sheet, Step step, Vec at, double degrees, const char *name)
{
    double radius = ANGLE_DOTS * sheet->dot;
    sheet_line(sheet, MARK_EXTENSION, step, at, vec_step(at, (Vec){1, 0}, 1.5 * radius));
    draw_arc(sheet, step, at, radius, 0, degrees);
    sheet_label(sheet, vec_add(at, vec_heading(1.5 * radius, degrees / 2)), step, name);
}

/* The rays are straight, since the angles are those at the contact. The flight to it may be bent.
 */
static void draw_mirror(Sheet *sheet, const Geometry *geometry, bool is_flat)
{
    const Ball *ball = &geometry->hit.after, *before = &geometry->hit.before;
    Flight flight = ball_flight(before, geometry->world->law);
    double flown = instant_span(before->since, ball->since), left = lesser(flown, geometry->wait);
    if (geometry->world->law.gravity == 0)
        sheet_line(sheet, MARK_SOLID, STEP_BOUNCE, geometry->ball.pos, ball->pos);
    else
        sheet_flight(sheet, MARK_SOLID, STEP_BOUNCE, flight_from(&flight, flown - left), left);
    if (!is_flat)
        extend(sheet, geometry->contact, vec_turn(geometry->normal), geometry->reach);
    if (geometry->arrives) {
        draw_ray(sheet, geometry, geometry->incoming, -1);
        /* The headings stand apart from the contact, where the other angles are. */
        Vec along = vec_heading(0.75 * geometry->reach, geometry->theta);
        Vec behind =
            vec_step(geometry->contact, along, vec_dot(along, geometry->outgoing) > 0 ? -1 : 1);
        Vec on_way = vec_step(ball->pos, vec_unit(geometry->incoming), -1.15 * geometry->reach);
        draw_heading(sheet, STEP_LINE, behind, geometry->theta, "θ");
        draw_heading(sheet, STEP_BOUNCE, on_way, geometry->alpha, "α");
    }
    if (geometry->leaves)
        draw_ray(sheet, geometry, geometry->outgoing, 1);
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

static void say_mirror(Sheet *sheet, const Geometry *geometry, bool is_flat)
{
    double closing = -vec_dot(geometry->incoming, geometry->normal);
    double parting = vec_dot(geometry->outgoing, geometry->normal);
    double heading = heading_of(geometry->outgoing), sum = 2 * geometry->theta - geometry->alpha;
    double mirrored = wrapped(sum, 360), lacking = mirrored - sum;
    bool as_mirror = fabs(remainder(heading - mirrored, 360)) < 0.05;
    if (geometry->arrives && geometry->leaves)
        sheet_say(sheet, true, "  incidence %.1f°, reflection %.1f°",
                  degrees_from_normal(geometry, vec_scale(geometry->incoming, -1)),
                  degrees_from_normal(geometry, geometry->outgoing));
    if (geometry->arrives)
        sheet_say(sheet, false, "  %s θ %.1f°, in α %.1f°", is_flat ? "surface" : "tangent",
                  geometry->theta, geometry->alpha);
    if (!geometry->leaves) {
        sheet_say(sheet, true, "  out: it stops");
    } else if (!geometry->arrives) {
        sheet_say(sheet, true, "  out %.1f°, from rest", heading);
    } else if (!as_mirror) {
        sheet_say(sheet, true, "  out %.1f°; 2θ − α = %.1f°", heading, mirrored);
    } else {
        const char *turn = lacking > 0 ? " + 360" : " - 360";
        sheet_say(sheet, true, "  out 2θ − α = %.1f°", heading);
        sheet_say(sheet, false, "    from 2 × %.1f − %.1f%s", geometry->theta, geometry->alpha,
                  fabs(lacking) > 180 ? turn : "");
    }
    Target target = geometry->hit.target;
    Body body =
        contact_is_shape(target) ? *world_body_of(geometry->world, target.index) : (Body){0};
    double advance = vec_dot(
        contact_surface_velocity(geometry->world, &geometry->hit.after, target), geometry->normal);
    if (collision_has(&geometry->hit, EFFECT_KICK)) {
        sheet_say(sheet, false, "  It is kicked along N to %g", body.kick);
    } else if (body.heat != 0) {
        sheet_say(sheet, false, "  It leaves by chance, at kT %g", body.heat);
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

/* Each ball's velocity up to the contact, and on from there. All four arrows have one scale. */
static void explain_pair(Sheet *sheet, const Geometry *geometry, const Collision sides[2])
{
    const World *world = geometry->world;
    Vec before[] = {geometry->incoming, collision_arriving_vel(&sides[1], world->law)};
    Vec after[] = {geometry->outgoing, sides[1].after.vel}, momentum = {0, 0};
    int decimals = decimals_for(vec_length(before[0]) + vec_length(before[1]), 3);
    double fastest = DBL_MIN, scale = 0;
    for (int i = 0; i < 2; i++)
        fastest = greater(fastest, greater(vec_length(before[i]), vec_length(after[i])));
    for (int i = 0; i < 2; i++) {
        const Ball *ball = &sides[i].after;
        Step step = i == 0 ? STEP_BOUNCE : STEP_LINE;
        sheet_say(sheet, false, "  ball %u has mass %g and velocity", world->numbers[sides[i].ball],
                  ball->mass);
        sheet_say(sheet, true, "    %s → %s", pair_text(before[i], decimals).text,
                  pair_text(after[i], decimals).text);
        draw_arrow(sheet, step, ball, before[i], -1,
                   geometry->reach * vec_length(before[i]) / fastest);
        draw_arrow(sheet, step, ball, after[i], 1,
                   geometry->reach * vec_length(after[i]) / fastest);
        momentum = vec_step(momentum, before[i], ball->mass);
        scale += vec_length(before[i]) * ball->mass;
    }
    if (geometry->wait > 0)
        sheet_mark(sheet, MARK_GHOST, STEP_LINE,
                   outline_circle(sides[1].after.pos, sides[1].after.radius));
    sheet_say(sheet, false, "  Momentum stays %s",
              pair_text(momentum, decimals_for(scale, 3)).text);
    double closing = vec_dot(vec_sub(before[1], before[0]), geometry->normal);
    double parting = vec_dot(vec_sub(after[0], after[1]), geometry->normal);
    if (world->restitution == 1)
        sheet_say(sheet, false, "  Along N they close and part at %.3g", closing);
    else
        say_loss(sheet, geometry, "The closing speed along N,", closing, parting);
}

/* The third step. */
static void explain_bounce(Sheet *sheet, const Geometry *geometry, const Collision sides[2],
                           const Shape *target)
{
    const Ball *ball = &sides->after;
    Vec normal_tip = vec_step(ball->pos, geometry->normal, geometry->reach);
    sheet->flight = (Segment){sides->before.pos, geometry->contact};
    sheet->rays =
        box_between(normal_tip, vec_step(ball->pos, vec_unit(ball->vel), geometry->reach));
    sheet->step = STEP_BOUNCE;
    sheet_say(sheet, false, "3 Contact P %s", place_text(geometry, geometry->contact).text);
    sheet_label(sheet, vec_step(geometry->contact, geometry->normal, -LABEL_DOTS * sheet->dot),
                STEP_BOUNCE, "P");
    sheet_say(sheet, false, "  normal N %.1f°", heading_of(geometry->normal));
    sheet_line(sheet, MARK_NORMAL, STEP_BOUNCE, geometry->contact, normal_tip);
    sheet_label(sheet, normal_tip, STEP_BOUNCE, "N");
    if (geometry->wait > 0)
        sheet_mark(sheet, MARK_GHOST, STEP_BOUNCE, outline_circle(ball->pos, ball->radius));
    if (sides[1].target.kind == HIT_BALL) {
        explain_pair(sheet, geometry, sides);
    } else {
        bool is_flat = target->kind == SHAPE_SEGMENT && sides->target.kind != HIT_END;
        draw_mirror(sheet, geometry, is_flat);
        if (!(sides->effects & (EFFECTS_WARP | EFFECTS_END)))
            say_mirror(sheet, geometry, is_flat);
    }
    for (EffectId id = EFFECT_COUNT; id-- > 0;)
        if (collision_has(sides, id) && EFFECTS[id].caption)
            sheet_say(sheet, true, "  %s", EFFECTS[id].caption);
}

Sheet sheet_of_collision(const Lookahead *lookahead, const Sim *sim, double dot)
{
    const World *world = sim->world;
    Sheet sheet = {.dot = dot,
                   .bounds = world_box(world),
                   .flight = {world->size, world->size},
                   .rays = BOX_EMPTY};
    if (lookahead->state != NEXT_KNOWN) {
        sheet_say(&sheet, true,
                  world->ball_count ? "Ball %u has no collision in sight" : "There is no ball",
                  lookahead_number(lookahead, world));
        return sheet;
    }
    Geometry geometry = geometry_of(sim, lookahead->next, dot);
    Shape target = target_of(&geometry);
    say_title(&sheet, &geometry);
    if (world->shape_count > 0 && world->shape_count <= MOST_MISSED_WALLS)
        explain_first_miss(&sheet, &geometry);
    if (target.kind == SHAPE_PEG)
        explain_disc(&sheet, &geometry, target.peg);
    else
        explain_wall(&sheet, &geometry, &target);
    explain_bounce(&sheet, &geometry, lookahead->next, &target);
    sheet.step = STEP_NONE;
    sheet_say(&sheet, false, "Headings: 0° to 360° from +x,");
    sheet_say(&sheet, false, "clockwise, because y points down");
    sheet_add_axes(&sheet, world->size, false);
    return sheet;
}
