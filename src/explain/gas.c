#include "explain/gas.h"

#include "explain/sums.h"

/* Where one ball has this share of the kinetic energy, the mean is no temperature. */
#define DOMINANT_SHARE 0.5

/* A gas flows if its rigid motion has this share of the kinetic energy, and more than so many times
 * kT, where chance gives one and a half. Among a handful of balls, it must be nearly all. */
#define FLOW_SHARE 0.05
#define CHANCE_FLOW 12.0
#define NEARLY_ALL 0.9
enum { LEAST_FLOWING = 8 };

/* A gas is uneven if some band across its vessel holds another share of it than of the area. The
 * relative entropy of the two shares must be this large, and so much for all the balls together
 * that chance gives it about once in a thousand looks. */
#define LEAST_UNEVENNESS 0.01
#define CHANCE_UNEVENNESS 11.0
enum { STRIPS_IN_STEP = 4 };

/* A wall that is faster than this share of the balls' speed sends waves through the gas. */
#define SLOW_WALL 0.5

typedef struct {
    double mass, inertia, angular_momentum; /* the last two are about the middle of the vessel */
    Vec moment, momentum;
    double greatest, squares; /* of the balls' kinetic energies */
    Vec bias;                 /* those energies, each along twice its ball's heading */
    double radius;            /* the largest */
    double energies[2][VESSEL_STRIPS], counts[2][VESSEL_STRIPS]; /* in the vessel's strips */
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
    sums->radius = greater(sums->radius, ball.radius);
    for (int axis = 0; axis < 2; axis++) {
        int strip = (int)clamp((across[axis] + 0.5) * VESSEL_STRIPS, 0, VESSEL_STRIPS - 1);
        sums->energies[axis][strip] += energy;
        sums->counts[axis][strip]++;
    }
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
    if (flow <= gas->kinetic * clamp(CHANCE_FLOW / gas->count, FLOW_SHARE, NEARLY_ALL))
        return false;
    gas->centre = vec_add(box_centre(vessel->bounds), arm);
    gas->drift = drift;
    gas->spin = spin;
    return true;
}

/* Whether an amount lies in the strips along one axis as the area does. `samples` is the number of
 * equal balls that would vary as much by chance. */
static bool is_spread_evenly(const double *amounts, double total, const float *areas,
                             double samples)
{
    for (int first = 0; first < VESSEL_STRIPS; first += STRIPS_IN_STEP) {
        double held = 0, area = 0;
        for (int i = first; i < VESSEL_STRIPS; i++) {
            held += amounts[i] / total;
            area += areas[i];
            if ((i + 1) % STRIPS_IN_STEP != 0)
                continue;
            double p = clamp(held, 1e-6, 1 - 1e-6), q = clamp(area, 1e-6, 1 - 1e-6);
            if (p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)) >
                greater(LEAST_UNEVENNESS, CHANCE_UNEVENNESS / samples))
                return false;
        }
    }
    return true;
}

/* Pressure is the density of kinetic energy. The density of balls is the sharper test, but between
 * a hot wall and a cold one it differs where the pressure does not. */
static bool is_even(const Gas *gas, const Moments *sums, const Vessel *vessel, bool conducts)
{
    double samples = gas->kinetic * gas->kinetic / sums->squares,
           bias = vec_length(sums->bias) / gas->kinetic;
    bool even =
        vessel->area > 0 && bias * bias < greater(LEAST_UNEVENNESS, CHANCE_UNEVENNESS / samples);
    for (int axis = 0; axis < 2 && even; axis++)
        even =
            is_spread_evenly(sums->energies[axis], gas->kinetic, vessel->strips[axis], samples) &&
            (conducts ||
             is_spread_evenly(sums->counts[axis], gas->count, vessel->strips[axis], gas->count));
    return even;
}

typedef struct {
    double
        heat; /* their kT: 0 if none is hot, and NAN if they differ, so that heat flows for ever */
    double top_speed;
} Walls;

/* Those that ever come into a box. */
static Walls walls_within(const World *world, Box box)
{
    Walls walls = {0, 0};
    for (uint32_t i = 0; i < world->shape_count && world->has_effects; i++) {
        const Body *body = world_body_of(world, i);
        Capsule sweep = motion_bounds(&body->motion, &world->shapes[i]);
        Box own = box_grow(box_between(sweep.a, sweep.b), sweep.radius);
        if (body->gone || !box_holds(own, box_clamp(box, box_centre(own))))
            continue;
        walls.top_speed =
            greater(walls.top_speed, motion_top_speed(&body->motion, &world->shapes[i]));
        if (body->heat != 0)
            walls.heat = walls.heat == 0 || walls.heat == body->heat ? body->heat : NAN;
    }
    return walls;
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
    if (gas.count < LEAST_FLOWING || sums.greatest >= DOMINANT_SHARE * gas.kinetic ||
        find_flow(&gas, &sums, own) || gas.count <= FEW_BALLS)
        return gas;
    Walls walls = walls_within(world, box_grow(own->bounds, 1.1 * sums.radius));
    bool shares_energy = world->collide ? walls.heat >= 0 : walls.heat > 0;
    gas.is_thermal = shares_energy && world->restitution == 1 &&
                     (world->law.drag == 0 || world->law.gravity == 0);
    gas.is_even = world->law.gravity == 0 && is_even(&gas, &sums, own, isnan(walls.heat)) &&
                  walls.top_speed < SLOW_WALL * sqrt(2 * gas.kinetic / sums.mass);
    return gas;
}

double gas_heat_of(const Gas *gas, Ball ball)
{
    ball.vel = vec_sub(ball.vel,
                       vec_step(gas->drift, vec_turn(vec_sub(ball.pos, gas->centre)), gas->spin));
    return kinetic_energy(&ball);
}
