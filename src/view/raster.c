#include "view/raster.h"

/* Bresenham's error term is an integer fraction of a pixel, with this denominator. */
#define WHOLE ((int64_t)1 << 32)

/* In dots: how far a chord may stray from the curve that it stands for. */
#define CHORD_ERROR 0.15

/* Lines are drawn in pixels: dots in braille, cells in ASCII. */
static Vec pixels_of(const Viewport *view, Vec dots)
{
    return view->braille ? dots : (Vec){dots.x / CELL_DOTS_X, dots.y / CELL_DOTS_Y};
}

static inline void plot_dot(Canvas *canvas, int x, int y, Cell cell)
{
    const Viewport *view = &canvas->view;
    x = int_clamp(x, view->first.x, view->last.x);
    y = int_clamp(y, view->first.y, view->last.y);
    if (view->braille)
        cell.glyph = GLYPH_BRAILLE | braille_bit(x, y);
    canvas_merge(canvas, x / CELL_DOTS_X, y / CELL_DOTS_Y, cell);
}

static uint32_t slope_glyph(Vec pixels)
{
    if (fabs(pixels.y) < 0.35 * fabs(pixels.x))
        return '-';
    if (fabs(pixels.x) < 0.45 * fabs(pixels.y))
        return '|';
    return (pixels.x > 0) == (pixels.y > 0) ? '\\' : '/';
}

/* Bresenham's line along origin + t * direction, from t = first to last. It draws one pixel in
 * each column (or row, if steep) whose middle it passes, and with `ends` in those of its ends too.
 * The error term starts from the true line at the origin, not from a rounded end. */
static void bresenham(Canvas *canvas, Vec origin, Vec direction, double first, double last,
                      bool ends, Pen pen)
{
    const Viewport *view = &canvas->view;
    Vec start = pixels_of(view, viewport_to_dots(view, origin));
    Vec run = pixels_of(view, vec_scale(direction, view->scale));
    if (pen.cell.glyph == 0)
        pen.cell.glyph = slope_glyph(run);
    bool steep = fabs(run.y) > fabs(run.x);
    if (steep) {
        start = (Vec){start.y, start.x};
        run = (Vec){run.y, run.x};
    }
    double one = start.x + run.x * first, other = start.x + run.x * last;
    int from = (int)(ends ? floor(lesser(one, other)) : ceil(lesser(one, other) - 0.5));
    int to = (int)(ends ? floor(greater(one, other)) : ceil(greater(one, other) - 0.5) - 1);
    if (from > to)
        return;

    double slope = run.x != 0 ? run.y / run.x : 0, anchor = floor(start.x);
    int64_t rise = (int64_t)(slope * (double)WHOLE);
    int64_t level = (int64_t)((start.y + slope * (anchor + 0.5 - start.x)) * (double)WHOLE) +
                    rise * (from - (int64_t)anchor);
    int minor = (int)(level / WHOLE);
    int64_t error = level % WHOLE;
    Spot size = view->braille ? (Spot){1, 1} : (Spot){CELL_DOTS_X, CELL_DOTS_Y};
    for (int major = from; major <= to; major++, error += rise) {
        int carry = (error >= WHOLE) - (error < 0);
        minor += carry;
        error -= carry * WHOLE;
        if (pen.period == 1 || major % pen.period < pen.pattern)
            plot_dot(canvas, (steep ? minor : major) * size.x, (steep ? major : minor) * size.y,
                     pen.cell);
    }
}

void raster_flight(Canvas *canvas, const Flight *flight, double first, double last, Pen pen)
{
    Chords chords = flight_chords(flight, first, last, CHORD_ERROR / canvas->view.scale);
    for (Chord chord; chords_take(&chords, &chord);)
        bresenham(canvas, chord.origin, chord.vel, chord.first - chord.start,
                  chord.last - chord.start, false, pen);
}

