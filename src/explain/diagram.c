#include "explain/diagram.h"

#include <stdio.h>

/* In dots, so that the diagram is as legible in any world. */
#define RAY_DOTS 30.0
#define LABEL_DOTS 2.0

/* Degrees. A narrower angle cannot hold its figure, which goes so far beside its ray. */
#define ROOMY_ANGLE 30.0
#define BESIDE_RAY 20.0

typedef struct {
    Diagram *diagram;
    const Geometry *geometry;
    bool symbols;
} Maker;

static Mark *add(Maker *maker, MarkKind kind, Step step, Outline outline)
{
    Mark *mark = &maker->diagram->marks[maker->diagram->count++];
    *mark = (Mark){kind, step, outline, ""};
    return mark;
}

static Outline line(Vec from, Vec to)
{
    return (Outline){.line = {from, to}};
}

static void label(Maker *maker, Vec point, const char *text, Step step)
{
    Mark *mark = add(maker, MARK_LABEL, step, (Outline){.centre = point});
    snprintf(mark->text, sizeof mark->text, "%s", text);
}

static void label_angle(Maker *maker, Vec ray, double degrees)
{
    const Geometry *geometry = maker->geometry;
    Vec aside = vec_unit(vec_step(ray, geometry->normal, -vec_dot(ray, geometry->normal)));
    double turn = (degrees > ROOMY_ANGLE ? degrees / 2 : degrees + BESIDE_RAY) * PI / 180;
    Vec toward = vec_step(vec_scale(geometry->normal, cos(turn)), aside, sin(turn));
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
        add(maker, MARK_SOLID, STEP_BOUNCE, line(flight.pos, to_ball ? geometry->centre : tip));
        return tip;
    }

    /* The way in is the end of the flight that was really flown. */
    double first = 0, last = span;
    if (sense < 0) {
        flight = ball_flight(&geometry->hit.before, law);
        first = greater(flown - greater(span, geometry->wait), 0);
        last = flown;
    }
    double step = (last - first) / DIAGRAM_RAY_CHORDS;
    for (int i = 0; i < DIAGRAM_RAY_CHORDS; i++)
        add(maker, MARK_SOLID, STEP_BOUNCE,
            line(flight_pos(&flight, first + i * step),
                 flight_pos(&flight, first + (i + 1) * step)));
    return flight_pos(&flight, sense < 0 ? greater(flown - span, 0) : span);
}

static void add_target(Maker *maker)
{
    const Geometry *geometry = maker->geometry;
    Outline target = geometry->target, carrier = target;
    if (geometry->kind == TARGET_ROUND) {
        add(maker, MARK_PERPENDICULAR, STEP_FOOT, line(geometry->centre, target.centre));
        if (target.half_axes.x > 0)
            add(maker, MARK_SOLID, STEP_LINE, outline_circle(target.centre, target.half_axes.x));
        return;
    }
    Vec along = target.curved ? vec_turn(geometry->normal)
                              : vec_unit(vec_sub(target.line.b, target.line.a));
    Vec middle = target.curved ? geometry->contact : geometry->foot;
    double far = target.curved ? maker->diagram->reach : vec_length(geometry->world->size);
    Outline tangent = line(vec_step(middle, along, -far), vec_step(middle, along, far));
    carrier.sweep = 2 * PI;
    add(maker, MARK_SOLID, STEP_LINE, target);
    add(maker, MARK_EXTENSION, STEP_LINE, target.curved ? carrier : tangent);
    if (target.curved)
        add(maker, MARK_EXTENSION, STEP_BOUNCE, tangent);
    add(maker, MARK_PERPENDICULAR, STEP_FOOT, line(geometry->centre, geometry->foot));
}

void diagram_make(Diagram *diagram, const Geometry *geometry, double dot, bool symbols)
{
    const World *world = geometry->world;
    const Ball *ball = &geometry->hit.after;
    Maker maker = {diagram, geometry, symbols};
    diagram->count = 0;
    diagram->reach = ball->radius + greater(RAY_DOTS * dot, world->size.y / 4);
    Vec normal_tip = vec_step(ball->pos, geometry->normal, diagram->reach);
    Vec in_tip = add_ray(&maker, -1), out_tip = add_ray(&maker, 1);
    add(&maker, MARK_NORMAL, STEP_BOUNCE, line(geometry->contact, normal_tip));
    add_target(&maker);
    if (geometry->wait > 0)
        add(&maker, MARK_GHOST, STEP_BOUNCE, outline_circle(ball->pos, ball->radius));

    label(&maker, vec_step(geometry->contact, geometry->normal, -LABEL_DOTS * dot), "C",
          STEP_BOUNCE);
    if (geometry->kind != TARGET_ROUND &&
        box_holds(box_grow((Box){{0, 0}, world->size}, 1e-9 * world->extent), geometry->foot))
        label(&maker, geometry->foot, "F", STEP_FOOT);
    label(&maker, normal_tip, "N", STEP_BOUNCE);
    if (geometry->arrives) {
        label(&maker, in_tip, "in", STEP_BOUNCE);
        label_angle(&maker, vec_scale(geometry->incoming, -1), geometry->incidence);
    }
    if (geometry->leaves) {
        label(&maker, out_tip, "out", STEP_BOUNCE);
        label_angle(&maker, geometry->outgoing, geometry->reflection);
    }
}
