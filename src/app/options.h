/* The command line. One table feeds the parser and --help. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include <stdio.h>

#include "export/output.h"
#include "scene/setup.h"
#include "view/viewport.h"

typedef struct {
    const Output *output; /* NULL for the animation */
    bool list, help, version;
    Source *scenes; /* in the order of the playlist; the caller of options_parse opens them */
    int scene_count;
    SceneWishes wishes;
    Charset charset;
    Theme background; /* with no depth */
    bool no_background;
    double cell_aspect; /* NAN if not given */
    enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } color;
    double fps;
    double duration; /* NAN if not given */
    Size size;       /* 0 by 0 if not given */
    double interval; /* of the screensaver; NAN if not given */
    double sample_interval;
    double aim; /* NAN if not given */
    bool animate, stats;
    bool screensaver, race, paused, explain, no_mouse, keep;
    bool states_charset;
    bool any_key_quits; /* in a screensaver or a greeting, keys are meant for the shell */
} Options;

/* `seed` is used unless the command line gives one. Free `scenes`, even after a failure. */
bool options_parse(Options *options, int argc, char **argv, uint64_t seed, Problem *problem);

/* Whether the options for a puzzle suit the scene, which is the first. */
bool options_suit_scene(const Options *options, const Scene *scene, Problem *problem);

/* What to draw for, on a terminal of this size and cell aspect; that is 0 if it is not known. */
Display options_display(const Options *options, Size size, double cell_aspect);

/* Notes the shape that a generated scene should take for a display. */
void options_shape_scene(const Options *options, Display display, SceneWishes *wishes);

bool options_want_color(const Options *options);
void options_write_help(FILE *out);

#endif
