/* The ways to colour all the balls of a scene at once. */
#ifndef SCENE_PALETTE_H
#define SCENE_PALETTE_H

#include "scene/scene.h"

/* The value of --palette: a palette's name, or colours with commas between. */
bool palette_parse(Palette *palette, const char *text, Problem *problem);

/* Moves on to the next kind, and in the end back to the scene's own colours. Returns its name. */
const char *palette_next(Palette *palette);

/* Gives each ball the palette's colour. With PALETTE_SCENE that is the colour it was added with, or
 * a random one if it had none. */
void scene_paint(Scene *scene, const Palette *palette);

/* The same for a scene that is under way, and for a ball that has joined one. */
void scene_repaint(Scene *scene, const Palette *palette);
void scene_paint_newcomer(Scene *scene, uint32_t ball);

/* The one colour that the scene's palette gives every ball, or else COLOR_UNSET. */
Color scene_painted_color(const Scene *scene);

#endif
