#include "term/pairs.h"

#include <curses.h>
#include <stdlib.h>
#include <term.h>

#include "base/memory.h"
#include "term/entry.h"

/* Direct colour has more colours than curses has pairs. The first EXACT_PAIRS colours get their
 * own. Later ones are rounded to LEVELS a channel, which is within 6 of 255, so they always fit. */
enum {
    EXACT_PAIRS = 4096,
    LEVELS = 23,
    DIRECT_PAIRS = EXACT_PAIRS + LEVELS * LEVELS * LEVELS,
    INDEXED_PAIRS = 256,
    ANSI_COLORS = 8,
    SLOTS = 20011, /* of the hash table: a prime, with room to spare */
};

typedef struct {
    int color;
    short pair; /* 0 in a free slot */
} Slot;

static Slot *slots;
static short used, most;

ColorDepth pairs_start(void)
{
    /* Without default colours, curses would paint the background black. */
    if (!has_colors() || start_color() == ERR || use_default_colors() == ERR)
        return DEPTH_NONE;
    bool direct = entry_has_direct_color();
    int wanted = direct ? DIRECT_PAIRS : INDEXED_PAIRS;
    slots = memory_zeroed(SLOTS, sizeof *slots);
    used = 0;
    most = (short)(wanted < COLOR_PAIRS ? wanted : COLOR_PAIRS - 1);
    /* Setting the last pair first sizes curses' table once. Older releases keep stale pointers
     * into it when it grows. */
    init_extended_pair(most, 1, -1);
    if (direct)
        return DEPTH_DIRECT;
    return COLORS >= 256 ? DEPTH_256 : COLORS >= 16 ? DEPTH_16 : COLORS >= 8 ? DEPTH_8 : DEPTH_NONE;
}

void pairs_stop(void)
{
    free(slots);
    slots = NULL;
}

static Slot *slot_for(int color)
{
    int index = color % SLOTS;
    while (slots[index].pair && slots[index].color != color)
        index = (index + 1) % SLOTS;
    return &slots[index];
}

static int rounded(int color)
{
    int result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int level = ((color >> shift & 0xff) * (LEVELS - 1) + 127) / 255;
        result |= (level * 255 + LEVELS / 2) / (LEVELS - 1) << shift;
    }
    return result;
}

/* An entry such as xterm-direct256 keeps the numbers below its CO for the palette, and those would
 * be pure blues. The least green that there is lifts them clear of it. */
static int number_of(int color)
{
    bool taken = entry_has_direct_color() && color >= ANSI_COLORS && color < tigetnum("CO");
    return taken ? color | 0x100 : color;
}

short pairs_find(int color)
{
    if (color < 0 || !slots)
        return 0;
    Slot *slot = slot_for(color);
    if (!slot->pair && used >= EXACT_PAIRS - ANSI_COLORS && color >= ANSI_COLORS) {
        color = rounded(color);
        slot = slot_for(color);
    }
    if (!slot->pair && used < most && init_extended_pair(used + 1, number_of(color), -1) == OK)
        *slot = (Slot){color, ++used};
    return slot->pair;
}
