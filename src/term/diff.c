#include "term/diff.h"

#include <stdlib.h>

#include "base/memory.h"

/* In the order of sending. Paint is what permanent trails add, and is never wrong for being late.
 */
enum {
    RANK_TEXT,
    RANK_BALL_GONE,
    RANK_BALL,
    RANK_WALL,
    RANK_TRAIL_GONE,
    RANK_TRAIL,
    RANK_PAINT,
    RANKS
};

/* Typical bytes. A frame pays for its query and for its SSH packet. */
enum { FRAME_BYTES = 48, MOVE_BYTES = 7, STYLE_BYTES = 10, DIRECT_STYLE_BYTES = 16 };

/* A frame is busy if it has more changes than the first, other than faint ones. Light is in samples
 * times shades, so a faint change is less than a quarter of a full cell. */
enum { BUSY_CHANGES = 550, FAINT_LIGHT = SAMPLES * SHADES / 4 };

/* Of the bytes, what paint gets even while there are other changes. */
#define PAINT_SHARE 0.3

void diff_reset(FrameDiff *diff, uint32_t cells, Theme theme)
{
    diff_free(diff);
    diff->shown = memory_zeroed(cells, sizeof(Shown));
    diff->list = memory_zeroed(cells, sizeof(Change));
    diff->theme = theme;
    cellset_init(&diff->owed, cells);
    for (uint32_t cell = 0; cell < cells; cell++)
        cellset_add(&diff->owed, cell);
}

void diff_free(FrameDiff *diff)
{
    free(diff->shown);
    free(diff->list);
    cellset_free(&diff->owed);
    *diff = (FrameDiff){0};
}

void diff_restyle(FrameDiff *diff, const Picture *picture, Theme theme)
{
    diff->theme = theme;
    for (uint32_t cell = 0; cell < canvas_size(&picture->frame); cell++)
        if (diff->shown[cell].role != ROLE_EMPTY)
            cellset_add(&diff->owed, cell);
}

/* A cell that was not `drawn` in this frame shows just the walls and the paint. */
static uint8_t rank_of(Shown shown, Shown wanted, bool drawn)
{
    if (wanted.role == ROLE_TEXT || shown.role == ROLE_TEXT)
        return RANK_TEXT;
    if (wanted.role == ROLE_BALL || shown.role == ROLE_BALL)
        return wanted.role == ROLE_BALL ? RANK_BALL : RANK_BALL_GONE;
    if (wanted.role == ROLE_LETTER || shown.role == ROLE_LETTER)
        return RANK_WALL;
    bool wall_was_shown = shown.role == ROLE_WALL || shown.role == ROLE_GLOW;
    if (wall_was_shown != (wanted.role == ROLE_WALL || wanted.role == ROLE_GLOW))
        return RANK_WALL;
    if (wanted.role == ROLE_EMPTY)
        return RANK_TRAIL_GONE;
    return drawn || shown.role > wanted.role ? RANK_TRAIL : RANK_PAINT;
}

static Shown shown_of(const Cell *cell, Appearance look)
{
    int front = cell->ink.mask ? count_bits(cell->ink.mask) : 2 * count_bits(cell->glyph & 0xff),
        back = count_bits(cell->behind.mask);
    return (Shown){look, cell->ink.color,
                   (int16_t)(front * (SHADES - cell->ink.shade + cell->ink.tone) +
                             back * (SHADES - cell->behind.shade + cell->behind.tone)),
                   (int16_t)(front + back), cell->ink.role};
}

/* A ball's outline is never late. */
static bool is_faint(Shown shown, Shown wanted)
{
    bool keeps_outline =
        wanted.look.glyph == shown.look.glyph || int_min(wanted.area, shown.area) == SAMPLES;
    return shown.role == wanted.role && shown.color == wanted.color &&
           abs(wanted.light - shown.light) < FAINT_LIGHT &&
           (wanted.role == ROLE_TRAIL || (wanted.role == ROLE_BALL && keeps_outline));
}

