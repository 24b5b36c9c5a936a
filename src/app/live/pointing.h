/* What the user means by a cell of the screen: a point, a wall's end, a ball, a body or a tap. */
#ifndef APP_LIVE_POINTING_H
#define APP_LIVE_POINTING_H

#include "scene/edits.h"
#include "view/viewport.h"

/* A world as the user sees it. */
typedef struct {
    const Scene *scene;
    const World *world; /* the scene's */
    Instant now;
    const Viewport *view;
} Sight;

/* The height of a row of cells, in world units. */
static inline double pointing_row(const Viewport *view)
{
    return CELL_DOTS_Y * view->tall / view->scale;
}

/* A wall, a ball or a tap. Unlike an index, its name lasts while the run goes on. */
typedef struct {
    EditKind kind;
    Name name;
} Thing;

typedef struct {
    Thing *items;
    uint32_t count;
} Things;

/* Its index among its kind, or NO_BALL if it is no more. */
uint32_t thing_find(const Scene *scene, Thing thing);

/* Rounds a point to about so many dots, so that a saved statement reads well. */
static inline Vec pointing_round(const Viewport *view, Vec point, double dots)
{
    return (Vec){number_round(point.x, dots / view->scale),
                 number_round(point.y, dots / view->scale)};
}

/* In dots: for what is put in a cell, for a point within a curve, and for one that was there. */
#define ROUND_PLACE 2.5
#define ROUND_CURVE 0.2
#define ROUND_KEPT 0.03

/* The middle of a cell, in round numbers. */
Vec pointing_middle(const Viewport *view, Spot cell);

/* A cell on the world's border stands for the edge itself, so that no gap is left there. */
Vec pointing_place(const Viewport *view, Spot cell);

/* The same, or the end of a still wall close by. It never snaps to `except`, which may be NULL. */
Vec pointing_snap(Sight sight, Spot cell, const Vec *except);

/* The index of what is under the cell, or NO_BALL. With `swept`, a body that spins counts as all
 * that it sweeps. */
uint32_t pointing_ball(Sight sight, Spot cell);
uint32_t pointing_body(Sight sight, Spot cell, bool swept);

/* Adds what is under the cell, if anything: a tap, or else a ball, or else a wall. */
void pointing_pick(Sight sight, Spot cell, bool with_balls, Things *things);

/* Adds all that lies on the way from one cell to another, and is not among the things yet. */
void pointing_sweep(Sight sight, Spot from, Spot to, Things *things);

#endif
