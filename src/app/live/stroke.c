#include "app/live/stroke.h"

#include "base/segment.h"

/* In rows: a step; how far a straight stroke may stray, besides a share of its length; how far the
 * chain may stray from the blurred path; and the gap that is closed, in a stroke that is so long.
 */
#define STEP 0.5
#define STRAIGHT_ERROR 0.9
#define STRAIGHT_SHARE 0.02
#define CHAIN_ERROR 0.14
#define CLOSING_GAP 1.6
#define LEAST_LOOP 6.0

/* Radians. A turn of more than this within so many steps each way is a corner. */
#define CORNER_TURN 1.15
enum { CORNER_STEPS = 4 };

/* These spread a point over about a row and a half. */
enum { BLUR_PASSES = 18 };

void stroke_add(Stroke *stroke, Vec point)
{
    if (stroke->count > 0 && vec_equal(stroke->points[stroke->count - 1], point))
        return;
    if (stroke->count == MOST_STROKE_POINTS) {
        stroke->count = 0;
        for (int i = 0; i < MOST_STROKE_POINTS; i += 2)
            stroke->points[stroke->count++] = stroke->points[i];
    }
    stroke->points[stroke->count++] = point;
}

static double length_of(const Stroke *stroke)
{
    double length = 0;
    for (int i = 1; i < stroke->count; i++)
        length += vec_distance(stroke->points[i - 1], stroke->points[i]);
    return length;
}

/* The stroke's own points stay, since any of them may be a corner. */
static void resample(const Stroke *from, double step, Stroke *even)
{
    even->count = 0;
    for (int i = 1; i < from->count; i++) {
        Segment piece = {from->points[i - 1], from->points[i]};
        int steps = (int)clamp(round(vec_distance(piece.a, piece.b) / step), 1, MOST_STROKE_POINTS);
        for (int k = 0; k < steps; k++)
            stroke_add(even, segment_point(piece, (double)k / steps));
    }
    stroke_add(even, from->points[from->count - 1]);
}

static double turn_at(const Stroke *even, int i)
{
    if (i < CORNER_STEPS || i + CORNER_STEPS >= even->count)
        return 0;
    Vec in = vec_sub(even->points[i], even->points[i - CORNER_STEPS]),
        out = vec_sub(even->points[i + CORNER_STEPS], even->points[i]);
    return vec_angle(in, out);
}

static void blur(Stroke *even)
{
    bool pinned[MOST_STROKE_POINTS] = {false};
    for (int i = 0; i < even->count; i++) {
        double turn = turn_at(even, i);
        pinned[i] = turn > CORNER_TURN;
        for (int k = 1; k <= CORNER_STEPS && pinned[i]; k++)
            pinned[i] = turn > turn_at(even, i - k) && turn >= turn_at(even, i + k);
    }
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        Vec before = even->points[0];
        for (int i = 1; i + 1 < even->count; i++) {
            Vec own = even->points[i];
            if (!pinned[i])
                even->points[i] =
                    vec_scale(vec_step(vec_add(before, even->points[i + 1]), own, 2), 0.25);
            before = own;
        }
    }
}

/* Of the points between two, the one that lies furthest from their chord; or 0 if none is more than
 * `error` away. */
static int furthest(const Stroke *stroke, int first, int last, double error)
{
    int found = 0;
    for (int i = first + 1; i < last; i++) {
        double distance = segment_distance((Segment){stroke->points[first], stroke->points[last]},
                                           stroke->points[i]);
        if (distance > error) {
            error = distance;
            found = i;
        }
    }
    return found;
}

/* The method of Douglas and Peucker. It adds the points that it keeps after the first. */
static void simplify(const Stroke *even, int first, int last, double error, Stroke *chain)
{
    int split = furthest(even, first, last, error);
    if (split == 0) {
        stroke_add(chain, even->points[last]);
        return;
    }
    simplify(even, first, split, error, chain);
    simplify(even, split, last, error, chain);
}

void stroke_smooth(Stroke *stroke, double row)
{
    Vec start = stroke->points[0], *end = &stroke->points[stroke->count - 1];
    double chord = vec_distance(start, *end), length = length_of(stroke);
    if (furthest(stroke, 0, stroke->count - 1, STRAIGHT_ERROR * row + STRAIGHT_SHARE * chord) ==
        0) {
        stroke->count = 1;
        stroke_add(stroke, *end);
        return;
    }
    if (length > LEAST_LOOP * row && chord < CLOSING_GAP * row + STRAIGHT_SHARE * length)
        *end = start;
    Stroke even;
    resample(stroke, greater(STEP * row, 2 * length / MOST_STROKE_POINTS), &even);
    blur(&even);
    stroke->count = 1;
    simplify(&even, 0, even.count - 1, CHAIN_ERROR * row, stroke);
}
