/* The panel of measurements: figures, over a histogram of the speeds or, for a few balls, a phase
 * portrait. */
#ifndef EXPLAIN_STATS_H
#define EXPLAIN_STATS_H

#include "explain/placing.h"
#include "explain/tally.h"
#include "scene/scene.h"

void stats_draw(Canvas *canvas, const Scene *scene, const Sim *sim, const Tally *tally,
                Placing placing);

#endif
