/* The ways to colour all the balls of a scene at once. */
#ifndef SCENE_PALETTE_H
#define SCENE_PALETTE_H

#include <stdio.h>

#include "scene/scene.h"

/* A palette's name, or colours with commas between. Errors call it by `word_for_it`. */
bool palette_parse(Palette *palette, const char *text, const char *word_for_it, Problem *problem);
bool palette_equal(const Palette *a, const Palette *b);

/* As a statement. It must not be PALETTE_SCENE. */
void palette_write(FILE *out, const Palette *palette, const char *newline);

/* Moves on to the next kind, and in the end back to the scene's own colours. Returns its name. */
const char *palette_next(Palette *palette);

/* Gives each ball the palette's colour. PALETTE_SCENE stands for the one that the scene states.
 * With neither, a ball has the colour that it was added with, or else a random one. */
void scene_paint(Scene *scene, const Palette *palette);

/* The same for a scene that is under way, and for a ball that has joined one. */
void scene_repaint(Scene *scene, const Palette *palette);
void scene_paint_newcomer(Scene *scene, uint32_t ball);
void scene_paint_poured(Scene *scene, uint32_t ball, const Tap *tap);
void scene_paint_twin(Scene *scene, uint32_t twin, uint32_t ball);

/* The body takes the ball's colour or, under a palette, its group's. So does a body that has
 * a group and no colour, with the first ball of that group. */
void scene_paint_body(Scene *scene, uint32_t body, uint32_t ball);

#endif
