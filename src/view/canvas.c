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

/* Covers, out of WHOLE_COVER. */
enum { SLIVER = 12, NEARLY_WHOLE = 52 };

/* The sum of the differences of their channels. */
enum { LIKE_COLORS = 180 };

/* Balls that overlap are drawn one on top of the other. Of two that only touch, the larger part
 * gives the cell its shape. Either way the other shows behind it, if they fill the cell. */
static Cell merge_solid(Cell first, Cell second)
{
    int both = first.cover + second.cover;
    if (second.cover == WHOLE_COVER)
        return second;
    if (second.shade == SHADE_GLOSS && first.cover < WHOLE_COVER)
        return first;
    bool on_top = both > WHOLE_COVER + SLIVER || second.cover > first.cover;
    Cell front = on_top ? second : first, back = on_top ? first : second;
    bool alike = front.color == back.color && front.shade != SHADE_GLOSS;
    if (alike)
        return first.cover >= second.cover ? first : second;
    if (both >= NEARLY_WHOLE && back.cover > SLIVER)
        front.behind = back.color | CELL_BEHIND;
    if (front.shade == SHADE_GLOSS) /* with its ball behind it, a highlight fills the cell */
        front.cover = WHOLE_COVER;
    return front;
}

/* Whether a permanent trail is so like a wall in colour that its dots can take the wall's. A narrow
 * shape, such as a letter, would otherwise have no cell left to fill. */
static bool fills_wall(Cell trail, Cell wall)
{
    int difference = 0;
    for (int channel = 0; channel < 3; channel++)
        difference += abs(color_channel(trail.color, channel) - color_channel(wall.color, channel));
    return trail.shade == PERMANENT_SHADE && wall.role != ROLE_GUIDE && wall.color < COLOR_UNSET &&
           trail.color < COLOR_UNSET && difference < LIKE_COLORS;
}

/* A cell has one colour: the higher role's, else the fresher shade's, else the first drawn. Dots
 * add up, so that shapes stay whole where they share a cell; but a trail's would roughen a line. */
Cell cell_merge(Cell first, Cell second)
{
    if (first.cover && second.cover)
        return merge_solid(first, second);
    if (second.cover && first.role == ROLE_BALL)
        return second;
    if (second.cover && second.cover < SLIVER && first.role == ROLE_WALL)
        return first;
    bool covers =
        second.role > first.role || (second.role == first.role && second.shade < first.shade);
    Cell merged = covers ? second : first, other = covers ? first : second;
    bool hidden = other.role == ROLE_TRAIL && merged.role != ROLE_TRAIL &&
                  merged.role != ROLE_BALL && !fills_wall(other, merged);
    if (cell_has_dots(first) && cell_has_dots(second) && !hidden)
        merged.glyph = first.glyph | second.glyph;
    return merged;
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
