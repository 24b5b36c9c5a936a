/* A grid of cells that remembers which were drawn on, so that no frame has to scan it. */
#ifndef VIEW_CANVAS_H
#define VIEW_CANVAS_H

#include "scene/color.h"
#include "view/viewport.h"

/* A later role covers an earlier one. */
typedef enum {
    ROLE_EMPTY,
    ROLE_TRAIL,
    ROLE_WALL,
    ROLE_GLOW,
    ROLE_LETTER, /* of the user's text. Its tone is its weight, and if `crisp` it is reversed */
    ROLE_GUIDE,
    ROLE_BALL,
    ROLE_MARK, /* of what a tool is about to move or erase */
    ROLE_TEXT  /* if `crisp` and not solid, it is reversed */
} Role;

enum {
    GLYPH_BRAILLE = 0x2800, /* plus a bit for each dot */
    GLYPH_COVERED = 1,      /* by the wide character to its left */
    SHADES = 16,
    HOT_SHADES = 4, /* those from 1 up to this one are whiter than the colour itself */
    PERMANENT_SHADE = HOT_SHADES,
    PAINT_SHADE = 2, /* it lets the balls show on solid paint */
    TONES = 8, /* a tone runs from -TONES, which is half black, to TONES, which is nearly white */
};

/* A cell's samples are the bits of a mask. Each row is a byte: the top one is the lowest, and so is
 * the bit of its left end. */
typedef uint64_t Mask;
enum { SAMPLES_X = 8, SAMPLES_Y = 8, SAMPLES = SAMPLES_X * SAMPLES_Y };
enum { DOT_SAMPLES_X = SAMPLES_X / CELL_DOTS_X, DOT_SAMPLES_Y = SAMPLES_Y / CELL_DOTS_Y };
#define WHOLE_MASK UINT64_MAX
#define UPPER_MASK ((Mask)UINT32_MAX)
#define EACH_ROW(byte) (WHOLE_MASK / 0xff * (byte))

/* A grey that stays in the background, for the border. */
#define COLOR_QUIET ((Color)0x1000001)

/* A solid thing of this colour takes those of the canvas's clip. */
#define COLOR_OF_CLIP ((Color)0x1000010)

/* One colour in a cell. */
typedef struct {
    Color color; /* COLOR_UNSET for the terminal's own */
    uint8_t role;
    uint8_t shade; /* how far it has faded into the background: 0 is not at all */
    int8_t tone;   /* how it is lit, if it is solid */
    bool crisp;    /* it is never dimmed to smooth its edge */
    Mask mask;     /* the samples where it shows, if it is solid; else 0 */
} Ink;

/* All zero when empty. A solid cell has no glyph until appearance.h chooses one. */
typedef struct {
    uint32_t glyph;
    Ink ink;
    Ink behind; /* what else shows in a solid cell */
} Cell;

/* Samples, or rows of them, from `first` up to `end`. */
typedef struct {
    int first, end;
} Stretch;

#define NO_STRETCH ((Stretch){INT32_MAX, INT32_MIN})

/* Cell numbers, each at most once, in the order of adding. */
typedef struct {
    uint32_t *items, count;
    bool *has;
} CellSet;

typedef struct {
    Viewport view;
    Cell *cells;
    CellSet drawn;
    Stretch *stretches; /* the shape that solid.c has in hand: one for each row of samples */
    Stretch shape_rows; /* the rows of that shape */
    const Cell *clip;   /* unless it is NULL, solid things keep to the samples of these cells */
    size_t strokes;     /* counts the merges, so that drawing can keep to a budget */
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

static inline Mask cell_mask(const Cell *cell)
{
    return cell->ink.mask | cell->behind.mask;
}

static inline bool cell_has_dots(Cell cell)
{
    return (cell.glyph & ~0xffU) == GLYPH_BRAILLE && cell.ink.role != ROLE_TEXT &&
           cell.ink.role != ROLE_LETTER;
}

/* What shows where `second` is drawn on `first`, which is not empty. */
Cell cell_merge(Cell first, Cell second);

static inline int count_bits(Mask bits)
{
    bits -= bits >> 1 & EACH_ROW(0x55);
    bits = (bits & EACH_ROW(0x33)) + (bits >> 2 & EACH_ROW(0x33));
    return (int)(((bits + (bits >> 4)) & EACH_ROW(0x0f)) * EACH_ROW(1) >> 56);
}

/* A number from 0 up to 1 that is fixed for each place, and unlike its neighbours'. It is the R2
 * low-discrepancy sequence. */
static inline double dither_at(int x, int y)
{
    return (double)((uint32_t)x * 3242174889U + (uint32_t)y * 2447445414U) / 4294967296.0;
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
    Cell *there = &canvas->cells[index];
    *there = there->ink.role == ROLE_EMPTY ? cell : cell_merge(*there, cell);
    canvas->strokes++;
    cellset_add(&canvas->drawn, index);
}

#endif
