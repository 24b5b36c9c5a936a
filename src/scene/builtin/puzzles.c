/* The levels of `puzzle`. Each is built backward from its answer: a shot is followed, mirrors and
 * then the goal are put in its way, and walls are put across any easier shot. A sweep of all
 * headings then says whether to keep it. */
#include <stdlib.h>

#include "base/memory.h"
#include "scene/builtin/generate.h"
#include "sim/impact.h"
#include "sim/puzzle.h"

#define SPEED 80.0

/* Degrees: between the headings of a sweep; and those that must win in a row, and may in all. These
 * leave a margin on the promise, which is one degree and 8%. */
#define SWEEP_STEP 0.25
#define LEAST_WINDOW 1.75
#define MOST_WINNING 25.0

/* Where the points may be. That keeps their labels off the axes. */
#define FIELD ((Box){{16, 10}, {148, 86}})

typedef struct {
    const char *title;
    const char *bounces; /* a letter for each: a cushion, a mirror, a peg or an arc */
    enum { OPEN, PAST_END, THROUGH_GAP } way;
    double goal_radius;
    const char *hint;
} Recipe;

static const Recipe recipes[LEVELS] = {
    {"A straight shot", "", OPEN, 3,
     "Take B from G. The heading is atan(y / x) of that, plus 180 if x < 0."},
    {"Past the end of a wall", "", PAST_END, 4,
     "Pass 2 from the end. At a distance d, aim asin(2/d) beside it."},
    {"One cushion", "c", OPEN, 4,
     "Reflect the goal in the line 2 short of the edge, and aim at its image."},
    {"A slanted mirror", "m", OPEN, 4,
     "Find the goal's foot F on the mirror. Its image is as far beyond F."},
    {"Through a gap", "c", THROUGH_GAP, 5,
     "Reflect the gap as well as the goal. One straight line must pass both."},
    {"Two cushions", "cc", OPEN, 4,
     "Reflect the goal in the second cushion, and its image in the first."},
    {"Off a peg", "p", OPEN, 6, "The line from the peg's centre halves the angle of the bounce."},
    {"An arc's focus", "a", OPEN, 3,
     "An arc's focus is half its radius in front of it. Aim near its middle."},
    {"A cushion and a mirror", "cm", OPEN, 4,
     "Reflect the goal in the mirror, and its image in a cushion."},
    {"A periscope", "mm", OPEN, 4,
     "Reflect the goal in the last mirror, and its image in the first."},
    {"Three cushions", "ccc", THROUGH_GAP, 4,
     "Reflect the goal three times, in the last cushion first."},
    {"The long way round", "cmc", THROUGH_GAP, 5,
     "Work back from the goal: a cushion, the mirror, and a cushion."},
};

static Vec whole(Vec point)
{
    return (Vec){round(point.x), round(point.y)};
}

/* A straight flight, as the segment that the centre runs along. */
static Segment run_of(Leg leg)
{
    return (Segment){leg.flight.pos, flight_pos(&leg.flight, leg.span)};
}

/* The flight after so many bounces, among the shapes so far. */
static Segment run_after(World *world, double heading, uint32_t bounces, Target *ends_at)
{
    world_index(world);
    world->puzzle.allowed = bounces;
    Shot shot = puzzle_try(world, heading, false);
    ShotLeg last = shot.legs[shot.count - 1];
    free(shot.legs);
    *ends_at = last.target;
    return run_of(last.leg);
}

static Vec somewhere_along(Random *random, Segment run)
{
    double length = vec_distance(run.a, run.b);
    return segment_point(run, random_between(random, lesser(26 / length, 0.9), 0.9));
}

/* A level or upright wall across a run. */
static Vec across(Segment run)
{
    return fabs(run.b.x - run.a.x) > fabs(run.b.y - run.a.y) ? (Vec){0, 1} : (Vec){1, 0};
}

static void add_wall(Scene *scene, Vec from, Vec to)
{
    Box all = world_box(&scene->world);
    scene_add_wall(scene, box_clamp(all, whole(from)), box_clamp(all, whole(to)));
}

