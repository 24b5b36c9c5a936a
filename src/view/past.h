/* All that a picture knows of its run's past. It is in world units, so a copy serves as a snapshot
 * at any size of screen. */
#ifndef VIEW_PAST_H
#define VIEW_PAST_H

#include "view/debris.h"
#include "view/glow.h"
#include "view/permanent.h"
#include "view/trails.h"

/* All zero at the start. */
typedef struct {
    Trails trails;
    PermanentTrails permanent;
    Glows glows;
    Debris debris;
    Vec *perches; /* where each ball is drawn while it only hops; none without gravity */
    uint32_t perch_count;
} Past;

Past past_copy(const Past *past);
void past_free(Past *past);

/* The bytes that a copy would add. */
size_t past_size(const Past *past);

/* Call at the start, and after the scene's balls or gravity have changed. */
void past_fit(Past *past, const Scene *scene);

void past_hear(Past *past, const Scene *scene, const Collision *collision);

/* Ends a ball's present flight with no collision, as an edit does. */
void past_end_flight(Past *past, const Scene *scene, uint32_t ball, Instant now);

/* Where to draw a ball that is at `place`. */
Vec past_perched(const Past *past, const World *world, uint32_t ball, Vec place);

#endif
