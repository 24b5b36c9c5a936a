/* Scenes that are laid out anew for each seed, to suit the screen and the options. */
#ifndef SCENE_BUILTIN_GENERATE_H
#define SCENE_BUILTIN_GENERATE_H

#include "base/random.h"
#include "base/span.h"
#include "scene/scene.h"

/* A generated world is 96 high, and a ball needs some room to move. */
#define GENERATED_MOST_RADIUS 47.0

/* The world as a table that lies along its longer side, whichever that is. */
typedef struct {
    double length, width;
    bool upright; /* it is turned a quarter, clockwise */
} Table;

typedef struct {
    double aspect;     /* the screen's width over its height */
    double radius;     /* that every ball will have, or NAN */
    uint32_t balls;    /* the number asked for, or 0 */
    bool bare;         /* leave the most room for added balls, the same for every seed */
    int rows, columns; /* of the screen, for what must be legible */
    Span text;         /* of --text, --logo, --smash or --clock */
    Problem *problem;
    uint32_t level; /* of a puzzle, or 0 for the first */
    double pace;    /* how much faster than usual the rehearsals suggest that it should go */

    /* layout_generate sets these. */
    Random *random; /* for the generator's own choices */
    Vec cell;       /* the size of one on the screen */
    Table table;
} Layout;

/* 96 high, and in the shape of the screen. */
Vec layout_world_size(Layout layout);

/* A ball's radius: `usual`, or more in a window so small that it would not look round. */
double layout_radius(Layout layout, double usual);

/* Its colour is so many turns round the wheel. */
void layout_add_ball(Scene *scene, Vec pos, Vec vel, double radius, double hue);

enum { MOST_TIPS = 8 };

/* Its tips lie on the circle, the first at `turn` radians, and the corners between them at the
 * share `waist` of its radius. A waist of 1 makes a regular polygon. */
Body *layout_add_star(Scene *scene, Disc circle, uint32_t tips, double waist, double turn,
                      Color color);

/* The point so far along and across the table, from its middle. */
Vec table_point(Table table, double along, double across);

/* Well away from level and upright, which look dull. */
Vec slanted_heading(Random *random, double length);

/* Fills a new scene, whose seed, size and settings are set. If another number of balls is wanted,
 * the caller drops those that are over, or adds copies of the last. To refuse, a generator gives a
 * reason in the layout's problem. */
typedef void Generator(Scene *scene, Layout layout);

/* Seconds: before which nobody should win, and by which all should be over. */
typedef struct {
    double soonest, latest;
    size_t work; /* that all rehearsals together may take, as sim_advance counts it */
} Timing;

/* That work takes about a fifth of a second. */
#define SHOW_TIMING ((Timing){20, 35, 20000000})

/* Lays a scene out. Each `take` makes other choices, and a bare one the same for every seed. */
void layout_generate(Scene *scene, Layout layout, Generator *generate, uint32_t take);

/* Lays a scene out and plays it unseen, again and again, until it ends in good time, with no ball
 * crushed and any finish a close one. */
void layout_rehearse(Scene *scene, Layout layout, Generator *generate, Timing timing);

Generator generate_classic, generate_fan, generate_gas, generate_brownian;
Generator generate_chaos, generate_star, generate_stadium, generate_ellipse, generate_mushroom;
Generator generate_blank, generate_drop, generate_plinko, generate_pool, generate_mixing;
Generator generate_grow, generate_split, generate_rings, generate_bricks, generate_wars;
Generator generate_puzzle, generate_race, generate_waves, generate_hexagon, generate_marbles,
    generate_piston;
Generator generate_text, generate_logo, generate_clock, generate_smash;

/* What the clock shows at a time. A format that starts at NULL is the usual one. */
Phrase clock_text(Span format, time_t time);

#endif