static void compare(FrameDiff *diff, const Canvas *frame, uint32_t index)
{
    const Cell *cell = &frame->cells[index];
    Shown *shown = &diff->shown[index];
    if (cell->ink.role == ROLE_EMPTY && shown->role == ROLE_EMPTY)
        return;
    Shown wanted = shown_of(cell, appearance_of(cell, &diff->theme));
    if (appearance_equal(shown->role == ROLE_EMPTY ? BLANK : shown->look, wanted.look)) {
        *shown = wanted;
        return;
    }
    Change change = {index, wanted.look, rank_of(*shown, wanted, frame->drawn.has[index]),
                     .faint = is_faint(*shown, wanted)};
    const Change *last = diff->count ? &diff->list[diff->count - 1] : NULL;
    bool follows = last && last->cell + 1 == index;
    Style before = follows ? last->look.style : STYLE_PLAIN, style = change.look.style;
    int restyled = (style.color != before.color) + (style.behind != before.behind);
    change.bytes = (uint8_t)((wanted.look.glyph > 0x7f ? 3 : 1) + (follows ? 0 : MOVE_BYTES) +
                             restyled * (diff->theme.depth == DEPTH_DIRECT ? DIRECT_STYLE_BYTES
                                                                           : STYLE_BYTES));
    diff->list[diff->count++] = change;
}

/* In a busy frame, most changes are a tail or a highlight that has gone one small step. Those wait
 * until they have added up, or the picture has calmed down. The bytes are of those that are left.
 */
static void sift_and_count(FrameDiff *diff)
{
    uint32_t found = diff->count, plain = 0;
    for (uint32_t i = 0; i < found; i++)
        plain += !diff->list[i].faint;
    diff->defers = plain > BUSY_CHANGES && plain < found;
    diff->count = 0;
    diff->bytes = diff->moving_bytes = FRAME_BYTES;
    for (const Change *change = diff->list; change < diff->list + found; change++) {
        if (diff->defers && change->faint) {
            cellset_add(&diff->owed, change->cell);
            continue;
        }
        bool moves = change->rank == RANK_BALL_GONE || change->rank == RANK_BALL ||
                     change->rank == RANK_TRAIL_GONE || change->rank == RANK_TRAIL;
        diff->bytes += change->bytes;
        diff->moving_bytes += moves ? change->bytes : 0;
        diff->list[diff->count++] = *change;
    }
}

/* The drawn cells go first, in the order of the balls. */
void diff_find(FrameDiff *diff, const Picture *picture)
{
    const Canvas *frame = &picture->frame;
    diff->count = 0;
    for (uint32_t i = 0; i < frame->drawn.count; i++)
        compare(diff, frame, frame->drawn.items[i]);
    CellSet *owed = &diff->owed;
    for (uint32_t i = 0; i < picture->restored.count; i++)
        cellset_add(owed, picture->restored.items[i]);
    for (uint32_t i = 0; i < owed->count; i++)
        if (!frame->drawn.has[owed->items[i]])
            compare(diff, frame, owed->items[i]);
    cellset_clear(owed);
    sift_and_count(diff);
}

static void share_out(const FrameDiff *diff, double allowance, double budgets[RANKS])
{
    double needs[RANKS] = {0};
    for (uint32_t i = 0; i < diff->count; i++)
        needs[diff->list[i].rank] += diff->list[i].bytes;
    double left = greater(allowance - FRAME_BYTES, 0);
    double reserved = lesser(needs[RANK_PAINT], left * PAINT_SHARE);
    for (int rank = 0; rank < RANKS; rank++) {
        budgets[rank] = clamp(left - (rank < RANK_PAINT ? reserved : 0), 0, needs[rank]);
        left -= budgets[rank];
    }
    /* Balls are wiped and drawn in step, or most of them would be missing most of the time. */
    double for_balls = budgets[RANK_BALL_GONE] + budgets[RANK_BALL];
    double needed = needs[RANK_BALL_GONE] + needs[RANK_BALL];
    if (for_balls < needed) {
        budgets[RANK_BALL] = for_balls * needs[RANK_BALL] / needed;
        budgets[RANK_BALL_GONE] = for_balls - budgets[RANK_BALL];
    }
}

bool diff_choose(FrameDiff *diff, const Picture *picture, double allowance)
{
    double budgets[RANKS];
    share_out(diff, allowance, budgets);
    uint32_t found = diff->count;
    diff->count = 0;
    diff->bytes = FRAME_BYTES;
    diff->torn = false;
    for (uint32_t i = 0; i < found; i++) {
        Change change = diff->list[i];
        if (budgets[change.rank] <= 0) {
            cellset_add(&diff->owed, change.cell);
            diff->torn |= change.rank != RANK_PAINT;
            continue;
        }
        budgets[change.rank] -= change.bytes;
        diff->bytes += change.bytes;
        diff->shown[change.cell] = shown_of(&picture->frame.cells[change.cell], change.look);
        diff->list[diff->count++] = change;
    }
    return diff->count < found;
}
