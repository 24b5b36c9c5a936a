/* What lies over the world: the explanation of the next collision. */
#ifndef EXPLAIN_OVERLAY_H
#define EXPLAIN_OVERLAY_H

#include "explain/diagram.h"
#include "explain/lookahead.h"
#include "view/canvas.h"

void overlay_draw_mark(Canvas *canvas, const Mark *mark);

/* Draws what the look-ahead knows, and leaves the lowest `rows_kept` to other text. */
void overlay_explain(Canvas *canvas, const Lookahead *lookahead, const Sim *sim, int rows_kept);

#endif