/* Its slopes are those whose normals are easy on paper. */
static void add_mirror(Scene *scene, Random *random, Vec centre)
{
    static const Vec halves[] = {{10, 10}, {12, 9}, {9, 12}, {12, 6}, {6, 12}};
    Vec half = halves[random_below(random, COUNT_OF(halves))];
    half.y *= random_either_way(random, 1, 1);
    scene_add_shape(scene, shape_segment(vec_sub(centre, half), vec_add(centre, half)),
                    COLOR_UNSET);
}

/* The ball is on the arc's axis, and the goal at its focus. Returns a heading that should win. */
static double add_arc(Scene *scene, Random *random, double goal_radius)
{
    double radius = 44 + 2 * random_below(random, 6), way = random_either_way(random, 1, 1);
    Vec vertex = whole(random_point(random, box_centred((Vec){80 + 62 * way, 48}, (Vec){5, 8})));
    scene->world.balls->pos = (Vec){80 - way * (54 + random_below(random, 10)), vertex.y};
    scene_add_shape(
        scene,
        shape_arc((Vec){vertex.x - way * radius, vertex.y}, radius, 55 - way * 90, 125 - way * 90),
        COLOR_UNSET);
    scene_add_shape(scene, shape_peg((Vec){vertex.x - way * radius / 2, vertex.y}, goal_radius),
                    COLOR_UNSET)
        ->is_goal = true;
    double shield = vertex.x - way * (radius + 14);
    add_wall(scene, (Vec){shield, vertex.y - 5}, (Vec){shield, vertex.y + 5});
    return 90 - way * 83;
}

/* The shapes to bounce off come first, and then the goal. False if the shot has gone astray. */
static bool build_on_shot(Scene *scene, Random *random, const Recipe *recipe, double heading)
{
    World *world = &scene->world;
    Target target;
    Segment run = run_after(world, heading, 0, &target);
    for (uint32_t i = 0; recipe->bounces[i]; run = run_after(world, heading, ++i, &target)) {
        Vec at = somewhere_along(random, run), way = vec_unit(vec_sub(run.b, run.a));
        if (recipe->bounces[i] == 'm')
            add_mirror(scene, random, whole(at));
        else if (recipe->bounces[i] == 'p')
            scene_add_shape(
                scene,
                shape_peg(whole(vec_step(at, vec_turn(way), random_either_way(random, 4, 9))), 12),
                COLOR_UNSET);
        else if (target.kind != HIT_EDGE)
            return false;
    }
    Vec goal = whole(somewhere_along(random, run)),
        middle = segment_point((Segment){run.a, goal}, 0.5),
        side = vec_scale(across(run), random_either_way(random, 1, 1));
    scene_add_shape(scene, shape_peg(goal, recipe->goal_radius), COLOR_UNSET)->is_goal = true;
    if (recipe->way == PAST_END)
        add_wall(scene, vec_step(middle, side, 0.5), vec_step(middle, side, 30));
    for (int end = -1; end <= 1 && recipe->way == THROUGH_GAP; end += 2)
        add_wall(scene, vec_step(middle, side, 6 * end), vec_step(middle, side, 160 * end));
    return true;
}

/* Whether the ball and the goal have room, and so has the label of each point. */
static bool is_legible(World *world)
{
    Vec points[32] = {world->balls->pos};
    uint32_t count = 1;
    bool legible = true;
    for (const Shape *shape = world->shapes; shape < world->shapes + world->shape_count; shape++) {
        bool is_round = shape->kind != SHAPE_SEGMENT;
        Vec ends[] = {is_round ? shape_outline(shape).centre : shape->segment.a, shape->segment.b};
        bool is_slanted = !is_round && ends[0].x != ends[1].x && ends[0].y != ends[1].y;
        for (int i = 0; i < 2 - is_round; i++)
            if (is_slanted || box_holds(box_grow(world_box(world), -0.5), ends[i]))
                points[count++] = ends[i];
        legible &= shape_nearest(shape, world->balls->pos).distance > 12;
        for (const Shape *other = world->shapes; other < world->shapes + world->shape_count;
             other++)
            legible &= other == shape || shape->kind != SHAPE_PEG ||
                       shape_nearest(other, shape->peg.centre).distance > shape->peg.radius + 8;
    }
    for (uint32_t i = 0; i < count; i++) {
        legible &= box_holds(FIELD, points[i]);
        for (uint32_t k = 0; k < i; k++)
            legible &=
                fabs(points[i].x - points[k].x) >= 12 || fabs(points[i].y - points[k].y) >= 10;
    }
    return legible;
}

