/* The ways to colour all the balls of a scene at once. */
#ifndef SCENE_PALETTE_H
#define SCENE_PALETTE_H

#include "scene/scene.h"

enum { PALETTE_MOST = 256 };

/* Turns of the colour wheel across letters in their own colours. */
#define LETTER_SWEEP 0.8

/* In the order in which palette_next goes through them. */
typedef enum {
    PALETTE_SCENE,
    PALETTE_LIST,
    PALETTE_RAINBOW,
    PALETTE_FIRE,
    PALETTE_OCEAN,
    PALETTE_FOREST,
    PALETTE_NEON,
    PALETTE_SUNSET,
    PALETTE_SPEED,
    PALETTE_TERMINAL,
    PALETTE_RANDOM,
    PALETTE_KINDS
} PaletteKind;

typedef struct {
    PaletteKind kind;
    Color colors[PALETTE_MOST]; /* the user's list, which is kept while another kind is tried */
    uint32_t count;
} Palette;

/* The value of --palette: a palette's name, or colours with commas between. */
bool palette_parse(Palette *palette, const char *text, Problem *problem);

/* Moves on to the next kind, and in the end back to the scene's own colours. Returns its name. */
const char *palette_next(Palette *palette);

/* Gives each ball the palette's colour. With PALETTE_SCENE that is the colour it was added with, or
 * a random one if it had none. */
void scene_paint(Scene *scene, const Palette *palette);

/* The same for a scene that is under way, and for a ball that has joined one. */
void scene_repaint(Scene *scene, const Palette *palette);
void scene_paint_newcomer(Scene *scene, const Palette *palette, uint32_t ball);

#endif
