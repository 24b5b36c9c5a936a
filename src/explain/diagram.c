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

typedef struct {
    Diagram *diagram;
    const Geometry *geometry;
    bool symbols;
    double dot;
} Maker;

Mark *diagram_add(Diagram *diagram, MarkKind kind, Step step, Outline outline)
{
    diagram->marks = memory_extend(diagram->marks, diagram->count, sizeof(Mark));
    diagram->marks[diagram->count] = (Mark){kind, step, outline, ""};
    return &diagram->marks[diagram->count++];
}

void diagram_label(Diagram *diagram, Vec point, Step step, const char *format, ...)
{
    Mark *mark = diagram_add(diagram, MARK_LABEL, step, (Outline){.centre = point});
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(mark->text, sizeof mark->text, format, arguments);
    va_end(arguments);
}

void diagram_add_axes(Diagram *diagram, Vec world_size, bool with_grid)
{
    double step = number_round_step(greater(world_size.x, world_size.y) / 6);
    for (int i = 1; i * step < world_size.x; i++)
        diagram_label(diagram, (Vec){i * step, 0}, STEP_AXES, "%s%g", i == 1 ? "x=" : "", i * step);
    for (int i = 1; i * step < world_size.y; i++)
        diagram_label(diagram, (Vec){0, i * step}, STEP_AXES, "%s%g", i == 1 ? "y=" : "", i * step);
    for (int row = 1; with_grid && row * step / 2 < world_size.y; row++)
        for (int column = 1; column * step / 2 < world_size.x; column++)
            diagram_add(diagram, MARK_GRID, STEP_AXES,
                        outline_circle((Vec){column * step / 2, row * step / 2}, step / 2));
}

static void add(Maker *maker, MarkKind kind, Step step, Outline outline)
{
    diagram_add(maker->diagram, kind, step, outline);
}

static void label(Maker *maker, Vec point, const char *text, Step step)
{
    diagram_label(maker->diagram, point, step, "%s", text);
}

static void add_arrowhead(Maker *maker, Vec tip, Vec way, Step step)
{
    for (int side = -1; side <= 1; side += 2)
        add(maker, MARK_GHOST, step,
            outline_line(
                tip, vec_add(tip, vec_rotate(vec_unit(way), vec_polar(ARROWHEAD_DOTS * maker->dot,
                                                                      PI + 0.45 * side)))));
}

/* A heading is an arc that runs clockwise from +x. */
static void add_heading(Maker *maker, Vec at, double degrees, const char *name, Step step)
{
    Outline arc = outline_circle(at, ANGLE_DOTS * maker->dot);
    arc.sweep = degrees * PI / 180;
    add(maker, MARK_EXTENSION, step,
        outline_line(at, vec_step(at, (Vec){1, 0}, 1.5 * arc.half_axes.x)));
    if (degrees > 0)
        add(maker, MARK_GHOST, step, arc);
    label(maker, vec_add(at, vec_polar(1.5 * arc.half_axes.x, arc.sweep / 2)), name, step);
}

/* Each ball's velocity: up to its place at the contact, and on from there. All have one scale. */
static void add_velocities(Maker *maker)
{
    const Geometry *geometry = maker->geometry;
    const Ball *balls[] = {&geometry->hit.after, &geometry->partner};
    Vec vels[] = {geometry->incoming, geometry->outgoing, geometry->partner_incoming,
                  geometry->partner_outgoing};
    double fastest = DBL_MIN;
    for (int i = 0; i < 4; i++)
        fastest = greater(fastest, vec_length(vels[i]));
    for (int i = 0; i < 4; i++) {
        const Ball *ball = balls[i / 2];
        double sense = i % 2 ? 1 : -1,
               length = maker->diagram->reach * vec_length(vels[i]) / fastest;
        if (length < maker->dot)
            continue;
        Step step = i < 2 ? STEP_BOUNCE : STEP_LINE;
        Vec near = vec_step(ball->pos, vec_unit(vels[i]), sense * ball->radius),
            far = vec_step(near, vec_unit(vels[i]), sense * length);
        add(maker, i % 2 ? MARK_SOLID : MARK_PERPENDICULAR, step, outline_line(near, far));
        add_arrowhead(maker, i % 2 ? far : near, vels[i], step);
        label(maker, far, i % 2 ? "out" : "in", step);
    }
    if (geometry->wait > 0)
        add(maker, MARK_GHOST, STEP_LINE, outline_circle(balls[1]->pos, balls[1]->radius));
}

static void add_miss(Maker *maker)
{
    const Geometry *geometry = maker->geometry;
    add(maker, MARK_EXTENSION, STEP_FOOT, outline_line(geometry->miss.end, geometry->miss.foot));
    add(maker, MARK_PERPENDICULAR, STEP_FOOT,
        outline_line(geometry->miss.centre, geometry->miss.foot));
    add(maker, MARK_GHOST, STEP_FOOT,
        outline_circle(geometry->miss.centre, geometry->hit.after.radius));
    label(maker, geometry->miss.foot, "F misses", STEP_FOOT);
}