static bool wins(const World *world, double heading)
{
    Shot shot = puzzle_try(world, heading, false);
    free(shot.legs);
    return shot.won && shot.bounces == world->puzzle.allowed;
}

typedef struct {
    double window, winning; /* degrees, as LEAST_WINDOW and MOST_WINNING count them */
    bool has_rival;         /* a shot wins with fewer bounces, or without some mirror */
    Segment rival;          /* its longest flight */
} Sweeping;

static Sweeping sweep(const World *world, uint32_t mirrors, double step)
{
    Sweeping found = {0};
    uint64_t last_route = 0;
    double in_a_row = 0;
    for (int i = 0; i * step < 360 && !found.has_rival; i++) {
        Shot shot = puzzle_try(world, i * step, false);
        uint64_t route = 0, used = 0;
        Leg longest = {0};
        for (const ShotLeg *leg = shot.legs; shot.won && leg < shot.legs + shot.count; leg++) {
            route = route << 8 | leg->target.index << 3 | leg->target.kind;
            used |= (uint64_t)(leg->target.kind == HIT_WALL || leg->target.kind == HIT_PEG)
                    << leg->target.index;
            longest = leg->leg.span > longest.span ? leg->leg : longest;
        }
        in_a_row = shot.won && route == last_route ? in_a_row + step : 0;
        last_route = route;
        found = (Sweeping){
            greater(found.window, in_a_row), found.winning + shot.won * step,
            shot.won && (shot.bounces < world->puzzle.allowed || (~used & ((1U << mirrors) - 1))),
            run_of(longest)};
        free(shot.legs);
    }
    return found;
}

static bool lay_out(Scene *scene, Random *random, const Recipe *recipe)
{
    World *world = &scene->world;
    scene_add_ball(scene,
                   (Ball){whole(random_point(random, FIELD)), {SPEED, 0}, .radius = USUAL_RADIUS},
                   STYLE_IN(color_wheel(1.0 / WHEEL_HUES)));
    double heading = random_between(random, 0, 360);
    if (recipe->bounces[0] == 'a')
        heading = add_arc(scene, random, recipe->goal_radius);
    else if (!build_on_shot(scene, random, recipe, heading))
        return false;
    /* With more bounces there are too many other ways to wall off. */
    uint32_t mirrors = 0, bounces = (uint32_t)strlen(recipe->bounces);
    while (bounces == 1 && !world->bodies[mirrors].is_goal)
        mirrors++;
    world->puzzle.allowed = bounces;
    for (uint32_t walls = 0; is_legible(world); walls++) {
        world_index(world);
        /* Most layouts fail here, at a small part of the cost of a sweep. */
        if (bounces > 0 && !wins(world, heading))
            return false;
        Sweeping found = sweep(world, mirrors, 4 * SWEEP_STEP);
        if (!found.has_rival && found.window > 0)
            found = sweep(world, mirrors, SWEEP_STEP);
        if (!found.has_rival || walls > bounces / 2 + (mirrors > 0))
            return !found.has_rival && found.window >= LEAST_WINDOW &&
                   found.winning <= MOST_WINNING &&
                   (recipe->way != PAST_END ||
                    !impact_has_straight_way(
                        world, *world->balls,
                        segment_point((Segment){world->balls->pos, world->shapes->peg.centre},
                                      0.7)));
        Vec middle = segment_point(found.rival, random_between(random, 0.3, 0.7));
        Vec half = vec_scale(across(found.rival), random_between(random, 8, 18));
        add_wall(scene, vec_sub(middle, half), vec_add(middle, half));
    }
    return false;
}

void generate_puzzle(Scene *scene, Layout layout)
{
    uint32_t level = layout.level ? layout.level : 1;
    const Recipe *recipe = &recipes[level - 1];
    Random random = random_stream(scene->world.seed, STREAM_LAYOUT + (level << 8));
    Scene blank = *scene;
    /* The options' laws apply afterwards, and leave the numbers alone. */
    blank.world = scene_new().world;
    blank.world.seed = scene->world.seed;
    blank.level = (Level){level, recipe->title, recipe->hint};
    blank.trail = INFINITY;
    for (*scene = blank; !lay_out(scene, &random, recipe); *scene = blank)
        scene_free(scene);
}
