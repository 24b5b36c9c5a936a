#include "sim/queue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* Doubles that are not negative sort as their bits do, and integers select without a branch. */
static uint64_t sortable(double time)
{
    uint64_t bits;
    time = fabs(time);
    memcpy(&bits, &time, sizeof bits);
    return bits;
}

void queue_init(Queue *queue, uint32_t count, QueueTieBreak *goes_first, const void *context)
{
    *queue =
        (Queue){memory_zeroed(2 * (size_t)count, sizeof(uint64_t)),
                memory_zeroed(2 * (size_t)count, sizeof(uint32_t)), count, goes_first, context};
    for (uint32_t node = 2 * count - 1; node > 0; node--) {
        queue->times[node] = sortable(INFINITY);
        queue->items[node] = node >= count ? node - count : queue->items[2 * (size_t)node];
    }
}

void queue_free(Queue *queue)
{
    free(queue->times);
    free(queue->items);
    *queue = (Queue){0};
}

void queue_set(Queue *queue, uint32_t item, double time)
{
    uint64_t *times = queue->times, best = sortable(time);
    uint32_t *items = queue->items;
    size_t node = queue->count + item;
    times[node] = best;
    while (node > 1) {
        uint64_t rival_time = times[node ^ 1];
        uint32_t rival = items[node ^ 1];
        if (rival_time == best && queue->goes_first(queue->context, rival, item))
            item = rival;
        item ^= (item ^ rival) & -(uint32_t)(rival_time < best);
        best = rival_time < best ? rival_time : best;
        node /= 2;
        times[node] = best;
        items[node] = item;
    }
}
