#include "scene/builtin.h"

#include <string.h>

#include "base/memory.h"

/* The build makes this from builtin/NAME.scene, with a string NAME_scene for each. */
#include "builtin_scenes.inc"

/* In the order of Tab: the shows, the toys, and then the laboratory. */
const Builtin BUILTINS[] = {
    {"classic", "a green comet weaves a web among slanted walls", .generate = generate_classic},
    {"grow", "a ball swells at each bounce, until its ring bursts", generate_grow,
     .good_to_watch = true, .rehearsed = true},
    {"rings", "each ring shatters as the ball escapes it", generate_rings, .good_to_watch = true,
     .rehearsed = true},
    {"split", "one ball becomes hundreds", generate_split, .good_to_watch = true,
     .rehearsed = true},
    {"bricks", "comets multiply until the last brick falls", generate_bricks, .good_to_watch = true,
     .rehearsed = true},
    {"wars", "colours fight over a field of bricks", generate_wars, .good_to_watch = true},
    {"race", "marbles race down a new course; see --race", generate_race, .good_to_watch = true,
     .is_race = true, .hint = ""},
    {"marbles", "an endless marble run, from the same parts", generate_marbles,
     .good_to_watch = true},
    {"waves", "a row of balls makes waves, and falls back into line", generate_waves,
     .good_to_watch = true},
    {"fan", "a spiral of comets winds into arms and stars", generate_fan, .good_to_watch = true},
    {"hexagon", "balls tumble in a spinning hexagon", generate_hexagon, .good_to_watch = true},
    {"plinko", "balls fall through rows of pegs into a bell curve", generate_plinko,
     .good_to_watch = true},
    {"drop", "a few balls fall, and bounce for ever", generate_drop, .good_to_watch = true},
    {"star", "a polygon fills with its balls' own trails", generate_star, .good_to_watch = true},
    {"clock", "the local time, painted by balls inside its digits", generate_clock,
     .good_to_watch = true, .face = clock_text},
    {"chaos", "balls start a hair apart among pegs, and part", generate_chaos,
     .good_to_watch = true},
    {"stadium", "a tight bundle of colours bursts apart", generate_stadium, .good_to_watch = true},
    {"ellipse", "trails weave the curves that they always touch", generate_ellipse,
     .good_to_watch = true},
    {"mushroom", "order in the cap, chaos through the stem", generate_mushroom,
     .good_to_watch = true},
    {"pool", "a break, and then pot the rest in few shots", generate_pool, .tool = '4',
     .hint = "Drag a ball to shoot"},
    {"blank", "an empty box with gravity and loss, to build in", generate_blank, .tool = '1'},
    {"gas", "a box of balls that hit each other", .generate = generate_gas},
    {"piston", "a gas heats as it is squeezed", .generate = generate_piston},
    {"brownian", "a heavy ball wanders as light ones jostle it", .generate = generate_brownian},
    {"mixing", "two gases mix through a gap in a wall", .generate = generate_mixing},
    {"puzzle", "bank shots in twelve levels, by eye or on paper", .generate = generate_puzzle},
    {"triangle", "Fagnano's closed orbit in an acute triangle", .text = triangle_scene},
    {"cradle", "Newton's cradle: a blow passes through a row of balls", .text = cradle_scene},
    {"pi", "Galperin's billiard counts the digits of pi in collisions", .text = pi_scene},
};

const Builtin BUILTIN_RACE = {"race", "your names", generate_race, .is_race = true, .hint = ""};
const Builtin BUILTIN_LISTED_RACE = {"race",          "your names", generate_race,
                                     .is_race = true, .hint = "",   .file_bytes = 1 << 20};
const Builtin BUILTIN_TEXT = {"text", "your words", .generate = generate_text};
const Builtin BUILTIN_LOGO = {"logo", "your logo", generate_logo, .file_bytes = 1 << 20};
const Builtin BUILTIN_SMASH = {"smash", "your text, for comets to break", generate_smash,
                               .hint = "", .file_bytes = 4 << 20};
const Builtin BUILTIN_CLOCK = {"clock", "the time, in your format", generate_clock,
                               .face = clock_text};

const size_t BUILTIN_COUNT = COUNT_OF(BUILTINS);

const Builtin *builtin_find(const char *name)
{
    for (size_t i = 0; i < BUILTIN_COUNT; i++)
        if (strcmp(BUILTINS[i].name, name) == 0)
            return &BUILTINS[i];
    return NULL;
}
