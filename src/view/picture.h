/* Turns a scene into cells.
 *
 * A frame follows from the run's collisions and the time alone, never from which frames were drawn
 * before. It wipes only what the last one drew, so its work follows the balls and trails, not the
 * size of the screen. */
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "view/past.h"

typedef struct {
    const Scene *scene;
    Canvas frame;         /* what is added to it after picture_draw lasts for one frame */
    CellSet restored;     /* with frame.drawn, the cells that may differ from the frame before */
    bool trails_hidden;   /* a change must make the picture stale */
    bool painters_hidden; /* for a picture that stays, in which they would look like holes */
    Detail detail;
    bool under_diagram;
    double fade; /* from 0, which is normal, to 1, at which the frames are empty */

    bool stale;        /* the next frame must restore every cell */
    Canvas walls;      /* those that stand still */
    double wall_width; /* as walls_half_width gives it */
    bool walls_changed;
    Cell *silhouette; /* as silhouette_find gives it */
    Canvas paint;     /* the permanent trails, with no cells until there are some */
    uint32_t daubs_drawn;
    Past past;
} Picture;

void picture_init(Picture *picture, const Scene *scene, Display display);
void picture_free(Picture *picture);
void picture_resize(Picture *picture, Display display);

/* Call after the scene's walls, balls or gravity have changed. */
void picture_refit(Picture *picture);

/* Call after only its colours have. */
void picture_repaint(Picture *picture);

/* Less detail suits a slow link. Under a diagram the picture is sober, and its walls are thin. */
void picture_set_detail(Picture *picture, Detail detail, bool under_diagram);

/* Call it for every collision. */
void picture_hear(Picture *picture, const Collision *collision);

/* It throws debris. `blow` is as for debris_burst_body. */
void picture_burst_body(Picture *picture, uint32_t body, const Ball *blow);

void picture_draw(Picture *picture, Instant now);

/* Call once all else has been laid over the frame. */
void picture_finish(Picture *picture);

/* Goes on from a copy of its past, in place of picture_refit. Put the scene back as it was first.
 */
void picture_recall(Picture *picture, const Past *past);

#endif
