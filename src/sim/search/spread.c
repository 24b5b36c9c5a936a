#include "sim/search/spread.h"

#include <stdlib.h>

#include "base/memory.h"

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

/* How many balls share a square with the average ball, counted in a hash table of `lists`. */
static double crowding(const World *world, Instant time, Spread spread, uint32_t lists)
{
    uint32_t *counts = memory_zeroed(lists, sizeof *counts);
    double total = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Vec offset = vec_sub(ball_at(&world->balls[i], world->law, time).pos, spread.bounds.low);
        int column = (int)(offset.x / spread.spacing), row = (int)(offset.y / spread.spacing);
        total += 2.0 * counts[spread_list(column, row, lists)]++ + 1;
    }
    free(counts);
    return total / world->ball_count;
}

Spread spread_measure(const World *world, Instant time)
{
    if (world->ball_count == 0)
        return spread_even(world_box(world), 1);
    Box bounds = BOX_EMPTY;
    double finest = INFINITY;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        bounds = box_with(bounds, ball_at(&world->balls[i], world->law, time).pos);
        finest = lesser(finest, 2 * world->balls[i].radius);
    }
    finest = greater(finest, vec_length(box_size(bounds)) / MOST_SPACINGS);
    uint32_t lists = (uint32_t)memory_room(4 * (size_t)int_max((int)world->ball_count, 4));

    Spread spread = spread_even(bounds, world->ball_count);
    while (spread.spacing > finest) {
        double crowd = crowding(world, time, spread, lists);
        if (crowd <= MOST_CROWDING)
            break;
        spread = (Spread){bounds, greater(spread.spacing / sqrt(crowd), finest), lists};
    }
    return spread;
}
