/* A plot as data, with the theory that it should follow, so that the panel and the SVG draw the
 * same thing. */
#ifndef EXPLAIN_CHART_H
#define EXPLAIN_CHART_H

#include "explain/measure.h"

typedef enum { SERIES_BARS, SERIES_LINE, SERIES_DASHES, SERIES_DOTS } SeriesKind;

typedef struct {
    SeriesKind kind;
    char name[GROUP_NAME_SIZE + 16]; /* empty if the series before names it too */
    Color color;
    Vec *points;   /* in the units of the axes; a bar's is the middle of its top */
    Color *colors; /* of each dot */
    uint32_t count;
} Series;

enum { MOST_SERIES = TALLY_PLOTTED_GROUPS + MOST_VESSELS + 1 };

typedef struct {
    PlotKind kind;
    const char *x_label, *y_label;
    Box range;
    Series series[MOST_SERIES];
    int count;
} Chart;

/* The plots that tell something about a scene. The first is the usual one. Returns how many. */
int chart_kinds(const Scene *scene, PlotKind kinds[PLOT_KINDS]);

/* PLOT_NONE stands for the usual one. A histogram gets so many bins. */
Chart chart_make(PlotKind kind, const Measures *found, const Tally *tally, int bins);
void chart_free(Chart *chart);

/* From 0 to 1 each way, from the bottom left. */
static inline Vec chart_share(const Chart *chart, Vec point)
{
    Vec size = box_size(chart->range);
    return (Vec){(point.x - chart->range.low.x) / size.x, (point.y - chart->range.low.y) / size.y};
}

/* The colour that stands for a group, from 1: that of its balls, if they share one. */
Color chart_group_color(const Measures *found, uint32_t group);

#endif
