/* Fading trails, drawn from the flights themselves, so that they bend exactly at each bounce.
 * Memory and work are bounded at any speed: the oldest flights are dropped first. */
#ifndef VIEW_TRAILS_H
#define VIEW_TRAILS_H

#include "scene/scene.h"
#include "view/canvas.h"

typedef enum {
    DETAIL_FULL,
    DETAIL_SOBER, /* tails are short threads, balls are flat, and nothing glows */
    DETAIL_BARE,  /* there are no tails, though permanent trails stay */
} Detail;

typedef struct Trail Trail;

typedef struct {
    Trail *trails; /* one for each ball, or none while no ball has a trail */
    uint32_t count;
    uint32_t showing;   /* the balls that have a trail */
    size_t room;        /* for flights, in all */
    double speed_scale; /* as in color_of_speed */
} Trails;

/* The balls' root mean square speed, with what a fall would add. It scales color_of_speed. */
double trails_speed_scale(const Scene *scene);

/* The length of a ball's trail, as stated or else the usual one: 0 for none, or INFINITY. */
double trails_seconds(const Scene *scene, uint32_t ball, double speed_scale);

/* Sets each trail's length to suit the scene as it is now. `trails` starts as all zero. */
void trails_fit(Trails *trails, const Scene *scene);
void trails_free(Trails *trails);

Trails trails_copy(const Trails *trails);
size_t trails_size(const Trails *trails);

/* Keeps a flight that has ended, for as long as it shows. */
void trails_record(Trails *trails, uint32_t ball, Leg leg);
void trails_add(Trails *trails, const Scene *scene); /* for its last ball */
void trails_remove(Trails *trails, uint32_t ball);

/* Of a permanent trail it draws only the present flight, and a short tail that leads the eye to the
 * ball. `places` are where the balls are drawn. */
void trails_draw(const Trails *trails, const Scene *scene, const Vec *places, Instant now,
                 Detail detail, Canvas *canvas);

#endif
