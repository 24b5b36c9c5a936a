#include "sim/settle/cluster.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sim/settle/hop.h"
#include "sim/settle/tolerance.h"

enum { GATHER_WORK = 40 };

static void add_ball(Cluster *cluster, uint32_t index, Instant now)
{
    uint32_t place = cluster->count++;
    Ball ball = world_ball_at(cluster->world, index, now);
    cluster->balls = memory_extend(cluster->balls, place, sizeof(uint32_t));
    cluster->masses = memory_extend(cluster->masses, place, sizeof(double));
    cluster->vels = memory_extend(cluster->vels, place, sizeof(Vec));
    cluster->nearest = memory_extend(cluster->nearest, place, sizeof(Contact));
    cluster->balls[place] = index;
    cluster->masses[place] = ball.mass;
    cluster->vels[place] = ball.vel;
    cluster->nearest[place] = (Contact){.gap = INFINITY};
}

static double radius_at(const Cluster *cluster, uint32_t place)
{
    return cluster->world->balls[cluster->balls[place]].radius;
}

static void add_contact(Cluster *cluster, uint32_t place, Contact contact, Instant now)
{
    uint32_t other = CONE_STILL;
    if (contact.gap < cluster->nearest[place].gap)
        cluster->nearest[place] = contact;
    if (contact.target.kind == HIT_BALL) {
        for (other = 0; other < cluster->count && cluster->balls[other] != contact.target.index;)
            other++;
        cluster->partial |= other == cluster->most;
        if (other < place || other == cluster->most)
            return;
        if (other == cluster->count)
            add_ball(cluster, contact.target.index, now);
    }
    uint32_t last = cluster->contact_count++;
    cluster->contacts = memory_extend(cluster->contacts, last, sizeof(Contact));
    cluster->limits = memory_extend(cluster->limits, last, sizeof(ConeLimit));
    cluster->contacts[last] = contact;
    if (contact.advance > cluster->push) {
        cluster->push = contact.advance;
        cluster->pushed = cluster->balls[place];
    }
    cluster->limits[last] = (ConeLimit){place, other, contact.normal, 0};
}

Cluster cluster_gather(const World *world, Grid *grid, uint32_t ball, Instant now, double skin,
                       uint32_t most)
{
    Cluster cluster = {.world = world, .most = most, .pushed = NO_BALL};
    /* One reach for all, so that a contact is the same from either side. */
    double reach = greater(skin * world->balls[ball].radius, TOUCH_DEPTH * world->extent);
    add_ball(&cluster, ball, now);
    for (uint32_t place = 0; place < cluster.count; place++) {
        Contacts near = contacts_find(world, grid, cluster.balls[place], now, reach);
        for (uint32_t i = 0; i < near.count; i++)
            add_contact(&cluster, place, near.items[i], now);
        free(near.items);
        cluster.work += GATHER_WORK;
    }
    return cluster;
}

void cluster_free(Cluster *cluster)
{
    free(cluster->balls);
    free(cluster->masses);
    free(cluster->vels);
    free(cluster->nearest);
    free(cluster->contacts);
    free(cluster->limits);
    *cluster = (Cluster){0};
}

double cluster_kinetic_energy(const Cluster *cluster)
{
    double energy = 0;
    for (uint32_t i = 0; i < cluster->count; i++)
        energy += cluster->masses[i] * vec_dot(cluster->vels[i], cluster->vels[i]) / 2;
    return energy;
}

double cluster_top_speed(const Cluster *cluster)
{
    double speed = 0;
    for (uint32_t i = 0; i < cluster->count; i++)
        speed = greater(speed, vec_length(cluster->vels[i]));
    return speed;
}

/* 1 if the curves that it touches are on the whole hollow, -1 if they bulge, and 0 if they are
 * parallel or there are none. */
static int hollowness(const Cluster *cluster)
{
    double bend = 0, noise = 0;
    for (uint32_t i = 0; i < cluster->contact_count; i++) {
        bend += cluster->contacts[i].bend;
        noise += WEDGE_ANGLE * fabs(cluster->contacts[i].bend);
    }
    return (bend > noise) - (bend < -noise);
}

bool cluster_touches_round(const Cluster *cluster)
{
    bool round = hollowness(cluster) < 0;
    for (uint32_t i = 0; i < cluster->contact_count; i++)
        round |= contact_is_round(cluster->contacts[i].target);
    return round;
}

