/* Draws a sheet over the world on the screen: a puzzle's, or that of the next collision. */
#ifndef EXPLAIN_OVERLAY_H
#define EXPLAIN_OVERLAY_H

#include "explain/sheet.h"
#include "view/canvas.h"

void overlay_draw_mark(Canvas *canvas, const Mark *mark);

/* Draws the diagram, and leaves the lowest `rows_kept` alone. One that reaches outside the world
 * takes the place of the picture, at a smaller scale. */
void sheet_draw(Canvas *canvas, const Sheet *sheet, int rows_kept);

/* Draws what the look-ahead knows, and leaves the lowest `rows_kept` to other text. */
void overlay_explain(Canvas *canvas, const Lookahead *lookahead, const Sim *sim, int rows_kept);

#endif
