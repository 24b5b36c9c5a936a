/* A world plus its looks, and the limits that every scene keeps to. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include <string.h>
#include <time.h>

#include "base/number.h"
#include "base/problem.h"
#include "base/span.h"
#include "scene/color.h"
#include "sim/effects.h"
#include "sim/world.h"

enum { MOST_OBSTACLES = 100000, MOST_TAPS = 1000, MOST_SETTINGS = 16, MOST_SCENE_BYTES = 64 << 20 };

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

/* How an edit knows a statement, or one of the balls that it gives. It outlasts a restart, which a
 * ball's number in the run does not. */
typedef struct {
    uint32_t statement;
    uint32_t member; /* from 1; 0 for the whole statement */
} Name;

/* The numbers of statements. The rows of SETTINGS come first, from 1. What a generator or an option
 * makes has a number for each kind, the lines of a file come next, and the user's own last. */
enum {
    NAME_SEED = MOST_SETTINGS + 1,
    NAME_PALETTE,
    NAME_BALLS,
    NAME_BODIES,
    NAME_TWINS, /* each has its number in the run */
    NAME_TAPS,
    NAME_LINES = NAME_TAPS + MOST_TAPS,
    NAME_MADE = 1 << 30
};

static inline bool name_covers(Name whole, Name part)
{
    return whole.statement == part.statement && (whole.member == 0 || whole.member == part.member);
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
    uint32_t lot;   /* for a dropped ball, which colour of a list it takes; else 0 */
    uint32_t line;  /* where the text gave it, or 0 */
    uint32_t label; /* as in label.h, or 0 for none */
    uint32_t warps; /* that it has been through, which tells how far along a course it is */
    bool filled;    /* chance gives it its place and heading */
    bool poured;    /* a tap gave it, or it is a twin */
} BallStyle;

/* Whether - may remove it. It spares the balls that the user has launched, dropped or poured. */
static inline bool style_is_of_crowd(const BallStyle *style)
{
    return !style->poured && (style->name.statement < NAME_MADE || style->name.member > 0);
}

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
    Color claimed; /* the colour that it has from a ball, before any palette */
    bool is_claimed;
    bool edited; /* the user has made or changed it */
} BodyStyle;

/* A run of balls that go at random places in a rectangle. */
typedef struct {
    uint32_t first, count, line;
    Box area;
    double speed, heading;
    bool packed; /* in a honeycomb, since they are too many to scatter */
} Fill;

/* Set by scene_paint, so that a ball's colour does not change as others come and go. */
typedef struct {
    Palette palette;
    double first_hue, own_first_hue; /* with a palette, and with none */
    uint32_t ball_count;             /* that there were then */
    bool by_group; /* shapes take sides, so a palette gives each group one colour */
    bool had_more; /* the scene then had a tap, or a body with twins to give */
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

/* A ball that has reached a goal. */
typedef struct {
    uint32_t number, label;
    Color color;
    double time;
} Finisher;

enum { LEVELS = 12 };

/* Of the built-in puzzle. All zero for any other scene. */
typedef struct {
    uint32_t number;
    const char *title, *hint;
} Level;

typedef struct Scene {
    World world;
    BallStyle *styles; /* one for each ball */
    BodyStyle *body_styles;
    BallStyle *tap_styles;
    double trail;     /* seconds; NAN for a length that suits the balls */
    bool solid_paint; /* permanent trails are as wide as their balls, and not threads */
    bool counter;
    uint8_t plot; /* a PlotKind */
    uint32_t group_count;
    char (*group_names)[GROUP_NAME_SIZE];
    char *labels; /* one after the other, each with its NUL */
    uint32_t label_bytes;
    Palette palette;     /* that its text states; an option overrides it */
    uint8_t hues;        /* a PaletteKind, whose hues go to balls with no colour; 0 for any hue */
    bool border;         /* the world's edges are drawn */
    Color wall_color;    /* of the shapes with none of their own; COLOR_UNSET for the usual ink */
    Finisher *finishers; /* the first MOST_BALLS, in order */
    uint32_t finisher_count;
    uint32_t arrivals, shots; /* all the balls that have finished; and that the user has shot */
    Level level;
    Coloring coloring;
    Stencil stencil;
    Smash smash;
    double round_ends; /* the time at which a live run begins anew, or INFINITY */
    void (*on_break)(struct Scene *scene, uint32_t body, double time); /* may be NULL */

    uint32_t wanted_balls; /* at the start, where that is more than its source has made */
    Fill *fills;
    uint32_t fill_count;
    bool *overruled; /* for each line of its text: whether an option or an edit has changed it */
    uint32_t overruled_count;
    double fixed_radius; /* that an option has given every ball, or NAN */
    bool states_no_balls;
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

enum { ARRAY_SHAPES, ARRAY_BODIES, SCENE_ARRAYS = 14 };

void scene_arrays(Scene *scene, SceneArray arrays[SCENE_ARRAYS]);

/* The index of the ball, the body or the tap with that name, or NO_BALL. */
uint32_t scene_find_ball(const Scene *scene, Name name);
uint32_t scene_find_body(const Scene *scene, Name name);
uint32_t scene_find_tap(const Scene *scene, Name name);

/* The number of the group of that name, which is added if it is new; 0 if there are too many. The
 * name is shorter than GROUP_NAME_SIZE. */
uint8_t scene_find_group(Scene *scene, Span name);

/* The same for a group of another scene, or for none. */
uint8_t scene_adopt_group(Scene *scene, const Scene *other, uint32_t group);

static inline const char *scene_group_name(const Scene *scene, uint32_t group)
{
    return group ? scene->group_names[group - 1] : "";
}

/* Line 0, which stands for no line, is never overruled. */
void scene_overrule(Scene *scene, uint32_t line);

static inline bool scene_is_overruled(const Scene *scene, uint32_t line)
{
    return line < scene->overruled_count && scene->overruled[line];
}

/* Whether the seed has a say after the start too, through a tap, a twin or a hot wall. */
bool scene_runs_by_chance(const Scene *scene);

bool scene_has_balls_to_come(const Scene *scene);

/* Blames --radius, and returns false. */
bool scene_refuse_radius(Problem *problem, double radius, double largest);
void scene_add_ball(Scene *scene, Ball ball, BallStyle style);

void scene_add_tap(Scene *scene, Tap tap, BallStyle style);

/* These keep the styles in step: with a ball that has been born, and with one that is about to be
 * removed from the world. */
void scene_style_newborn(Scene *scene, const Collision *birth);
void scene_drop_style(Scene *scene, uint32_t ball);

void scene_set_radius(Scene *scene, uint32_t ball, double radius);

/* A colour of COLOR_UNSET leaves the shape to the scene's wall_color. */
Body *scene_add_shape(Scene *scene, Shape shape, Color color);
/* One body of the segments between these points. It is returned, to be given effects. */
Body *scene_add_chain(Scene *scene, const Vec *points, uint32_t count, Color color);

Body *scene_add_block(Scene *scene, Box box, Color color);

/* Adds a body of another scene, and returns its index. */
uint32_t scene_copy_body(Scene *scene, const Scene *other, uint32_t index);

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
    if (own != COLOR_UNSET)
        return own;
    own = effects_look(world_body_of(&scene->world, shape))->ink;
    return own ? own : scene->wall_color;
}

#endif
