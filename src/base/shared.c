#include "base/shared.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

bool shared_equals(const Shared *shared, const void *items, size_t bytes)
{
    return shared->bytes == bytes && (bytes == 0 || memcmp(shared->content, items, bytes) == 0);
}

Shared *shared_copy(Shared *earlier, const void *items, size_t bytes)
{
    if (earlier && shared_equals(earlier, items, bytes)) {
        earlier->holders++;
        return earlier;
    }
    Shared *shared = memory_checked(malloc(sizeof *shared + bytes));
    *shared = (Shared){1, bytes};
    if (bytes > 0)
        memcpy(shared->content, items, bytes);
    return shared;
}

void shared_release(Shared *shared)
{
    if (--shared->holders == 0)
        free(shared);
}
