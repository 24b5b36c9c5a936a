/* Where a ball touches, or nearly touches, something else. */
#ifndef SIM_CONTACT_H
#define SIM_CONTACT_H

#include "sim/search/grid.h"
#include "sim/world.h"

typedef struct {
    Target target;
    Vec normal; /* of length 1, pointing at the ball */
    double gap;
    double bend;    /* as in Touch */
    double advance; /* the speed at which a moving shape comes on along the normal */
} Contact;

typedef struct {
    Contact *items;
    uint32_t count;
} Contacts;

/* The normal and the bend where a ball has hit an edge, wall, end or peg. */
Touch contact_struck(const World *world, const Ball *ball, Target target);

static inline bool contact_is_shape(Target target)
{
    return target.kind >= HIT_WALL && target.kind <= HIT_PEG;
}

static inline bool contact_moves(const World *world, Target target)
{
    return world->longest_flight != 0 && contact_is_shape(target) &&
           motion_moves(&world_body_of(world, target.index)->motion);
}

/* Lists the places where an edge or a shape may hold a ball, and returns how many. */
int contact_touches(const World *world, const Ball *ball, Target target,
                    Touch touches[MOST_TOUCHES]);

/* How hard the gap to a wall is pulled shut, by the ball's acceleration `pull` in the world, by the
 * wall's own, and by its bend. The ball's velocity is as the wall sees it. */
double contact_press(const World *world, const Ball *ball, Target target, Touch touch, Vec pull);

/* That of the frame in which the target stands still, at the ball's centre and its own time. */
Vec contact_surface_velocity(const World *world, const Ball *ball, Target target);

static inline bool contact_is_round(Target target)
{
    return target.kind == HIT_END || target.kind == HIT_PEG;
}

/* The unit vector against gravity, or zero if there is none. */
static inline Vec contact_up(const World *world)
{
    return (Vec){0, (world->law.gravity < 0) - (world->law.gravity > 0)};
}

/* Those edges, walls and pegs that contacts_find would list, in no set order. */
Contacts contacts_find_still(const World *world, Ball ball, double reach);

/* Lists all that is within `reach` of a ball's rim, by kind and then by number, so that the answer
 * does not depend on the search. With no grid it tries every ball. The caller frees the items. */
Contacts contacts_find(const World *world, Grid *grid, uint32_t ball, Instant now, double reach);

/* Whether a ball could be put in a running world, at its own place and time, if the one with the
 * index `except` were not there. Adds the effort to `work`. */
bool contacts_leave_room(const World *world, Grid *grid, const Ball *ball, uint32_t except,
                         size_t *work);

#endif
