/* Balls that touch one another, and the velocities that they take when treated as one body of
 * contacts. Nothing here changes the world. */
#ifndef SIM_SETTLE_CLUSTER_H
#define SIM_SETTLE_CLUSTER_H

#include "sim/contact.h"
#include "sim/settle/cone.h"

typedef struct {
    const World *world;
    size_t work;
    bool partial; /* more balls touch than were taken in */

    uint32_t count, most;
    uint32_t *balls; /* their numbers in the world */
    double *masses;
    Vec *vels;
    Contact *nearest; /* to each ball */

    uint32_t contact_count;
    Contact *contacts;
    ConeLimit *limits; /* one for each contact */
    uint32_t pushed;   /* the ball that a moving wall pushes the fastest, or NO_BALL */
    double push;       /* that speed */
} Cluster;

/* The balls joined to `ball` by gaps within `skin`, a share of their radius, or that touch. It
 * takes in at most `most`, the fewest steps away first. */
Cluster cluster_gather(const World *world, Grid *grid, uint32_t ball, Instant now, double skin,
                       uint32_t most);
void cluster_free(Cluster *cluster);

double cluster_kinetic_energy(const Cluster *cluster);
double cluster_top_speed(const Cluster *cluster);

/* Where a cluster is wedged: whether the way widens as it moves on, and whether it narrows. */
bool cluster_touches_round(const Cluster *cluster);
bool cluster_is_in_hollow(const Cluster *cluster);

/* The energy of one least hop of the whole cluster, or 0 if it lies on nothing. */
double cluster_hop_energy(const Cluster *cluster);

/* Whether no motion opens all the contacts, as in a row that spans the box. */
bool cluster_is_wedged(Cluster *cluster);

/* Whether a moving wall pushes it, and it has no way to get out of that wall's path. */
bool cluster_is_crushed(Cluster *cluster);

/* Takes the velocities to the limit of an inelastic collapse, where no contact closes faster
 * than the share `slack` of the top speed. */
void cluster_collapse(Cluster *cluster, double slack);

/* Gives a collapsed cluster a share of the least hop off what it lies on, and parts its contacts by
 * just more than rounding, as far as it has room for either. */
void cluster_loosen(Cluster *cluster, double share);

#endif
