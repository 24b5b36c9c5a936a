/* What the user means by a cell of the screen: a point, a wall's end, a ball or a body. */
#ifndef APP_LIVE_POINTING_H
#define APP_LIVE_POINTING_H

#include "sim/world.h"
#include "view/viewport.h"

/* A world as the user sees it. */
typedef struct {
    const World *world;
    Instant now;
    const Viewport *view;
} Sight;

/* The height of a row of cells, in world units. */
static inline double pointing_row(const Viewport *view)
{
    return CELL_DOTS_Y * view->tall / view->scale;
}

/* No more digits than a cell deserves, so that a saved wall reads well. */
Vec pointing_tidy(const Viewport *view, Vec point);

/* A cell on the world's border stands for the edge itself, so that no gap is left there. */
Vec pointing_place(const Viewport *view, Spot cell);

/* The same, or the end of a still wall close by. It never snaps to `except`, which may be NULL. */
Vec pointing_snap(Sight sight, Spot cell, const Vec *except);

/* The index of what is under the cell, or NO_BALL. With `swept`, a body that spins counts as all
 * that it sweeps. */
uint32_t pointing_ball(Sight sight, Spot cell);
uint32_t pointing_body(Sight sight, Spot cell, bool swept);

#endif
