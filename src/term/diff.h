/* Keeps a copy of what the terminal shows, and picks the changes that matter most when the link
 * cannot carry them all. What is left over is owed, so no cell is stale for long. */
#ifndef TERM_DIFF_H
#define TERM_DIFF_H

#include "view/appearance.h"
#include "view/picture.h"

typedef struct {
    uint32_t cell;
    Appearance look;
    uint8_t rank, bytes;
    bool faint; /* the eye would miss it among much else that moves */
} Change;

/* All zero for a blank, so that the memory of an empty screen is never touched. */
typedef struct {
    Appearance look;
    Color color;         /* the scene's */
    int16_t light, area; /* the second in samples */
    uint8_t role;
} Shown;

typedef struct {
    Shown *shown;
    CellSet owed; /* cells that had to wait */
    Theme theme;
    Change *list; /* after diff_choose, just those to send */
    uint32_t count;
    double bytes;        /* an estimate for the list */
    double moving_bytes; /* and for the balls and tails that diff_find found */
    bool defers;         /* diff_find left out faint changes */
    bool torn;           /* diff_choose left out more than paint */
} FrameDiff;

/* Starts from a blank terminal of so many cells. `diff` starts as all zero. */
void diff_reset(FrameDiff *diff, uint32_t cells, Theme theme);
void diff_free(FrameDiff *diff);

/* Changes the theme, and owes the terminal every cell that it shows. */
void diff_restyle(FrameDiff *diff, const Picture *picture, Theme theme);

/* Lists the cells in which the picture differs from the terminal. Call it for every frame. */
void diff_find(FrameDiff *diff, const Picture *picture);

/* Cuts the list down to `allowance` bytes, and counts it as shown. True if some must wait. */
bool diff_choose(FrameDiff *diff, const Picture *picture, double allowance);

#endif
