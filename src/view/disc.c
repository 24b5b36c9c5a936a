/* A cell is sampled at 8 by 8 points, one bit for each, with the top row in the lowest byte. The
 * block character that differs from those bits in the fewest is drawn. Unicode has eighths only at
 * the bottom and the left; reversing them gives the others. */
#include "view/disc.h"

#include "base/memory.h"

/* Radii in dots. Between the first two, a ball is one round character. */
#define LEAST_BULLET 0.8
#define LEAST_BLOCKS 2.75
#define LEAST_GLOSSY 5.5

/* Dots a second. */
#define SLOW 8.0

/* In dots. A larger disc looks round as it is. */
enum { MOST_HINTED = 7 };

enum { GLYPH_BULLET = 0x25cf, GLYPH_FULL = 0x2588, SIDE = 8, BULLET_COVER = 18 };

#define ALL (~(uint64_t)0)
#define LOWER(eighths) (ALL << (SIDE * (SIDE - (eighths))))
#define LEFT(eighths) (ALL / 0xff * ((1U << (eighths)) - 1))
#define UPPER_LEFT (LEFT(4) & ~LOWER(4))
#define UPPER_RIGHT (~LEFT(4) & ~LOWER(4))
#define LOWER_LEFT (LEFT(4) & LOWER(4))
#define LOWER_RIGHT (~LEFT(4) & LOWER(4))

/* In many fonts no block reaches the top row of pixels. Upright, that leaves a seam under the cell
 * above; reversed, a hair along the top. So each shape is drawn in the way that suits its top, and
 * those that suit neither are left out, with their mirror images. So are the upper one, five and
 * six eighths, which leave a line along the bottom. */
static const struct {
    uint64_t ink;
    uint16_t upright, reversed; /* 0 if there is none, or for `reversed`, if it suits less */
} blocks[] = {
    {0, ' ', 0},
    {ALL, GLYPH_FULL, ' '},
    {LOWER(1), 0x2581, 0},
    {LOWER(2), 0x2582, 0},
    {LOWER(3), 0x2583, 0},
    {LOWER(4), 0x2584, 0},
    {LOWER(5), 0x2585, 0},
    {LOWER(6), 0x2586, 0},
    {LOWER(7), 0x2587, 0},
    {~LOWER(1), 0, 0x2581},
    {~LOWER(4), 0x2580, 0x2584},
    {~LOWER(5), 0, 0x2585},
    {~LOWER(6), 0, 0x2586},
    {LEFT(4), 0x258c, 0},
    {~LEFT(4), 0x2590, 0},
    {LEFT(7), 0, 0x2595},
    {~LEFT(1), 0, 0x258f},
    {LOWER_LEFT, 0x2596, 0},
    {LOWER_RIGHT, 0x2597, 0},
    {UPPER_LEFT, 0x2598, 0},
    {UPPER_RIGHT, 0x259d, 0},
    {~UPPER_RIGHT, 0x2599, 0},
    {~UPPER_LEFT, 0x259f, 0},
    {~LOWER_RIGHT, 0x259b, 0x2597},
    {~LOWER_LEFT, 0x259c, 0x2596},
};