/* Narrows [first, last] to where start + t * run lies from 0 to `size`. */
static void clip(double start, double run, double size, double *first, double *last)
{
    if (run != 0) {
        *first = greater(*first, lesser(-start / run, (size - start) / run));
        *last = lesser(*last, greater(-start / run, (size - start) / run));
    } else if (start < 0 || start > size) {
        *last = -1;
    }
}

static void clipped_line(Canvas *canvas, Segment segment, bool ends, Pen pen)
{
    Vec run = vec_sub(segment.b, segment.a), size = canvas->view.world_size;
    double first = 0, last = 1;
    clip(segment.a.x, run.x, size.x, &first, &last);
    clip(segment.a.y, run.y, size.y, &first, &last);
    if (pen.cell.glyph == 0 && vec_equal(segment.a, segment.b))
        pen.cell.glyph = '+';
    if (first <= last)
        bresenham(canvas, segment_point(segment, first), run, 0, last - first, ends, pen);
}

void raster_segment(Canvas *canvas, Segment segment, Pen pen)
{
    clipped_line(canvas, segment, true, pen);
}

void raster_dot(Canvas *canvas, Vec point, Cell cell)
{
    Spot dot = viewport_dot_at(&canvas->view, point);
    plot_dot(canvas, dot.x, dot.y, cell);
}

void raster_circle(Canvas *canvas, Vec centre, double radius, Pen pen)
{
    /* Only the arc that faces the world can show, however large the circle is. */
    const Viewport *view = &canvas->view;
    Vec toward = vec_sub(vec_scale(view->world_size, 0.5), centre);
    double reach = vec_length(view->world_size) / 2, distance = vec_length(toward);
    if (fabs(distance - radius) > reach)
        return;
    double arc = distance > reach ? 2 * asin(reach / distance) : 2 * PI;
    double start = distance > reach ? atan2(toward.y, toward.x) - arc / 2 : 0;
    double chord_angle = sqrt(2 * CHORD_ERROR / (radius * view->scale));
    int chords = 8 * (int)ceil(arc / chord_angle / 8);
    Vec from = vec_add(centre, vec_polar(radius, start));
    for (int i = 1; i <= chords; i++) {
        Vec to = vec_add(centre, vec_polar(radius, start + arc * i / chords));
        clipped_line(canvas, (Segment){from, to}, false, pen);
        from = to;
    }
}

/* The dots of one cell that lie in the disc, which is given in dots. */
static uint32_t disc_dots(Vec centre, double radius, int column, int row, int *count)
{
    uint32_t bits = 0;
    *count = 0;
    for (int y = row * CELL_DOTS_Y; y < (row + 1) * CELL_DOTS_Y; y++) {
        for (int x = column * CELL_DOTS_X; x < (column + 1) * CELL_DOTS_X; x++) {
            Vec offset = vec_sub((Vec){x + 0.5, y + 0.5}, centre);
            bool inside = vec_dot(offset, offset) <= radius * radius;
            bits |= braille_bit(x, y) * inside;
            *count += inside;
        }
    }
    return bits;
}

void raster_disc(Canvas *canvas, Vec centre, double radius, Cell cell)
{
    const Viewport *view = &canvas->view;
    if (radius * view->scale > 0.7) {
        Box box = box_around(centre, radius);
        Spot low = viewport_cell_at(view, box.low), high = viewport_cell_at(view, box.high);
        Vec middle = viewport_to_dots(view, centre);
        for (int row = low.y; row <= high.y; row++) {
            for (int column = low.x; column <= high.x; column++) {
                int count;
                uint32_t bits = disc_dots(middle, radius * view->scale, column, row, &count);
                cell.glyph = view->braille ? GLYPH_BRAILLE | bits : count >= 6 ? '@' : 'o';
                if (count >= (view->braille ? 1 : 3))
                    canvas_merge(canvas, column, row, cell);
            }
        }
    }
    cell.glyph = 'o';
    raster_dot(canvas, centre, cell);
}
