/* From a source and the user's options to a scene that is ready to run. */
#ifndef SCENE_SETUP_H
#define SCENE_SETUP_H

#include "scene/builtin.h"
#include "scene/words.h"

/* Where a scene comes from: a built-in, or else a file's text. */
typedef struct {
    const char *name;
    const Builtin *builtin;
    Span text;
    uint64_t version; /* of the file, when it was last read or written */
} Source;

/* What the options say about a scene. NAN or 0 leaves a thing to the scene. */
typedef struct {
    double speed, radius, gravity, restitution, trail;
    uint32_t balls;
    enum { COLLIDE_AS_SCENE, COLLIDE_ON, COLLIDE_OFF } collide;
    Palette palette;
    uint64_t seed;
    double aspect; /* the screen's width over its height */
} Settings;

Settings settings_new(void);

/* On success the world is indexed and has a ball, and every ball fits. On failure the scene holds
 * nothing to free. An interruption is a failure. */
bool scene_setup(Scene *scene, const Source *source, const Settings *settings, Problem *problem);

#endif
