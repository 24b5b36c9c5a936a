/* A tail ages in steps, and each cell takes one step as a whole: that of the moment at which the
 * ball passed its middle. The step sets both the cell's shade and which of its dots are lit. So a
 * cell changes only a few times in its life, which is what keeps a wide tail cheap to send.
 *
 * Places here are in square units, one dot wide, whatever the shape of the font. */
#include "view/tail.h"

#include "view/raster.h"

/* The tail's width where it leaves the ball, over the ball's. */
#define ASCII_WIDTH 0.92
#define DOTTED_WIDTH 0.4

/* How much of its brightness a wide tail loses at its sides. */
#define RIM_FADE 0.5

/* The most steps that a lone tail has. */
enum { MOST_STEPS = 7 };

/* The dots of tail for each step. */
#define STEP_DOTS 9.0

/* The share of its steps after which a tail starts to lose dots. */
#define DISSOLVES_FROM 0.7

/* In the order of their bits in a braille character. */
enum { CELL_DOTS = CELL_DOTS_X * CELL_DOTS_Y };
static const Spot dot_places[CELL_DOTS] = {{0, 0}, {0, 1}, {0, 2}, {1, 0},
                                           {1, 1}, {1, 2}, {0, 3}, {1, 3}};

/* From 0 at the ball to 1 at the tip. Half of it is spent on the comet, where it shows most. */
static inline double progress_at(const Tail *tail, double age)
{
    return 0.5 * (lesser(age / tail->taper_seconds, 1) + age / tail->wishes.seconds);
}

void tail_prepare(Tail *tail, const Viewport *view, TailWishes wishes)
{
    double radius = wishes.radius * view->scale, speed = wishes.speed * view->scale;
    double crowding = sqrt(sqrt(wishes.company));
    tail->wishes = wishes;
    tail->head = viewport_to_square(view, wishes.head);
    tail->head_radius = radius;
    tail->taper_seconds = lesser(wishes.seconds, TAPER_RADII * greater(radius, 2) / speed);
    double most_steps = MOST_STEPS / crowding;
    tail->steps = (int)clamp(lesser(wishes.seconds * speed / STEP_DOTS, most_steps), 3, SHADES);
    double width = radius * (view->braille ? DOTTED_WIDTH : ASCII_WIDTH);
    width = wishes.sober ? 0 : width;
    double thread_from = progress_at(tail, tail->taper_seconds) * tail->steps;
    for (int step = 0; step < tail->steps; step++) {
        double left = greater(1 - (step + 0.5) / thread_from, 0);
        tail->half_widths[step] = width * left;
    }
}

/* A straight piece of a tail. Distances along it count from `origin`, which stays put while the
 * piece grows, so that its dots do not shimmer. */
typedef struct {
    Vec origin, along;
    double first, last;      /* distances */
    double age, age_per_dot; /* at the origin, and how it falls along the piece */
    double thread;           /* the half-width that gives a Bresenham line */
    float dot_along[CELL_DOTS], dot_aside[CELL_DOTS]; /* from the middle of a cell */
    Cell cell;
} Piece;

/* Takes out the dots that lie in the ball or outside the world, and those that have dissolved. */
static uint32_t thin_out(const Viewport *view, const Tail *tail, Spot at, uint32_t dots,
                         double kept)
{
    Spot corner = {at.x * CELL_DOTS_X, at.y * CELL_DOTS_Y};
    Vec from_head = vec_sub((Vec){corner.x + 0.5, (corner.y + 0.5) * view->tall}, tail->head);
    double near = tail->head_radius + CELL_DOTS_Y * view->tall;
    if (kept >= 1 && vec_dot(from_head, from_head) > near * near &&
        viewport_holds_dot(view, corner.x, corner.y) &&
        viewport_holds_dot(view, corner.x + CELL_DOTS_X - 1, corner.y + CELL_DOTS_Y - 1))
        return dots;
    for (int i = 0; i < CELL_DOTS; i++) {
        if (!(dots >> i & 1))
            continue;
        Spot dot = {corner.x + dot_places[i].x, corner.y + dot_places[i].y};
        Vec off = {from_head.x + dot_places[i].x, from_head.y + dot_places[i].y * view->tall};
        if (dither_at(dot.x, dot.y) > kept ||
            vec_dot(off, off) <= tail->head_radius * tail->head_radius ||
            !viewport_holds_dot(view, dot.x, dot.y))
            dots &= ~(1U << i);
    }
    return dots;
}

/* The dots within `reach` of the piece, of a cell whose middle is so far along and aside. It is in
 * floats and has no branches, so that the compiler can test four dots at once. */
static uint32_t dots_within(const Piece *piece, double along, double aside, double reach)
{
    float first = (float)(piece->first - along), last = (float)(piece->last - along);
    float middle = (float)aside, limit = (float)(reach * reach);
    static const uint32_t bits[CELL_DOTS] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t dots = 0;
    for (int i = 0; i < CELL_DOTS; i++) {
        float before = first - piece->dot_along[i], after = piece->dot_along[i] - last;
        float beyond = (before + fabsf(before) + after + fabsf(after)) / 2;
        float off = middle + piece->dot_aside[i];
        dots |= bits[i] & -(uint32_t)(off * off + beyond * beyond <= limit);
    }
    return dots;
}

/* ASCII has one sample for a cell, and shows the fading by lighter and lighter characters. */
static uint32_t ascii_glyph(const Tail *tail, const Piece *piece, double distance, int step)
{
    double half_width = tail->half_widths[step], progress = (step + 0.5) / tail->steps;
    if (distance > greater(0.8 * half_width, piece->thread))
        return 0;
    if (half_width > 2)
        return distance > 0.5 * half_width ? ':' : progress < 0.2 ? '*' : '+';
    return progress < DISSOLVES_FROM ? piece->cell.glyph : '.';
}

