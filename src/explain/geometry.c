#include "explain/geometry.h"

#include "sim/contact.h"

/* Share of the speeds in a bounce. A slower ball is at rest, but for rounding. */
#define AT_REST 1e-9

/* Share of the world's height. A wider miss surprises nobody, and nor does one among many walls. */
#define NEAR_MISS 0.35
enum { MOST_MISSED_WALLS = 64 };

static double degrees_between(Vec a, Vec b)
{
    return vec_angle(a, b) * 180 / PI;
}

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

static void find_target(Geometry *geometry, Instant now)
{
    const World *world = geometry->world;
    Target target = geometry->hit.target;
    Shape shape;
    if (target.kind == HIT_BALL) {
        Ball other = world_ball_at(world, target.index, now);
        shape = shape_peg(other.pos, other.radius);
    } else if (target.kind == HIT_EDGE) {
        shape = (Shape){SHAPE_SEGMENT, .segment = world_edge(world, target.index)};
    } else {
        shape = world_shape_at(world, target.index, now);
        geometry->body = *world_body_of(world, target.index);
        geometry->surface_vel = contact_surface_velocity(world, &geometry->hit.after, target);
    }
    if (shape.kind == SHAPE_SEGMENT && vec_equal(shape.segment.a, shape.segment.b))
        shape = shape_peg(shape.segment.a, 0);
    geometry->target = shape_outline(&shape);
    geometry->foot = shape_foot(&shape, geometry->centre, &geometry->foot_on_wall);
}

static void find_miss(Geometry *geometry, Instant now)
{
    const World *world = geometry->world;
    Ball ball = world_ball_at(world, geometry->hit.ball, now);
    Flight flight = ball_flight(&ball, world->law);
    double soonest = geometry->wait;
    for (uint32_t i = 0; i < world->shape_count && world->shape_count <= MOST_MISSED_WALLS; i++) {
        Shape shape = world_shape_at(world, i, now);
        Segment wall = shape.segment;
        bool is_hit = contact_is_shape(geometry->hit.target) &&
                      world->shapes[geometry->hit.target.index].body == shape.body;
        if (shape.kind != SHAPE_SEGMENT || is_hit || !body_stops(world_body_of(world, i), &ball) ||
            motion_moves(&world_body_of(world, i)->motion) || vec_equal(wall.a, wall.b))
            continue;
        Vec away = vec_sub(ball.pos, segment_point(wall, segment_foot(wall, ball.pos)));
        double gap = vec_length(away) - ball.radius;
        double time = gap > 0 ? flight_time_to_line(&flight, gap, vec_unit(away)) : 0;
        if (!(time < soonest))
            continue;
        Vec centre = flight_pos(&flight, time),
            foot = segment_point(wall, segment_foot(wall, centre));
        double beyond = segment_distance(wall, foot);
        if (beyond > ball.radius / 100 &&
            beyond < lesser(vec_distance(wall.a, wall.b), NEAR_MISS * world->size.y)) {
            soonest = time;
            geometry->miss.wall = world_number_of(world, (Target){HIT_WALL, i});
            geometry->miss.centre = centre;
            geometry->miss.foot = foot;
            geometry->miss.end = segment_nearer_end(wall, centre);
        }
    }
}

Geometry geometry_of(const World *world, const Lookahead *lookahead, Instant now)
{
    const Collision *hit = &lookahead->next[0], *partner = &lookahead->next[1];
    Geometry geometry = {.world = world,
                         .hit = *hit,
                         .wait = instant_span(now, hit->after.since),
                         .centre = world_ball_at(world, hit->ball, now).pos,
                         .normal = vec_unit(hit->normal),
                         .incoming = collision_arriving_vel(hit, world->law),
                         .outgoing = hit->after.vel,
                         .has_partner = partner->target.kind == HIT_BALL};
    find_target(&geometry, now);
    find_miss(&geometry, now);
    if (geometry.has_partner) {
        geometry.partner = partner->after;
        geometry.partner_incoming = collision_arriving_vel(partner, world->law);
    }
    double noise = AT_REST * (vec_length(geometry.incoming) + vec_length(geometry.outgoing));
    geometry.arrives = vec_length(geometry.incoming) > noise;
    geometry.leaves = vec_length(geometry.outgoing) > noise && !(hit->effects & EFFECTS_END);
    geometry.contact = vec_step(hit->after.pos, geometry.normal, -hit->after.radius);
    geometry.incidence = degrees_between(vec_scale(geometry.incoming, -1), geometry.normal);
    geometry.reflection = degrees_between(geometry.outgoing, geometry.normal);
    geometry.theta = wrapped(heading_of(geometry.normal) + 90, 180);
    geometry.alpha = heading_of(geometry.incoming);
    geometry.heading = heading_of(geometry.outgoing);
    geometry.mirrored = wrapped(2 * geometry.theta - geometry.alpha, 360);
    geometry.normal_heading = heading_of(geometry.normal);
    return geometry;
}
