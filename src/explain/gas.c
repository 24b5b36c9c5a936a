#include "explain/gas.h"

#include "explain/sums.h"

/* Where one ball has this share of the kinetic energy, the mean is no temperature. */
#define DOMINANT_SHARE 0.5

/* A gas flows if its rigid motion has this share of the kinetic energy, and more than so many times
 * kT. By chance it has one and a half times. */
#define FLOW_SHARE 0.05
#define CHANCE_FLOW 12.0

/* A gas is uneven if the energy on one side of a level or upright line is off by this share of the
 * whole, or by more than so many times what chance gives. That is Kolmogorov's test. */
#define LEAST_UNEVENNESS 0.08
#define CHANCE_UNEVENNESS 2.1

/* A wall that is faster than this share of the balls' speed sends waves through the gas. */
#define SLOW_WALL 0.5

typedef struct {
    double mass, inertia, angular_momentum; /* the last two are about the middle of the vessel */
    Vec moment, momentum;
    double greatest, squares; /* of the balls' kinetic energies */
    Vec bias;                 /* those energies, each along twice its ball's heading */
    double strips[2][VESSEL_STRIPS];
} Moments;

static void add_ball(Moments *sums, const Vessel *vessel, Ball ball)
{
    Vec arm = vec_sub(ball.pos, box_centre(vessel->bounds)), size = box_size(vessel->bounds);
    double energy = kinetic_energy(&ball), across[2] = {arm.x / size.x, arm.y / size.y};
    sums->mass += ball.mass;
    sums->inertia += ball.mass * vec_dot(arm, arm);
    sums->angular_momentum += ball.mass * vec_cross(arm, ball.vel);
    sums->moment = vec_step(sums->moment, arm, ball.mass);
    sums->momentum = vec_step(sums->momentum, ball.vel, ball.mass);
    sums->greatest = greater(sums->greatest, energy);
    sums->squares += energy * energy;
    sums->bias = vec_step(sums->bias, vec_rotate(ball.vel, ball.vel), ball.mass / 2);
    for (int axis = 0; axis < 2; axis++)
        sums->strips[axis][(int)clamp((across[axis] + 0.5) * VESSEL_STRIPS, 0,
                                      VESSEL_STRIPS - 1)] += energy;
}

/* Returns whether the gas flows. */
static bool find_flow(Gas *gas, const Moments *sums, const Vessel *vessel)
{
    Vec arm = vec_scale(sums->moment, 1 / sums->mass),
        drift = vec_scale(sums->momentum, 1 / sums->mass);
    double inertia = sums->inertia - vec_dot(arm, sums->moment);
    double spin =
        inertia > 0 ? (sums->angular_momentum - vec_cross(arm, sums->momentum)) / inertia : 0;
    double flow = (vec_dot(drift, sums->momentum) + inertia * spin * spin) / 2;
    if (flow <= gas->kinetic * greater(FLOW_SHARE, CHANCE_FLOW / gas->count))
        return false;
    gas->centre = vec_add(box_centre(vessel->bounds), arm);
    gas->drift = drift;
    gas->spin = spin;
    return true;
}

/* Pressure is the density of kinetic energy, so a hot thin part and a cold dense one are even. */
static bool is_even(const Moments *sums, const Vessel *vessel, double kinetic)
{
    double allowed = greater(LEAST_UNEVENNESS, CHANCE_UNEVENNESS * sqrt(sums->squares) / kinetic);
    bool even = vec_length(sums->bias) < 1.5 * allowed * kinetic && vessel->area > 0;
    for (int axis = 0; axis < 2; axis++) {
        double excess = 0;
        for (int i = 0; i < VESSEL_STRIPS; i++) {
            excess += sums->strips[axis][i] / kinetic - vessel->strips[axis][i];
            even &= fabs(excess) < allowed;
        }
    }
    return even;
}

static double top_wall_speed(const World *world)
{
    double speed = 0;
    for (uint32_t i = 0; i < world->shape_count && world->longest_flight != 0; i++)
        if (world_has_shape(world, i))
            speed = greater(speed,
                            motion_top_speed(&world_body_of(world, i)->motion, &world->shapes[i]));
    return speed;
}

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

Gas gas_in(const World *world, Instant now, const Survey *survey, uint32_t vessel)
{
    const Vessel *own = &survey->vessels[vessel];
    Gas gas = {0};
    Moments sums = {0};
    for (uint32_t i = 0; i < world->ball_count; i++) {
        if (survey->vessel_of[i] != vessel)
            continue;
        Ball ball = world_ball_at(world, i, now);
        add_ball(&sums, own, ball);
        gas.count++;
        gas.kinetic += kinetic_energy(&ball);
        gas.cover += PI * ball.radius * ball.radius;
    }
    if (gas.count <= FEW_BALLS || sums.greatest >= DOMINANT_SHARE * gas.kinetic ||
        find_flow(&gas, &sums, own))
        return gas;
    double heat = heat_of_walls(world);
    bool shares_energy = world->collide ? heat >= 0 : heat > 0 && survey->count == 1;
    gas.is_thermal = shares_energy && world->restitution == 1 &&
                     (world->law.drag == 0 || world->law.gravity == 0);
    gas.is_even = world->law.gravity == 0 && is_even(&sums, own, gas.kinetic) &&
                  top_wall_speed(world) < SLOW_WALL * sqrt(2 * gas.kinetic / sums.mass);
    return gas;
}

double gas_heat_of(const Gas *gas, Ball ball)
{
    ball.vel = vec_sub(ball.vel,
                       vec_step(gas->drift, vec_turn(vec_sub(ball.pos, gas->centre)), gas->spin));
    return kinetic_energy(&ball);
}
