/* Reads the statements of a scene file; ballbounce-scene(5) describes them. */
#ifndef SCENE_PARSE_H
#define SCENE_PARSE_H

#include "scene/lexer.h"
#include "scene/scene.h"

/* Adds to a new scene just what the text says. Where the balls lie is checked later, once the
 * options have applied. */
bool scene_parse(Scene *scene, Span text, Problem *problem);

#endif
