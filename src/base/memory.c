#include "base/memory.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void (*last_act)(void);

void memory_set_last_act(void (*act)(void))
{
    last_act = act;
}

void *memory_checked(void *block)
{
    if (!block) {
        if (last_act)
            last_act();
        fputs("ballbounce: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

void *memory_zeroed(size_t count, size_t size)
{
    return memory_checked(calloc(count ? count : 1, size));
}

void *memory_copy(const void *items, size_t count, size_t size)
{
    void *copy = memory_fit(NULL, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

size_t memory_room(size_t count)
{
    size_t room = 4;
    while (room < count)
        room *= 2;
    return room;
}

void *memory_fit(void *items, size_t count, size_t size)
{
    return memory_checked(realloc(items, memory_room(count) * size));
}

void *memory_extend(void *items, size_t count, size_t size)
{
    bool full = (count & (count - 1)) == 0;
    return full ? memory_fit(items, count + 1, size) : items;
}
