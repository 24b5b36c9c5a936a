#include "base/random.h"

static uint64_t random_bits(Random *random)
{
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

Random random_stream(uint64_t seed, uint64_t stream)
{
    Random random = {seed};
    random.state = random_bits(&random) + stream;
    return (Random){random_bits(&random)};
}

uint32_t random_below(Random *random, uint32_t limit)
{
    return (uint32_t)((random_bits(random) >> 32) * limit >> 32);
}

double random_between(Random *random, double low, double high)
{
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

double random_either_way(Random *random, double least, double most)
{
    double size = random_between(random, least, most);
    return random_below(random, 2) ? size : -size;
}

/* The direction of a point in a ring. Sines differ between C libraries, and their tables would add
 * a tenth to the program's memory. */
Vec random_heading(Random *random, double length)
{
    Vec point;
    do
        point = random_point(random, box_around((Vec){0, 0}, 1));
    while (vec_dot(point, point) > 1 || vec_dot(point, point) < 0.01);
    return vec_scale(vec_unit(point), length);
}

Vec random_point(Random *random, Box box)
{
    double x = random_between(random, box.low.x, box.high.x);
    return (Vec){x, random_between(random, box.low.y, box.high.y)};
}
