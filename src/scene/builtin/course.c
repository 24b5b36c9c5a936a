#include "scene/builtin/course.h"

#include <stdlib.h>

#include "base/memory.h"
#include "scene/parse.h"

/* Each part is stated for a plot of this size, and marbles of this radius. It keeps the top of the
 * plot clear, leaves no pocket, and keeps what moves more than a marble's width from all else. */
#define PLOT_WIDTH 40.0
#define PLOT_HEIGHT 32.0
#define MARBLE_RADIUS 2.0
#define GRAVITY 42.0

/* The course is drab, so that the marbles stand out. */
#define FENCE_COLOR ((Color)0x505050)
#define STILL_COLOR ((Color)0x808080)
#define MOVING_COLOR ((Color)0x8888b8)
#define BUMPER_COLOR ((Color)0xa89850)
#define BRICK_COLOR ((Color)0xa86858)

enum { MOST_ROWS = 4, MIRRORED = -1 };

/* A statement, with copies of it so far apart; or with MIRRORED, it and its mirror image. */
typedef struct {
    const char *text;
    int copies;
    Vec step;
} Row;

/* The bricks are last, for an endless course to leave out. */
static const Row parts[][MOST_ROWS] = {
    /* Ramps */
    {{.text = "wall 0 6 31 14"}, {.text = "wall 40 19 9 27"}},
    /* A field of pegs */
    {{"peg 10 9 1.5", 2, {10, 0}},
     {"peg 6.5 18 1.5", 3, {9, 0}},
     {"peg 10 27 1.5", 2, {10, 0}},
     {"wall 0 6 3 9", .copies = MIRRORED}},
    /* A funnel */
    {{.text = "wall 0 8 14 18"}, {.text = "wall 40 8 26 22 16 27"}},
    /* A paddle wheel */
    {{"wall 0 5 10 9", .copies = MIRRORED},
     {.text = "wall 10 20 30 20 20 20 20 10 20 30 pivot-x=20 pivot-y=20 spin=75"}},
    /* Bumpers */
    {{"peg 11 13 3 kick=24", .copies = MIRRORED},
     {.text = "peg 20 25 3 kick=24"},
     {"wall 0 21 7 27", .copies = MIRRORED}},
    /* Sweepers */
    {{.text = "wall 6 14 13 11 20 14 swing-x=14 period=2.6"},
     {.text = "wall 20 27 27 24 34 27 swing-x=-14 period=2.6"}},
    /* A bowl with a hole */
    {{"wall 0 8 2 15 6 21 10.5 24.5 15.5 26", .copies = MIRRORED}},
    /* A roof */
    {{.text = "wall 8 14 20 7 32 14"}, {"wall 0 20 14 27", .copies = MIRRORED}},
    /* A drum, which holds what falls in for half a turn */
    {{"wall 0 4 8 7", .copies = MIRRORED}, {.text = "arc 20 19 11 50 310 spin=95"}},
    /* Turnstiles */
    {{"wall 6 12 15 12 spin=150", .copies = MIRRORED},
     {.text = "wall 14 25 26 25 spin=120"},
     {"wall 0 21 7 27", .copies = MIRRORED}},
    /* Springboards */
    {{.text = "wall 0 11 16 16 kick=20"}, {.text = "wall 40 22 22 27 kick=20"}},
    /* A trapdoor, which bunches the field */
    {{"wall 0 9 14.5 20", .copies = MIRRORED},
     {.text = "wall 13.5 21 26.5 21 swing-x=12 period=3.2"}},
    /* Stairs */
    {{"wall 0 7 11 10", 2, {10, 8}}},
    /* Bricks, which cost the leader its lead. Their kick keeps a marble from lying on them. */
    {{"polygon 1 12 7 12 7 16 1 16 hits=1 kick=9", 4, {8, 0}},
     {"polygon 1 20 7 20 7 24 1 24 hits=1 kick=9", 4, {8, 0}}},
};

/* How much larger than they are stated the round and the moving things are. */
static double scale_of(Course course)
{
    return course.radius / MARBLE_RADIUS;
}

Course course_begin(Scene *scene, double plots, double pace)
{
    Vec size = scene->world.size;
    double height = sqrt(size.x * size.y / plots * PLOT_HEIGHT / PLOT_WIDTH);
    Course course = {.tiers = (int)greater(round(size.y / height), 2), .pace = pace};
    course.columns =
        (int)greater(round(size.x / size.y * course.tiers * PLOT_HEIGHT / PLOT_WIDTH), 1);
    course.plot = (Vec){size.x / course.columns, size.y / course.tiers};
    course.radius = MARBLE_RADIUS * lesser(course.plot.x / PLOT_WIDTH, course.plot.y / PLOT_HEIGHT);
    scene->world.law = (Law){GRAVITY * scale_of(course) * pace * pace, 0};
    scene->world.restitution = 0.5;
    scene->world.collide = true;
    scene->border = false;
    for (int i = 1; i < course.columns; i++)
        scene_add_shape(
            scene, shape_segment((Vec){i * course.plot.x, 0}, (Vec){i * course.plot.x, size.y}),
            FENCE_COLOR);
    return course;
}

