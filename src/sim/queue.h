/* Which of a fixed set of items is due first: a knockout tournament, replayed along one path when
 * an item's time changes. Unlike a heap it takes no branch that is hard to predict. */
#ifndef SIM_QUEUE_H
#define SIM_QUEUE_H

#include <stdbool.h>
#include <stdint.h>

/* Decides between two items whose times are the same double. */
typedef bool QueueTieBreak(const void *context, uint32_t item, uint32_t rival);

typedef struct {
    /* Item i is at count + i, and node n holds the winner of nodes 2n and 2n + 1. */
    uint64_t *times;
    uint32_t *items;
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
    return queue->items[1];
}

#endif
