#include "view/raster.h"

#include "view/solid.h"

/* Bresenham's error term is an integer fraction of a pixel, with this denominator. */
#define WHOLE ((int64_t)1 << 32)

/* Lines are drawn in pixels: samples for a solid one, else dots in braille and cells in ASCII. */
static Vec pixels_of(const Viewport *view, Pen pen, Vec dots)
{
    if (pen.half_width > 0)
        return (Vec){dots.x * DOT_SAMPLES_X, dots.y * DOT_SAMPLES_Y};
    return view->braille ? dots : (Vec){dots.x / CELL_DOTS_X, dots.y / CELL_DOTS_Y};
}

static void plot(Canvas *canvas, int x, int y, Cell cell)
{
    const Viewport *view = &canvas->view;
    x = int_clamp(x, view->first.x, view->last.x);
    y = int_clamp(y, view->first.y, view->last.y);
    if (view->braille)
        cell.glyph = GLYPH_BRAILLE | braille_bit(x, y);
    canvas_merge(canvas, x / CELL_DOTS_X, y / CELL_DOTS_Y, cell);
}

/* The ASCII character for a line that runs so many cells each way. */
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
    Vec start = pixels_of(view, pen, viewport_to_dots(view, origin));
    Vec run =
        pixels_of(view, pen, vec_scale((Vec){direction.x, direction.y / view->tall}, view->scale));
    bool solid = pen.half_width > 0;
    Nib nib = solid ? solid_nib(canvas, pen.half_width) : (Nib){0};
    if (solid)
        start = vec_step(start, (Vec){nib.width - 1, nib.height - 1}, -0.5);
    else if (pen.cell.glyph == 0)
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
        if (pen.period > 1 && major % pen.period >= pen.pattern)
            continue;
        Spot at = steep ? (Spot){minor, major} : (Spot){major, minor};
        if (solid)
            solid_stamp(canvas, &nib, at.x, at.y);
        else
            plot(canvas, at.x * size.x, at.y * size.y, pen.cell);
    }
    if (solid)
        solid_fill(canvas, &(Light){.ink = pen.cell.ink});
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
    plot(canvas, dot.x, dot.y, cell);
}

/* Halves the whole circle until a part is flat enough to be a chord, or lies clear of the world or
 * of the arc. The parts are taken in order: after each, the next is as large as its place in that
 * halving allows. The chords do not turn with the arc, so the edge of a spinning one stands still.
 */
static void draw_arc(Canvas *canvas, const Outline *arc, Pen pen)
{
    enum { FINEST = 1 << 24, COARSEST = FINEST / 8 };
    const Viewport *view = &canvas->view;
    double radius = greater(arc->half_axes.x, arc->half_axes.y), unit = 2 * PI / FINEST,
           from = arc->from / unit - FINEST * floor(arc->from / (2 * PI)),
           to = from + arc->sweep / unit;
    for (int at = 0, size = COARSEST; at < to;) {
        Segment chord = {outline_point(arc, at * unit), outline_point(arc, (at + size) * unit)};
        double bulge = radius * (size * unit) * (size * unit) / 8;
        Box box = box_grow(box_between(chord.a, chord.b), bulge);
        bool shows = at + size > from && box.high.x >= 0 && box.high.y >= 0 &&
                     box.low.x <= view->world_size.x && box.low.y <= view->world_size.y;
        if (shows && bulge * view->scale > CHORD_ERROR && size > 1) {
            size /= 2;
            continue;
        }
        bool is_end = arc->sweep < 2 * PI && (at <= from || at + size >= to);
        if (shows)
            clipped_line(canvas,
                         (Segment){segment_point(chord, greater((from - at) / size, 0)),
                                   segment_point(chord, lesser((to - at) / size, 1))},
                         is_end, pen);
        at += size;
        size = int_min(at & -at, COARSEST);
    }
}

void raster_outline(Canvas *canvas, Outline outline, Pen pen)
{
    if (outline.curved)
        draw_arc(canvas, &outline, pen);
    else
        raster_segment(canvas, outline.line, pen);
}
