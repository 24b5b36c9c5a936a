#include "explain/measure.h"

/* Share of the energy by which a steady gas may differ. One that a hot wall feeds fluctuates by
 * about its own over the root of the number of balls, and may differ by so many times that. */
#define STEADY_ENERGY 0.02
#define STEADY_FLUCTUATION 4.0

/* Share of the kinetic energy. Where one ball has more, the mean is no temperature. */
#define DOMINANT_ENERGY 0.5

#define RECENT (TALLY_BINS * TALLY_BIN)

/* The kT of the hot walls: 0 if there are none, and NAN if they differ, so that heat flows for
 * ever. */
static double heat_of_walls(const World *world)
{
    double heat = 0;
    for (uint32_t i = 0; i < world->body_count; i++)
        if (world->bodies[i].heat != 0 && !world->bodies[i].gone)
            heat = heat == 0 || heat == world->bodies[i].heat ? world->bodies[i].heat : NAN;
    return heat;
}

double measure_resting_force(const World *world, const Tally *tally)
{
    bool lies = world->at_rest && world->law.gravity != 0 && tally->rested.seconds != world->stop;
    return lies ? tally_recent_force(tally, tally->rested.seconds) : 0;
}

/* Also gives the seconds over which it is taken. */
static double mean_force(const World *world, const Tally *tally, Sums all, double now, double *span)
{
    if (world->at_rest)
        return measure_resting_force(world, tally);
    double energy = all.kinetic + all.potential;
    double slack = energy * (STEADY_ENERGY +
                             (heat_of_walls(world) != 0) * STEADY_FLUCTUATION / sqrt(all.count));
    Reading from = {.time = now};
    for (uint32_t i = tally->reading_count; i-- > 0 && !world_has_moving_body(world);) {
        const Reading *reading = &tally->readings[i];
        if (reading->time < tally->changed ||
            (reading->time <= tally->since.seconds && reading->time + tally->since.seconds > 0) ||
            fabs(reading->kinetic[0] + reading->potential[0] - energy) > slack)
            break;
        from = *reading;
    }
    *span = greater(now - from.time, *span);
    return *span > RECENT ? (tally->impulse[0] - (from.time > 0 ? from.impulse : 0)) / *span
                          : tally_recent_force(tally, now);
}

static double mean_kinetic(const Tally *tally, double present, double since)
{
    double sum = present, count = 1;
    for (uint32_t i = tally->reading_count; i-- > 0 && tally->readings[i].time >= since; count++)
        sum += tally->readings[i].kinetic[0];
    return sum / count;
}

/* Whether a wall may cross the vessel in the time that it takes to measure the pressure. */
static bool is_churned(const World *world, Vessel vessel)
{
    for (uint32_t i = 0; i < world->shape_count; i++)
        if (world_has_shape(world, i) &&
            RECENT * motion_top_speed(&world_body_of(world, i)->motion, &world->shapes[i]) >
                sqrt(vessel.area))
            return true;
    return false;
}

Measures measure(const Scene *scene, const Tally *tally, Instant now)
{
    const World *world = &scene->world;
    Measures found = {.vessel = vessel_survey(world, now), .pressure = NAN, .compressibility = NAN};
    sums_of_groups(scene, now, found.groups);
    double most = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, now);
        found.momentum = vec_step(found.momentum, ball.vel, ball.mass);
        found.momentum_scale += ball.mass * vec_length(ball.vel);
        most = greater(most, kinetic_energy(&ball));
    }
    Sums all = found.groups[0];
    bool is_gas = all.count > TALLY_FEW_BALLS && most < DOMINANT_ENERGY * all.kinetic;
    found.is_thermal =
        is_gas && (heat_of_walls(world) > 0 || (world->collide && heat_of_walls(world) == 0)) &&
        world->restitution == 1 && (world->law.drag == 0 || world->law.gravity == 0);
    double span = RECENT;
    if (found.vessel.perimeter > 0)
        found.pressure = mean_force(world, tally, all, now.seconds, &span) / found.vessel.perimeter;
    /* Balls that never meet fill a plain box evenly, but may keep to a part of any other vessel. */
    if (is_gas && (found.is_thermal || world->shape_count == 0) && world->law.gravity == 0 &&
        !world_can_rest(world) && found.pressure > 0 && !is_churned(world, found.vessel))
        found.compressibility =
            found.pressure * found.vessel.area /
            mean_kinetic(tally, all.kinetic, greater(now.seconds - span, tally->since.seconds));
    return found;
}
