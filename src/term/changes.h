/* Keeps a copy of what the terminal shows, and picks the changes that matter most when the link
 * cannot carry them all. What is left over stays dirty, so no cell is stale for long. */
#ifndef TERM_CHANGES_H
#define TERM_CHANGES_H

#include "view/picture.h"
#include "view/style.h"

typedef struct {
    uint32_t cell;
    Style style;
    uint8_t rank, bytes;
} Change;

typedef struct {
    Cell *shown;
    ColorDepth depth;
    Change *list; /* after changes_choose, just those to send */
    uint32_t count;
    double bytes, urgent_bytes; /* estimates for the list, and for its text and balls */
} Changes;

/* Starts from a blank terminal of so many cells. `changes` starts as all zero. */
void changes_reset(Changes *changes, uint32_t cells, ColorDepth depth);
void changes_free(Changes *changes);

/* Lists the cells in which the picture differs from the terminal. */
void changes_find(Changes *changes, Picture *picture);

/* The size of the least frame that is worth sending. */
double changes_wanted(const Changes *changes);

/* Cuts the list down to `allowance` bytes, and counts it as shown. True if some must wait. */
bool changes_choose(Changes *changes, Picture *picture, double allowance);

#endif
