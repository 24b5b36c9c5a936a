#include "term/changes.h"

#include <stdlib.h>

#include "sim/memory.h"

/* In the order of sending. A ball is wiped before it is drawn again, or it would smear. */
enum {
    RANK_TEXT,
    RANK_BALL_GONE,
    RANK_BALL,
    RANK_WALL,
    RANK_TRAIL_GONE,
    RANK_TRAIL,
    RANK_FADE,
    RANKS
};

/* Typical bytes. A frame pays for its query and for its SSH packet. */
enum { FRAME_BYTES = 48, MOVE_BYTES = 7, STYLE_BYTES = 10, LEAST_FRAME_BYTES = 140 };

/* The most of a frame that text and balls may take, so that the walls still get drawn. */
#define URGENT_SHARE 0.75

void changes_reset(Changes *changes, uint32_t cells, ColorDepth depth)
{
    changes_free(changes);
    changes->shown = memory_zeroed(cells, sizeof(Cell));
    changes->list = memory_zeroed(cells, sizeof(Change));
    changes->depth = depth;
}

void changes_free(Changes *changes)
{
    free(changes->shown);
    free(changes->list);
    *changes = (Changes){0};
}

static uint8_t rank_of(Cell shown, Cell wanted)
{
    if (wanted.role == ROLE_TEXT || shown.role == ROLE_TEXT)
        return RANK_TEXT;
    if (wanted.role == ROLE_BALL || shown.role == ROLE_BALL)
        return wanted.role == ROLE_BALL ? RANK_BALL : RANK_BALL_GONE;
    if (wanted.role >= ROLE_WALL || shown.role >= ROLE_WALL)
        return RANK_WALL;
    if (wanted.role == ROLE_EMPTY)
        return RANK_TRAIL_GONE;
    return shown.role == ROLE_EMPTY ? RANK_TRAIL : RANK_FADE;
}

static uint32_t visible_glyph(Cell cell)
{
    return cell.role == ROLE_EMPTY ? ' ' : cell.glyph;
}

static void compare(Changes *changes, uint32_t index, Cell wanted)
{
    Cell *shown = &changes->shown[index];
    if (cell_equal(*shown, wanted))
        return;
    Change change = {index, style_of(wanted, changes->depth), rank_of(*shown, wanted), 0};
    if (visible_glyph(*shown) == visible_glyph(wanted) &&
        style_equal(style_of(*shown, changes->depth), change.style)) {
        *shown = wanted;
        return;
    }
    const Change *last = changes->count ? &changes->list[changes->count - 1] : NULL;
    bool follows = last && last->cell + 1 == index;
    bool restyled = !style_equal(change.style, follows ? last->style : STYLE_PLAIN);
    change.bytes = (uint8_t)((wanted.glyph > 0x7f ? 3 : 1) + (follows ? 0 : MOVE_BYTES) +
                             (restyled ? STYLE_BYTES : 0));
    changes->list[changes->count++] = change;
    changes->bytes += change.bytes;
    changes->urgent_bytes += change.rank <= RANK_BALL ? change.bytes : 0;
}

/* The drawn cells go first, in the order of the balls: a slow link then follows the first few
 * properly, and does not flicker among them all. */
void changes_find(Changes *changes, Picture *picture)
{
    const Canvas *frame = &picture->frame;
    changes->count = 0;
    changes->bytes = FRAME_BYTES;
    changes->urgent_bytes = 0;
    for (uint32_t i = 0; i < frame->drawn.count; i++)
        compare(changes, frame->drawn.items[i], frame->cells[frame->drawn.items[i]]);
    for (uint32_t i = 0; i < picture->dirty.count; i++)
        if (!frame->drawn.has[picture->dirty.items[i]])
            compare(changes, picture->dirty.items[i], frame->cells[picture->dirty.items[i]]);
    cellset_clear(&picture->dirty);
}

double changes_wanted(const Changes *changes)
{
    double for_balls = FRAME_BYTES + changes->urgent_bytes / URGENT_SHARE;
    return lesser(changes->bytes, greater(for_balls, LEAST_FRAME_BYTES));
}

static void share_out(const Changes *changes, double allowance, double budgets[RANKS])
{
    double needs[RANKS] = {0};
    for (uint32_t i = 0; i < changes->count; i++)
        needs[changes->list[i].rank] += changes->list[i].bytes;
    double left = greater(allowance - FRAME_BYTES, 0);
    double rest = changes->bytes - FRAME_BYTES - changes->urgent_bytes;
    double reserved = lesser(rest, left * (1 - URGENT_SHARE));
    for (int rank = 0; rank < RANKS; rank++) {
        budgets[rank] = clamp(left - (rank <= RANK_BALL ? reserved : 0), 0, needs[rank]);
        left -= budgets[rank];
    }
}

bool changes_choose(Changes *changes, Picture *picture, double allowance)
{
    double budgets[RANKS];
    share_out(changes, allowance, budgets);
    uint32_t found = changes->count;
    changes->count = 0;
    changes->bytes = FRAME_BYTES;
    for (uint32_t i = 0; i < found; i++) {
        Change change = changes->list[i];
        if (budgets[change.rank] <= 0) {
            cellset_add(&picture->dirty, change.cell);
            continue;
        }
        budgets[change.rank] -= change.bytes;
        changes->bytes += change.bytes;
        changes->shown[change.cell] = picture->frame.cells[change.cell];
        changes->list[changes->count++] = change;
    }
    return changes->count < found;
}
