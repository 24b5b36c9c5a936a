/* A cell is sampled at 8 by 8 points, one bit for each, with the top row in the lowest byte. The
 * block character that differs from those bits in the fewest is drawn. Unicode has eighths only at
 * the bottom and the left; reversing them gives the others. */
#include "view/disc.h"

#include "base/memory.h"

/* Radii in dots. Between the first two, a ball is one round character. */
#define LEAST_BULLET 0.8
#define LEAST_BLOCKS 2.6
#define LEAST_GLOSSY 5.5

/* In dots. Blocks are drawn this much small, which keeps the balls of a pile apart. */
#define BLOCKS_INSET 0.15

enum { GLYPH_BULLET = 0x25cf, GLYPH_FULL = 0x2588, SIDE = 8, BULLET_COVER = 18 };

#define ALL (~(uint64_t)0)
#define LOWER(eighths) (ALL << (SIDE * (SIDE - (eighths))))
#define LEFT(eighths) (ALL / 0xff * ((1U << (eighths)) - 1))
#define UPPER_LEFT (LEFT(4) & ~LOWER(4))
#define UPPER_RIGHT (~LEFT(4) & ~LOWER(4))
#define LOWER_LEFT (LEFT(4) & LOWER(4))
#define LOWER_RIGHT (~LEFT(4) & LOWER(4))

/* Some may not be reversed: common fonts then leave a faint line along the bottom of the cell. */
static const struct {
    uint64_t ink;
    uint16_t glyph;
    bool reversible;
} blocks[] = {
    {0, ' ', true},
    {ALL, GLYPH_FULL, false},
    {LOWER(1), 0x2581, true},
    {LOWER(2), 0x2582, false},
    {LOWER(3), 0x2583, false},
    {LOWER(4), 0x2584, true},
    {LOWER(5), 0x2585, true},
    {LOWER(6), 0x2586, true},
    {LOWER(7), 0x2587, true},
    {LEFT(1), 0x258f, true},
    {LEFT(2), 0x258e, true},
    {LEFT(3), 0x258d, true},
    {LEFT(4), 0x258c, true},
    {LEFT(5), 0x258b, true},
    {LEFT(6), 0x258a, true},
    {LEFT(7), 0x2589, true},
    {~LOWER(4), 0x2580, false},
    {~LOWER(7), 0x2594, false},
    {~LEFT(4), 0x2590, true},
    {~LEFT(7), 0x2595, true},
    {LOWER_LEFT, 0x2596, true},
    {LOWER_RIGHT, 0x2597, true},
    {UPPER_LEFT, 0x2598, true},
    {UPPER_RIGHT, 0x259d, true},
    {~UPPER_RIGHT, 0x2599, true},
    {~UPPER_LEFT, 0x259f, true},
    {~LOWER_RIGHT, 0x259b, true},
    {~LOWER_LEFT, 0x259c, true},
};

/* In many fonts no block reaches the top row of pixels, so that row is all paper: a seam in the
 * ball or, if the cell is reversed, a hair beside it. Each eighth of either costs so many samples.
 */
enum { SEAM_COST = 1, HAIR_COST = 3 };

static Cell best_block(uint64_t samples, bool may_reverse, Cell cell)
{
    int top = count_bits(samples & 0xff), least = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        int misses = count_bits(samples ^ blocks[i].ink);
        int upright = misses + (may_reverse && i > 0 ? SEAM_COST * top : 0);
        int reversed = may_reverse && blocks[i].reversible
                           ? WHOLE_COVER - misses + HAIR_COST * (SIDE - top)
                           : INT32_MAX;
        if (int_min(upright, reversed) >= least)
            continue;
        least = int_min(upright, reversed);
        cell.glyph = blocks[i].glyph;
        cell.reversed = reversed < upright;
        cell.cover = (uint8_t)count_bits(cell.reversed ? ~blocks[i].ink : blocks[i].ink);
    }
    return cell;
}

/* A disc on the screen, in dots. */
typedef struct {
    Vec centre;
    double radius, tall;
} Round;

/* The samples that lie in the disc along one line, as numbers from the screen's left. */
typedef struct {
    int first, end;
} Stretch;

static Stretch stretch_at(Round round, double y, int samples_per_dot)
{
    double off = (y - round.centre.y) * round.tall,
           square = round.radius * round.radius - off * off;
    if (square <= 0)
        return (Stretch){0, 0};
    double half = sqrt(square);
    return (Stretch){(int)(greater(round.centre.x - half, 0) * samples_per_dot + 0.5),
                     (int)(greater(round.centre.x + half, 0) * samples_per_dot + 0.5)};
}

