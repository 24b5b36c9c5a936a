/* Applies edits to a scene. */
#ifndef SCENE_FOLD_H
#define SCENE_FOLD_H

#include "scene/edits.h"
#include "scene/setup.h"

/* Gives each subject of the log its last state, in a scene that has just been set up. Balls that a
 * wall covers move to the nearest free places, and shrink if there are none: the walls are worth
 * more. */
void scene_fold(Scene *scene, const EditLog *log, const SceneWishes *wishes);

/* The rest are parts of that, which a running scene needs too. This one leaves it to be indexed. */
void fold_wall(Scene *scene, const EditLog *log, const Edit *edit, Instant now);

/* Adds the ball of an edit, in that state. */
void fold_new_ball(Scene *scene, const Edit *edit, Ball ball);

/* Adds balls until the crowd is so large, or no more fit. All the balls are stated at `now`. */
void fold_larger_crowd(Scene *scene, uint32_t crowd, const SceneWishes *wishes, Instant now);

#endif
