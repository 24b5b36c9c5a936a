/* A course for marbles: a grid of plots, each with a part that is chosen by the seed. */
#ifndef SCENE_BUILTIN_COURSE_H
#define SCENE_BUILTIN_COURSE_H

#include "scene/builtin/generate.h"

typedef struct {
    int columns, tiers;
    Vec plot;      /* the size of each */
    double radius; /* of the largest marble that every part lets through */
    double pace;   /* how much faster than usual all of it runs */
} Course;

/* Divides the world into about so many plots, and gives the scene its laws. */
Course course_begin(Scene *scene, double plots, double pace);

/* Plots count down each column in turn, from 0. */
Box course_plot(Course course, int plot);

/* Builds on the plots from `first` up to `end`. In an `endless` course, no part wears out. */
void course_add_parts(Scene *scene, Course course, Random *random, int first, int end,
                      bool endless);

/* A wall along the lower side of a plot. It is returned, to be given effects. */
Body *course_add_floor(Scene *scene, Course course, int plot);

#endif