/* A bit for each of the `count` samples from `first` on that the stretch holds. */
static uint32_t stretch_bits(Stretch stretch, int first, int count)
{
    return (1U << int_clamp(stretch.end - first, 0, count)) -
           (1U << int_clamp(stretch.first - first, 0, count));
}

static void draw_block_row(Canvas *canvas, Round round, int row, Spot columns, Cell cell)
{
    Stretch lines[SIDE];
    for (int i = 0; i < SIDE; i++)
        lines[i] = stretch_at(round, (row + (i + 0.5) / SIDE) * CELL_DOTS_Y, SIDE / CELL_DOTS_X);
    Cell whole = cell;
    whole.reversed = !canvas->view.plain;
    whole.glyph = whole.reversed ? ' ' : GLYPH_FULL;
    whole.cover = WHOLE_COVER;
    for (int column = columns.x; column <= columns.y; column++) {
        uint64_t samples = 0;
        for (int i = 0; i < SIDE; i++)
            samples |= (uint64_t)stretch_bits(lines[i], column * SIDE, SIDE) << (SIDE * i);
        if (samples == 0)
            continue;
        Cell block = samples == ALL ? whole : best_block(samples, !canvas->view.plain, cell);
        if (block.cover > 0)
            canvas_merge(canvas, column, row, block);
    }
}

static void draw_dotted_row(Canvas *canvas, Round round, int row, Spot columns, Cell cell)
{
    Stretch lines[CELL_DOTS_Y];
    for (int y = 0; y < CELL_DOTS_Y; y++)
        lines[y] = stretch_at(round, row * CELL_DOTS_Y + y + 0.5, 1);
    for (int column = columns.x; column <= columns.y; column++) {
        uint32_t dots = 0;
        for (int y = 0; y < CELL_DOTS_Y; y++) {
            uint32_t bits = stretch_bits(lines[y], column * CELL_DOTS_X, CELL_DOTS_X);
            dots |= (bits & 1) * braille_bit(0, y) | (bits >> 1) * braille_bit(1, y);
        }
        int count = count_bits(dots);
        cell.glyph = canvas->view.braille ? GLYPH_BRAILLE | dots : count >= 6 ? '@' : 'o';
        if (count >= (canvas->view.braille ? 1 : 3))
            canvas_merge(canvas, column, row, cell);
    }
}

static void draw_rows(Canvas *canvas, Vec centre, double radius, Cell cell, bool in_blocks)
{
    const Viewport *view = &canvas->view;
    Box box = box_around(centre, radius);
    Spot low = viewport_cell_at(view, box.low), high = viewport_cell_at(view, box.high);
    Round round = {viewport_to_dots(view, centre), radius * view->scale, view->tall};
    for (int row = low.y; row <= high.y; row++)
        (in_blocks ? draw_block_row : draw_dotted_row)(canvas, round, row, (Spot){low.x, high.x},
                                                       cell);
}

void disc_draw_dotted(Canvas *canvas, Vec centre, double radius, Cell cell)
{
    if (radius * canvas->view.scale > 0.7)
        draw_rows(canvas, centre, radius, cell, false);
    Spot dot = viewport_dot_at(&canvas->view, centre);
    cell.glyph = canvas->view.braille ? GLYPH_BRAILLE | braille_bit(dot.x, dot.y) : 'o';
    canvas_merge(canvas, dot.x / CELL_DOTS_X, dot.y / CELL_DOTS_Y, cell);
}

static bool is_bullet(const Viewport *view, double dots)
{
    return view->blocks && dots >= LEAST_BULLET && dots < LEAST_BLOCKS * greater(view->tall, 1);
}

double disc_drawn_radius(const Viewport *view, double radius)
{
    return is_bullet(view, radius * view->scale) ? lesser(radius * view->scale, 1.8)
                                                 : radius * view->scale;
}

void disc_draw(Canvas *canvas, Vec centre, double radius, Cell cell)
{
    const Viewport *view = &canvas->view;
    double dots = radius * view->scale;
    if (!view->blocks || dots < LEAST_BULLET) {
        disc_draw_dotted(canvas, centre, radius, cell);
    } else if (is_bullet(view, dots)) {
        Spot at = viewport_cell_at(view, centre);
        cell.glyph = GLYPH_BULLET;
        cell.cover = BULLET_COVER;
        canvas_merge(canvas, at.x, at.y, cell);
    } else {
        draw_rows(canvas, centre, radius - BLOCKS_INSET / view->scale, cell, true);
        if (dots < LEAST_GLOSSY || view->plain || cell.shade > 0)
            return;
        cell.shade = SHADE_GLOSS;
        draw_rows(canvas, vec_step(centre, (Vec){-0.33, -0.36}, radius), 0.27 * radius, cell, true);
    }
}
