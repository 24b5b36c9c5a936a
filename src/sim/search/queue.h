/* Which of a fixed set of items is due first: a knockout tournament, replayed along one path when
 * an item's time changes. Unlike a heap it takes no branch that is hard to predict.
 *
 * A key is an item's time with its last bits replaced by the item's number, so that a match is one
 * comparison of integers. */
#ifndef SIM_SEARCH_QUEUE_H
#define SIM_SEARCH_QUEUE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

/* Decides between two items whose times are the same, or too close for their keys to tell. */
typedef bool QueueTieBreak(const void *context, uint32_t item, uint32_t rival);

typedef struct {
    /* Item i is at count + i, and node n holds the winner of nodes 2n and 2n + 1. */
    uint64_t *keys;
    uint64_t item_mask;
    uint32_t count;
    QueueTieBreak *goes_first;
    const void *context;
} Queue;

/* Every item starts as never due. `count` is at least 1. */
void queue_init(Queue *queue, uint32_t count, QueueTieBreak *goes_first, const void *context);
void queue_free(Queue *queue);

/* `time` is not negative, and may be INFINITY. */
void queue_set(Queue *queue, uint32_t item, double time);

static inline uint32_t queue_first(const Queue *queue)
{
    return (uint32_t)(queue->keys[1] & queue->item_mask);
}

/* The item that has got to so many rounds before the end, in the part of the tournament where
 * `item` plays. There must be at least 2 ^ rounds items. */
static inline uint32_t queue_finalist(const Queue *queue, uint32_t item, int rounds)
{
    uint32_t leaf = queue->count + item;
    int depth = 31 - __builtin_clz(leaf);
    return (uint32_t)(queue->keys[leaf >> (depth - rounds)] & queue->item_mask);
}

/* Asks the memory for an item's first rounds; the later ones are in steady use. */
static inline void queue_prefetch(const Queue *queue, uint32_t item)
{
    for (uint32_t node = queue->count + item; node > 2048; node /= 2)
        memory_prefetch(&queue->keys[node]);
}

#endif
