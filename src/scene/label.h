/* The names that users give to balls. In the source they are labels, since a Name is how an edit
 * knows a statement. */
#ifndef SCENE_LABEL_H
#define SCENE_LABEL_H

#include "scene/scene.h"

enum { LABEL_BYTES = 200, LABEL_COLUMNS = 24 };

/* Why the text cannot be one, to follow the words "the name"; or NULL if it can. */
const char *label_fault(Span text);

/* Keeps the text in the scene, and returns the value for a ball's style. Empty text gives 0. */
uint32_t label_add(Scene *scene, Span text);

static inline const char *label_text(const Scene *scene, uint32_t label)
{
    return label ? &scene->labels[label - 1] : "";
}

#endif
