/* A diagram and a few lines of text, so that the screen and the SVG show the same thing: a puzzle's
 * question, what came of a shot, or the explanation of a collision. */
#ifndef EXPLAIN_SHEET_H
#define EXPLAIN_SHEET_H

#include "explain/diagram.h"
#include "scene/scene.h"

enum { SHEET_LINES = 30, SHEET_LINE_SIZE = 200 };

/* Its owner frees the diagram's marks. */
typedef struct {
    Diagram diagram;
    Box bounds; /* the world, and the goal's image if that lies outside */
    char lines[SHEET_LINES][SHEET_LINE_SIZE]; /* of a puzzle: the question, verdict and working */
    Step steps[SHEET_LINES];
    bool vital[SHEET_LINES]; /* the line stays when the screen is too small for all */
    int line_count;
    Step step; /* of the lines that are added next */

    uint32_t path_marks; /* so many of the first marks are the path of the shot */
    double seconds;      /* that the shot takes */

    /* What a panel should leave in sight: the flight up to the contact, and the rays from it. */
    Segment flight;
    Box rays;
} Sheet;

void sheet_say(Sheet *sheet, bool vital, const char *format, ...) PRINTF_LIKE(3);

/* Explains what the look-ahead knows. Its text has Greek letters and other symbols, and `dot` is as
 * in Diagram. */
Sheet sheet_of_collision(const Lookahead *lookahead, const Sim *sim, double dot);

/* These take a scene that is at its start. The first has the axes, the grid and the points. */
Sheet sheet_of_question(const Scene *scene);

/* The same, with the path and the verdict; and after a win off straight walls, the reason. */
Sheet sheet_of_answer(const Scene *scene, double degrees);

/* Adds the path of a shot up to its first contact, in dots. */
void sheet_add_aim(Diagram *diagram, const World *world, double degrees);

#endif
