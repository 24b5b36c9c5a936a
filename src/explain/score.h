/* The lines that say how a run stands, and how it came out. */
#ifndef EXPLAIN_SCORE_H
#define EXPLAIN_SCORE_H

#include "scene/scene.h"
#include "sim/sim.h"
#include "view/canvas.h"

/* Along the top: the collisions if the scene counts them, and each group's shapes if any can be
 * claimed. Where balls have names: those, and the list of the finishers; or else how many have
 * reached a goal. Returns the column at which the arrivals and the shots start. */
int score_draw(Canvas *canvas, const Scene *scene, const Sim *sim, bool counts_shots);

/* For a run that has ended: fireworks, a line that says how it came out, and `advice` under it. */
void score_draw_ending(Canvas *canvas, const Scene *scene, const Sim *sim, const char *advice);

#endif
