/* A world plus its looks, and the limits that every scene keeps to. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include <string.h>
#include <time.h>

#include "base/number.h"
#include "base/problem.h"
#include "scene/color.h"
#include "sim/collision.h"
#include "sim/world.h"

enum { MOST_OBSTACLES = 100000, MOST_TAPS = 1000, MOST_SCENE_BYTES = 64 << 20 };

#define USUAL_WIDTH 160.0
#define USUAL_HEIGHT 96.0
#define USUAL_RADIUS 2.0
#define USUAL_SPEED 40.0
#define USUAL_GRAVITY 30.0
#define USUAL_RESTITUTION 0.6
#define USUAL_PERIOD 4.0
#define MOST_SPIN 36000.0
#define LEAST_RADIUS 0.001
#define SEED_RANGE "from 0 to 18446744073709551615"

extern const Range RANGE_COORDINATE, RANGE_LENGTH, RANGE_VELOCITY, RANGE_MASS, RANGE_GRAVITY,
    RANGE_RESTITUTION, RANGE_TRAIL;

/* How an edit knows a ball or a body. It outlasts a restart, which a ball's number in the run does
 * not. The scene's own things count from 1, and balls that + adds count on from there. */
typedef struct {
    enum { NAMED_BY_SCENE, NAMED_BY_USER, NAMED_BY_RUN } origin;
    uint32_t number;
} Name;

static inline bool name_equal(Name a, Name b)
{
    return a.origin == b.origin && a.number == b.number;
}

enum { MOST_GROUPS = 64, GROUP_NAME_SIZE = 32 };

/* In the order of PLOT_WORDS. */
typedef enum {
    PLOT_NONE,
    PLOT_SPEEDS,
    PLOT_X,
    PLOT_Y,
    PLOT_ENERGY,
    PLOT_PORTRAIT,
    PLOT_KINDS
} PlotKind;
#define PLOT_WORDS "speeds, x, y, energy or portrait"

/* What the scene knows of a ball beyond its physics. */
typedef struct {
    double trail; /* seconds; NAN for the scene's */
    double hue;   /* turns from the first ball's, for a colour that is left to chance */
    Vec origin;   /* where it began, once it is in a run */
    Color color;
    Color own_color; /* the one that it was added with, before any palette */
    Name name;
    uint32_t line; /* where the text gave it, or 0 */
    uint8_t group; /* from 1, or 0 for none */
    bool filled;   /* chance gives it its place and heading */
    bool own_mass; /* else the mass follows the radius */
} BallStyle;

/* A character of the user's text, as a terminal would show it. */
typedef struct {
    uint32_t glyph;   /* as in glyph.h */
    Color ink, paper; /* COLOR_UNSET for the terminal's own */
    uint8_t width;    /* in cells; 0 where there is none */
    int8_t weight;    /* 1 for bold, -1 for dim */
    bool reversed, concealed;
} Letter;

#define PLAIN_LETTER ((Letter){.ink = COLOR_UNSET, .paper = COLOR_UNSET})

typedef struct {
    Color color; /* COLOR_UNSET for the scene's wall_color */
    Name name;
    uint32_t line;
} BodyStyle;

/* A run of balls that go at random places in a rectangle. */
typedef struct {
    uint32_t first, count;
    Box area;
    double heading;
    bool packed; /* in a honeycomb, since they are too many to scatter */
} Fill;

/* Set by scene_paint, so that a ball's colour does not change as others come and go. */
typedef struct {
    Palette palette;
    Color first_color;
    double first_hue;
    uint32_t ball_count; /* that there were then */
} Coloring;

enum { MOST_TINTS = 48 };

/* Letters or a logo that balls paint. Their walls are the scene's first shapes. */
typedef struct {
    uint32_t shape_count;
    double pixel; /* the width of one of theirs */
    double hue;   /* where their own sweep round the colour wheel starts; NAN if they have none */
    Color tints[MOST_TINTS]; /* if there are any, they colour the letters from left to right */
    uint32_t tint_count;
} Stencil;

/* Seconds that smashed text takes to fly back into place, at the end of a round. */
#define REGATHERING 2.5

/* The text of --smash. The scene's first bodies are pegs that show as these characters. */
typedef struct {
    Letter *letters;
    uint32_t count, broken;
    Vec cell; /* the size of one on the screen */
} Smash;

