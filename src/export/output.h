/* The outputs that need no terminal. Each is one file in this folder, and an option.
 *
 * A batch run writes `heading` and calls `begin`, then `collision` for each ball in each collision,
 * and then `finish` unless a ball has jammed. The caller checks the stream. */
#ifndef EXPORT_OUTPUT_H
#define EXPORT_OUTPUT_H

#include <stdio.h>

#include "explain/measure.h"
#include "explain/sheet.h"
#include "export/svg/paths.h"
#include "export/svg/walls.h"
#include "sim/sim.h"
#include "view/picture.h"
#include "view/style.h"

typedef struct {
    FILE *out;
    const Scene *scene;
    const Sim *sim;
    Picture *picture; /* NULL unless the output is `pictured` */
    const Tally *tally;
    const Sheet *sheet; /* of a puzzle, or NULL */
    double duration;
    bool explain, animate, stats;
    Theme theme;
    bool no_background;

    /* An output may keep these, and the caller frees them. */
    Scene start; /* with every ball that has been, in the order of their numbers */
    Guises guises;
    Paths paths;
    Measures measures;
    struct {
        double time, rim[MOST_GROUPS + 1], impulse[MOST_GROUPS + 1];
    } last_row;
} Export;

typedef struct Output {
    const char *name; /* of its option */
    double usual_duration;
    bool pictured; /* it draws cells, and so takes the size of a terminal that it writes to */
    bool tells_seed;
    const struct Output *with_stats; /* takes its place then, unless it is NULL */

    /* Any of these may be NULL. */
    const char *heading; /* the first line of a table, whose rows come as the run goes on */
    void (*begin)(Export *export);
    SimListener *collision;         /* its context is the Export */
    bool (*sample)(Export *export); /* at the regular times; false ends the run */
    bool (*finish)(Export *export, Problem *problem);
} Output;

extern const Output OUTPUT_PRINT, OUTPUT_TRACE, OUTPUT_SAMPLE, OUTPUT_DUMP, OUTPUT_SVG;
extern const Output OUTPUT_RESULT, OUTPUT_MEASURES, OUTPUT_FIGURE;

/* The colours of an SVG. */
Theme export_theme(const Export *export);

#endif
