/* Allocation that does not return on failure. Input is limited in size, so running out of memory
 * is the machine's fault and no caller could do better than to stop. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `act` is called before that stop, and allocates nothing. It may be NULL. */
void memory_set_last_act(void (*act)(void));

void *memory_checked(void *block);
void *memory_zeroed(size_t count, size_t size);
void *memory_copy(const void *items, size_t count, size_t size);

/* The items that an array of `count` has room for: a power of two. */
size_t memory_room(size_t count);

/* Resizes to hold `count` items, and more up to that room. */
void *memory_fit(void *items, size_t count, size_t size);

/* Makes room for one more item after `count`, in NULL or an array from memory_copy or this. */
void *memory_extend(void *items, size_t count, size_t size);

/* Adds an item to the end of such an array, and counts it. It gives the item's index. */
#define APPEND(items, count, ...)                                                                  \
    ((items) = memory_extend(items, count, sizeof *(items)), (items)[count] = (__VA_ARGS__),       \
     (count)++)

/* Asks for the cache line at `address`, without waiting for it. */
static inline void memory_prefetch(const void *address)
{
    __builtin_prefetch(address);
    __asm__ volatile(""); /* or gcc drops calls to functions that only prefetch */
}

#endif