static void draw_cell(Canvas *canvas, const Tail *tail, const Piece *piece, Spot at)
{
    const Viewport *view = &canvas->view;
    Vec middle = {(at.x + 0.5) * CELL_DOTS_X, (at.y + 0.5) * CELL_DOTS_Y * view->tall};
    Vec offset = vec_sub(middle, piece->origin);
    /* The small bias settles which of two rows a level thread takes. */
    double along = vec_dot(offset, piece->along), aside = vec_cross(offset, piece->along) + 1e-4;
    double nearest = clamp(along, piece->first, piece->last);
    double progress = progress_at(tail, greater(piece->age - nearest * piece->age_per_dot, 0));
    canvas->strokes++;
    if (progress >= 1)
        return;
    int step = (int)(progress * tail->steps);
    Cell cell = piece->cell;
    double shade = (step + 0.4) / tail->steps, half_width = tail->half_widths[step];
    if (view->braille) {
        uint32_t dots = dots_within(piece, along, aside, greater(half_width, piece->thread));
        dots = dots ? thin_out(view, tail, at, dots, (1.06 - shade) / (1 - DISSOLVES_FROM)) : 0;
        if (!dots)
            return;
        cell.glyph = GLYPH_BRAILLE | dots;
        /* A wide tail is dimmer towards its sides, which makes it look round. */
        double out = lesser(fabs(aside) / (half_width + 1), 1);
        shade += half_width > 2 ? (1 - shade) * RIM_FADE * out * out : 0;
    } else {
        cell.glyph = ascii_glyph(tail, piece, hypot(aside, along - nearest), step);
    }
    cell.ink.shade = (uint8_t)(HOT_SHADES + shade * (tail->wishes.last_shade + 1 - HOT_SHADES));
    if (cell.glyph)
        canvas_merge(canvas, at.x, at.y, cell);
}

/* Visits, row by row, the cells that lie within the piece's greatest width of it. */
static void draw_piece(Canvas *canvas, const Tail *tail, const Piece *piece)
{
    const Viewport *view = &canvas->view;
    double youngest = progress_at(tail, greater(piece->age - piece->last * piece->age_per_dot, 0));
    if (youngest >= 1)
        return;
    double reach = greater(tail->half_widths[(int)(youngest * tail->steps)], piece->thread);
    Vec a = vec_step(piece->origin, piece->along, piece->first);
    Vec run = vec_scale(piece->along, piece->last - piece->first);
    double height = CELL_DOTS_Y * view->tall;
    int top =
        (int)(greater(a.y + lesser(run.y, 0) - reach, view->first.y * view->tall + 0.1) / height);
    int bottom =
        (int)(lesser(a.y + greater(run.y, 0) + reach, (view->last.y + 0.5) * view->tall) / height);
    for (int row = top; row <= bottom; row++) {
        double one = 0, other = 1;
        if (fabs(run.y) > 1e-9) {
            one = clamp((row * height - reach - a.y) / run.y, 0, 1);
            other = clamp(((row + 1) * height + reach - a.y) / run.y, 0, 1);
        }
        int left =
            (int)greater(a.x + lesser(one * run.x, other * run.x) - reach + 0.5, view->first.x);
        int right =
            (int)lesser(a.x + greater(one * run.x, other * run.x) + reach - 0.5, view->last.x);
        for (int column = left / CELL_DOTS_X; column <= right / CELL_DOTS_X; column++)
            draw_cell(canvas, tail, piece, (Spot){column, row});
    }
}

void tail_draw(Canvas *canvas, const Tail *tail, const Flight *flight, double span, double age)
{
    const Viewport *view = &canvas->view;
    const TailWishes *wishes = &tail->wishes;
    Vec pixel = view->braille ? (Vec){1, view->tall} : (Vec){CELL_DOTS_X, CELL_DOTS_Y * view->tall};
    /* It starts before the tip, so that the cells there go out whole. */
    double first = clamp(age - 1.2 * wishes->seconds, 0, span);
    Chords chords = flight_chords(flight, first, span, CHORD_ERROR / view->scale);
    for (Chord chord; chords_take(&chords, &chord);) {
        double speed = vec_length(chord.vel), pace = speed * view->scale;
        if (pace < 1e-9) /* it stands still, and has no heading */
            continue;
        Vec along = vec_scale(chord.vel, 1 / speed);
        Color color = color_at_speed(wishes->color, speed, wishes->speed_scale);
        Piece piece = {
            .origin = viewport_to_square(view, chord.origin),
            .along = along,
            .first = (chord.first - chord.start) * pace,
            .last = (chord.last - chord.start) * pace,
            .age = age - chord.start,
            .age_per_dot = 1 / pace,
            .thread = 0.5 * greater(fabs(along.x) * pixel.y, fabs(along.y) * pixel.x),
            .cell = {.glyph = raster_slope_glyph((Vec){along.x / pixel.x, along.y / pixel.y}),
                     .ink = {.color = color, .role = ROLE_TRAIL}},
        };
        for (int i = 0; i < CELL_DOTS; i++) {
            Vec off = {dot_places[i].x - 0.5, (dot_places[i].y - 1.5) * view->tall};
            piece.dot_along[i] = (float)vec_dot(off, along);
            piece.dot_aside[i] = (float)vec_cross(off, along);
        }
        draw_piece(canvas, tail, &piece);
    }
}
