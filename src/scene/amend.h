/* A scene's starting state with drawn walls added, as a scene and as text. */
#ifndef SCENE_AMEND_H
#define SCENE_AMEND_H

#include <stdio.h>

#include "scene/setup.h"

typedef struct {
    Wall *walls;
    uint32_t count;
} Drawing;

/* Adds the walls to a scene that has not run, and moves the balls that they cover to the nearest
 * free places. False if a ball has none. */
bool amend_scene(Scene *scene, const Drawing *drawing);

/* Writes text that loads. A file keeps its own text, with the walls appended and a new line under
 * that of any ball that had to move. One that loads only with the options is written out in full,
 * with its text as comments. */
bool amend_write(FILE *out, const Source *source, const Settings *settings, const Drawing *drawing,
                 Problem *problem);

#endif
