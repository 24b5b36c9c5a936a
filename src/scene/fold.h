/* Applies edits to a scene, be it running or at its start. */
#ifndef SCENE_FOLD_H
#define SCENE_FOLD_H

#include "scene/edits.h"

/* For each ball, whether the edit removes it. The caller does that, and frees the list. */
bool *fold_leavers(const Scene *scene, const Edit *edit);

/* Does all else that the edit says, and leaves the world to be indexed. Unless it is of a tap, all
 * the balls must be stated at `now`. A new ball goes where it says, whether there is room or not.
 */
void fold_edit(Scene *scene, const Edit *edit, Instant now);

/* Whether a tap would wait for ever, in a wall or outside the world, through the user's doing. */
bool fold_covers_tap(const Scene *scene, uint32_t index);

/* Applies the edits that stand to a scene that has just been set up and named. Balls that a wall
 * covers move to the nearest free places, and shrink if there are none: the walls are worth more.
 */
void scene_fold(Scene *scene, const EditLog *log);

#endif
