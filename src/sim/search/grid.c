#include "sim/search/grid.h"

#include <stddef.h>
#include <stdlib.h>

#include "base/memory.h"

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

void grid_init(Grid *grid, const Ball *balls, uint32_t count, uint32_t room, Spread spread)
{
    Vec size = box_size(spread.bounds);
    double spacing = spread.spacing;
    *grid = (Grid){.origin = spread.bounds.low,
                   .spacing = spacing,
                   .shared_lists = spread.buckets,
                   .places = memory_zeroed(room, sizeof(GridPlace)),
                   .found = memory_zeroed(room + 1, sizeof(uint32_t))};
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
        size_t cells = spread.buckets ? spread.buckets
                                      : (size_t)(layer->columns + 2) * (size_t)(layer->rows + 2);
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

static inline uint32_t *own_list(const GridLayer *layer, int column, int row)
{
    return &layer->first[(row + 1) * (layer->columns + 2) + column + 1];
}

static inline uint32_t *list_in(const Grid *grid, const GridLayer *layer, int column, int row)
{
    if (grid->shared_lists)
        return &layer->first[spread_list(column, row, grid->shared_lists)];
    return own_list(layer, column, row);
}

static inline uint32_t *list_at(Grid *grid, GridPlace place)
{
    return list_in(grid, &grid->layers[place.layer], place.column, place.row);
}

static inline void link_ball(Grid *grid, uint32_t ball, GridPlace place)
{
    uint32_t *list = list_at(grid, place);
    place.next = *list;
    grid->places[ball] = place;
    *list = ball;
}

void grid_insert(Grid *grid, uint32_t ball, Vec centre, double radius)
{
    int layer = layer_for(grid, radius);
    CellRange cell = cells_over(grid, &grid->layers[layer], box_around(centre, 0));
    link_ball(grid, ball, (GridPlace){cell.left, cell.top, layer, NO_BALL});
}

/* When a straight flight leaves cell number `cell` of the `cells` along one axis. `pos` is from the
 * grid's origin. */
static inline double straight_exit(double pos, double vel, int cell, int cells, double cell_size)
{
    int onward = vel > 0;
    if (vel == 0 || cell == onward * (cells - 1))
        return INFINITY;
    double border = (cell + 0.5 + copysign(0.5 + STRAY, vel)) * cell_size;
    return greater((border - pos) / vel, 0);
}

static double falling_exit(double drag, double gap, double rate, double accel)
{
    return gap == INFINITY ? INFINITY : drag_line_root(drag, gap, rate, accel);
}

static inline double first_exit(double side, double end, bool rightward, bool downward,
                                GridStep *step)
{
    static const GridStep steps[] = {{0, -1}, {0, -1}, {0, 1},  {0, 1},
                                     {-1, 0}, {1, 0},  {-1, 0}, {1, 0}};
    *step = steps[4 * (side < end) + 2 * downward + rightward];
    return lesser(side, end);
}

double grid_exit(const Grid *grid, uint32_t ball, const Flight *flight, GridStep *step)
{
    const GridPlace *place = &grid->places[ball];
    const GridLayer *layer = &grid->layers[place->layer];
    Vec pos = vec_sub(flight->pos, grid->origin), vel = flight->vel;
    double side = straight_exit(pos.x, vel.x, place->column, layer->columns, layer->cell_size);
    if (law_is_free(flight->law))
        return first_exit(side,
                          straight_exit(pos.y, vel.y, place->row, layer->rows, layer->cell_size),
                          vel.x > 0, vel.y > 0, step);
    double gravity = flight->law.gravity, drag = flight->law.drag;
    Box box = roaming_box(grid, *place);
    double top = falling_exit(drag, flight->pos.y - box.low.y, vel.y, gravity);
    double bottom = falling_exit(drag, box.high.y - flight->pos.y, -vel.y, -gravity);
    return first_exit(drag != 0 ? drag_time_of_glide(drag, side) : side, lesser(top, bottom),
                      vel.x > 0, bottom < top, step);
}

inline void grid_remove(Grid *grid, uint32_t ball)
{
    uint32_t *link = list_at(grid, grid->places[ball]);
    while (*link != ball)
        link = &grid->places[*link].next;
    *link = grid->places[ball].next;
}

bool grid_suits(const Grid *grid, double radius)
{
    return radius <= grid->layers[layer_for(grid, radius)].largest_radius;
}

void grid_move(Grid *grid, uint32_t ball, GridStep step)
{
    GridPlace place = grid->places[ball];
    grid_remove(grid, ball);
    place.column += step.columns;
    place.row += step.rows;
    link_ball(grid, ball, place);
}

/* Takes from a shared list the balls whose cells are in `range`. */
static uint32_t sift(Grid *grid, uint32_t ball, CellRange range, uint32_t count)
{
    for (; ball != NO_BALL; ball = grid->places[ball].next) {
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
    if ((range.right - range.left + 1.0) * (range.bottom - range.top + 1.0) > grid->shared_lists) {
        for (uint32_t list = 0; list < grid->shared_lists; list++)
            count = sift(grid, layer->first[list], range, count);
        return count;
    }
    for (int row = range.top; row <= range.bottom; row++)
        for (int column = range.left; column <= range.right; column++)
            count = sift(grid, *list_in(grid, layer, column, row),
                         (CellRange){column, row, column, row}, count);
    return count;
}

static inline uint32_t take_row(Grid *grid, const uint32_t *middle, uint32_t count)
{
    return grid_take(grid, middle[1],
                     grid_take(grid, middle[0], grid_take(grid, middle[-1], count)));
}

/* The nine cells round a ball, or after a step the three that have come into reach. */
static inline uint32_t gather_round(Grid *grid, uint32_t ball, GridStep step)
{
    GridPlace place = grid->places[ball];
    const GridLayer *layer = &grid->layers[place.layer];
    int column = place.column + step.columns, row = place.row + step.rows;
    int across = step.columns == 0, down = step.rows == 0;
    if (grid->shared_lists)
        return gather_shared(
            grid, layer, (CellRange){column - across, row - down, column + across, row + down}, 0);
    const uint32_t *middle = own_list(layer, column, row);
    ptrdiff_t below = layer->columns + 2, apart = across ? 1 : below;
    /* The ball mostly heads its own cell's list, and the caller need not test it against itself. */
    uint32_t count = grid_take(grid, *middle == ball ? place.next : *middle, 0);
    count = grid_take(grid, middle[apart], grid_take(grid, middle[-apart], count));
    if (across & down)
        count = take_row(grid, middle + below, take_row(grid, middle - below, count));
    return count;
}

static uint32_t gather_area(Grid *grid, const GridLayer *layer, Box area, uint32_t count)
{
    if (layer->largest_radius == 0)
        return count;
    double reach = layer->largest_radius + 2 * STRAY * layer->cell_size;
    CellRange range = cells_over(grid, layer, box_grow(area, reach));
    if (grid->shared_lists)
        return gather_shared(grid, layer, range, count);
    for (int row = range.top; row <= range.bottom; row++)
        for (int column = range.left; column <= range.right; column++)
            count = grid_take(grid, *own_list(layer, column, row), count);
    return count;
}

uint32_t grid_within(Grid *grid, Box area)
{
    uint32_t count = 0;
    for (int i = 0; i < grid->layer_count; i++)
        count = gather_area(grid, &grid->layers[i], area, count);
    for (uint32_t i = 0; i < count; i++)
        count = grid_follow(grid, grid->found[i], count);
    return count;
}

uint32_t grid_neighbours(Grid *grid, uint32_t ball, GridStep step)
{
    GridPlace place = grid->places[ball];
    const GridLayer *own = &grid->layers[place.layer];
    uint32_t count = gather_round(grid, ball, step);
    for (int i = 0; i < grid->layer_count; i++)
        if (i != place.layer)
            count = gather_area(grid, &grid->layers[i],
                                box_grow(roaming_box(grid, place), own->largest_radius), count);
    return count;
}

void grid_prefetch(const Grid *grid, uint32_t ball, GridStep step)
{
    GridPlace place = grid->places[ball];
    const GridLayer *layer = &grid->layers[place.layer];
    for (int row = place.row - 1; row <= place.row + 1; row++)
        memory_prefetch(list_in(grid, layer, place.column + step.columns, row + step.rows));
}
