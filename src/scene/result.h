/* Who is ahead in a run: the balls that have reached a goal or, if none has and shapes can be
 * claimed, the groups. */
#ifndef SCENE_RESULT_H
#define SCENE_RESULT_H

#include <stdio.h>

#include "scene/scene.h"

typedef struct {
    uint32_t group, shapes; /* that it holds, of those that can be claimed */
    Color color;
} Score;

/* Call as a ball finishes. */
void result_note_finisher(Scene *scene, const Collision *end);

/* Lists the groups, best first, and returns how many. It is 0 if no shape can be claimed. */
uint32_t result_scores(const Scene *scene, Score scores[MOST_GROUPS]);

/* Best first, one a line; or for a puzzle, won or lost. The caller checks the stream. */
void result_write(FILE *out, const Scene *scene);

#endif
