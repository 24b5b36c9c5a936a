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

/* In samples: less of a solid thing than this leaves a cell to the dots that are there. */
enum { SLIVER = 10 };

/* Shades. Two parts of a tail that differ by no more are one; and a tail is this much dimmer where
 * it shares a cell with a ball, which outlines the ball. */
enum { LIKE_SHADES = 2, OUTLINE_SHADES = 3 };

/* One of two balls in a cell is this much darker, which keeps those of a pile apart. */
enum { CREVICE_TONES = 6 };

/* The sum of the differences of their channels. */
enum { LIKE_COLORS = 180 };

/* The later of two like things goes on top, so that a bundle of tails is not a patchwork. But a
 * tail that is much the older goes under. */
static bool goes_under(Ink ink, Ink other)
{
    return ink.role < other.role ||
           (ink.role == ROLE_TRAIL && other.role == ROLE_TRAIL &&
            ink.shade > other.shade + (ink.color == other.color ? 0 : 2 * LIKE_SHADES));
}

/* A letter's paint is like its rim, though that is a wall. */
static bool is_like(Ink a, Ink b)
{
    return a.color == b.color && (a.role == b.role || (a.shade == PAINT_SHADE && a.crisp)) &&
           a.tone == b.tone && abs(a.shade - b.shade) <= LIKE_SHADES;
}

/* A cell has room for two colours. The top one stays, and the largest of the rest stands for them
 * all. */
static Cell merge_solid(Cell first, Cell second)
{
    bool under = goes_under(second.ink, first.ink);
    Cell top = under ? first : second, low = under ? second : first;
    Mask covered = cell_mask(&top);
    Ink rest[] = {top.behind, low.ink, low.behind};
    top.behind = (Ink){0};
    Mask all = 0;
    for (int i = 0, most = 0; i < 3; i++) {
        rest[i].mask &= i > 0 ? ~covered : WHOLE_MASK;
        if (is_like(rest[i], top.ink)) {
            top.ink.mask |= rest[i].mask;
            continue;
        }
        all |= rest[i].mask;
        if (count_bits(rest[i].mask) > most) {
            most = count_bits(rest[i].mask);
            top.behind = rest[i];
        }
    }
    top.behind.mask = all;
    if (top.ink.role == ROLE_BALL && top.behind.role == ROLE_BALL && low.ink.mask & ~covered &&
        !top.behind.crisp)
        top.behind.tone = (int8_t)int_max(top.behind.tone - CREVICE_TONES, -TONES);
    if (top.ink.role == ROLE_BALL && top.behind.role == ROLE_TRAIL && !top.behind.crisp)
        top.behind.shade = (uint8_t)int_min(top.behind.shade + OUTLINE_SHADES, SHADES - 2);
    return top;
}

static bool shows_over_dots(Cell solid, Cell dots)
{
    return count_bits(cell_mask(&solid)) >= SLIVER &&
           (dots.ink.role < ROLE_LETTER || dots.ink.role <= solid.ink.role);
}

/* Whether a permanent trail is so like a wall in colour that its dots can take the wall's. A narrow
 * shape, such as a letter, would otherwise have no cell left to fill. */
static bool fills_wall(Cell trail, Cell wall)
{
    int difference = 0;
    for (int channel = 0; channel < 3; channel++)
        difference +=
            abs(color_channel(trail.ink.color, channel) - color_channel(wall.ink.color, channel));
    return trail.ink.shade == PERMANENT_SHADE && wall.ink.role != ROLE_GUIDE &&
           wall.ink.color < COLOR_UNSET && trail.ink.color < COLOR_UNSET &&
           difference < LIKE_COLORS;
}

/* As among solid things, a later wall goes on top of another kind. The border always yields. */
static bool is_wall_on_top(Ink later, Ink earlier)
{
    return later.role == ROLE_WALL && later.color != earlier.color && later.color != COLOR_QUIET;
}

/* A cell has one colour: the higher role's, else the fresher shade's, else the first drawn. Dots
 * add up, so that shapes stay whole where they share a cell; but a trail's would roughen a line. */
Cell cell_merge(Cell first, Cell second)
{
    if (first.ink.mask && second.ink.mask)
        return merge_solid(first, second);
    if (first.ink.mask)
        return shows_over_dots(first, second) ? first : second;
    if (second.ink.mask)
        return shows_over_dots(second, first) ? second : first;
    bool covers = second.ink.role > first.ink.role ||
                  (second.ink.role == first.ink.role &&
                   (second.ink.shade < first.ink.shade || is_wall_on_top(second.ink, first.ink)));
    Cell merged = covers ? second : first, other = covers ? first : second;
    bool hidden = other.ink.role == ROLE_TRAIL && merged.ink.role != ROLE_TRAIL &&
                  merged.ink.role != ROLE_BALL && !fills_wall(other, merged);
    if (cell_has_dots(first) && cell_has_dots(second) && !hidden)
        merged.glyph = first.glyph | second.glyph;
    return merged;
}

void canvas_init(Canvas *canvas, Viewport view)
{
    *canvas = (Canvas){.view = view, .shape_rows = NO_STRETCH};
    canvas->cells = memory_zeroed(canvas_size(canvas), sizeof(Cell));
    cellset_init(&canvas->drawn, canvas_size(canvas));
    canvas->stretches = memory_zeroed((size_t)view.rows * SAMPLES_Y, sizeof(Stretch));
    for (int y = 0; y < view.rows * SAMPLES_Y; y++)
        canvas->stretches[y] = NO_STRETCH;
}

void canvas_free(Canvas *canvas)
{
    free(canvas->cells);
    free(canvas->stretches);
    cellset_free(&canvas->drawn);
    *canvas = (Canvas){0};
}
