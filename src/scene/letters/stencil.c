#include "scene/letters/stencil.h"

#include <stdlib.h>

#include "scene/letters/contour.h"

/* Share of the world that stays free on each side. */
#define MARGIN 0.04

/* In pixels, and pixels a second. */
#define BALL_RADIUS 0.18
#define BALL_SCATTER 0.1
#define BALL_SPEED 5.0

/* World units. Paint stays a radius from the walls, so a larger ball leaves a dark rim. */
#define MOST_RADIUS 0.9

/* Each ball has so many pixels to paint; but where those are large, at most this area of the world.
 */
#define PIXELS_PER_BALL 5.0
#define AREA_PER_BALL 120.0

/* More would only hide the paint. */
enum { MOST_USUAL_BALLS = 400 };

typedef struct {
    Scene *scene;
    Box frame;
    Vec corner, pixel; /* from pixels to the world */
} Cutter;

/* The pixels within one outline. */
typedef struct {
    const Vec *pixels;
    uint32_t area, balls;
    Random random;
    Color ink;
} Part;

double stencil_pixel(Layout layout, Vec pixels, double pixel_aspect)
{
    Vec room = vec_scale(layout_world_size(layout), 1 - 2 * MARGIN);
    return lesser(room.x / (pixels.x + 2 * CONTOUR_SWELL),
                  room.y / (pixels.y + 2 * CONTOUR_SWELL) / pixel_aspect);
}

/* Five decimals are far finer than a pixel, and keep a saved scene short. */
static Vec in_world(const Cutter *cutter, Vec point)
{
    return (Vec){round(1e5 * (cutter->corner.x + point.x * cutter->pixel.x)) / 1e5,
                 round(1e5 * (cutter->corner.y + point.y * cutter->pixel.y)) / 1e5};
}

/* Plain ink is a sweep of hues, unless other ink has colours of its own. */
static Color color_at(const Cutter *cutter, Vec point, Color ink)
{
    if (isnan(cutter->scene->stencil.hue))
        return ink == PIXEL_PLAIN ? 0xffffff : ink;
    return color_wheel(cutter->scene->stencil.hue +
                       LETTER_SWEEP * in_world(cutter, point).x / cutter->scene->world.size.x);
}

static void add_wall(void *context, Segment side, Color ink)
{
    const Cutter *cutter = context;
    scene_add_shape(cutter->scene,
                    shape_segment(in_world(cutter, side.a), in_world(cutter, side.b)),
                    color_at(cutter, segment_point(side, 0.5), ink));
}

/* Moves the part that holds a pixel out of `left` and into `pixels`, by a flood fill. */
static Part take_part(const Bitmap *bitmap, Bitmap *left, int x, int y, Vec *pixels,
                      const Cutter *cutter)
{
    uint32_t area = 0;
    uint64_t fingerprint = 0;
    Color ink = bitmap_at(left, x, y);
    pixels[area++] = (Vec){x, y};
    left->ink[y * left->width + x] = PIXEL_BLANK;
    for (uint32_t i = 0; i < area; i++) {
        Vec offset = vec_sub(pixels[i], cutter->frame.low);
        fingerprint = (fingerprint * 1009 + (uint64_t)offset.y) * 10007 + (uint64_t)offset.x;
        for (int near = 0; near < 9; near++) {
            int near_x = (int)pixels[i].x + near % 3 - 1, near_y = (int)pixels[i].y + near / 3 - 1;
            bool joins =
                near % 2 == 1 || (bitmap_at(bitmap, near_x, (int)pixels[i].y) == PIXEL_BLANK &&
                                  bitmap_at(bitmap, (int)pixels[i].x, near_y) == PIXEL_BLANK);
            if (joins && bitmap_at(left, near_x, near_y) == ink) {
                left->ink[near_y * left->width + near_x] = PIXEL_BLANK;
                pixels[area++] = (Vec){near_x, near_y};
            }
        }
    }
    return (Part){pixels, area, 0, random_stream(cutter->scene->world.seed, fingerprint), ink};
}

