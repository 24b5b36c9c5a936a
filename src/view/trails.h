/* Fading trails, drawn from the flights themselves, so that they bend exactly at each bounce.
 * Memory and work are bounded at any speed: the oldest flights are dropped first. */
#ifndef VIEW_TRAILS_H
#define VIEW_TRAILS_H

#include "scene/scene.h"
#include "view/canvas.h"

typedef struct Trail Trail;

typedef struct {
    Trail *trails; /* one for each ball */
    uint32_t count;
    bool any;    /* some ball has a trail */
    size_t room; /* for flights, in all */
} Trails;

/* Sets each trail's length to suit the scene as it is now. `trails` starts as all zero. */
void trails_fit(Trails *trails, const Scene *scene);
void trails_free(Trails *trails);

double trails_seconds(const Trails *trails, uint32_t ball);

/* Keeps a flight that has ended, if the ball has a fading trail. */
void trails_record(Trails *trails, uint32_t ball, const Ball *ended, Law law, Instant end);

/* Of a permanent trail it draws only the present flight. */
void trails_draw(const Trails *trails, const Scene *scene, Instant now, Canvas *canvas);

#endif
