/* The command line. One table feeds the parser and --help. */
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include <stdio.h>

#include "scene/setup.h"
#include "term/charset.h"
#include "view/viewport.h"

typedef enum {
    TASK_LIVE,
    TASK_PRINT,
    TASK_TRACE,
    TASK_DUMP,
    TASK_SVG,
    TASK_LIST,
    TASK_HELP,
    TASK_VERSION,
} Task;

typedef struct {
    Task task;
    const char *scene; /* NULL if none is named */
    Settings settings;
    Charset charset;
    enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } color;
    double fps;
    double duration; /* NAN if not given */
    Spot size;       /* 0 by 0 if not given */
    bool screensaver, explain, no_mouse;
} Options;

/* `seed` is used unless the command line gives one. */
bool options_parse(Options *options, int argc, char **argv, uint64_t seed, Problem *problem);

bool options_want_color(const Options *options);
void options_write_help(FILE *out);

#endif
