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

static bool is_overpowered(const Settling *settling, const World *world, const Collision *side,
                           double wall_speed)
{
    const BallSettling *own = &settling->balls[side->ball];
    const Ball *ball = &side->after;
    double pull = fabs(world->law.gravity) + world->stir, speed = vec_length(side->before.vel);
    if (world->restitution < 1) {
        double hop_time = sqrt(8 * hop_height_of(world, ball->radius) / pull);
        double weights =
                   own->pinches * hop_time / (ball->since.seconds - own->pinched_at + DBL_MIN),
               total = 0;
        if (own->pinches % LEAST_LOSSY_PINCHES != 0)
            return false;
        for (uint32_t i = 0; i < world->ball_count; i++)
            total += world->balls[i].mass;
        return weights * ball->mass > CRUSHING_WEIGHT * total;
    }
    double usual =
        settling->first_speed + wall_speed + sqrt(2 * fabs(world->law.gravity) * world->size.y);
    return own->pinches >= greater(MOST_PINCHES / (double)world->ball_count, 4) &&
           speed > CRUSHING_SPEED * usual &&
           speed * instant_span(side->before.since, ball->since) < ball->radius;
}

/* The last resort, for a ball that is hit without end while the wall all but stands. A hot wall
 * makes it forget its way out of a wedge, and curves that close like scissors have none. */
static bool is_trapped(BallSettling *own, const World *world, const Collision *side,
                       double wall_speed)
{
    const Ball *ball = &side->after;
    double span = ball->since.seconds - own->trapped_at;
    double flown = vec_length(side->before.vel) * instant_span(side->before.since, ball->since);
    if (span > NO_TIME || greater(span * wall_speed, flown) > NO_ADVANCE * ball->radius) {
        own->trapped_at = ball->since.seconds;
        own->vain_hits = 0;
    }
    double collapse = world->restitution < 1 ? COLLAPSE_BOUNCES / (1 - world->restitution) : 0;
    return ++own->vain_hits > MOST_VAIN_HITS + 4 * collapse;
}

bool crush_note(Settling *settling, const World *world, Grid *grid, const Collision *side,
                size_t *work)
{
    BallSettling *own = &settling->balls[side->ball];
    const Ball *ball = &side->after;
    uint32_t shape = side->target.index;
    double wall_speed =
        motion_top_speed(&world_body_of(world, shape)->motion, &world->shapes[shape]);
    if (own->pinches++ == 0 ||
        (ball->since.seconds - own->pinched_at) * wall_speed > LITTLE_ADVANCE * ball->radius) {
        own->pinches = 1;
        own->pinched_at = ball->since.seconds;
    }
    if (is_trapped(own, world, side, wall_speed))
        return true;
    if (vec_dot(contact_surface_velocity(world, ball, side->target), side->normal) <= 0)
        return false;
    if (is_overpowered(settling, world, side, wall_speed))
        return true;
    if (own->pinches < FIRST_ASKED || (own->pinches & (own->pinches - 1)) != 0)
        return false;
    Cluster cluster =
        cluster_gather(world, grid, side->ball, ball->since, CRUSHING_GAP, MOST_ASKED);
    bool crushed = cluster_pushed_ball(&cluster) != NO_BALL && cluster_is_crushed(&cluster);
    *work += cluster.work;
    cluster_free(&cluster);
    return crushed;
}
