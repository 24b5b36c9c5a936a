/* Turns a scene into cells. A frame wipes only what the last one drew, so its work follows the
 * balls and trails, not the size of the screen. */
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "view/permanent.h"
#include "view/trails.h"

typedef struct {
    const Scene *scene;
    Canvas frame;     /* what is added to it after picture_draw lasts for one frame */
    CellSet restored; /* with frame.drawn, the cells that may differ from the frame before */
    bool trails_hidden;

    bool stale; /* the next frame must restore every cell */
    Canvas walls;
    Trails trails;
    PermanentTrails permanent;
    Vec *ball_places; /* where each was last drawn */
} Picture;

void picture_init(Picture *picture, const Scene *scene, Display display);
void picture_free(Picture *picture);
void picture_resize(Picture *picture, Display display);

/* Call after the scene's walls, balls or gravity have changed. */
void picture_refit(Picture *picture);

void picture_hide_trails(Picture *picture, bool hidden);

/* Adds a flight that has ended to its ball's trail. */
void picture_record(Picture *picture, uint32_t ball, const Ball *ended, Instant end);

void picture_draw(Picture *picture, Instant now);

#endif