bool cluster_is_in_hollow(const Cluster *cluster)
{
    return hollowness(cluster) > 0 && !cluster_touches_round(cluster);
}

/* How squarely an obstacle bears the cluster up. */
static double support(const Cluster *cluster, uint32_t contact)
{
    const ConeLimit *limit = &cluster->limits[contact];
    return limit->other == CONE_STILL ? contact_upward(cluster->world, limit->normal) : 0;
}

/* That of the smallest ball, or 0 if the cluster lies on nothing. */
static double hop_height(const Cluster *cluster)
{
    double radius = INFINITY;
    bool lies = false;
    for (uint32_t i = 0; i < cluster->count; i++)
        radius = lesser(radius, radius_at(cluster, i));
    for (uint32_t i = 0; i < cluster->contact_count; i++)
        lies |= support(cluster, i) > 0;
    return lies ? hop_height_of(cluster->world, radius) : 0;
}

double cluster_hop_energy(const Cluster *cluster)
{
    double mass = 0, squarest = 0;
    for (uint32_t i = 0; i < cluster->contact_count; i++)
        squarest = greater(squarest, support(cluster, i));
    for (uint32_t i = 0; i < cluster->count; i++)
        mass += cluster->masses[i];
    return mass * fabs(cluster->world->law.gravity) * hop_height(cluster) * squarest * squarest;
}

static bool project(Cluster *cluster, const double *masses, Vec *vels, double slack)
{
    Cone cone = {masses, cluster->limits, cluster->count, cluster->contact_count, slack};
    return cone_project(&cone, vels, &cluster->work);
}

/* Whether the contacts can open at their least speeds, of about 1, with no ball going faster than a
 * wedge of that angle would make it. */
static bool can_give_way(Cluster *cluster, double angle)
{
    double *masses = memory_zeroed(cluster->count, sizeof *masses);
    Vec *vels = memory_zeroed(cluster->count, sizeof *vels);
    for (uint32_t i = 0; i < cluster->count; i++)
        masses[i] = 1;
    bool can = project(cluster, masses, vels, 0.01);
    for (uint32_t i = 0; i < cluster->count; i++)
        can &= vec_length(vels[i]) * angle <= 1;
    free(masses);
    free(vels);
    return can;
}

bool cluster_is_wedged(Cluster *cluster)
{
    for (uint32_t i = 0; i < cluster->contact_count; i++)
        cluster->limits[i].least = 1;
    return !can_give_way(cluster, WEDGE_ANGLE);
}

bool cluster_is_crushed(Cluster *cluster)
{
    if (cluster->pushed == NO_BALL)
        return false;
    for (uint32_t i = 0; i < cluster->contact_count; i++)
        cluster->limits[i].least = cluster->contacts[i].advance / cluster->push;
    return !can_give_way(cluster, CRUSHING_ANGLE);
}

/* A ball that slides past a round thing nears it and yet misses. So a contact that is not quite
 * shut may close about that fast, or a ball would stop dead before a gap that it fits through. */
static double passing_speed(const Cluster *cluster, uint32_t contact)
{
    const ConeLimit *limit = &cluster->limits[contact];
    double sliding = fabs(vec_cross(cone_relative(limit, cluster->vels), limit->normal));
    double gap = cluster->contacts[contact].gap;
    if (gap <= DBL_EPSILON * cluster->world->extent)
        return 0;
    return sliding * sqrt(8 * gap / radius_at(cluster, limit->ball));
}

void cluster_collapse(Cluster *cluster, double slack)
{
    double top_speed = cluster_top_speed(cluster);
    for (uint32_t i = 0; i < cluster->contact_count; i++)
        cluster->limits[i].least = cluster->contacts[i].advance - passing_speed(cluster, i);
    project(cluster, cluster->masses, cluster->vels, slack * top_speed);

    /* What has stopped has stopped exactly, since an edge takes any approach for a hit. */
    for (uint32_t i = 0; i < cluster->count; i++) {
        Vec *vel = &cluster->vels[i];
        vel->x = fabs(vel->x) > CLEAR_SPEED * top_speed ? vel->x : 0;
        vel->y = fabs(vel->y) > CLEAR_SPEED * top_speed ? vel->y : 0;
    }
}

/* The velocities of a hop of `height`, which may near a ceiling only if it `fits` under it; NULL if
 * there is no room for it. The caller frees them. */
