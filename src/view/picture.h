/* Turns a scene into cells.
 *
 * A frame follows from the run's collisions and the time alone, never from which frames were drawn
 * before. It wipes only what the last one drew, so its work follows the balls and trails, not the
 * size of the screen. */
#ifndef VIEW_PICTURE_H
#define VIEW_PICTURE_H

#include "view/debris.h"
#include "view/glow.h"
#include "view/permanent.h"
#include "view/trails.h"

typedef struct {
    const Scene *scene;
    Canvas frame;     /* what is added to it after picture_draw lasts for one frame */
    CellSet restored; /* with frame.drawn, the cells that may differ from the frame before */
    bool trails_hidden;
    Detail detail;
    bool under_diagram;
    double fade;

    bool stale;        /* the next frame must restore every cell */
    Canvas walls[2];   /* those that stand still; and those that move, with no cells if none does */
    double wall_width; /* as walls_half_width gives it */
    bool walls_changed;
    Debris debris;
    Trails trails;
    PermanentTrails permanent;
    Glows glows;
    Vec *perches; /* where each ball is drawn while it only hops; NULL if none can settle */
    uint32_t perch_count;
} Picture;

void picture_init(Picture *picture, const Scene *scene, Display display);
void picture_free(Picture *picture);
void picture_resize(Picture *picture, Display display);

/* Call after the scene's walls, balls or gravity have changed. New colours of balls need no call.
 */
void picture_refit(Picture *picture);

/* Call after only the walls have changed. */
void picture_draw_walls(Picture *picture);

/* Less detail suits a slow link. Under a diagram the picture is sober, and its walls are thin. */
void picture_set_detail(Picture *picture, Detail detail, bool under_diagram);

void picture_hide_trails(Picture *picture, bool hidden);

/* From 0, which is normal, to 1, at which the next frames are empty. */
void picture_fade(Picture *picture, double share);

/* Call it for every collision. */
void picture_hear(Picture *picture, const Collision *collision);

/* Adds to a ball's trail a flight that has ended with no collision, as at an edit. */
void picture_record(Picture *picture, uint32_t ball, const Ball *ended, Instant end);

/* They throw debris. The ball is still in the scene, and `blow` is as for debris_burst_body. */
void picture_burst_ball(Picture *picture, uint32_t ball, const Ball *last);
void picture_burst_body(Picture *picture, uint32_t body, const Ball *blow);

/* Follows world_remove_ball. */
void picture_remove_ball(Picture *picture, uint32_t ball);

/* Wipes the permanent trails of the balls with these numbers, or those of them that are gone. */
void picture_wipe_paint(Picture *picture, uint32_t first, uint32_t last);

/* The dots that permanent trails have covered, on a grid of 512 along the world's longer side. It
 * never falls as the run goes on. */
uint64_t picture_painted(const Picture *picture);

void picture_draw(Picture *picture, Instant now);

/* Call once all else has been laid over the frame. */
void picture_finish(Picture *picture);

/* All that a picture knows of its run's past. It does not depend on the screen, and may outlive the
 * picture. */
typedef struct {
    Trails trails;
    Paint paint;
    Glows glows;
    Debris debris;
    Vec *perches;
    uint32_t perch_count;
    size_t size;
} PictureMemory;

PictureMemory picture_remember(const Picture *picture);

/* Put the scene back as it was first. It takes the place of picture_refit. */
void picture_recall(Picture *picture, const PictureMemory *memory);

/* In bytes. Permanent trails are shared, and count only for the first memory that holds them. */
size_t picture_memory_size(const PictureMemory *memory);
void picture_memory_free(PictureMemory *memory);

#endif
