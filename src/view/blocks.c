#include "view/blocks.h"

#include "base/memory.h"
#include "view/canvas.h"

#define LOWER(eighths) (WHOLE_MASK << SAMPLES_X * (SAMPLES_Y - (eighths)))
#define LEFT(quarters) (WHOLE_MASK / 0xf * ((1U << (quarters)) - 1))
#define UPPER_LEFT (LEFT(2) & ~LOWER(4))
#define UPPER_RIGHT (~LEFT(2) & ~LOWER(4))
#define LOWER_LEFT (LEFT(2) & LOWER(4))
#define LOWER_RIGHT (~LEFT(2) & LOWER(4))

/* The earlier wins a tie. */
static const struct {
    uint32_t ink;
    uint16_t glyph;
} blocks[] = {
    {WHOLE_MASK, GLYPH_FULL}, {LOWER(4), 0x2584},     {~LOWER(4), 0x2580},   {LEFT(2), 0x258c},
    {~LEFT(2), 0x2590},       {LOWER_LEFT, 0x2596},   {LOWER_RIGHT, 0x2597}, {UPPER_LEFT, 0x2598},
    {UPPER_RIGHT, 0x259d},    {~UPPER_RIGHT, 0x2599}, {~UPPER_LEFT, 0x259f}, {~LOWER_RIGHT, 0x259b},
    {~LOWER_LEFT, 0x259c},    {LOWER(1), 0x2581},     {LOWER(2), 0x2582},    {LOWER(3), 0x2583},
    {LOWER(5), 0x2585},       {LOWER(6), 0x2586},     {LOWER(7), 0x2587},    {LEFT(1), 0x258e},
    {LEFT(3), 0x258a},
};

enum { QUADRANT_BLOCKS = 13 };

/* What ink outside the shape costs, against 1 for a sample that gets none. Less than that makes
 * thin things hold together. */
static const double spill_costs[] = {[FIT_CRISP] = 0.8, [FIT_SMOOTH] = 0.7, [FIT_EITHER] = 1};

static Block search(uint32_t mask, Fit fit)
{
    Block best = {.glyph = ' '};
    double least = count_bits(mask);
    for (size_t i = 0; i < COUNT_OF(blocks) * (fit == FIT_EITHER ? 2 : 1); i++) {
        bool swapped = i >= COUNT_OF(blocks);
        uint32_t ink = blocks[i % COUNT_OF(blocks)].ink, wanted = swapped ? ~mask : mask;
        double cost = count_bits(wanted & ~ink) + spill_costs[fit] * count_bits(ink & ~wanted);
        /* Quadrants make even steps along a slanted line, and a mixture makes beads. */
        if (fit == FIT_CRISP && i >= QUADRANT_BLOCKS && cost > 0)
            cost += 3;
        if (cost < least) {
            least = cost;
            best = (Block){
                blocks[i % COUNT_OF(blocks)].glyph,
                (uint8_t)(255 * int_min(count_bits(wanted), count_bits(ink)) / count_bits(ink)),
                swapped};
        }
    }
    return best;
}

/* The same few edges come up over and over, so the last answers are kept. */
Block blocks_fit(uint32_t mask, Fit fit)
{
    enum { CACHE_BITS = 11 };
    static struct Answer {
        uint32_t mask;
        Block block;
    } answers[FIT_EITHER + 1][1 << CACHE_BITS];
    struct Answer *answer = &answers[fit][mask * 0x9e3779b1U >> (32 - CACHE_BITS)];
    if (answer->mask != mask || !answer->block.glyph)
        *answer = (struct Answer){mask, search(mask, fit)};
    return answer->block;
}