static Vec *hop_velocities(Cluster *cluster, double height, bool fits, double clearance)
{
    double hop = hop_speed_to_reach(cluster->world, height);
    double top_speed = cluster_top_speed(cluster) + hop;
    for (uint32_t i = 0; i < cluster->contact_count; i++) {
        double rise = hop * support(cluster, i);
        cluster->limits[i].least = rise > 0 ? rise : (fits ? rise : 0) - passing_speed(cluster, i);
        cluster->limits[i].least += cluster->contacts[i].advance + clearance * top_speed;
    }
    Vec *vels = memory_copy(cluster->vels, cluster->count, sizeof(Vec));
    if (project(cluster, cluster->masses, vels, greater(clearance / 4, DBL_EPSILON) * top_speed))
        return vels;
    free(vels);
    return NULL;
}

/* A narrow wedge turns a slow parting into a fast flight, so the try fails if it adds more than a
 * least hop's energy. */
static bool try_hop(Cluster *cluster, double height, bool fits, double clearance)
{
    Vec *vels = hop_velocities(cluster, height, fits, clearance);
    if (!vels)
        return false;
    double gain = 0, allowed = 0;
    double top_speed = cluster_top_speed(cluster) + hop_speed_to_reach(cluster->world, height);
    double most = hop_speed_to_reach(cluster->world, hop_height(cluster)) +
                  CLEAR_SPEED / WEDGE_ANGLE * top_speed;
    Vec frame = {0, 0}; /* the energy counts as a moving floor sees it */
    for (uint32_t i = 0; i < cluster->contact_count; i++)
        if (fabs(cluster->contacts[i].advance) > vec_length(frame))
            frame = vec_scale(cluster->contacts[i].normal, cluster->contacts[i].advance);
    for (uint32_t i = 0; i < cluster->count; i++) {
        gain +=
            cluster->masses[i] * vec_dot(vec_sub(vels[i], cluster->vels[i]),
                                         vec_step(vec_add(vels[i], cluster->vels[i]), frame, -2));
        allowed += cluster->masses[i] * most * most;
    }
    if (gain <= allowed)
        memcpy(cluster->vels, vels, cluster->count * sizeof(Vec));
    free(vels);
    return gain <= allowed;
}

/* A ball that has slid down into a narrow wedge has no room above it, and would make a million tiny
 * hops a second. So it is sent back up the slope instead, by the length of a hop. */
static bool try_backing_out(Cluster *cluster, double height)
{
    Vec *vels = hop_velocities(cluster, height, false, CLEAR_SPEED);
    if (!vels)
        return false;
    double hop = hop_speed_to_reach(cluster->world, height);
    /* About the sine of the slope: what the fastest ball rises beyond the hop itself, over its
     * speed. A speed of hop * sqrt(slope) takes it the length of a hop uphill. */
    double fastest = 0, slope = 0;
    for (uint32_t i = 0; i < cluster->count; i++) {
        Vec change = vec_sub(vels[i], cluster->vels[i]);
        if (vec_length(change) > fastest) {
            fastest = vec_length(change);
            slope = (contact_upward(cluster->world, change) - hop) / fastest;
        }
    }
    bool climbs = slope > WEDGE_ANGLE;
    for (uint32_t i = 0; climbs && i < cluster->count; i++)
        cluster->vels[i] = vec_step(cluster->vels[i], vec_sub(vels[i], cluster->vels[i]),
                                    hop * sqrt(slope) / fastest);
    free(vels);
    return climbs;
}

static bool is_alone_on_level_floor(const Cluster *cluster)
{
    bool level = false;
    for (uint32_t i = 0; i < cluster->contact_count; i++)
        level |= support(cluster, i) == 1;
    return level && cluster->count == 1;
}

void cluster_loosen(Cluster *cluster, double share)
{
    Contacts contacts = {cluster->contacts, cluster->contact_count};
    double height = share * hop_height(cluster);
    double low = lesser(height, contacts_headroom(cluster->world, contacts, radius_at(cluster, 0),
                                                  contact_up(cluster->world)));
    /* A hop out from under an overhang would set such a ball gliding, and nothing would stop it. */
    bool stays = low < height && is_alone_on_level_floor(cluster);
    if (!stays &&
        (try_hop(cluster, height, false, CLEAR_SPEED) || try_hop(cluster, height, false, 0) ||
         (low < height && try_backing_out(cluster, height))))
        return;
    if (!try_hop(cluster, low / 2, true, CLEAR_SPEED))
        try_hop(cluster, low / 2, true, 0);
}
