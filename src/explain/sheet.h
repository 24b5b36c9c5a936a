/* Marks in world coordinates and a few lines of text, so that the screen and the SVG show the same
 * thing: a puzzle's question, what came of a shot, or the lesson of a collision. */
#ifndef EXPLAIN_SHEET_H
#define EXPLAIN_SHEET_H

#include "explain/lookahead.h"
#include "scene/scene.h"

/* A lesson asks how far the ball is from the line or curve, whether the foot of the perpendicular
 * is on the wall, and where the bounce goes. */
typedef enum { STEP_NONE, STEP_LINE, STEP_FOOT, STEP_BOUNCE, STEP_AXES } Step;

/* Each step has one colour, for its marks and its text. */
static inline Color step_color(Step step)
{
    static const Color colors[] = {COLOR_UNSET, 0xdcb000, 0x10b4d8, 0xdc48e0, 0x909090};
    return colors[step];
}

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

enum { SHEET_LINES = 30, SHEET_LINE_SIZE = 200 };

/* Its owner frees the marks. */
typedef struct {
    Mark *marks;
    uint32_t mark_count;
    double dot; /* the size in the world of the finest thing that can be drawn */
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

void sheet_mark(Sheet *sheet, MarkKind kind, Step step, Outline outline);
void sheet_line(Sheet *sheet, MarkKind kind, Step step, Vec from, Vec to);
void sheet_label(Sheet *sheet, Vec point, Step step, const char *text);

/* The first `span` seconds of it. */
void sheet_flight(Sheet *sheet, MarkKind kind, Step step, Flight flight, double span);

/* Numbers along the top and the left edge, up to the world's size; and if asked for, a grid that is
 * twice as fine. */
void sheet_add_axes(Sheet *sheet, Vec world_size, bool with_grid);

/* Explains what the look-ahead knows. Its text has Greek letters and other symbols. */
Sheet sheet_of_collision(const Lookahead *lookahead, const Sim *sim, double dot);

/* These take a scene that is at its start. The first has the axes, the grid and the points. */
Sheet sheet_of_question(const Scene *scene);

/* The same, with the path and the verdict; and after a win off straight walls, the reason. */
Sheet sheet_of_answer(const Scene *scene, double degrees);

/* Just the path of a shot up to its first contact, in dots. */
Sheet sheet_of_aim(const World *world, double degrees);

#endif
