#include "view/solid.h"

#include "view/glyphs.h"

static double row_of(const Canvas *canvas, double y)
{
    return y * DOT_SAMPLES_Y / canvas->view.tall;
}

static inline void widen(Stretch *stretch, int first, int end)
{
    *stretch = (Stretch){int_min(stretch->first, first), int_max(stretch->end, end)};
}

/* The first sample whose middle is past that place, on or just off the screen. */
static inline int sample_after(double place, int limit)
{
    return (int)(clamp(place, 0, limit) + 0.5);
}

/* The rows of samples between two heights, as far as they are in the world's cells. They become
 * rows of the shape in hand. */
static inline Stretch take_rows(Canvas *canvas, double top, double bottom)
{
    int first = canvas->view.first.y / CELL_DOTS_Y * SAMPLES_Y,
        end = (canvas->view.last.y / CELL_DOTS_Y + 1) * SAMPLES_Y;
    Stretch rows = {int_max(sample_after(top, end), first), sample_after(bottom, end)};
    widen(&canvas->shape_rows, rows.first, rows.end);
    return rows;
}

static void add_disc(Canvas *canvas, Round disc)
{
    int width = canvas->view.columns * SAMPLES_X;
    Stretch rows = take_rows(canvas, row_of(canvas, disc.centre.y - disc.radius),
                             row_of(canvas, disc.centre.y + disc.radius));
    double pitch = canvas->view.tall / DOT_SAMPLES_Y;
    for (int y = rows.first; y < rows.end; y++) {
        double off = (y + 0.5) * pitch - disc.centre.y;
        double half = sqrt(greater(disc.radius * disc.radius - off * off, 0));
        widen(&canvas->stretches[y], sample_after((disc.centre.x - half) * DOT_SAMPLES_X, width),
              sample_after((disc.centre.x + half) * DOT_SAMPLES_X, width));
    }
}

static void add_side(Canvas *canvas, Vec a, Vec b)
{
    int width = canvas->view.columns * SAMPLES_X;
    double from = row_of(canvas, a.y), to = row_of(canvas, b.y);
    Stretch rows = take_rows(canvas, lesser(from, to), greater(from, to));
    double slope = from != to ? DOT_SAMPLES_X * (b.x - a.x) / (to - from) : 0;
    for (int y = rows.first; y < rows.end; y++) {
        int x = sample_after(DOT_SAMPLES_X * a.x + slope * (y + 0.5 - from), width);
        widen(&canvas->stretches[y], x, x);
    }
}

static inline Mask mask_in(const Stretch *rows, int column)
{
    Mask mask = 0;
    for (int i = 0, left = column * SAMPLES_X; i < SAMPLES_Y; i++)
        mask |= (Mask)((1U << int_clamp(rows[i].end - left, 0, SAMPLES_X)) -
                       (1U << int_clamp(rows[i].first - left, 0, SAMPLES_X)))
                << SAMPLES_X * i;
    return mask;
}

static Ink lit(const Canvas *canvas, const Light *light, Spot cell, Mask mask)
{
    Ink ink = light->ink;
    ink.mask = mask;
    if (!light->shine)
        return ink;
    /* The middle of the samples, from how many have each bit of their column and row set. */
    double count = count_bits(mask);
    Vec middle = {count_bits(mask & EACH_ROW(0xaa)) + 2 * count_bits(mask & EACH_ROW(0xcc)) +
                      4 * count_bits(mask & EACH_ROW(0xf0)),
                  count_bits(mask & 0xff00ff00ff00ff00U) +
                      2 * count_bits(mask & 0xffff0000ffff0000U) +
                      4 * count_bits(mask & ~UPPER_MASK)};
    middle = vec_scale(middle, 1 / count);
    light->shine(light,
                 (Vec){(cell.x * SAMPLES_X + middle.x + 0.5) / DOT_SAMPLES_X,
                       (cell.y * SAMPLES_Y + middle.y + 0.5) / DOT_SAMPLES_Y * canvas->view.tall},
                 &ink);
    return ink;
}

static void paint_cell(Canvas *canvas, const Light *light, Spot at, Mask mask)
{
    const Cell *clip = canvas->clip ? &canvas->clip[at.y * canvas->view.columns + at.x] : NULL;
    if (clip && light->ink.color == COLOR_OF_CLIP) {
        for (int i = 0; i < 2; i++) {
            Ink part = i ? clip->behind : clip->ink, ink = light->ink;
            ink.color = part.color;
            if ((ink.mask = mask & part.mask))
                canvas_merge(canvas, at.x, at.y, (Cell){.ink = ink});
        }
        return;
    }
    if (clip && !(mask &= cell_mask(clip)))
        return;
    bool dotted = light->dotted || !canvas->view.blocks,
         halves = mask == WHOLE_MASK && light->shine && !dotted && light->by_halves;
    Cell cell = {.ink = lit(canvas, light, at, halves ? UPPER_MASK : mask)};
    if (halves)
        cell.behind = lit(canvas, light, at, ~UPPER_MASK);
    if (dotted)
        cell = (Cell){glyphs_fit_dots(cell.ink, canvas->view.braille),
                      .ink = {cell.ink.color, cell.ink.role, .shade = cell.ink.shade}};
    if (cell.glyph || !dotted)
        canvas_merge(canvas, at.x, at.y, cell);
}

