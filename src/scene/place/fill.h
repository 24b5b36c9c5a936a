/* Populations: balls that a scene asks for by their number and a rectangle. They are placed only
 * once the options have applied, since those may change their size or their number. */
#ifndef SCENE_PLACE_FILL_H
#define SCENE_PLACE_FILL_H

#include "scene/scene.h"

/* Adds at once all the balls that a tap owes. They have no places or headings yet. */
void fill_add(Scene *scene, Tap tap, BallStyle style);

/* Gives them free places and headings, by the seed. The world is indexed. */
bool fill_place(Scene *scene, Problem *problem);

/* A saved fill is placed anew when its file opens. So if other things have been `moved_among` the
 * fills, this places them anew too. If they no longer fit, or one of them is overruled, all their
 * balls stay where they are, to be saved one by one. */
void fill_keep_or_dissolve(Scene *scene, bool moved_among);

#endif
