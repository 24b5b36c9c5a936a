#include "view/glyphs.h"

#include <stdlib.h>

#include "base/memory.h"

#define LOWER(eighths) (WHOLE_MASK << SAMPLES_X * (SAMPLES_Y - (eighths)))
#define LEFT(eighths) EACH_ROW((1U << (eighths)) - 1)

#define SIDES EACH_ROW(0x81)
#define ENDS (LOWER(1) | ~LOWER(7))

typedef struct {
    Mask ink;
    uint32_t glyph;
    int area, handicap; /* in samples */
} Piece;

/* Quadrants come first, and then the other blocks. A mosaic may use them all. */
enum { QUADRANTS = 13, BLOCKS = QUADRANTS + 12, MOST_PIECES = 144 };
static Piece pieces[MOST_PIECES];
static int piece_count;
static Mosaic listed_for;

/* In samples. Square corners are a last resort among slanted pieces. Blocks have thin pieces for
 * only two of the four sides, which would make a slanted line beady and a ball lopsided. */
enum { CORNER_HANDICAP = 4, LOPSIDED_HANDICAP = 6 };

static void add(uint32_t glyph, Mask ink, int handicap)
{
    pieces[piece_count++] = (Piece){ink, glyph, count_bits(ink), handicap};
}

/* The cell is cut into two columns and so many rows, and each of those parts has a bit. */
static Mask mask_of_parts(unsigned parts, int rows)
{
    Mask mask = 0;
    for (int i = 0; i < SAMPLES; i++) {
        int row = (2 * (i / SAMPLES_X) + 1) * rows / (2 * SAMPLES_Y);
        mask |= (Mask)(parts >> (2 * row + i % SAMPLES_X / (SAMPLES_X / 2)) & 1) << i;
    }
    return mask;
}

/* The samples below a slanted line. `line` is four digits, x0 y0 x1 y1, with x in halves of the
 * cell's width and y in thirds of its height. */
static Mask mask_below(const char *line)
{
    double knot = listed_for == MOSAIC_IN_QUARTERS ? 0.75 : 1, knots[] = {0, knot, 3 - knot, 3};
    Vec from = {line[0] - '0', knots[line[1] - '0']}, to = {line[2] - '0', knots[line[3] - '0']};
    Mask mask = 0;
    for (int y = 0; y < SAMPLES_Y; y++) {
        for (int x = 0; x < SAMPLES_X; x++) {
            Vec sample = {2 * (x + 0.5) / SAMPLES_X, 3 * (y + 0.5) / SAMPLES_Y};
            mask |= (Mask)(vec_cross(vec_sub(to, from), vec_sub(sample, from)) > 0)
                    << (SAMPLES_X * y + x);
        }
    }
    return mask;
}

/* Each row of characters is in the order of Unicode. */
static void list_pieces(Mosaic mosaic)
{
    static const uint16_t quadrants[][2] = {
        {GLYPH_FULL, 15}, {0x2584, 12}, {0x2580, 3}, {0x258c, 5}, {0x2590, 10},
        {0x2596, 4},      {0x2597, 8},  {0x2598, 1}, {0x259d, 2}, {0x2599, 13},
        {0x259f, 14},     {0x259b, 7},  {0x259c, 11}};
    static const char slants[][5] = {"0213", "0223", "0113", "0123", "0013", "0110", "0120", "0210",
                                     "0220", "0310", "0221", "1322", "0322", "1321", "0321", "1320",
                                     "1021", "0021", "1022", "0022", "1023", "0122"};
    static const int eighths[] = {1, 2, 3, 5, 6, 7};
    listed_for = mosaic;
    piece_count = 0;
    for (size_t i = 0; i < QUADRANTS; i++)
        add(quadrants[i][0], mask_of_parts(quadrants[i][1], 2), i > 4 ? CORNER_HANDICAP : 0);
    for (uint32_t i = 0; i < COUNT_OF(eighths); i++) {
        add(0x2580 + (uint32_t)eighths[i], LOWER(eighths[i]), 0);
        add(0x2590 - (uint32_t)eighths[i], LEFT(eighths[i]), 0);
    }
    for (uint32_t i = 0; i < COUNT_OF(eighths); i++) {
        add(i ? 0x1fb81 + i : 0x2594, ~LOWER(8 - eighths[i]), 0);
        add(i ? 0x1fb86 + i : 0x2595, ~LEFT(8 - eighths[i]), 0);
    }
    for (uint32_t i = 0; i < COUNT_OF(slants); i++) {
        add(0x1fb3c + i, mask_below(slants[i]), 0);
        add(0x1fb52 + i, ~mask_below(slants[i]), 0);
    }
    for (uint32_t i = 0; i < 60; i++) /* they pass over the two halves */
        add(0x1fb00 + i, mask_of_parts(i + 1 + i / 20, 3), CORNER_HANDICAP);
}

/* The samples to fit and, for FIT_JOINED, where the neighbours' ink meets the cell's sides and its
 * ends. */
typedef struct {
    Mask mask, sides, ends;
    Fit fit;
    Mosaic mosaic;
} Question;

/* In tenths of a sample that gets no ink. Ink outside the shape costs less than that, which makes
 * thin things hold together. Then a sample that does not meet its neighbour: one at a side is twice
 * as long as one at an end. */
static const int spill_costs[] = {
    [FIT_CRISP] = 8, [FIT_SMOOTH] = 7, [FIT_EITHER] = 10, [FIT_JOINED] = 8};

static int cost_of_joints(Mask ink, const Question *asked)
{
    return asked->fit != FIT_JOINED ? 0
                                    : 20 * count_bits((ink & SIDES) ^ asked->sides) +
                                          10 * count_bits((ink & ENDS) ^ asked->ends);
}

