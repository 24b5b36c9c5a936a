/* A puzzle as it would stand on paper: the question, or what came of a shot. It is a diagram and a
 * few lines of text, so that the screen and the SVG show the same thing. */
#ifndef EXPLAIN_SHEET_H
#define EXPLAIN_SHEET_H

#include "explain/diagram.h"
#include "scene/scene.h"
#include "view/canvas.h"

enum { SHEET_LINES = 5 };

/* Its owner frees the diagram's marks. */
typedef struct {
    Diagram diagram;
    Box bounds;                   /* the world, and the goal's image if that lies outside */
    char lines[SHEET_LINES][200]; /* the question, the verdict, and then the working */
    int line_count;
    uint32_t path_marks; /* so many of the first marks are the path of the shot */
    double seconds;      /* that the shot takes */
} Sheet;

/* These take a scene that is at its start. The first has the axes, the grid and the points. */
Sheet sheet_of_question(const Scene *scene);

/* The same, with the path and the verdict; and after a win off straight walls, the reason. */
Sheet sheet_of_answer(const Scene *scene, double degrees);

/* Adds the path of a shot up to its first contact, in dots. */
void sheet_add_aim(Diagram *diagram, const World *world, double degrees);

/* Draws the diagram, and leaves the lowest `rows_kept` alone. One that reaches outside the world
 * takes the place of the picture, at a smaller scale. */
void sheet_draw(Canvas *canvas, const Sheet *sheet, int rows_kept);

#endif
