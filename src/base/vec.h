/* Points, vectors and boxes in world units. x grows to the right and y grows downward. */
#ifndef BASE_VEC_H
#define BASE_VEC_H

#include <math.h>
#include <stdbool.h>

/* The cast matters on 32-bit x86, where a bare constant is wider than a double that stores it. */
#define PI ((double)3.14159265358979323846)

typedef struct {
    double x, y;
} Vec;

typedef struct {
    Vec low, high;
} Box;

#define BOX_EMPTY ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* fmin and fmax cost a library call for the sake of NaN, which never arises here. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_min(int_max(value, low), high);
}

static inline Vec vec_add(Vec a, Vec b)
{
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_sub(Vec a, Vec b)
{
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_scale(Vec a, double factor)
{
    return (Vec){a.x * factor, a.y * factor};
}

static inline Vec vec_step(Vec from, Vec direction, double amount)
{
    return vec_add(from, vec_scale(direction, amount));
}

static inline double vec_dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vec_cross(Vec a, Vec b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double vec_length(Vec a)
{
    return sqrt(vec_dot(a, a));
}

/* Its heading, from -180 to 180. */
static inline double vec_degrees(Vec way)
{
    return atan2(way.y, way.x) * 180 / PI;
}

static inline bool vec_is_within(Vec a, Vec b, double distance)
{
    Vec apart = vec_sub(a, b);
    return vec_dot(apart, apart) <= distance * distance;
}

static inline double vec_distance(Vec a, Vec b)
{
    return vec_length(vec_sub(a, b));
}

/* Between two directions: from 0 to pi. */
static inline double vec_angle(Vec a, Vec b)
{
    return fabs(atan2(vec_cross(a, b), vec_dot(a, b)));
}

static inline bool vec_equal(Vec a, Vec b)
{
    return a.x == b.x && a.y == b.y;
}

/* A quarter turn, clockwise on screen. */
static inline Vec vec_turn(Vec a)
{
    return (Vec){-a.y, a.x};
}

/* By the angle whose cosine and sine `turn` holds. */
static inline Vec vec_rotate(Vec a, Vec turn)
{
    return vec_step(vec_scale(a, turn.x), vec_turn(a), turn.y);
}

/* The zero vector stays zero. */
static inline Vec vec_unit(Vec a)
{
    double length = vec_length(a);
    return length > 0 ? (Vec){a.x / length, a.y / length} : a;
}

static inline Vec vec_polar(double length, double radians)
{
    return (Vec){length * cos(radians), length * sin(radians)};
}

/* The same in degrees. It is exact at the quarter turns, so that an arc's end there lies just on a
 * wall's. */
static inline Vec vec_heading(double length, double degrees)
{
    int quarters = 0;
    Vec heading = vec_polar(length, remquo(degrees, 90, &quarters) * (PI / 180));
    for (int i = 0; i < (quarters % 4 + 4) % 4; i++)
        heading = vec_turn(heading);
    return heading;
}

static inline Box box_join(Box a, Box b)
{
    return (Box){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                 {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

static inline Box box_with(Box box, Vec point)
{
    return box_join(box, (Box){point, point});
}

/* From two opposite corners. */
static inline Box box_between(Vec one, Vec other)
{
    return box_with((Box){one, one}, other);
}

static inline Box box_grow(Box box, double margin)
{
    return (Box){{box.low.x - margin, box.low.y - margin},
                 {box.high.x + margin, box.high.y + margin}};
}

/* Neither side of `half` is negative. */
static inline Box box_centred(Vec centre, Vec half)
{
    return (Box){vec_sub(centre, half), vec_add(centre, half)};
}

static inline Box box_around(Vec centre, double radius)
{
    return box_grow((Box){centre, centre}, radius);
}

static inline bool box_holds(Box box, Vec point)
{
    return point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y &&
           point.y <= box.high.y;
}

/* The nearest point of the box. */
static inline Vec box_clamp(Box box, Vec point)
{
    return (Vec){clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y)};
}

static inline Vec box_centre(Box box)
{
    return vec_scale(vec_add(box.low, box.high), 0.5);
}

static inline Vec box_size(Box box)
{
    return vec_sub(box.high, box.low);
}

#endif
