/* As a wall closes in, a ball hits it ever more often, without end. So its hits are counted while
 * the wall advances a little. Now and then, the things that it touches are asked whether they can
 * give way.
 *
 * That is too late for a crowd. An elastic one is heated without limit on the way, and a lossy one
 * may be too large to ask. There a ball also bursts under a force that only a closing wall can
 * give. */
#include "sim/settle/crush.h"

#include "sim/settle/cluster.h"
#include "sim/settle/hop.h"

/* Shares of the ball's radius: that little advance, and the gap that counts as touching. */
#define LITTLE_ADVANCE 0.05
#define CRUSHING_GAP 0.002

/* Share of the radius, and seconds: an advance or a flight, and a time, that count as none. A ball
 * that bears a pile on a slow floor is hit as often, but not as quickly. */
#define NO_ADVANCE 0.01
#define NO_TIME 0.01

/* Times the speeds that the scene began with, and times the weight of all the balls. */
#define CRUSHING_SPEED 10.0
#define CRUSHING_WEIGHT 30.0

enum {
    FIRST_ASKED = 32,
    MOST_ASKED = 16,
    MOST_PINCHES = 16384,
    LEAST_LOSSY_PINCHES = 256,
    MOST_VAIN_HITS = 8192
};

/* Counts a hit, as the first of a new pinch if the last has gone on for more than `longest`
 * seconds. */
static void count_hit(Pinch *pinch, double now, double longest)
{
    if (pinch->hits++ == 0 || now - pinch->since > longest)
        *pinch = (Pinch){1, now};
}

/* Each hit stands for one least hop under the ball's own weight. */
static bool bears_too_much(const World *world, const Ball *ball, Pinch pinch)
{
    if (pinch.hits % LEAST_LOSSY_PINCHES != 0)
        return false;
    double pull = fabs(world->law.gravity) + world->stir, total = 0;
    double hop_time = sqrt(8 * hop_height_of(world, ball->radius) / pull);
    double weights = pinch.hits * hop_time / (ball->since.seconds - pinch.since + DBL_MIN);
    for (uint32_t i = 0; i < world->ball_count; i++)
        total += world->balls[i].mass;
    return weights * ball->mass > CRUSHING_WEIGHT * total;
}

static bool cannot_give_way(const World *world, Grid *grid, const Collision *side, size_t *work)
{
    Cluster cluster =
        cluster_gather(world, grid, side->ball, side->after.since, CRUSHING_GAP, MOST_ASKED);
    bool crushed = cluster_is_crushed(&cluster);
    *work += cluster.work;
    cluster_free(&cluster);
    return crushed;
}

bool crush_note(Settling *settling, const World *world, Grid *grid, const Collision *side,
                size_t *work)
{
    BallSettling *own = &settling->balls[side->ball];
    const Ball *ball = &side->after;
    uint32_t shape = side->target.index;
    double wall_speed =
        motion_top_speed(&world_body_of(world, shape)->motion, &world->shapes[shape]);
    double speed = vec_length(side->before.vel),
           flown = speed * instant_span(side->before.since, ball->since);
    double nothing = NO_ADVANCE * ball->radius;
    count_hit(&own->squeezed, ball->since.seconds, LITTLE_ADVANCE * ball->radius / wall_speed);
    count_hit(&own->trapped, ball->since.seconds,
              flown > nothing ? -1 : lesser(NO_TIME, nothing / wall_speed));

    /* The last resort, for a ball that is hit without end while the wall all but stands. A hot wall
     * makes it forget its way out of a wedge, and curves that close like scissors have none. */
    bool lossy = world->restitution < 1;
    if (own->trapped.hits >
        MOST_VAIN_HITS + (lossy ? 4 * COLLAPSE_BOUNCES / (1 - world->restitution) : 0))
        return true;
    if (vec_dot(contact_surface_velocity(world, ball, side->target), side->normal) <= 0)
        return false;

    uint32_t hits = own->squeezed.hits;
    double usual =
        settling->first_speed + wall_speed + sqrt(2 * fabs(world->law.gravity) * world->size.y);
    bool rattles = hits >= greater(MOST_PINCHES / (double)world->ball_count, 4) &&
                   speed > CRUSHING_SPEED * usual && flown < ball->radius;
    if (lossy ? bears_too_much(world, ball, own->squeezed) : rattles)
        return true;
    return hits >= FIRST_ASKED && (hits & (hits - 1)) == 0 &&
           cannot_give_way(world, grid, side, work);
}
