/* Scenes that are laid out anew for each seed, to suit the screen and the options. */
#ifndef SCENE_BUILTIN_GENERATE_H
#define SCENE_BUILTIN_GENERATE_H

#include "base/random.h"
#include "base/span.h"
#include "scene/scene.h"

/* A generated world is 96 high, and a ball needs some room to move. */
#define GENERATED_MOST_RADIUS 47.0

typedef struct {
    double aspect;     /* the screen's width over its height */
    double radius;     /* that every ball will have, or NAN */
    uint32_t balls;    /* the number asked for, or 0 */
    bool bare;         /* leave the most room for added balls, the same for every seed */
    int rows, columns; /* of the screen, for what must be legible */
    Span text;         /* of --text, --logo, --smash or --clock */
    time_t time;
    Problem *problem;
    uint32_t level; /* of a puzzle, or 0 for the first */
    uint32_t take;  /* the layouts that have been rehearsed, and found wanting */
    double pace;    /* how much faster than usual those suggest that it should go */
} Layout;

/* 96 high, and in the shape of the screen. */
Vec layout_world_size(Layout layout);

/* The size of a cell of the screen. */
Vec layout_cell(Layout layout);

/* A ball's radius: `usual`, or more in a window so small that it would not look round. */
double layout_radius(Layout layout, double usual);

/* The stream of a generator's own choices. A bare layout has the same for every seed. */
Random layout_random(const Scene *scene, Layout layout);

/* The world as a table that lies along its longer side, whichever that is. */
typedef struct {
    double length, width;
    bool upright; /* it is turned a quarter, clockwise */
} Table;

Table layout_table(Layout layout);

/* The point so far along and across the table, from its middle. */
Vec table_point(Table table, double along, double across);

/* Well away from level and upright, which look dull. */
Vec slanted_heading(Random *random, double length);

/* Fills a new scene, whose seed, size and settings are set. Returns the number of balls that it
 * should have unless another is asked for. The caller drops those that are over, or adds copies of
 * the last. To refuse, it returns 0 with a reason in the layout's problem. */
typedef uint32_t Generator(Scene *scene, Layout layout);

/* Seconds: before which nobody should win, and by which all should be over. */
typedef struct {
    double soonest, latest;
    size_t work; /* that all rehearsals together may take, as sim_advance counts it */
} Timing;

/* That work takes about a fifth of a second. */
#define SHOW_TIMING ((Timing){20, 35, 20000000})

/* Lays a scene out and plays it unseen, again and again, until it ends in good time, with no ball
 * crushed and any finish a close one. */
uint32_t layout_rehearse(Scene *scene, Layout layout, Generator *generate, Timing timing);

Generator generate_classic, generate_fan, generate_gas, generate_brownian;
Generator generate_chaos, generate_star, generate_stadium, generate_ellipse, generate_mushroom;
Generator generate_blank, generate_drop, generate_plinko, generate_pool, generate_mixing;
Generator generate_grow, generate_split, generate_rings, generate_bricks, generate_wars;
Generator generate_puzzle, generate_race, generate_waves, generate_hexagon, generate_marbles,
    generate_piston;
Generator generate_text, generate_logo, generate_clock, generate_smash;

typedef struct {
    char text[100];
} ClockText;

/* What the clock shows at a time. A format that starts at NULL is the usual one. */
ClockText clock_text(Span format, time_t time);

#endif
