#include "scene/builtin.h"

#include <string.h>

#include "base/memory.h"

/* The build makes this from builtin/NAME.scene, with a string NAME_scene for each. */
#include "builtin_scenes.inc"

const Builtin BUILTINS[] = {
    {"classic", "one ball with a long green trail among slanted walls", generate_classic, NULL,
     true},
    {"fan", "300 comets leave the centre in a spiral", generate_fan, NULL, true},
    {"gas", "a box of balls that hit each other", generate_gas, NULL, true},
    {"brownian", "a heavy ball wanders as light ones jostle it", generate_brownian, NULL, true},
    {"chaos", "balls start a hair apart among pegs, and part", NULL, chaos_scene, true},
    {"triangle", "Fagnano's closed orbit in an acute triangle", NULL, triangle_scene, true},
    {"star", "a polygon fills with its ball's own trail", NULL, star_scene, true},
    {"cradle", "Newton's cradle: a blow passes through a row of balls", NULL, cradle_scene, true},
    {"pi", "Galperin's billiard counts the digits of pi in collisions", NULL, pi_scene, false},
    {"drop", "a few balls fall, and bounce for ever", NULL, drop_scene, true},
    {"plinko", "balls fall through rows of pegs into bins", NULL, plinko_scene, false},
};

const size_t BUILTIN_COUNT = COUNT_OF(BUILTINS);

const Builtin *builtin_find(const char *name)
{
    for (size_t i = 0; i < BUILTIN_COUNT; i++)
        if (strcmp(BUILTINS[i].name, name) == 0)
            return &BUILTINS[i];
    return NULL;
}