typedef struct Scene {
    World world;
    BallStyle *styles; /* one for each ball */
    BodyStyle *body_styles;
    BallStyle *tap_styles;
    double trail;     /* seconds; NAN for a length that suits the balls */
    bool solid_paint; /* permanent trails are as wide as their balls, and not threads */
    bool counter;
    uint8_t plot;                                  /* a PlotKind */
    char groups[MOST_GROUPS + 1][GROUP_NAME_SIZE]; /* their names, from 1 */
    uint32_t group_count;
    uint8_t palette;  /* a PaletteKind, whose hues go to balls with no colour; 0 for any hue */
    double hue_step;  /* turns from each ball that joins the run to the next */
    bool border;      /* the world's edges are drawn */
    Color wall_color; /* of the shapes with none of their own; COLOR_UNSET for the usual ink */
    Coloring coloring;
    Stencil stencil;
    Smash smash;
    double round_ends; /* the time at which a live run begins anew, or INFINITY */
    void (*on_break)(struct Scene *scene, uint32_t body, double time); /* may be NULL */

    Fill *fills;
    uint32_t fill_count;
    uint32_t crowd;   /* the highest name that the scene or + has given a ball */
    bool states_seed; /* the seed itself is the world's */
    bool by_chance;   /* the seed has placed or aimed something */
    time_t time;      /* of day, for which it was made */

} Scene;

/* Each kind of random choice has its own stream, so that colours never change a path. */
enum {
    STREAM_LAYOUT,
    STREAM_HEADINGS,
    STREAM_COLORS,
    STREAM_PLACES,
    STREAM_PLAYLIST,
    STREAM_FILLS
};

#define STYLE_IN(ink) ((BallStyle){.trail = NAN, .color = (ink)})
#define PLAIN_STYLE STYLE_IN(COLOR_UNSET)

/* The size of a dot at 80x24, for what should take the same share of any world. */
static inline double usual_dot(Vec world_size)
{
    return greater(world_size.x / USUAL_WIDTH, world_size.y / USUAL_HEIGHT);
}

/* An empty scene with every default. */
Scene scene_new(void);
void scene_free(Scene *scene);

/* The copy is not indexed. */
Scene scene_copy(const Scene *scene);

/* The arrays that a scene owns, for code that copies or compares them all alike. */
typedef struct {
    void *field; /* the scene's pointer to it */
    size_t count, size;
} SceneArray;

static inline void *array_items(SceneArray array)
{
    void *items;
    memcpy(&items, array.field, sizeof items);
    return items;
}

static inline void array_point_at(SceneArray array, void *items)
{
    memcpy(array.field, &items, sizeof items);
}

enum { ARRAY_SHAPES, ARRAY_BODIES, SCENE_ARRAYS = 10 };

void scene_arrays(Scene *scene, SceneArray arrays[SCENE_ARRAYS]);

/* The index of the ball or the body with that name, or NO_BALL. */
uint32_t scene_find_ball(const Scene *scene, Name name);
uint32_t scene_find_body(const Scene *scene, Name name);

/* Whether the seed has a say after the start too, through a tap or a hot wall. */
bool scene_runs_by_chance(const Scene *scene);

bool scene_has_room_for_obstacle(const Scene *scene, uint32_t line, Problem *problem);
void scene_add_ball(Scene *scene, Ball ball, BallStyle style);

void scene_add_tap(Scene *scene, Tap tap, BallStyle style);

/* These keep the styles in step: with a ball that a tap has added, and with one that is about to be
 * removed from the world. */
void scene_style_newborn(Scene *scene, const Collision *birth);
void scene_drop_style(Scene *scene, uint32_t ball);

void scene_set_radius(Scene *scene, uint32_t ball, double radius);

/* A colour of COLOR_UNSET leaves the shape to the scene's wall_color. */
Body *scene_add_shape(Scene *scene, Shape shape, Color color);
/* One body of the segments between these points. It is returned, to be given effects. */
Body *scene_add_chain(Scene *scene, const Vec *points, uint32_t count, Color color);

static inline void scene_add_wall(Scene *scene, Vec from, Vec to)
{
    scene_add_shape(scene, shape_segment(from, to), COLOR_UNSET);
}

/* The seconds of trail that the ball or the scene states, or NAN. */
static inline double scene_stated_trail(const Scene *scene, uint32_t ball)
{
    return isnan(scene->styles[ball].trail) ? scene->trail : scene->styles[ball].trail;
}

/* The tint of letters at that place, or `usual` if they have none. */
Color scene_tint_at(const Scene *scene, double x, Color usual);

/* Its tint if it is a letter's; else its own colour, or COLOR_UNSET. */
Color scene_shape_color(const Scene *scene, uint32_t shape);

/* The colour to draw it in, or COLOR_UNSET for the usual ink. */
static inline Color scene_shape_ink(const Scene *scene, uint32_t shape)
{
    Color own = scene_shape_color(scene, shape);
    const Body *body = world_body_of(&scene->world, shape);
    return own != COLOR_UNSET ? own
           : body->absorbs    ? COLOR_ABSORBING
           : body->heat != 0  ? COLOR_HOT
                              : scene->wall_color;
}

#endif
