/* A grid of cells that remembers which were drawn on, so that no frame has to scan it. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "scene/color.h"
#include "view/viewport.h"

/* A later role covers an earlier one. */
typedef enum { ROLE_EMPTY, ROLE_TRAIL, ROLE_WALL, ROLE_GUIDE, ROLE_BALL, ROLE_TEXT } Role;

enum {
    GLYPH_BRAILLE = 0x2800, /* plus a bit for each dot */
    GLYPH_COVERED = 1,      /* by the wide character to its left */
    TRAIL_SHADES = 5,
};

/* All zero when empty. */
typedef struct {
    uint32_t glyph;
    Color color; /* COLOR_UNSET for the terminal's own */
    uint8_t role;
    uint8_t shade; /* of a trail: 0 is the freshest */
} Cell;

/* Cell numbers, each at most once, in the order of adding. */
typedef struct {
    uint32_t *items, count;
    bool *has;
} CellSet;

typedef struct {
    Viewport view;
    Cell *cells;
    CellSet drawn;
    size_t strokes; /* counts the merges, so that drawing can keep to a budget */
} Canvas;

void cellset_init(CellSet *set, size_t cells);
void cellset_free(CellSet *set);
void cellset_clear(CellSet *set);

static inline void cellset_add(CellSet *set, uint32_t cell)
{
    if (!set->has[cell]) {
        set->has[cell] = true;
        set->items[set->count++] = cell;
    }
}

static inline bool cell_equal(Cell a, Cell b)
{
    return a.glyph == b.glyph && a.color == b.color && a.role == b.role && a.shade == b.shade;
}

static inline bool cell_has_dots(Cell cell)
{
    return (cell.glyph & ~0xffU) == GLYPH_BRAILLE && cell.role != ROLE_TEXT;
}

/* A cell has one colour: the higher role's, else the fresher shade's, else the first drawn. Dots
 * add up, so that shapes stay whole where they share a cell; but a trail's would roughen a wall. */
static inline Cell cell_merge(Cell first, Cell second)
{
    bool covers =
        second.role > first.role || (second.role == first.role && second.shade < first.shade);
    Cell merged = covers ? second : first;
    bool hidden = merged.role == ROLE_WALL && first.role != second.role;
    if (cell_has_dots(first) && cell_has_dots(second) && !hidden)
        merged.glyph = first.glyph | second.glyph;
    return merged;
}

/* The bit of a dot, given by its place on the whole screen. */
static inline uint32_t braille_bit(int x, int y)
{
    static const uint8_t bits[CELL_DOTS_Y][CELL_DOTS_X] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    return bits[y & 3][x & 1];
}

void canvas_init(Canvas *canvas, Viewport view);
void canvas_free(Canvas *canvas);

static inline uint32_t canvas_size(const Canvas *canvas)
{
    return (uint32_t)(canvas->view.columns * canvas->view.rows);
}

/* The cell must be on the canvas. */
static inline void canvas_merge(Canvas *canvas, int column, int row, Cell cell)
{
    uint32_t index = (uint32_t)(row * canvas->view.columns + column);
    canvas->cells[index] = cell_merge(canvas->cells[index], cell);
    canvas->strokes++;
    cellset_add(&canvas->drawn, index);
}

#endif
