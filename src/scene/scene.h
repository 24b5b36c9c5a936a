/* A world plus its looks, and the limits that every scene keeps to. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include <time.h>

#include "base/number.h"
#include "base/problem.h"
#include "scene/color.h"
#include "sim/world.h"

enum { MOST_BALLS = 100000, MOST_OBSTACLES = 100000, MOST_SCENE_BYTES = 64 << 20 };

#define USUAL_WIDTH 160.0
#define USUAL_HEIGHT 96.0
#define USUAL_RADIUS 2.0
#define USUAL_SPEED 40.0
#define USUAL_GRAVITY 30.0
#define LEAST_RADIUS 0.001

extern const Range RANGE_COORDINATE, RANGE_LENGTH, RANGE_VELOCITY, RANGE_MASS, RANGE_GRAVITY,
    RANGE_RESTITUTION, RANGE_TRAIL;

/* What the scene knows of a ball beyond its physics. */
typedef struct {
    double trail; /* seconds; NAN for the scene's */
    Color color;
    Color own_color; /* the one that it was added with, before any palette */
    uint32_t line;   /* where the text gave it, or 0 */
    uint32_t launch; /* which of the user's launches it is, or 0 */
    bool filled;     /* chance gives it its place and heading */
    bool own_mass;   /* else the mass follows the radius */
} BallStyle;

/* A run of balls that go at random places in a rectangle. */
typedef struct {
    uint32_t first, count;
    Box area;
    bool packed; /* in a honeycomb, since they are too many to scatter */
} Fill;

/* What a scene had before the user amended it. */
typedef struct {
    uint32_t shapes, balls;
    double gravity;
} Unamended;

enum { MOST_TINTS = 12 };

typedef struct {
    World world;
    BallStyle *styles; /* one for each ball */
    double trail;      /* seconds; NAN for a length that suits the balls */
    bool counter;
    uint8_t palette;     /* a PaletteKind, whose hues go to balls with no colour; 0 for any hue */
    bool border;         /* the world's edges are drawn */
    Color wall_color;    /* of the shapes with none of their own; COLOR_UNSET for the usual ink */
    Color *shape_colors; /* of the first `colored_shapes` shapes; ask scene_shape_color */
    uint32_t colored_shapes;
    /* The first so many shapes are letters. If there are `tints`, those colour them from left to
     * right. */
    uint32_t letter_shapes, tint_count;
    Color tints[MOST_TINTS];
    Fill *fills; /* of no more use once the scene is set up */
    uint32_t fill_count;
    uint64_t seed;
    bool by_chance; /* the seed has placed or aimed something */
    time_t time;    /* of day, for which it was made */
    Unamended own;  /* set by amend_scene */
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

/* The most that such a copy takes. */
size_t scene_bytes(const Scene *scene);

bool scene_has_room_for_obstacle(const Scene *scene, uint32_t line, Problem *problem);
void scene_add_ball(Scene *scene, Ball ball, BallStyle style);
void scene_set_radius(Scene *scene, uint32_t ball, double radius);

/* A colour of COLOR_UNSET leaves the shape to the scene's wall_color. */
void scene_add_shape(Scene *scene, Shape shape, Color color);
void scene_color_shape(Scene *scene, uint32_t shape, Color color);

static inline void scene_add_wall(Scene *scene, Vec from, Vec to)
{
    scene_add_shape(scene, shape_segment(from, to), COLOR_UNSET);
}

/* The seconds of trail that the ball or the scene states, or NAN. */
static inline double scene_stated_trail(const Scene *scene, uint32_t ball)
{
    return isnan(scene->styles[ball].trail) ? scene->trail : scene->styles[ball].trail;
}

/* Its tint if it is a letter's; else its own colour, or COLOR_UNSET. */
Color scene_shape_color(const Scene *scene, uint32_t shape);

/* The colour to draw it in, or COLOR_UNSET for the usual ink. */
static inline Color scene_shape_ink(const Scene *scene, uint32_t shape)
{
    Color own = scene_shape_color(scene, shape);
    return own != COLOR_UNSET ? own : scene->wall_color;
}

#endif
