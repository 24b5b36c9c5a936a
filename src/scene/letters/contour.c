#include "scene/letters/contour.h"

#include <stdint.h>
#include <stdlib.h>

/* A place where the walk along the pixels' sides turns. */
typedef struct {
    Vec at, in, out;
    bool junction; /* two ink pixels touch here, and only here */
} Corner;

typedef struct {
    Corner *corners;
    Vec *points;
    uint32_t corner_count, point_count;
    Color ink;
} Loop;

static Color ink_ahead(const Bitmap *bitmap, Vec at, Vec heading, double side)
{
    Vec middle = vec_step(vec_step(at, heading, 0.5), vec_turn(heading), side / 2);
    return bitmap_at(bitmap, (int)floor(middle.x), (int)floor(middle.y));
}

/* Walks once round, from the top side of a pixel, with the ink on its right hand. It marks the top
 * sides that it passes. */
static void walk(const Bitmap *bitmap, Vec start, bool *walked, Loop *loop)
{
    Vec at = start, heading = {1, 0};
    do {
        if (heading.x == 1)
            walked[(int)at.y * bitmap->width + (int)at.x] = true;
        at = vec_add(at, heading);
        Color on_right = ink_ahead(bitmap, at, heading, 1),
              passed = ink_ahead(bitmap, vec_sub(at, heading), heading, -1);
        bool right = on_right == loop->ink;
        bool left = ink_ahead(bitmap, at, heading, -1) == loop->ink &&
                    (right || (on_right == PIXEL_BLANK && passed == PIXEL_BLANK));
        if (!left && right)
            continue;
        Corner corner = {at, heading, vec_scale(vec_turn(heading), left ? -1 : 1), left && !right};
        APPEND(loop->corners, loop->corner_count, corner);
        heading = corner.out;
    } while (!vec_equal(at, start) || heading.x != 1);
}

static bool is_cut_off(const Loop *loop, uint32_t index)
{
    uint32_t count = loop->corner_count;
    Corner corner = loop->corners[index];
    Corner before = loop->corners[(index + count - 1) % count];
    Corner after = loop->corners[(index + 1) % count];
    bool convex = vec_cross(corner.in, corner.out) > 0;
    return corner.junction ||
           (convex && ((before.junction && vec_distance(before.at, corner.at) == 1) ||
                       (after.junction && vec_distance(after.at, corner.at) == 1)));
}

static void cut_corners(Loop *loop)
{
    loop->points = memory_zeroed(2 * (size_t)loop->corner_count, sizeof(Vec));
    for (uint32_t i = 0; i < loop->corner_count; i++) {
        Corner corner = loop->corners[i];
        uint32_t next = (i + 1) % loop->corner_count;
        double cut = is_cut_off(loop, i) ? 0.5 : 0;
        loop->points[loop->point_count++] = vec_step(corner.at, corner.in, -cut);
        /* Two cuts that are one side apart meet in the middle of it. */
        if (cut > 0 &&
            (!is_cut_off(loop, next) || vec_distance(corner.at, loop->corners[next].at) > 1))
            loop->points[loop->point_count++] = vec_step(corner.at, corner.out, cut);
    }
}

/* Moves a point outward so that both its sides move by the swell. False if they are in line. */
static bool swollen(const Loop *loop, uint32_t index, Vec *point)
{
    uint32_t count = loop->point_count;
    Vec at = loop->points[index];
    Vec in = vec_sub(at, loop->points[(index + count - 1) % count]);
    Vec out = vec_sub(loop->points[(index + 1) % count], at);
    Vec one = vec_turn(vec_unit(in)), other = vec_turn(vec_unit(out));
    *point = vec_step(at, vec_add(one, other), -CONTOUR_SWELL / (1 + vec_dot(one, other)));
    return vec_cross(in, out) != 0;
}

static void visit_sides(const Loop *loop, SideVisitor *visit, void *context)
{
    Segment side = {{0, 0}, {0, 0}};
    for (uint32_t last = loop->point_count; last > 0 && !swollen(loop, last - 1, &side.a);)
        last--;
    for (uint32_t i = 0; i < loop->point_count; i++) {
        if (!swollen(loop, i, &side.b))
            continue;
        visit(context, side, loop->ink);
        side.a = side.b;
    }
}

void contour_trace(const Bitmap *bitmap, SideVisitor *visit, void *context)
{
    bool *walked = memory_zeroed((size_t)bitmap->width * (size_t)bitmap->height, sizeof *walked);
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            Color ink = bitmap_at(bitmap, x, y);
            if (ink == PIXEL_BLANK || bitmap_at(bitmap, x, y - 1) == ink ||
                walked[y * bitmap->width + x])
                continue;
            Loop loop = {.ink = ink};
            walk(bitmap, (Vec){x, y}, walked, &loop);
            cut_corners(&loop);
            visit_sides(&loop, visit, context);
            free(loop.corners);
            free(loop.points);
        }
    }
    free(walked);
}
