#include "sim/spread.h"

#include <stdlib.h>

#include "sim/memory.h"

/* Balls in a square of the spacing, above which the spacing is too coarse. */
enum { MOST_CROWDING = 16 };

/* Across the bounds; more would overflow an int. */
#define MOST_SPACINGS 1e8

Spread spread_even(Box bounds, uint32_t count)
{
    Vec size = box_size(bounds);
    /* The second term caps the cells of a long thin area. */
    return (Spread){bounds, greater(sqrt(size.x * size.y / count), greater(size.x, size.y) / count),
                    0};
}

/* How many balls share a square with the average ball, on a pattern that repeats every `side`. */
static double crowding(const World *world, Instant time, Spread spread, int side)
{
    uint32_t *counts = memory_zeroed((size_t)side * (size_t)side, sizeof *counts);
    double total = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Vec offset =
            vec_sub(ball_at(&world->balls[i], world->gravity, time).pos, spread.bounds.low);
        int column = (int)(offset.x / spread.spacing) % side,
            row = (int)(offset.y / spread.spacing) % side;
        total += 2.0 * counts[row * side + column]++ + 1;
    }
    free(counts);
    return total / world->ball_count;
}

Spread spread_measure(const World *world, Instant time)
{
    Box bounds = BOX_EMPTY;
    double finest = INFINITY;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        bounds = box_with(bounds, ball_at(&world->balls[i], world->gravity, time).pos);
        finest = lesser(finest, 2 * world->balls[i].radius);
    }
    finest = greater(finest, vec_length(box_size(bounds)) / MOST_SPACINGS);
    int side = 4;
    while ((uint32_t)(side * side) < 4 * world->ball_count)
        side *= 2;

    Spread spread = spread_even(bounds, world->ball_count);
    /* A long thin area would crowd itself by repeating, and is served well as it is. */
    if (lesser(box_size(bounds).x, box_size(bounds).y) < finest)
        return spread;
    while (spread.spacing > finest) {
        double crowd = crowding(world, time, spread, side);
        if (crowd <= MOST_CROWDING)
            break;
        spread = (Spread){bounds, greater(spread.spacing / sqrt(crowd), finest), side};
    }
    return spread;
}