/* Every piece of a mosaic has its complement, so only blocks need to be tried both ways. */
static Block search(const Question *asked)
{
    Mask mask = asked->mask;
    Block best = {.glyph = ' '};
    int least = 10 * count_bits(mask) + cost_of_joints(0, asked), spill = spill_costs[asked->fit],
        count = asked->mosaic             ? piece_count
                : asked->fit == FIT_CRISP ? BLOCKS
                                          : QUADRANTS;
    for (int swapped = 0; swapped <= (asked->fit == FIT_EITHER && !asked->mosaic); swapped++) {
        int area = count_bits(mask = swapped ? ~mask : mask);
        for (int i = 0; i < count; i++) {
            const Piece *piece = &pieces[i];
            int cost =
                piece->ink == mask
                    ? 0
                    : 10 * (asked->mosaic ? piece->handicap : (i >= QUADRANTS) * LOPSIDED_HANDICAP);
            if (cost + spill * abs(piece->area - area) >= least)
                continue;
            int common = count_bits(mask & piece->ink);
            cost += 10 * (area - common) + spill * (piece->area - common);
            if (cost >= least || (cost += cost_of_joints(piece->ink, asked)) >= least)
                continue;
            least = cost;
            best = (Block){piece->glyph, (uint8_t)(255 * int_min(area, piece->area) / piece->area),
                           swapped, (uint8_t)i};
        }
    }
    return best;
}

static uint64_t scramble(uint64_t bits)
{
    bits *= 0x9e3779b97f4a7c15U;
    return bits ^ bits >> 32;
}

/* The same edges come up over and over, so the last answers are kept, under a hash. */
static Block answer(Question asked)
{
    enum { CACHE_BITS = 15 };
    static struct Answer {
        uint64_t key;
        Block block;
    } answers[1 << CACHE_BITS];
    uint64_t key = scramble(
        scramble(scramble((uint64_t)asked.fit << 1 | (uint64_t)asked.mosaic << 3 | asked.sides) +
                 asked.ends) +
        asked.mask);
    struct Answer *known = &answers[key >> (64 - CACHE_BITS)];
    if (piece_count == 0 || (asked.mosaic && asked.mosaic != listed_for))
        list_pieces(asked.mosaic);
    if (known->key != key || !known->block.glyph)
        *known = (struct Answer){key, search(&asked)};
    return known->block;
}

Block glyphs_fit_block(Mask mask, Fit fit, Mosaic mosaic)
{
    return answer((Question){mask, .fit = fit, mosaic});
}

/* The ink of the cell so far to the right or down, moved so that its near edge lies on this one's.
 * Beyond the screen, the cell's own ink stands in. */
static Mask ink_beside(const Canvas *canvas, uint32_t at, int right, int down)
{
    const Viewport *view = &canvas->view;
    int x = (int)at % view->columns + right, y = (int)at / view->columns + down,
        shift = down ? SAMPLES - SAMPLES_X : SAMPLES_X - 1;
    if (x < 0 || x >= view->columns || y < 0 || y >= view->rows - view->rows_kept)
        return canvas->cells[at].ink.mask;
    Mask mask = canvas->cells[y * view->columns + x].ink.mask;
    return right + down > 0 ? mask << shift : mask >> shift;
}

void glyphs_join(Canvas *canvas)
{
    enum { SWEEPS = 3 };
    const CellSet *drawn = &canvas->drawn;
    Mask *wanted = memory_zeroed(drawn->count, sizeof *wanted);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (uint32_t i = 0; i < drawn->count; i++) {
            uint32_t at = drawn->items[i];
            Cell *cell = &canvas->cells[at];
            wanted[i] = sweep == 0 && !cell->behind.mask ? cell->ink.mask : wanted[i];
            Question asked = {wanted[i], .mosaic = canvas->view.mosaic};
            if (asked.mask == 0 || asked.mask == WHOLE_MASK)
                continue;
            if (sweep > 0) {
                asked.fit = FIT_JOINED;
                asked.sides = (ink_beside(canvas, at, -1, 0) & LEFT(1)) |
                              (ink_beside(canvas, at, 1, 0) & ~LEFT(7));
                asked.ends = (ink_beside(canvas, at, 0, -1) & ~LOWER(7)) |
                             (ink_beside(canvas, at, 0, 1) & LOWER(1));
            }
            Block block = answer(asked);
            cell->ink.mask = block.glyph == ' ' ? 0 : pieces[block.piece].ink;
            *cell = cell->ink.mask || sweep + 1 < SWEEPS ? *cell : (Cell){0};
        }
    }
    free(wanted);
}

uint32_t glyphs_fit_dots(Ink ink, bool braille)
{
    const Mask first_dot = LEFT(DOT_SAMPLES_X) & ~LOWER(SAMPLES_Y - DOT_SAMPLES_Y);
    uint32_t dots = 0;
    for (int i = 0; i < CELL_DOTS_X * CELL_DOTS_Y; i++) {
        int x = i % CELL_DOTS_X, y = i / CELL_DOTS_X;
        Mask dot = ink.mask >> (y * DOT_SAMPLES_Y * SAMPLES_X + x * DOT_SAMPLES_X) & first_dot;
        if (2 * count_bits(dot) + (int)(dot & 1) >
            count_bits(first_dot)) /* one sample breaks a tie */
            dots |= braille_bit(x, y);
    }
    if (braille || count_bits(dots) < 3)
        return braille && dots ? GLYPH_BRAILLE | dots : 0;
    if (ink.role == ROLE_TRAIL)
        return count_bits(dots) < 6 ? ':' : ink.shade < SHADES / 2 ? '*' : '+';
    return count_bits(dots) < 6 ? 'o' : '@';
}
