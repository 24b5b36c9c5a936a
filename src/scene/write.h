/* Writes scenes as text that scene_parse reads back exactly. The caller checks the stream. */
#ifndef SCENE_WRITE_H
#define SCENE_WRITE_H

#include <stdio.h>

#include "scene/scene.h"

/* False if it has smashed text, or a collision has sped a ball past what a scene may hold. */
bool scene_can_write(const Scene *scene, Instant time, Problem *problem);

/* The state at `time`. Settings that have their default are left out. */
void scene_write(FILE *out, const Scene *scene, Instant time);

/* A line for each setting that is not as in `other`. */
void scene_write_settings(FILE *out, const Scene *scene, const Scene *other, const char *newline);

/* A scene with no ball and no fill would be given a ball. */
#define NO_BALLS "fill 0"

/* One statement each, with no line end. */
void scene_write_tap(FILE *out, const Scene *scene, const Tap *tap, const BallStyle *style,
                     Instant time);
void scene_write_ball(FILE *out, const Scene *scene, const Ball *ball, const BallStyle *style);
void scene_write_chain(FILE *out, const Scene *scene, const Body *body, Instant time);

/* A ball of a run as it is at `time`. With no colour of its own, it takes the one that it shows. */
void scene_write_ball_at(FILE *out, const Scene *scene, uint32_t index, Instant time);

#endif