void solid_fill(Canvas *canvas, const Light *light)
{
    const Viewport *view = &canvas->view;
    int left = view->first.x * DOT_SAMPLES_X, right = (view->last.x + 1) * DOT_SAMPLES_X;
    for (int y = canvas->shape_rows.first & -SAMPLES_Y; y < canvas->shape_rows.end;
         y += SAMPLES_Y) {
        Stretch *taken = &canvas->stretches[y], rows[SAMPLES_Y], outer = NO_STRETCH,
                inner = {left, right};
        for (int i = 0; i < SAMPLES_Y; i++) {
            rows[i] = (Stretch){int_max(taken[i].first, left), int_min(taken[i].end, right)};
            taken[i] = NO_STRETCH;
            if (rows[i].first < rows[i].end)
                widen(&outer, rows[i].first, rows[i].end);
            else
                rows[i] = (Stretch){0, 0};
            inner = (Stretch){int_max(inner.first, rows[i].first), int_min(inner.end, rows[i].end)};
        }
        for (int x = outer.first & -SAMPLES_X; x < outer.end; x += SAMPLES_X) {
            Mask mask = x >= inner.first && x + SAMPLES_X <= inner.end
                            ? WHOLE_MASK
                            : mask_in(rows, x / SAMPLES_X);
            if (mask)
                paint_cell(canvas, light, (Spot){x / SAMPLES_X, y / SAMPLES_Y}, mask);
        }
    }
    canvas->shape_rows = NO_STRETCH;
}

void solid_draw(Canvas *canvas, const Round *corners, uint32_t count, const Light *light)
{
    for (uint32_t i = 0; i < count; i++) {
        Round from = corners[i], to = corners[(i + 1) % count];
        Vec aside = vec_turn(vec_unit(vec_sub(to.centre, from.centre)));
        add_disc(canvas, from);
        add_side(canvas, vec_step(from.centre, aside, from.radius),
                 vec_step(to.centre, aside, to.radius));
    }
    solid_fill(canvas, light);
}

Box solid_on_grid(Vec middle, Vec size, Vec step)
{
    size = (Vec){greater(round(size.x / step.x), 1) * step.x,
                 greater(round(size.y / step.y), 1) * step.y};
    Vec low = vec_step(middle, size, -0.5);
    low = (Vec){round(low.x / step.x) * step.x, round(low.y / step.y) * step.y};
    return (Box){low, vec_add(low, size)};
}

void solid_tile(Canvas *canvas, Vec middle, Vec size, const Light *light)
{
    Box box = solid_on_grid(middle, size, (Vec){1, canvas->view.tall * CELL_DOTS_Y / 3});
    Round corners[] = {
        {box.low, 0}, {{box.high.x, box.low.y}, 0}, {box.high, 0}, {{box.low.x, box.high.y}, 0}};
    solid_draw(canvas, corners, 4, light);
}

Nib solid_nib(const Canvas *canvas, double half_width)
{
    Nib nib = {(int)(2 * half_width * DOT_SAMPLES_X + 0.5),
               .height = int_clamp((int)(row_of(canvas, 2 * half_width) + 0.5), 1, TALLEST_NIB)};
    for (int i = 0; i < nib.height; i++) {
        double off = (2.0 * i + 1) / nib.height - 1;
        nib.insets[i] = (int)(nib.width * (1 - sqrt(1 - off * off)) / 2 + 0.5);
    }
    return nib;
}

void solid_stamp(Canvas *canvas, const Nib *nib, int x, int y)
{
    const Viewport *view = &canvas->view;
    /* A wall along an edge is moved in, so as to keep its width. */
    x = int_max(int_min(x, (view->last.x + 1) * DOT_SAMPLES_X - nib->width),
                view->first.x * DOT_SAMPLES_X);
    y = int_max(int_min(y, (view->last.y + 1) * DOT_SAMPLES_Y - nib->height),
                view->first.y * DOT_SAMPLES_Y);
    Stretch rows = take_rows(canvas, y, y + nib->height);
    for (int i = 0; y + i < rows.end; i++)
        widen(&canvas->stretches[y + i], x + nib->insets[i], x + nib->width - nib->insets[i]);
}
