#include "view/canvas.h"

#include <stdlib.h>

#include "base/memory.h"

void cellset_init(CellSet *set, size_t cells)
{
    *set = (CellSet){memory_zeroed(cells, sizeof(uint32_t)), 0, memory_zeroed(cells, sizeof(bool))};
}

void cellset_free(CellSet *set)
{
    free(set->items);
    free(set->has);
    *set = (CellSet){0};
}

void cellset_clear(CellSet *set)
{
    for (uint32_t i = 0; i < set->count; i++)
        set->has[set->items[i]] = false;
    set->count = 0;
}

void canvas_init(Canvas *canvas, Viewport view)
{
    *canvas = (Canvas){.view = view};
    canvas->cells = memory_zeroed(canvas_size(canvas), sizeof(Cell));
    cellset_init(&canvas->drawn, canvas_size(canvas));
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    cellset_free(&canvas->drawn);
    *canvas = (Canvas){0};
}