Box course_plot(Course course, int plot)
{
    int column = plot / course.tiers, tier = plot % course.tiers;
    return (Box){{column * course.plot.x, tier * course.plot.y},
                 {(column + 1) * course.plot.x, (tier + 1) * course.plot.y}};
}

Body *course_add_floor(Scene *scene, Course course, int plot)
{
    Box box = course_plot(course, plot);
    box.high.y = (plot + 1) % course.tiers ? box.high.y : scene->world.size.y;
    return scene_add_shape(scene, shape_segment((Vec){box.low.x, box.high.y}, box.high),
                           COLOR_UNSET);
}

/* A point p of a stated body goes to `to` plus (p - `from`) times `scale`. */
typedef struct {
    Vec from, to, scale;
} Placing;

static Vec placed(Placing placing, Vec point)
{
    Vec off = vec_sub(point, placing.from);
    return vec_add(placing.to, (Vec){off.x * placing.scale.x, off.y * placing.scale.y});
}

static Shape placed_shape(Placing placing, Shape shape)
{
    if (shape.kind == SHAPE_SEGMENT)
        return shape_segment(placed(placing, shape.segment.a), placed(placing, shape.segment.b));
    return shape.kind == SHAPE_PEG ? shape_peg(placing.to, shape.peg.radius * placing.scale.y)
                                   : shape_arc(placing.to, shape.arc.radius * placing.scale.y,
                                               shape.arc.from, shape.arc.to);
}

/* Straight walls stretch with the plot. What is round or spins keeps its proportions. */
static void add_body(Scene *scene, Course course, const Scene *stated, Placing plot, Vec shift,
                     double phase)
{
    World *world = &scene->world;
    uint32_t index = scene_copy_body(scene, stated, 0);
    Body *body = &world->bodies[index];
    Motion *motion = &body->motion;
    Placing own = {motion->pivot, placed(plot, vec_add(motion->pivot, shift)), plot.scale};
    if (motion->spin != 0 || world->shapes[body->first].kind != SHAPE_SEGMENT)
        own.scale = (Vec){copysign(scale_of(course), plot.scale.x), scale_of(course)};
    for (Shape *shape = &world->shapes[body->first]; shape < world->shapes + world->shape_count;
         shape++) {
        *shape = placed_shape(own, *shape);
        shape->body = index;
    }
    *motion = (Motion){own.to,
                       motion->spin * copysign(course.pace, plot.scale.x),
                       0,
                       vec_scale(motion->swing, plot.scale.x),
                       motion->period / course.pace,
                       motion->period != 0 ? phase : 0};
    body->kick *= scale_of(course) * course.pace;
    scene->body_styles[index] = (BodyStyle){.color = body->hits             ? BRICK_COLOR
                                                     : body->kick != 0      ? BUMPER_COLOR
                                                     : motion_moves(motion) ? MOVING_COLOR
                                                                            : STILL_COLOR};
}

static void add_part(Scene *scene, Course course, Random *random, const Row *rows, Box box)
{
    double way = random_either_way(random, 1, 1), phase = random_between(random, 0, 1);
    for (const Row *row = rows; row < rows + MOST_ROWS && row->text; row++) {
        Scene stated = scene_new();
        scene_parse(&stated, span_of(row->text), &(Problem){0});
        for (int copy = 0; copy <= abs(row->copies); copy++) {
            double side = row->copies == MIRRORED && copy ? -way : way;
            Placing plot = {{PLOT_WIDTH / 2, PLOT_HEIGHT / 2},
                            box_centre(box),
                            {side * course.plot.x / PLOT_WIDTH, course.plot.y / PLOT_HEIGHT}};
            add_body(scene, course, &stated, plot, vec_scale(row->step, copy), phase);
        }
        scene_free(&stated);
    }
}

/* The parts are dealt like cards, so that none comes again until all have come. */
void course_add_parts(Scene *scene, Course course, Random *random, int first, int end, bool endless)
{
    uint32_t deck[COUNT_OF(parts)] = {0}, left = 0;
    for (int plot = first; plot < end; plot++) {
        for (bool is_spent = left == 0; is_spent && left < COUNT_OF(parts) - endless; left++)
            deck[left] = left;
        uint32_t card = random_below(random, left--);
        add_part(scene, course, random, parts[deck[card]], course_plot(course, plot));
        deck[card] = deck[left];
    }
}
