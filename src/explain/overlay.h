/* What lies over the world: the explanation of the next collision, and the counter. */
#ifndef EXPLAIN_OVERLAY_H
#define EXPLAIN_OVERLAY_H

#include "explain/lookahead.h"
#include "explain/placing.h"

/* Draws what the look-ahead knows. */
void overlay_explain(Canvas *canvas, const Lookahead *lookahead, const Sim *sim, Placing placing);

void overlay_counter(Canvas *canvas, uint64_t collisions);

#endif
