/* Trails that never fade.
 *
 * They are a log of flights, from which the screen can be painted again at any size and in any
 * colours. A flight joins the log only if it covers a new dot of a fixed grid, so neither the log
 * nor the cost of a frame grows without end. Snapshots share one log, of which each knows a part.
 */
#ifndef VIEW_PERMANENT_H
#define VIEW_PERMANENT_H

#include "scene/scene.h"
#include "view/raster.h"

/* A flight, with the looks that it keeps once its ball is gone. */
typedef struct {
    Leg leg;
    Color color;
} Daub;

static inline Daub daub_of(const Scene *scene, uint32_t ball, Leg leg)
{
    return (Daub){leg, scene->styles[ball].color};
}

typedef struct PaintLog PaintLog;

/* The first `count` flights of a log. All zero at the start. */
typedef struct {
    PaintLog *log;
    uint32_t count;
    uint64_t dots; /* that they have covered, forgotten ones too, so that it never falls */
    uint8_t *grid; /* a bit for each dot; NULL until it is next needed */
} PermanentTrails;

/* The copy shares the log. */
PermanentTrails permanent_copy(const PermanentTrails *permanent);
void permanent_free(PermanentTrails *permanent);

/* The bytes of the log, if no copy holds that already. */
size_t permanent_unshared_size(const PermanentTrails *permanent);

void permanent_record(PermanentTrails *permanent, Vec world_size, Daub daub);

/* Wipes the flights of the balls that are gone, among the numbers from `first` to `last`. */
void permanent_forget(PermanentTrails *permanent, const World *world, uint32_t first,
                      uint32_t last);

/* Whether a permanent trail is as wide as its ball. If not, it is a thread. */
bool permanent_is_solid(const Canvas *canvas, const Scene *scene);

/* Draws a flight of a ball as paint. `speed_scale` is as in color_of_speed. */
void permanent_draw(Canvas *canvas, const Scene *scene, Daub daub, double speed_scale);

/* Draws the flights of the log from the `first` on, in the colours that their balls have now. */
void permanent_draw_log(Canvas *canvas, const Scene *scene, const PermanentTrails *permanent,
                        uint32_t first, double speed_scale);

#endif
