/* The built-in scenes. Some are generated to fill the screen; the rest are ordinary scene text. */
#ifndef SCENE_BUILTIN_H
#define SCENE_BUILTIN_H

#include "scene/builtin/generate.h"

typedef struct {
    const char *name, *summary;
    Generator *generate; /* or else */
    const char *text;
    bool good_to_watch; /* the screensaver shows it when no scene is named */
} Builtin;

/* The first is the default. */
extern const Builtin BUILTINS[];
extern const size_t BUILTIN_COUNT;

/* These need a text of the user's, so they are not in the list. */
extern const Builtin BUILTIN_TEXT, BUILTIN_CLOCK, BUILTIN_LOGO, BUILTIN_SMASH;

static inline bool builtin_reads_file(const Builtin *builtin)
{
    return builtin == &BUILTIN_LOGO || builtin == &BUILTIN_SMASH;
}

const Builtin *builtin_find(const char *name);

#endif