/* From left to right. Returns how many there are, and adds up their `area`. */
static uint32_t find_parts(const Bitmap *bitmap, const Cutter *cutter, Vec *pixels, Part **parts,
                           uint32_t *area)
{
    Bitmap left = *bitmap;
    left.ink = memory_copy(bitmap->ink, (size_t)left.width * (size_t)left.height, sizeof(Color));
    uint32_t count = 0;
    for (int x = 0; x < left.width; x++) {
        for (int y = 0; y < left.height; y++) {
            if (bitmap_at(&left, x, y) == PIXEL_BLANK)
                continue;
            APPEND(*parts, count, take_part(bitmap, &left, x, y, pixels + *area, cutter));
            *area += (*parts)[count - 1].area;
        }
    }
    free(left.ink);
    return count;
}

/* A part's balls start spread evenly over its pixels. */
static void add_ball(const Cutter *cutter, Part *part, uint32_t number)
{
    Vec pixel = part->pixels[(uint32_t)((number + 0.5) * part->area / part->balls)];
    Vec place =
        random_point(&part->random, box_around(vec_add(pixel, (Vec){0.5, 0.5}), BALL_SCATTER));
    Ball ball = {.pos = in_world(cutter, place),
                 .radius =
                     lesser(BALL_RADIUS * lesser(cutter->pixel.x, cutter->pixel.y), MOST_RADIUS)};
    /* A large part has few balls for its size, so those are faster. */
    double speed = greater(BALL_SPEED, sqrt(part->area) / 2) * cutter->pixel.y;
    ball.vel = slanted_heading(&part->random, lesser(speed, USUAL_SPEED));
    scene_add_ball(cutter->scene, ball, STYLE_IN(color_at(cutter, place, part->ink)));
}

/* Balls go to the parts in turn, so that every part has one however few are asked for. */
static void add_balls(const Cutter *cutter, const Bitmap *bitmap, uint32_t wanted,
                      uint32_t balls_each)
{
    Vec *pixels = memory_zeroed((size_t)bitmap->width * (size_t)bitmap->height, sizeof(Vec));
    Part *parts = NULL;
    uint32_t area = 0, count = find_parts(bitmap, cutter, pixels, &parts, &area);
    double pixels_each =
        clamp(AREA_PER_BALL / (cutter->pixel.x * cutter->pixel.y), 1, PIXELS_PER_BALL);
    double total = wanted       ? wanted
                   : balls_each ? balls_each * count
                                : lesser(area / pixels_each, MOST_USUAL_BALLS);
    uint32_t turns = 0;
    for (Part *part = parts; part < parts + count; part++) {
        part->balls = (uint32_t)ceil(balls_each ? total / count : total * part->area / area);
        turns = part->balls > turns ? part->balls : turns;
    }
    for (uint32_t turn = 0; turn < turns; turn++)
        for (Part *part = parts; part < parts + count; part++)
            if (turn < part->balls)
                add_ball(cutter, part, turn);
    free(parts);
    free(pixels);
}

void stencil_make(Scene *scene, Layout layout, const Bitmap *bitmap, Box frame, uint32_t balls_each)
{
    Random random = random_stream(scene->world.seed, STREAM_LAYOUT);
    double width = stencil_pixel(layout, box_size(frame), bitmap->pixel_aspect);
    Vec size = scene->world.size, pixel = {width, width * bitmap->pixel_aspect};
    Vec middle = box_centre(frame);
    Vec corner = {size.x / 2 - middle.x * pixel.x, size.y / 2 - middle.y * pixel.y};
    Cutter cutter = {scene, frame, corner, pixel};
    scene->stencil.hue = random_between(&random, 0, 1);
    for (int i = 0; i < bitmap->width * bitmap->height; i++)
        if (bitmap->ink[i] != PIXEL_BLANK && bitmap->ink[i] != PIXEL_PLAIN)
            scene->stencil.hue = NAN;

    scene->world.collide = false;
    scene->trail = INFINITY;
    scene->solid_paint = true;
    scene->stencil.pixel = width;
    scene->border = false;
    contour_trace(bitmap, add_wall, &cutter);
    scene->stencil.shape_count = scene->world.shape_count;
    add_balls(&cutter, bitmap, layout.balls, balls_each);
}
