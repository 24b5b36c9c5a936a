/* The built-in scenes. Some are generated to fill the screen; the rest are ordinary scene text. */
#ifndef SCENE_BUILTIN_H
#define SCENE_BUILTIN_H

#include "scene/builtin/generate.h"

typedef struct {
    const char *name, *summary;
    Generator *generate; /* or else */
    const char *text;
    bool good_to_watch; /* the screensaver shows it when no scene is named */

    /* Most scenes have none of these. */
    bool rehearsed;    /* as layout_rehearse does it */
    bool is_race;      /* it starts after a countdown, and a resize changes only the view */
    char tool;         /* the digit of the one that it opens with, and so with the bar; or 0 */
    const char *hint;  /* of how to play, in place of the usual one; "" for no greeting at all */
    size_t file_bytes; /* its argument names a file of text, of at most this size */
    Phrase (*face)(Span format, time_t time); /* it is laid out again whenever this changes */
} Builtin;

/* The first is the default. */
extern const Builtin BUILTINS[];
extern const size_t BUILTIN_COUNT;

/* These need a text of the user's, so they are not in the list. */
extern const Builtin BUILTIN_RACE, BUILTIN_LISTED_RACE, BUILTIN_TEXT, BUILTIN_CLOCK, BUILTIN_LOGO,
    BUILTIN_SMASH;

const Builtin *builtin_find(const char *name);

#endif
