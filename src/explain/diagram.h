/* The drawing of a collision's geometry: the wall and its line, the perpendicular, the normal and
 * the two rays, with their labels. It is a list of marks in world coordinates, so that the screen
 * and the SVG show the same thing. */
#ifndef EXPLAIN_DIAGRAM_H
#define EXPLAIN_DIAGRAM_H

#include "explain/geometry.h"

typedef enum {
    MARK_SOLID,
    MARK_EXTENSION,     /* the rest of the line or curve that carries a wall */
    MARK_PERPENDICULAR, /* or the line of centres */
    MARK_NORMAL,
    MARK_GHOST, /* a ball as it will be, an angle's arc or an arrowhead: too fine for ASCII */
    MARK_LABEL,
} MarkKind;

typedef struct {
    MarkKind kind;
    Step step;
    Outline outline; /* a label is at its centre */
    char text[24];
} Mark;

enum { DIAGRAM_RAY_CHORDS = 24, DIAGRAM_MOST_MARKS = 2 * DIAGRAM_RAY_CHORDS + 48 };

typedef struct {
    Mark marks[DIAGRAM_MOST_MARKS];
    int count;
    double reach; /* of the rays and the normal, from the ball's centre at the contact */
} Diagram;

/* `dot` is the size in the world of the finest thing that can be drawn. With `symbols`, labels have
 * the degree sign. */
void diagram_make(Diagram *diagram, const Geometry *geometry, double dot, bool symbols);

#endif