static void label_angle(Maker *maker, Vec ray, double degrees)
{
    const Geometry *geometry = maker->geometry;
    Vec aside = vec_unit(vec_step(ray, geometry->normal, -vec_dot(ray, geometry->normal)));
    double turn = (degrees > ROOMY_ANGLE ? degrees / 2 : degrees + BESIDE_RAY) * PI / 180;
    Vec toward = vec_step(vec_scale(geometry->normal, cos(turn)), aside, sin(turn));
    Outline arc = outline_circle(geometry->hit.after.pos, 0.55 * maker->diagram->reach);
    arc.sweep = degrees * PI / 180;
    arc.from = fmod(geometry->normal_heading * PI / 180 + 2 * PI -
                        (vec_cross(geometry->normal, ray) < 0 ? arc.sweep : 0),
                    2 * PI);
    if (degrees > 1)
        add(maker, MARK_GHOST, STEP_BOUNCE, arc);
    char text[16];
    snprintf(text, sizeof text, maker->symbols ? "%.1f°" : "%.1f", degrees);
    label(maker, vec_step(geometry->hit.after.pos, toward, 0.7 * maker->diagram->reach), text,
          STEP_BOUNCE);
}

/* The flight out of the contact, forward or (for -1) backward in time. Returns where its label
 * goes.
 */
static Vec add_ray(Maker *maker, int sense)
{
    const Geometry *geometry = maker->geometry;
    double reach = maker->diagram->reach;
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
        add(maker, MARK_SOLID, STEP_BOUNCE,
            outline_line(flight.pos, to_ball ? geometry->centre : tip));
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
        add(maker, MARK_SOLID, STEP_BOUNCE,
            outline_line(flight_pos(&flight, first + i * step),
                         flight_pos(&flight, first + (i + 1) * step)));
    return flight_pos(&flight, sense < 0 ? greater(flown - span, 0) : span);
}

static void add_target(Maker *maker)
{
    const Geometry *geometry = maker->geometry;
    Outline target = geometry->target, carrier = target;
    if (geometry->kind == TARGET_ROUND) {
        add(maker, MARK_PERPENDICULAR, STEP_FOOT, outline_line(geometry->centre, target.centre));
        Vec aside = vec_scale(vec_turn(geometry->normal), maker->diagram->reach);
        if (!geometry->has_partner)
            add(maker, MARK_EXTENSION, STEP_LINE,
                outline_line(vec_sub(geometry->contact, aside), vec_add(geometry->contact, aside)));
        if (target.half_axes.x > 0)
            add(maker, MARK_SOLID, STEP_LINE, outline_circle(target.centre, target.half_axes.x));
        return;
    }
    Vec along = target.curved ? vec_turn(geometry->normal)
                              : vec_unit(vec_sub(target.line.b, target.line.a));
    Vec middle = target.curved ? geometry->contact : geometry->foot;
    double far = target.curved ? maker->diagram->reach : vec_length(geometry->world->size);
    Outline tangent = outline_line(vec_step(middle, along, -far), vec_step(middle, along, far));
    carrier.sweep = 2 * PI;
    add(maker, MARK_SOLID, STEP_LINE, target);
    add(maker, MARK_EXTENSION, STEP_LINE, target.curved ? carrier : tangent);
    if (target.curved)
        add(maker, MARK_EXTENSION, STEP_BOUNCE, tangent);
    add(maker, MARK_PERPENDICULAR, STEP_FOOT, outline_line(geometry->centre, geometry->foot));
}

static void add_mirror(Maker *maker)
{
    const Geometry *geometry = maker->geometry;
    Vec in_tip = add_ray(maker, -1), out_tip = add_ray(maker, 1);
    if (geometry->arrives) {
        label(maker, in_tip, "in", STEP_BOUNCE);
        label_angle(maker, vec_scale(geometry->incoming, -1), geometry->incidence);
        /* They stand apart from the contact, where the other angles are. */
        Vec along = vec_polar(0.75 * maker->diagram->reach, geometry->theta * PI / 180);
        add_heading(
            maker,
            vec_step(geometry->contact, along, vec_dot(along, geometry->outgoing) > 0 ? -1 : 1),
            geometry->theta, maker->symbols ? "θ" : "theta", STEP_LINE);
        add_heading(maker,
                    vec_step(geometry->hit.after.pos, vec_unit(geometry->incoming),
                             -1.15 * maker->diagram->reach),
                    geometry->alpha, maker->symbols ? "α" : "alpha", STEP_BOUNCE);
    }
    if (geometry->leaves) {
        if (geometry->world->law.gravity == 0)
            add_arrowhead(maker, out_tip, geometry->outgoing, STEP_BOUNCE);
        label(maker, out_tip, "out", STEP_BOUNCE);
        label_angle(maker, geometry->outgoing, geometry->reflection);
    }
}

Diagram diagram_make(const Geometry *geometry, double dot, bool symbols)
{
    const World *world = geometry->world;
    const Ball *ball = &geometry->hit.after;
    Diagram diagram = {.reach = ball->radius + greater(RAY_DOTS * dot, world->size.y / 4)};
    Maker maker = {&diagram, geometry, symbols, dot};
    Vec normal_tip = vec_step(ball->pos, geometry->normal, diagram.reach);

    add(&maker, MARK_NORMAL, STEP_BOUNCE, outline_line(geometry->contact, normal_tip));
    add_target(&maker);
    if (geometry->wait > 0)
        add(&maker, MARK_GHOST, STEP_BOUNCE, outline_circle(ball->pos, ball->radius));

    label(&maker, vec_step(geometry->contact, geometry->normal, -LABEL_DOTS * dot), "P",
          STEP_BOUNCE);
    if (geometry->kind != TARGET_ROUND &&
        box_holds(box_grow(world_box(world), 1e-9 * world->extent), geometry->foot))
        label(&maker, geometry->foot, "F", STEP_FOOT);
    label(&maker, normal_tip, "N", STEP_BOUNCE);
    if (geometry->has_partner)
        add_velocities(&maker);
    else
        add_mirror(&maker);
    if (geometry->miss.wall)
        add_miss(&maker);
    diagram_add_axes(&diagram, world->size, false);
    return diagram;
}
