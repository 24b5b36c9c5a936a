/* Which balls are near one another.
 *
 * Each ball is listed in the cell that holds its centre, and cells are wider than their balls, so
 * a ball can touch only those in the cells round its own. Larger balls go in coarser layers, so
 * that one giant does not coarsen the cells of all. Outermost cells reach to infinity. Where
 * swarms lie far apart, the cells share lists by a spatial hash, to bound the memory. */
#ifndef SIM_GRID_H
#define SIM_GRID_H

#include "sim/spread.h"

enum { GRID_LAYERS = 5 };

typedef struct {
    uint32_t *first; /* of each cell's list */
    int columns, rows;
    uint32_t shared_lists; /* 0 where each cell has its own */
    double cell_size;
    double largest_radius; /* 0 where the layer is not in use */
} GridLayer;

typedef struct {
    int column, row, layer;
} GridPlace;

typedef struct {
    int columns, rows; /* one is 0, the other 1 or -1 */
} GridStep;

typedef struct {
    Vec origin;
    double spacing; /* between neighbouring balls */
    GridLayer layers[GRID_LAYERS];
    int layer_count;
    GridPlace *places;
    uint32_t *next;  /* in each ball's list */
    uint32_t *found; /* the answer of the last query */
} Grid;

/* An empty grid for balls with these radii. */
void grid_init(Grid *grid, const Ball *balls, uint32_t count, Spread spread);
void grid_free(Grid *grid);

void grid_insert(Grid *grid, uint32_t ball, Vec centre, double radius);

/* Seconds until a ball on this flight leaves its cell, and the step that it then takes. */
double grid_exit(const Grid *grid, uint32_t ball, const Flight *flight, GridStep *step);
void grid_move(Grid *grid, uint32_t ball, GridStep step);

/* Lists in `found` the balls that may reach into `area`, and returns how many. */
uint32_t grid_within(Grid *grid, Box area);

/* Lists those that a ball may touch while it stays in its cell, perhaps itself among them. After a
 * step it may leave out those that were listed before it; a zero step lists all. */
uint32_t grid_neighbours(Grid *grid, uint32_t ball, GridStep step);

#endif
