/* Copies of an array that share their memory for as long as it stays the same. */
#ifndef BASE_SHARED_H
#define BASE_SHARED_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t holders, bytes;
    max_align_t content[];
} Shared;

bool shared_equals(const Shared *shared, const void *items, size_t bytes);

/* Another hold on `earlier` if that has these very bytes, or else a new copy. It may be NULL. */
Shared *shared_copy(Shared *earlier, const void *items, size_t bytes);

void shared_release(Shared *shared);

#endif
