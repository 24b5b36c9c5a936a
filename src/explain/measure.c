#include "explain/measure.h"

/* So many balls stand for the mixture of masses in Maxwell's law. */
enum { MAXWELL_BALLS = 256 };

Measures measure(const World *world, const Tally *tally, Instant now)
{
    Measures found = {.least_mass = INFINITY, .compressibility = NAN};
    double gravity = world->law.gravity, ground = gravity > 0 ? world->size.y : 0, radii = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, now);
        found.kinetic += ball.mass * vec_dot(ball.vel, ball.vel) / 2;
        found.potential += ball.mass * gravity * (ground - ball.pos.y);
        found.momentum = vec_step(found.momentum, ball.vel, ball.mass);
        found.momentum_scale += ball.mass * vec_length(ball.vel);
        found.least_mass = lesser(found.least_mass, ball.mass);
        radii += ball.radius;
    }
    if (world->ball_count == 0)
        return found;
    found.temperature = found.kinetic / world->ball_count;

    /* The box that counts is the one that the centres can reach. In it, balls that do not meet have
     * a compressibility of just 1. */
    double diameter = 2 * radii / world->ball_count,
           span = instant_span(tally->since, world->at_rest ? tally->rested : now);
    Vec box = {world->size.x - diameter, world->size.y - diameter};
    if (span > 0 && box.x + box.y > 0)
        found.pressure = tally->impulse / span / (2 * (box.x + box.y));
    if (world->shape_count == 0 && gravity == 0 && !world_can_rest(world) && found.pressure > 0 &&
        found.kinetic > 0 && world->ball_count > TALLY_FEW_BALLS)
        found.compressibility = found.pressure * box.x * box.y / found.kinetic;
    return found;
}

void measure_speeds(const World *world, Instant now, double width, double *shares, int bins)
{
    for (int bin = 0; bin < bins; bin++)
        shares[bin] = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        double bin = vec_length(world_ball_at(world, i, now).vel) / width;
        if (bin < bins)
            shares[(int)bin] += 1.0 / world->ball_count;
    }
}

double measure_maxwell(const World *world, double temperature, double speed)
{
    uint32_t count = world->ball_count < MAXWELL_BALLS ? world->ball_count : MAXWELL_BALLS;
    double density = 0;
    for (uint32_t i = 0; i < count; i++) {
        double steepness = world->balls[i * world->ball_count / count].mass / temperature;
        density += steepness * speed * exp(-steepness * speed * speed / 2);
    }
    return density / count;
}