static size_t best_block(uint64_t samples, bool may_reverse)
{
    if (samples == 0 || samples == ALL)
        return samples == ALL;
    size_t best = 0;
    int least = count_bits(samples);
    for (size_t i = 1; i < COUNT_OF(blocks); i++) {
        int misses = count_bits(samples ^ blocks[i].ink);
        if (misses >= least || !(may_reverse || blocks[i].upright))
            continue;
        /* A seam is as bad as a miss. */
        misses += blocks[i].reversed ? 0 : count_bits(samples & blocks[i].ink & 0xff);
        best = misses < least ? i : best;
        least = int_min(misses, least);
    }
    return best;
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

typedef struct {
    Stretch lines[SIDE];
} Band;

static Band band_at(Round round, int row)
{
    Band band;
    for (int i = 0; i < SIDE; i++)
        band.lines[i] =
            stretch_at(round, (row + (i + 0.5) / SIDE) * CELL_DOTS_Y, SIDE / CELL_DOTS_X);
    return band;
}

static uint64_t band_samples(const Band *band, int column)
{
    uint64_t samples = 0;
    for (int i = 0; i < SIDE; i++)
        samples |= (uint64_t)stretch_bits(band->lines[i], column * SIDE, SIDE) << (SIDE * i);
    return samples;
}

static void draw_block_row(Canvas *canvas, Round round, int row, Spot columns, Cell cell)
{
    Band band = band_at(round, row);
    for (int column = columns.x; column <= columns.y; column++) {
        size_t best = best_block(band_samples(&band, column), !canvas->view.plain);
        cell.reversed = !canvas->view.plain && blocks[best].reversed;
        cell.glyph = cell.reversed ? blocks[best].reversed : blocks[best].upright;
        cell.cover = (uint8_t)count_bits(blocks[best].ink);
        if (cell.cover > 0)
            canvas_merge(canvas, column, row, cell);
    }
}

/* How far from round a disc comes out in blocks. A corner or a dent counts for more than an edge
 * that is slightly off. The disc must be clear of the screen's top and left. */
static double lumpiness(Round round, bool may_reverse)
{
    Round outer = round, inner = round;
    outer.radius += 0.35;
    inner.radius -= 0.35;
    Vec reach = {round.radius, round.radius / round.tall};
    Vec low = vec_sub(round.centre, reach), high = vec_add(round.centre, reach);
    int faults = 0;
    for (int row = (int)low.y / CELL_DOTS_Y; row * CELL_DOTS_Y < high.y; row++) {
        Band band = band_at(round, row), outside = band_at(outer, row),
             inside = band_at(inner, row);
        for (int column = (int)low.x / CELL_DOTS_X; column * CELL_DOTS_X < high.x; column++) {
            uint64_t samples = band_samples(&band, column);
            uint64_t ink = blocks[best_block(samples, may_reverse)].ink;
            faults += count_bits(ink ^ samples) +
                      8 * count_bits(ink & ~band_samples(&outside, column)) +
                      4 * count_bits(~ink & band_samples(&inside, column));
        }
    }
    return faults / round.radius;
}

/* A change of a disc's height and radius, in tenths of a dot. */
typedef struct {
    bool known;
    int8_t down, out;
} Hint;

static Hint best_hint(Round round, bool may_reverse, bool slow)
{
    Hint best = {0};
    double least = INFINITY;
    for (int8_t down = -5; down <= 5; down += 5) {
        for (int8_t out = -3; out <= 2; out++) {
            Round tried = {{round.centre.x, round.centre.y + down / 10.0},
                           round.radius + out / 10.0,
                           round.tall};
            double cost =
                lumpiness(tried, may_reverse) + (slow ? 0.4 : 0.06) * down * down + 0.3 * out * out;
            if (cost < least)
                best = (Hint){true, down, out};
            least = lesser(cost, least);
        }
    }
    return best;
}

/* As a font is hinted, a small disc is moved and resized by a fraction of a dot to where the blocks
 * fit it best. Sideways it goes to a whole dot, where it comes out symmetric; but a slow one takes
 * half steps, so as not to jerk. Each search is made once. */
static Round hinted(Round disc, bool may_reverse, bool slow)
{
    enum { SIZES = 8 * MOST_HINTED + 1, ACROSS = 2 * CELL_DOTS_X, DOWN = 2 * CELL_DOTS_Y };
    static Hint hints[2][2][SIZES][ACROSS][DOWN];
    static double hinted_tall;
    if (disc.radius > MOST_HINTED)
        return disc;
    if (disc.tall != hinted_tall)
        memset(hints, 0, sizeof hints);
    hinted_tall = disc.tall;
    int x = (int)(slow ? round(2 * disc.centre.x) : 2 * round(disc.centre.x));
    int y = (int)round(2 * disc.centre.y), size = (int)round(8 * disc.radius);
    Hint *hint = &hints[may_reverse][slow][size][x % ACROSS][y % DOWN];
    if (!hint->known) {
        Vec clear = {CELL_DOTS_X * ceil((MOST_HINTED + 1.0) / CELL_DOTS_X),
                     CELL_DOTS_Y * ceil((MOST_HINTED + 2) / disc.tall / CELL_DOTS_Y)};
        Vec centre = vec_step(clear, (Vec){x % ACROSS, y % DOWN}, 0.5);
        *hint = best_hint((Round){centre, size / 8.0, disc.tall}, may_reverse, slow);
    }
    return (Round){
        {x / 2.0, y / 2.0 + hint->down / 10.0}, size / 8.0 + hint->out / 10.0, disc.tall};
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

static void draw_rows(Canvas *canvas, Round round, Cell cell, bool in_blocks)
{
    const Viewport *view = &canvas->view;
    Vec centre = round.centre, reach = {round.radius, round.radius / round.tall};
    Spot columns = {(int)greater(centre.x - reach.x, view->first.x) / CELL_DOTS_X,
                    (int)lesser(centre.x + reach.x, view->last.x) / CELL_DOTS_X};
    int last_row = (int)lesser(centre.y + reach.y, view->last.y) / CELL_DOTS_Y;
    for (int row = (int)greater(centre.y - reach.y, view->first.y) / CELL_DOTS_Y; row <= last_row;
         row++)
        (in_blocks ? draw_block_row : draw_dotted_row)(canvas, round, row, columns, cell);
}

static Round round_of(const Viewport *view, Vec centre, double radius)
{
    return (Round){viewport_to_dots(view, centre), radius * view->scale, view->tall};
}

void disc_draw_dotted(Canvas *canvas, Vec centre, double radius, Cell cell)
{
    if (radius * canvas->view.scale > 0.7)
        draw_rows(canvas, round_of(&canvas->view, centre, radius), cell, false);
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

void disc_draw(Canvas *canvas, Vec centre, double radius, double speed, Cell cell)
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
        Round round = hinted(round_of(view, centre, radius), !view->plain,
                             speed > 0 && speed * view->scale < SLOW);
        draw_rows(canvas, round, cell, true);
        if (dots < LEAST_GLOSSY || view->plain || cell.shade > 0)
            return;
        cell.shade = SHADE_GLOSS;
        round.centre = vec_step(round.centre, (Vec){-0.33, -0.36 / view->tall}, round.radius);
        round.centre = (Vec){floor(round.centre.x + 0.5), 2 * floor(round.centre.y / 2) + 1};
        round.radius *= 0.27;
        draw_rows(canvas, round, cell, true);
    }
}
