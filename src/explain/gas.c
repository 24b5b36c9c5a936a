#include "explain/gas.h"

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

/* A neck is a passage of under this share of the vessel's mean width, with at least the second
 * share of its area on either side. A difference across it lasts, and is one comparison and not
 * hundreds, so a smaller one counts: chance gives it a few times in a hundred looks. */
#define NECK_WIDTH 0.25
#define LEAST_CHAMBER 0.03
#define CHANCE_AT_NECK 3.3

/* In a channel that is narrower than so many radii, balls that meet push harder along it than
 * across. Its width is twice the area over the perimeter. */
#define NARROW_CHANNEL 4.0

/* A wall that is faster than this share of the balls' speed sends waves through the gas. */
#define SLOW_WALL 0.5

/* Something that each ball has, and how it lies in the vessel's strips along x and along y. */
typedef struct {
    double total, squares, strips[2][VESSEL_STRIPS];
} Amount;

typedef struct {
    double mass, inertia, angular_momentum; /* the last two are about the middle of the vessel */
    Vec moment, momentum;
    double greatest; /* of the balls' kinetic energies */
    /* The sum of the kinetic energies as vectors at twice each heading, which is near zero if the
     * pressure is isotropic. */
    Vec bias;
    double radius; /* the largest */
    Amount energy, count, cover;
} Moments;

/* `place` goes from 0 to 1 each way. */
static void add_amount(Amount *amount, Vec place, double own)
{
    amount->total += own;
    amount->squares += own * own;
    amount->strips[0][(int)clamp(place.x * VESSEL_STRIPS, 0, VESSEL_STRIPS - 1)] += own;
    amount->strips[1][(int)clamp(place.y * VESSEL_STRIPS, 0, VESSEL_STRIPS - 1)] += own;
}

/* The number of equal balls that would vary as much by chance. */
static double samples_in(const Amount *amount)
{
    return amount->total * amount->total / amount->squares;
}

static void add_ball(Moments *sums, const Vessel *vessel, Ball ball)
{
    Vec arm = vec_sub(ball.pos, box_centre(vessel->bounds)), size = box_size(vessel->bounds);
    Vec place = {arm.x / size.x + 0.5, arm.y / size.y + 0.5};
    sums->mass += ball.mass;
    sums->inertia += ball.mass * vec_dot(arm, arm);
    sums->angular_momentum += ball.mass * vec_cross(arm, ball.vel);
    sums->moment = vec_step(sums->moment, arm, ball.mass);
    sums->momentum = vec_step(sums->momentum, ball.vel, ball.mass);
    sums->greatest = greater(sums->greatest, kinetic_energy(&ball));
    sums->bias = vec_step(sums->bias, vec_rotate(ball.vel, ball.vel), ball.mass / 2);
    sums->radius = greater(sums->radius, ball.radius);
    add_amount(&sums->energy, place, kinetic_energy(&ball));
    add_amount(&sums->count, place, 1);
    add_amount(&sums->cover, place, PI * ball.radius * ball.radius);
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

/* Whether a part of the vessel holds another share of an amount than it has of the area. */
static bool is_out_of_proportion(const Amount *amount, double held, double area, double chance)
{
    double p = clamp(held, 1e-6, 1 - 1e-6), q = clamp(area, 1e-6, 1 - 1e-6);
    return p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)) >
           greater(LEAST_UNEVENNESS, chance / samples_in(amount));
}

static bool is_even_in_bands(const Amount *amount, const Vessel *vessel, int axis)
{
    for (int first = 0; first < VESSEL_STRIPS; first += STRIPS_IN_STEP) {
        double held = 0, area = 0;
        for (int i = first; i < VESSEL_STRIPS; i++) {
            held += amount->strips[axis][i] / amount->total;
            area += vessel->strips[axis][i];
            if ((i + 1) % STRIPS_IN_STEP == 0 &&
                is_out_of_proportion(amount, held, area, CHANCE_UNEVENNESS))
                return false;
        }
    }
    return true;
}

static bool is_even_at_necks(const Amount *amount, const Vessel *vessel, int axis)
{
    Vec size = box_size(vessel->bounds);
    double neck = NECK_WIDTH * vessel->area / (axis ? size.y : size.x), held = 0, area = 0;
    for (int i = 0; i < VESSEL_STRIPS; i++) {
        held += amount->strips[axis][i] / amount->total;
        area += vessel->strips[axis][i];
        if (vessel->passages[axis][i] < neck && lesser(area, 1 - area) > LEAST_CHAMBER &&
            is_out_of_proportion(amount, held, area, CHANCE_AT_NECK))
            return false;
    }
    return true;
}

/* Pressure is the density of kinetic energy. The density of balls is the sharper test, but between
 * a hot wall and a cold one it differs where the pressure does not. Their cover shows a neck that
 * holds back the large ones, as in osmosis. */
static bool is_even(const Moments *sums, const Vessel *vessel, bool conducts)
{
    double bias = vec_length(sums->bias) / sums->energy.total;
    bool even =
        vessel->area > 0 &&
        bias * bias < greater(LEAST_UNEVENNESS, CHANCE_UNEVENNESS / samples_in(&sums->energy));
    for (int axis = 0; axis < 2 && even; axis++) {
        even = is_even_in_bands(&sums->energy, vessel, axis) &&
               is_even_at_necks(&sums->energy, vessel, axis);
        if (even && !conducts)
            even = is_even_in_bands(&sums->count, vessel, axis) &&
                   is_even_at_necks(&sums->count, vessel, axis) &&
                   is_even_at_necks(&sums->cover, vessel, axis);
    }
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
        Box own = capsule_box(motion_bounds(&body->motion, &world->shapes[i]));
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
    Moments sums = {0};
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (survey->vessel_of[i] == vessel)
            add_ball(&sums, own, world_ball_at(world, i, now));
    Gas gas = {(uint32_t)sums.count.total, sums.energy.total, .cover = sums.cover.total};
    if (gas.count < LEAST_FLOWING || sums.greatest >= DOMINANT_SHARE * gas.kinetic ||
        find_flow(&gas, &sums, own) || gas.count <= FEW_BALLS)
        return gas;
    Walls walls = walls_within(world, box_grow(own->bounds, 1.1 * sums.radius));
    bool shares_energy = world->collide ? walls.heat >= 0 : walls.heat > 0;
    gas.is_thermal = shares_energy && world->restitution == 1 &&
                     (world->law.drag == 0 || world->law.gravity == 0);
    bool narrow = world->collide && 2 * own->area / own->perimeter <
                                        NARROW_CHANNEL * sqrt(gas.cover / gas.count / PI);
    gas.is_even = world->law.gravity == 0 && !narrow && is_even(&sums, own, isnan(walls.heat)) &&
                  walls.top_speed < SLOW_WALL * sqrt(2 * gas.kinetic / sums.mass);
    return gas;
}

double gas_heat_of(const Gas *gas, Ball ball)
{
    ball.vel = vec_sub(ball.vel,
                       vec_step(gas->drift, vec_turn(vec_sub(ball.pos, gas->centre)), gas->spin));
    return kinetic_energy(&ball);
}
