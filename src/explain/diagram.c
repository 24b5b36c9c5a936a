#include "explain/diagram.h"

#include "base/memory.h"
#include "base/number.h"

#include <stdarg.h>
#include <stdio.h>

/* In dots, so that the diagram is as legible in any world. */
#define RAY_DOTS 30.0
#define LABEL_DOTS 2.0
#define ARROWHEAD_DOTS 3.5
#define ANGLE_DOTS 9.0

enum { RAY_CHORDS = 24 };

/* Degrees. A narrower angle cannot hold its figure, which goes so far beside its ray. */
#define ROOMY_ANGLE 30.0
#define BESIDE_RAY 14.0

void diagram_add(Diagram *diagram, MarkKind kind, Step step, Outline outline)
{
    APPEND(diagram->marks, diagram->count, (Mark){kind, step, outline, ""});
}

void diagram_line(Diagram *diagram, MarkKind kind, Step step, Vec from, Vec to)
{
    diagram_add(diagram, kind, step, outline_line(from, to));
}

void diagram_label(Diagram *diagram, Vec point, Step step, const char *format, ...)
{
    diagram_add(diagram, MARK_LABEL, step, (Outline){.line = {point, point}, .centre = point});
    Mark *mark = &diagram->marks[diagram->count - 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(mark->text, sizeof mark->text, format, arguments);
    va_end(arguments);
}

/* `way` is along the axis. The last number is the world's size, and only the first has the name. */
static void add_axis(Diagram *diagram, Vec way, double size, double step, const char *name)
{
    for (int i = 1, last = (int)round(size / step); i <= last; i++) {
        double at = i < last ? i * step : size;
        diagram_label(diagram, vec_scale(way, at), STEP_AXES, "%s%g", i == 1 ? name : "", at);
    }
}

void diagram_add_axes(Diagram *diagram, Vec world_size, bool with_grid)
{
    double step = number_round_step(greater(world_size.x, world_size.y) / 6);
    add_axis(diagram, (Vec){1, 0}, world_size.x, step, "x=");
    add_axis(diagram, (Vec){0, 1}, world_size.y, step, "y=");
    for (int row = 1; with_grid && row * step / 2 < world_size.y; row++)
        for (int column = 1; column * step / 2 < world_size.x; column++)
            diagram_add(diagram, MARK_GRID, STEP_AXES,
                        outline_circle((Vec){column * step / 2, row * step / 2}, step / 2));
}

static void add_arrowhead(Diagram *diagram, Vec tip, Vec way, Step step)
{
    for (int side = -1; side <= 1; side += 2) {
        Vec barb = vec_polar(ARROWHEAD_DOTS * diagram->dot, PI + 0.45 * side);
        diagram_line(diagram, MARK_GHOST, step, tip, vec_add(tip, vec_rotate(vec_unit(way), barb)));
    }
}

/* A heading is an arc that runs clockwise from +x. */
static void add_heading(Diagram *diagram, Vec at, double degrees, const char *name, Step step)
{
    Outline arc = outline_circle(at, ANGLE_DOTS * diagram->dot);
    arc.sweep = degrees * PI / 180;
    diagram_line(diagram, MARK_EXTENSION, step, at,
                 vec_step(at, (Vec){1, 0}, 1.5 * arc.half_axes.x));
    if (degrees > 0)
        diagram_add(diagram, MARK_GHOST, step, arc);
    diagram_label(diagram, vec_add(at, vec_polar(1.5 * arc.half_axes.x, arc.sweep / 2)), step, "%s",
                  name);
}

/* Each ball's velocity: up to its place at the contact, and on from there. All have one scale. */
static void add_velocities(Diagram *diagram, const Geometry *geometry)
{
    const Ball *balls[] = {&geometry->hit.after, &geometry->partner};
    Vec vels[] = {geometry->incoming, geometry->outgoing, geometry->partner_incoming,
                  geometry->partner.vel};
    double fastest = DBL_MIN;
    for (int i = 0; i < 4; i++)
        fastest = greater(fastest, vec_length(vels[i]));
    for (int i = 0; i < 4; i++) {
        const Ball *ball = balls[i / 2];
        double sense = i % 2 ? 1 : -1, length = diagram->reach * vec_length(vels[i]) / fastest;
        if (length < diagram->dot)
            continue;
        Step step = i < 2 ? STEP_BOUNCE : STEP_LINE;
        Vec near = vec_step(ball->pos, vec_unit(vels[i]), sense * ball->radius),
            far = vec_step(near, vec_unit(vels[i]), sense * length);
        diagram_line(diagram, i % 2 ? MARK_SOLID : MARK_PERPENDICULAR, step, near, far);
        add_arrowhead(diagram, i % 2 ? far : near, vels[i], step);
        diagram_label(diagram, far, step, i % 2 ? "out" : "in");
    }
    if (geometry->wait > 0)
        diagram_add(diagram, MARK_GHOST, STEP_LINE,
                    outline_circle(balls[1]->pos, balls[1]->radius));
}

static void add_miss(Diagram *diagram, const Geometry *geometry)
{
    diagram_line(diagram, MARK_EXTENSION, STEP_FOOT, geometry->miss.end, geometry->miss.foot);
    diagram_line(diagram, MARK_PERPENDICULAR, STEP_FOOT, geometry->miss.centre,
                 geometry->miss.foot);
    diagram_add(diagram, MARK_GHOST, STEP_FOOT,
                outline_circle(geometry->miss.centre, geometry->hit.after.radius));
    diagram_label(diagram, geometry->miss.foot, STEP_FOOT, "F misses");
}

static void label_angle(Diagram *diagram, const Geometry *geometry, Vec ray, double degrees)
{
    Vec aside = vec_unit(vec_step(ray, geometry->normal, -vec_dot(ray, geometry->normal)));
    double turn = (degrees > ROOMY_ANGLE ? degrees / 2 : degrees + BESIDE_RAY) * PI / 180;
    Vec toward = vec_step(vec_scale(geometry->normal, cos(turn)), aside, sin(turn));
    Outline arc = outline_circle(geometry->hit.after.pos, 0.55 * diagram->reach);
    arc.sweep = degrees * PI / 180;
    arc.from = fmod(geometry->normal_heading * PI / 180 + 2 * PI -
                        (vec_cross(geometry->normal, ray) < 0 ? arc.sweep : 0),
                    2 * PI);
    if (degrees > 1)
        diagram_add(diagram, MARK_GHOST, STEP_BOUNCE, arc);
    diagram_label(diagram, vec_step(geometry->hit.after.pos, toward, 0.7 * diagram->reach),
                  STEP_BOUNCE, "%.1f°", degrees);
}

/* The flight from the contact, forward or (for -1) backward in time. Returns its label's place. */
static Vec add_ray(Diagram *diagram, const Geometry *geometry, int sense)
{
    double reach = diagram->reach;
    Vec vel = sense > 0 ? geometry->outgoing : geometry->incoming;
    /* Drag bends a path only together with gravity, and over so short a way hardly at all. */
    Law law = geometry->world->law;
    Flight flight = {geometry->hit.after.pos, vel, law.gravity != 0 ? law : (Law){0}};
    Flight dropped = {.law = flight.law};
    Vec pull = flight_acceleration(&dropped, 0);
    double speed = hypot(vec_length(vel), sqrt(vec_length(pull) * reach / 2));
    if (speed == 0)
        return flight.pos;
    double span = reach / speed, pressing = -vec_dot(pull, geometry->normal);
    double flown = instant_span(geometry->hit.before.since, geometry->hit.after.since);
    bool straight = flight_is_straight(&flight);
    if (!straight && sense > 0 && pressing > 0) /* no further than it comes down again */
        span = lesser(span, fabs(2 * vec_dot(vel, geometry->normal) / pressing));
    if (straight) {
        Vec tip = flight_pos(&flight, sense * span);
        bool to_ball = sense < 0 && vec_distance(flight.pos, geometry->centre) > reach;
        diagram_line(diagram, MARK_SOLID, STEP_BOUNCE, flight.pos,
                     to_ball ? geometry->centre : tip);
        return tip;
    }

    /* The way in is the end of the flight that was really flown. */
    double first = 0, last = span;
    if (sense < 0) {
        flight = ball_flight(&geometry->hit.before, law);
        first = greater(flown - greater(span, geometry->wait), 0);
        last = flown;
    }
    double step = (last - first) / RAY_CHORDS;
    for (int i = 0; i < RAY_CHORDS; i++)
        diagram_line(diagram, MARK_SOLID, STEP_BOUNCE, flight_pos(&flight, first + i * step),
                     flight_pos(&flight, first + (i + 1) * step));
    return flight_pos(&flight, sense < 0 ? greater(flown - span, 0) : span);
}

static void add_target(Diagram *diagram, const Geometry *geometry)
{
    Outline target = geometry->target, carrier = target;
    if (target.filled) {
        diagram_line(diagram, MARK_PERPENDICULAR, STEP_FOOT, geometry->centre, target.centre);
        Vec aside = vec_scale(vec_turn(geometry->normal), diagram->reach);
        if (!geometry->has_partner)
            diagram_line(diagram, MARK_EXTENSION, STEP_LINE, vec_sub(geometry->contact, aside),
                         vec_add(geometry->contact, aside));
        if (target.half_axes.x > 0)
            diagram_add(diagram, MARK_SOLID, STEP_LINE,
                        outline_circle(target.centre, target.half_axes.x));
        return;
    }
    Vec along = target.curved ? vec_turn(geometry->normal)
                              : vec_unit(vec_sub(target.line.b, target.line.a));
    Vec middle = target.curved ? geometry->contact : geometry->foot;
    double far = target.curved ? diagram->reach : vec_length(geometry->world->size);
    Outline tangent = outline_line(vec_step(middle, along, -far), vec_step(middle, along, far));
    carrier.sweep = 2 * PI;
    diagram_add(diagram, MARK_SOLID, STEP_LINE, target);
    diagram_add(diagram, MARK_EXTENSION, STEP_LINE, target.curved ? carrier : tangent);
    if (target.curved)
        diagram_add(diagram, MARK_EXTENSION, STEP_BOUNCE, tangent);
    diagram_line(diagram, MARK_PERPENDICULAR, STEP_FOOT, geometry->centre, geometry->foot);
}

static void add_mirror(Diagram *diagram, const Geometry *geometry)
{
    Vec in_tip = add_ray(diagram, geometry, -1), out_tip = add_ray(diagram, geometry, 1);
    if (geometry->arrives) {
        diagram_label(diagram, in_tip, STEP_BOUNCE, "in");
        label_angle(diagram, geometry, vec_scale(geometry->incoming, -1), geometry->incidence);
        /* They stand apart from the contact, where the other angles are. */
        Vec along = vec_polar(0.75 * diagram->reach, geometry->theta * PI / 180);
        add_heading(
            diagram,
            vec_step(geometry->contact, along, vec_dot(along, geometry->outgoing) > 0 ? -1 : 1),
            geometry->theta, "θ", STEP_LINE);
        add_heading(
            diagram,
            vec_step(geometry->hit.after.pos, vec_unit(geometry->incoming), -1.15 * diagram->reach),
            geometry->alpha, "α", STEP_BOUNCE);
    }
    if (geometry->leaves) {
        if (geometry->world->law.gravity == 0)
            add_arrowhead(diagram, out_tip, geometry->outgoing, STEP_BOUNCE);
        diagram_label(diagram, out_tip, STEP_BOUNCE, "out");
        label_angle(diagram, geometry, geometry->outgoing, geometry->reflection);
    }
}

Diagram diagram_of_collision(const Geometry *geometry, double dot)
{
    const World *world = geometry->world;
    const Ball *ball = &geometry->hit.after;
    Diagram diagram = {.dot = dot,
                       .reach = ball->radius + greater(RAY_DOTS * dot, world->size.y / 4)};
    Vec normal_tip = vec_step(ball->pos, geometry->normal, diagram.reach);

    diagram_line(&diagram, MARK_NORMAL, STEP_BOUNCE, geometry->contact, normal_tip);
    add_target(&diagram, geometry);
    if (geometry->wait > 0)
        diagram_add(&diagram, MARK_GHOST, STEP_BOUNCE, outline_circle(ball->pos, ball->radius));

    diagram_label(&diagram, vec_step(geometry->contact, geometry->normal, -LABEL_DOTS * dot),
                  STEP_BOUNCE, "P");
    if (!geometry->target.filled &&
        box_holds(box_grow(world_box(world), 1e-9 * world->extent), geometry->foot))
        diagram_label(&diagram, geometry->foot, STEP_FOOT, "F");
    diagram_label(&diagram, normal_tip, STEP_BOUNCE, "N");
    if (geometry->has_partner)
        add_velocities(&diagram, geometry);
    else
        add_mirror(&diagram, geometry);
    if (geometry->miss.wall)
        add_miss(&diagram, geometry);
    diagram_add_axes(&diagram, world->size, false);
    return diagram;
}
