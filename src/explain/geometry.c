#include "explain/geometry.h"

static double degrees(double radians)
{
    return radians * 180 / PI;
}

/* From 0 up to `turn`, even once it is shown to one decimal. */
static double wrapped(double angle, double turn)
{
    angle -= turn * floor(angle / turn);
    return angle >= turn - 0.05 ? 0 : angle + 0.0;
}

static double heading_of(Vec direction)
{
    return wrapped(degrees(atan2(direction.y, direction.x)), 360);
}

static double angle_between(Vec a, Vec b)
{
    return degrees(atan2(fabs(vec_cross(a, b)), vec_dot(a, b)));
}

static void find_target(Geometry *geometry, Instant now)
{
    const World *world = geometry->world;
    Target target = geometry->hit.target;
    Outline outline = {0};
    if (target.kind == HIT_EDGE)
        outline.line = world_edge(world, target.index);
    else if (target.kind != HIT_BALL)
        outline = shape_outline(&world->shapes[target.index]);
    if (outline.filled) {
        geometry->round = (Disc){outline.centre, outline.half_axes.x};
    } else if (target.kind == HIT_BALL) {
        Ball other = world_ball_at(world, target.index, now);
        geometry->round = (Disc){other.pos, other.radius};
    } else {
        geometry->wall = outline.line;
        geometry->has_line = !vec_equal(geometry->wall.a, geometry->wall.b);
        geometry->foot = segment_foot(geometry->wall, geometry->centre);
        geometry->round = (Disc){segment_nearer_end(geometry->wall, geometry->hit.after.pos), 0};
    }
}

Geometry geometry_of(const World *world, const Collision *hit, Instant now)
{
    Geometry geometry = {.world = world,
                         .hit = *hit,
                         .wait = instant_span(now, hit->after.since),
                         .centre = ball_at(&hit->before, world->law, now).pos,
                         .normal = vec_unit(hit->normal),
                         .incoming = ball_at(&hit->before, world->law, hit->after.since).vel,
                         .outgoing = hit->after.vel};
    find_target(&geometry, now);
    geometry.contact = vec_step(hit->after.pos, geometry.normal, -hit->after.radius);
    geometry.incidence = angle_between(vec_scale(geometry.incoming, -1), geometry.normal);
    geometry.reflection = angle_between(geometry.outgoing, geometry.normal);
    geometry.theta = wrapped(heading_of(geometry.normal) + 90, 180);
    geometry.alpha = heading_of(geometry.incoming);
    geometry.heading = heading_of(geometry.outgoing);
    geometry.mirrored = wrapped(2 * geometry.theta - geometry.alpha, 360);
    geometry.normal_heading = heading_of(geometry.normal);
    return geometry;
}
