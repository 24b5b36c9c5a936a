/* The built-in scenes. Some are generated to fill the screen; the rest are ordinary scene text. */
#ifndef SCENE_BUILTIN_H
#define SCENE_BUILTIN_H

#include "scene/generate.h"

typedef struct {
    const char *name, *summary;
    Generator *generate; /* or else */
    const char *text;
    bool screensaver; /* it keeps moving, and needs no text */
} Builtin;

/* The first is the default. */
extern const Builtin BUILTINS[];
extern const size_t BUILTIN_COUNT;

const Builtin *builtin_find(const char *name);

#endif
