/* The elements that an SVG of a scene is made of. All are in world coordinates. */
#ifndef EXPORT_SVG_MARKUP_H
#define EXPORT_SVG_MARKUP_H

#include <stdio.h>

#include "scene/scene.h"
#include "view/style.h"

typedef struct {
    FILE *out;
    const Scene *scene; /* as it started */
    Theme theme;
    double speed_scale; /* as in color_of_speed */
    double pixel;       /* in world units, at the size at which the picture opens */
    double duration;    /* seconds, of the run and so of an animation's loop */
} Svg;

/* Begins the document, whose title gives the time and the seed. */
void svg_open(const Svg *svg, Box page, bool with_background);

/* The colour as #rrggbb, suited to the ground. COLOR_UNSET is the usual ink. */
ColorText svg_color(const Svg *svg, Color color);

/* That of a ball at this speed, which matters to the palette `speed` alone. */
ColorText svg_ball_color(const Svg *svg, uint32_t ball, double speed);

/* One command of a path, with its point. */
void svg_point(const Svg *svg, char command, Vec point);

/* The commands that take a path along a flight, from where it is at `first` on. */
void svg_flight(const Svg *svg, const Flight *flight, double first, double last);

/* How far the ball has grown or warped between the leg before and this one; 0 if that cannot show.
 */
double svg_jump(const Svg *svg, const Leg *leg);

/* Each writes an element up to its last attribute, so that the caller can add more. */
void svg_open_circle(const Svg *svg, Vec centre, double radius);
void svg_open_outline(const Svg *svg, Outline outline);

/* Closes the last attribute of an animation element, and ends that so that it loops. */
void svg_end_loop(const Svg *svg);

/* The name of the ball that started with that index, if it has one, beside a ball there. */
void svg_label(const Svg *svg, uint32_t ball, Vec centre, double radius);

/* A whole element. Whatever the text holds, it stays text. */
void svg_text(const Svg *svg, Vec at, const char *text, ColorText color);

#endif
