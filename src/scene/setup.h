/* From a source and the user's options to a scene that is ready to run. */
#ifndef SCENE_SETUP_H
#define SCENE_SETUP_H

#include "scene/palette.h"
#include "scene/setting.h"
#include "scene/source.h"

/* What the options say about a scene. NAN or 0 leaves a thing to the scene. */
typedef struct {
    double speed, radius;
    uint32_t balls, level;
    double overrides[MOST_SETTINGS]; /* one for each row of SETTINGS */
    Palette palette;
    uint64_t seed;
    bool seed_given;   /* else it is one of chance, and yields to the scene's own */
    double aspect;     /* the screen's width over its height */
    int rows, columns; /* of the screen */
    time_t time;       /* for a clock to show */
} SceneWishes;

SceneWishes scene_wishes_new(void);

/* Where the override of the setting with this word is kept. */
double *scene_wishes_override(SceneWishes *wishes, const char *word);

/* Gives a scene with no ball one, as near to its middle as there is room. `radius` may be NAN. */
bool scene_add_first_ball(Scene *scene, double radius, Problem *problem);

/* On success the world is indexed, and every ball fits. On failure the scene holds
 * nothing to free. An interruption is a failure. */
bool scene_setup(Scene *scene, const Source *source, const SceneWishes *wishes, Problem *problem);

#endif
