/* Which balls are near one another.
 *
 * Each ball is listed in the cell that holds its centre, and cells are wider than their balls, so
 * a ball can touch only those in the cells round its own. Larger balls go in coarser layers, so
 * that one giant does not coarsen the cells of all. Outermost cells reach to infinity. Where
 * swarms lie far apart, the cells share lists by a spatial hash, to bound the memory. */
#ifndef SIM_SEARCH_GRID_H
#define SIM_SEARCH_GRID_H

#include "sim/search/spread.h"

enum { GRID_LAYERS = 5 };

typedef struct {
    uint32_t *first; /* of each cell's list, with a rim of empty cells to save checking bounds */
    int columns, rows;
    double cell_size;
    double largest_radius; /* 0 where the layer is not in use */
} GridLayer;

typedef struct {
    int column, row, layer;
    uint32_t next; /* in the cell's list */
} GridPlace;

typedef struct {
    int16_t columns, rows; /* one is 0, the other 1 or -1 */
} GridStep;

#define GRID_NO_STEP ((GridStep){0, 0})

typedef struct {
    Vec origin;
    double spacing; /* between neighbouring balls */
    GridLayer layers[GRID_LAYERS];
    int layer_count;
    uint32_t shared_lists; /* in each layer; 0 where each cell has its own */
    GridPlace *places;
    uint32_t *found; /* the answer of the last query */
} Grid;

/* An empty grid for balls with these radii, and for more that it suits, up to `room` in all. */
void grid_init(Grid *grid, const Ball *balls, uint32_t count, uint32_t room, Spread spread);
void grid_free(Grid *grid);

void grid_insert(Grid *grid, uint32_t ball, Vec centre, double radius);
void grid_remove(Grid *grid, uint32_t ball);
bool grid_suits(const Grid *grid, double radius);

/* Seconds until a ball on this flight leaves its cell, and the step that it then takes. */
double grid_exit(const Grid *grid, uint32_t ball, const Flight *flight, GridStep *step);
void grid_move(Grid *grid, uint32_t ball, GridStep step);

/* Lists in `found` the balls that may reach into `area`, and returns how many. */
uint32_t grid_within(Grid *grid, Box area);

/* Begins to list those that a ball may touch while it stays in its cell, perhaps itself among them.
 * After a step it may leave out those that were listed before it; GRID_NO_STEP lists all.
 *
 * Walking cell by cell would mispredict a branch at most cells. So this takes only each cell's
 * first ball, and the caller's own loop completes the list, by calling grid_follow for each entry.
 */
uint32_t grid_neighbours(Grid *grid, uint32_t ball, GridStep step);

static inline uint32_t grid_take(Grid *grid, uint32_t ball, uint32_t count)
{
    grid->found[count] = ball;
    return count + (ball != NO_BALL);
}

/* Adds the ball that is behind this one in its cell, if any, and returns the new count. Shared
 * lists are taken whole from the start. */
static inline uint32_t grid_follow(Grid *grid, uint32_t ball, uint32_t count)
{
    return grid->shared_lists ? count : grid_take(grid, grid->places[ball].next, count);
}

/* Asks the memory for the cells round the one that a ball is in after that step. */
void grid_prefetch(const Grid *grid, uint32_t ball, GridStep step);

#endif
