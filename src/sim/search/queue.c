#include "sim/search/queue.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* The bits of doubles that are not negative sort as the doubles do. */
static uint64_t key_of(const Queue *queue, uint32_t item, double time)
{
    uint64_t bits;
    time = fabs(time); /* -0 would sort last */
    memcpy(&bits, &time, sizeof bits);
    return (bits & ~queue->item_mask) | item;
}

void queue_init(Queue *queue, uint32_t count, QueueTieBreak *goes_first, const void *context)
{
    *queue = (Queue){memory_zeroed(2 * (size_t)count, sizeof(uint64_t)), memory_room(count) - 1,
                     count, goes_first, context};
    for (uint32_t node = 2 * count - 1; node > 0; node--)
        queue->keys[node] =
            node >= count ? key_of(queue, node - count, INFINITY) : queue->keys[2 * (size_t)node];
}

void queue_free(Queue *queue)
{
    free(queue->keys);
    *queue = (Queue){0};
}

void queue_set(Queue *queue, uint32_t item, double time)
{
    uint64_t *keys = queue->keys, mask = queue->item_mask, best = key_of(queue, item, time);
    size_t node = queue->count + item;
    keys[node] = best;
    while (node > 1) {
        uint64_t rival = keys[node ^ 1];
        if (__builtin_expect((rival ^ best) > mask, 1))
            best = rival < best ? rival : best;
        else if (queue->goes_first(queue->context, (uint32_t)(rival & mask),
                                   (uint32_t)(best & mask)))
            best = rival;
        node /= 2;
        keys[node] = best;
    }
}
