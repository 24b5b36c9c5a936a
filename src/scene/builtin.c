#include "scene/builtin.h"

#include <string.h>

#include "base/memory.h"

/* The build makes this from builtin/NAME.scene, with a string NAME_scene for each. */
#include "builtin_scenes.inc"

const Builtin BUILTINS[] = {
    {"classic", "a green comet weaves a web among slanted walls", generate_classic, NULL, false},
    {"fan", "a spiral of comets winds into arms and stars", generate_fan, NULL, true},
    {"hexagon", "balls tumble in a spinning hexagon", generate_hexagon, NULL, true},
    {"rings", "a ball breaks out through spinning rings", generate_rings, NULL, true},
    {"bricks", "comets eat through a wall of coloured bricks", generate_bricks, NULL, true},
    {"marbles", "an endless marble run, with paddle wheels and a drain", generate_marbles, NULL,
     true},
    {"piston", "a gas heats as it is squeezed", generate_piston, NULL, true},
    {"gas", "a box of balls that hit each other", generate_gas, NULL, true},
    {"brownian", "a heavy ball wanders as light ones jostle it", generate_brownian, NULL, false},
    {"mixing", "two gases mix through a gap in a wall", generate_mixing, NULL, false},
    {"chaos", "balls start a hair apart among pegs, and part", generate_chaos, NULL, true},
    {"stadium", "a tight bundle of colours bursts apart", generate_stadium, NULL, true},
    {"ellipse", "trails weave the curves that they always touch", generate_ellipse, NULL, true},
    {"mushroom", "order in the cap, chaos through the stem", generate_mushroom, NULL, true},
    {"triangle", "Fagnano's closed orbit in an acute triangle", NULL, triangle_scene, false},
    {"star", "a polygon fills with its balls' own trails", generate_star, NULL, true},
    {"clock", "the local time, painted by balls inside its digits", generate_clock, NULL, true},
    {"cradle", "Newton's cradle: a blow passes through a row of balls", NULL, cradle_scene, false},
    {"pi", "Galperin's billiard counts the digits of pi in collisions", NULL, pi_scene, false},
    {"pool", "a break; a right drag from a ball shoots it", generate_pool, NULL, true},
    {"drop", "a few balls fall, and bounce for ever", generate_drop, NULL, true},
    {"plinko", "balls fall through rows of pegs into a bell curve", generate_plinko, NULL, true},
    {"blank", "an empty box with gravity and loss, to build in", generate_blank, NULL, false},
};

const Builtin BUILTIN_TEXT = {"text", "your words", generate_text, NULL, true};
const Builtin BUILTIN_LOGO = {"logo", "your logo", generate_logo, NULL, true};
const Builtin BUILTIN_SMASH = {"smash", "your text, for comets to break", generate_smash, NULL,
                               true};
const Builtin BUILTIN_CLOCK = {"clock", "the time, in your format", generate_clock, NULL, true};

const size_t BUILTIN_COUNT = COUNT_OF(BUILTINS);

const Builtin *builtin_find(const char *name)
{
    for (size_t i = 0; i < BUILTIN_COUNT; i++)
        if (strcmp(BUILTINS[i].name, name) == 0)
            return &BUILTINS[i];
    return NULL;
}
