/* Numbers to and from text. The program never sets LC_NUMERIC, so the point is always a point. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double low, high;
    const char *words; /* "from 0 to 1" */
} Range;

/* A struct, so that a call can stand among printf's arguments. */
typedef struct {
    char text[32];
} NumberText;

/* Reads exactly `length` bytes of a string as a decimal number, "inf" or "nan". */
bool number_parse(const char *text, size_t length, double *value);

/* The same for a whole number that is not negative, to its last digit. */
bool number_parse_whole(const char *text, size_t length, uint64_t *value);

/* Short where it can be, and it always reads back as the same double. */
NumberText number_format(double value);

/* Equal, or both NAN, which stands for "not given". */
static inline bool number_same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* A law that is weaker than this could move no ball by a bit in the longest run, and the speeds and
 * times that follow from it would underflow. So it counts as 0. */
static inline double number_unless_negligible(double value)
{
    return fabs(value) < 1e-100 ? 0 : value;
}

/* The largest of 1, 2 or 5 times a power of ten that is no more than `most`. */
static inline double number_round_step(double most)
{
    double unit = pow(10, floor(log10(most))), times = most / unit;
    return unit * (times < 2 ? 1 : times < 5 ? 2 : 5);
}

/* The nearest multiple of the largest power of ten that is no more than `most`. It is the very
 * double that its short decimal reads as. */
static inline double number_round(double value, double most)
{
    double digits = -floor(log10(most)), power = pow(10, fabs(digits));
    return (digits > 0 ? round(value * power) / power : round(value / power) * power) + 0.0;
}

static inline bool range_holds(Range range, double value)
{
    return value >= range.low && value <= range.high;
}

#endif
