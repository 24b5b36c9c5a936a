/* The drawing of a collision's geometry: the wall and its line, the perpendicular, the normal and
 * the two rays, with their labels. It is a list of marks in world coordinates, so that the screen
 * and the SVG show the same thing. */
#ifndef EXPLAIN_DIAGRAM_H
#define EXPLAIN_DIAGRAM_H

#include "base/problem.h"
#include "explain/geometry.h"

typedef enum {
    MARK_SOLID,
    MARK_EXTENSION,     /* the rest of the line or curve that carries a wall */
    MARK_PERPENDICULAR, /* or the line of centres */
    MARK_NORMAL,
    MARK_GHOST, /* a ball as it will be, an angle's arc or an arrowhead: too fine for ASCII */
    MARK_GRID,  /* a crossing at its centre, whose lines reach as far as its half-axes */
    MARK_LABEL,
} MarkKind;

typedef struct {
    MarkKind kind;
    Step step;
    Outline outline; /* a label is at its centre, and its line spans the thing that it names */
    char text[64];
} Mark;

/* Starts as all zero. Its owner frees the marks. */
typedef struct {
    Mark *marks;
    uint32_t count;
    double dot;   /* the size in the world of the finest thing that can be drawn */
    double reach; /* of the rays and the normal, from the ball's centre at the contact */
} Diagram;

void diagram_add(Diagram *diagram, MarkKind kind, Step step, Outline outline);
void diagram_line(Diagram *diagram, MarkKind kind, Step step, Vec from, Vec to);
void diagram_label(Diagram *diagram, Vec point, Step step, const char *format, ...) PRINTF_LIKE(4);

/* Numbers along the top and the left edge, up to the world's size; and if asked for, a grid that is
 * twice as fine. */
void diagram_add_axes(Diagram *diagram, Vec world_size, bool with_grid);

Diagram diagram_of_collision(const Geometry *geometry, double dot);

#endif
