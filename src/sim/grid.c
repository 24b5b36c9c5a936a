#include "sim/grid.h"

#include <stdlib.h>

#include "base/memory.h"
#include "sim/roots.h"

#define NO_BALL UINT32_MAX

/* Share of a cell by which a ball strays out before it is moved. Without it, a ball on a border
 * would cross for ever, and rounding could hide a neighbour. */
#define STRAY 0.01

/* In ball spacings. Smaller cells mean more crossings, larger ones more pairs to test. */
#define FINEST_CELL 0.6

typedef struct {
    int left, top, right, bottom;
} CellRange;

static int layer_for(const Grid *grid, double radius)
{
    int layer = 0;
    double limit = grid->spacing / 2;
    for (; radius > limit && layer < GRID_LAYERS - 1; layer++)
        limit *= 4;
    return layer;
}

void grid_init(Grid *grid, const Ball *balls, uint32_t count, Spread spread)
{
    Vec size = box_size(spread.bounds);
    double spacing = spread.spacing;
    *grid = (Grid){.origin = spread.bounds.low,
                   .spacing = spacing,
                   .places = memory_zeroed(count, sizeof(GridPlace)),
                   .next = memory_zeroed(count, sizeof(uint32_t)),
                   .found = memory_zeroed(count + 1, sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++) {
        GridLayer *layer = &grid->layers[layer_for(grid, balls[i].radius)];
        layer->largest_radius = greater(layer->largest_radius, balls[i].radius);
    }
    for (int i = 0; i < GRID_LAYERS; i++) {
        GridLayer *layer = &grid->layers[i];
        if (layer->largest_radius == 0)
            continue;
        grid->layer_count = i + 1;
        layer->cell_size =
            greater(FINEST_CELL * spacing, 2 * layer->largest_radius / (1 - 3 * STRAY));
        layer->columns = (int)(size.x / layer->cell_size) + 1;
        layer->rows = (int)(size.y / layer->cell_size) + 1;
        layer->shared_lists = spread.repeat;
        size_t cells = spread.repeat ? spread.repeat : (size_t)layer->columns * (size_t)layer->rows;
        layer->first = memory_zeroed(cells, sizeof(uint32_t));
        for (size_t cell = 0; cell < cells; cell++)
            layer->first[cell] = NO_BALL;
    }
}

void grid_free(Grid *grid)
{
    for (int i = 0; i < GRID_LAYERS; i++)
        free(grid->layers[i].first);
    free(grid->places);
    free(grid->next);
    free(grid->found);
    *grid = (Grid){0};
}

static CellRange cells_over(const Grid *grid, const GridLayer *layer, Box area)
{
    Vec low = vec_scale(vec_sub(area.low, grid->origin), 1 / layer->cell_size);
    Vec high = vec_scale(vec_sub(area.high, grid->origin), 1 / layer->cell_size);
    int columns = layer->columns - 1, rows = layer->rows - 1;
    return (CellRange){(int)clamp(low.x, 0, columns), (int)clamp(low.y, 0, rows),
                       (int)clamp(high.x, 0, columns), (int)clamp(high.y, 0, rows)};
}

/* Where the centre of a ball listed at `place` may be. */
static inline Box roaming_box(const Grid *grid, GridPlace place)
{
    const GridLayer *layer = &grid->layers[place.layer];
    double size = layer->cell_size;
    Vec corner = vec_step(grid->origin, (Vec){place.column, place.row}, size);
    Box box = box_grow((Box){corner, {corner.x + size, corner.y + size}}, STRAY * size);
    return (Box){{place.column > 0 ? box.low.x : -INFINITY, place.row > 0 ? box.low.y : -INFINITY},
                 {place.column + 1 < layer->columns ? box.high.x : INFINITY,
                  place.row + 1 < layer->rows ? box.high.y : INFINITY}};
}

static uint32_t *list_in(const GridLayer *layer, int column, int row)
{
    if (layer->shared_lists)
        return &layer->first[spread_list(column, row, layer->shared_lists)];
    return &layer->first[row * layer->columns + column];
}

static uint32_t *list_at(Grid *grid, GridPlace place)
{
    return list_in(&grid->layers[place.layer], place.column, place.row);
}

static void link_ball(Grid *grid, uint32_t ball, GridPlace place)
{
    uint32_t *list = list_at(grid, place);
    grid->places[ball] = place;
    grid->next[ball] = *list;
    *list = ball;
}

void grid_insert(Grid *grid, uint32_t ball, Vec centre, double radius)
{
    int layer = layer_for(grid, radius);
    CellRange cell = cells_over(grid, &grid->layers[layer], box_around(centre, 0));
    link_ball(grid, ball, (GridPlace){cell.left, cell.top, layer});
}

/* The border behind gives a time in the past, so the later one is the exit, with no branch on the
 * direction. */
static double straight_exit(double pos, double vel, double low, double high)
{
    return vel == 0 ? INFINITY : greater(greater((low - pos) / vel, (high - pos) / vel), 0);
}

static double falling_exit(double drag, double gap, double rate, double accel)
{
    return gap == INFINITY ? INFINITY : roots_dragged_line(drag, gap, rate, accel);
}

static inline double first_exit(double side, double end, bool rightward, bool downward,
                                GridStep *step)
{
    int sideways = side < end;
    *step = (GridStep){sideways * (2 * rightward - 1), (1 - sideways) * (2 * downward - 1)};
    return lesser(side, end);
}

static double exit_under_law(const Grid *grid, uint32_t ball, const Flight *flight, GridStep *step)
{
    Vec pos = flight->pos, vel = flight->vel;
    double gravity = flight->law.gravity, drag = flight->law.drag;
    Box box = roaming_box(grid, grid->places[ball]);
    double side = straight_exit(pos.x, vel.x, box.low.x, box.high.x);
    double top = falling_exit(drag, pos.y - box.low.y, vel.y, gravity);
    double bottom = falling_exit(drag, box.high.y - pos.y, -vel.y, -gravity);
    return first_exit(drag != 0 ? drag_time_of_glide(drag, side) : side, lesser(top, bottom),
                      vel.x > 0, bottom < top, step);
}

double grid_exit(const Grid *grid, uint32_t ball, const Flight *flight, GridStep *step)
{
    if (!law_is_free(flight->law))
        return exit_under_law(grid, ball, flight, step);
    Vec pos = flight->pos, vel = flight->vel;
    Box box = roaming_box(grid, grid->places[ball]);
    return first_exit(straight_exit(pos.x, vel.x, box.low.x, box.high.x),
                      straight_exit(pos.y, vel.y, box.low.y, box.high.y), vel.x > 0, vel.y > 0,
                      step);
}

void grid_move(Grid *grid, uint32_t ball, GridStep step)
{
    GridPlace place = grid->places[ball];
    uint32_t *link = list_at(grid, place);
    while (*link != ball)
        link = &grid->next[*link];
    *link = grid->next[ball];
    link_ball(grid, ball,
              (GridPlace){place.column + step.columns, place.row + step.rows, place.layer});
}

/* Takes from a shared list the balls whose cells are in `range`. */
static uint32_t sift(Grid *grid, uint32_t ball, CellRange range, uint32_t count)
{
    for (; ball != NO_BALL; ball = grid->next[ball]) {
        GridPlace place = grid->places[ball];
        if (place.column >= range.left && place.column <= range.right && place.row >= range.top &&
            place.row <= range.bottom)
            grid->found[count++] = ball;
    }
    return count;
}

/* Goes through the cells or through the lists, whichever are fewer. */
static uint32_t gather_shared(Grid *grid, const GridLayer *layer, CellRange range, uint32_t count)
{
    if ((range.right - range.left + 1.0) * (range.bottom - range.top + 1.0) > layer->shared_lists) {
        for (uint32_t list = 0; list < layer->shared_lists; list++)
            count = sift(grid, layer->first[list], range, count);
        return count;
    }
    for (int row = range.top; row <= range.bottom; row++)
        for (int column = range.left; column <= range.right; column++)
            count = sift(grid, *list_in(layer, column, row), (CellRange){column, row, column, row},
                         count);
    return count;
}

/* Takes every cell's first ball, then follows the lists from those. Walking cell by cell would
 * mispredict a branch at most cells. */
static uint32_t gather(Grid *grid, const GridLayer *layer, CellRange range, uint32_t count)
{
    if (layer->shared_lists)
        return gather_shared(grid, layer, range, count);
    uint32_t *found = grid->found, start = count;
    for (int row = range.top; row <= range.bottom; row++) {
        for (int column = range.left; column <= range.right; column++) {
            found[count] = layer->first[row * layer->columns + column];
            count += found[count] != NO_BALL;
        }
    }
    for (uint32_t i = start; i < count; i++) {
        found[count] = grid->next[found[i]];
        count += found[count] != NO_BALL;
    }
    return count;
}

static uint32_t gather_area(Grid *grid, const GridLayer *layer, Box area, uint32_t count)
{
    if (layer->largest_radius == 0)
        return count;
    double reach = layer->largest_radius + 2 * STRAY * layer->cell_size;
    return gather(grid, layer, cells_over(grid, layer, box_grow(area, reach)), count);
}

uint32_t grid_within(Grid *grid, Box area)
{
    uint32_t count = 0;
    for (int i = 0; i < grid->layer_count; i++)
        count = gather_area(grid, &grid->layers[i], area, count);
    return count;
}

uint32_t grid_neighbours(Grid *grid, uint32_t ball, GridStep step)
{
    GridPlace place = grid->places[ball];
    const GridLayer *own = &grid->layers[place.layer];
    int column = place.column + step.columns, row = place.row + step.rows;
    int across = step.columns == 0, down = step.rows == 0;
    CellRange block = {int_max(column - across, 0), int_max(row - down, 0),
                       int_min(column + across, own->columns - 1),
                       int_min(row + down, own->rows - 1)};
    uint32_t count = gather(grid, own, block, 0);
    for (int i = 0; i < grid->layer_count; i++)
        if (i != place.layer)
            count = gather_area(grid, &grid->layers[i],
                                box_grow(roaming_box(grid, place), own->largest_radius), count);
    return count;
}
