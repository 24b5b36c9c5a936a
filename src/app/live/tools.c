#include "app/live/tools.h"

#include "base/memory.h"
#include "scene/place/overlap.h"
#include "sim/sim.h"
#include "sim/tap.h"

/* In units, as tool_unit gives them, and seconds. */
#define PEG_RADIUS 4.0
#define BRICK_HALF_SIZE ((Vec){6, 2})
#define WHEEL_RADIUS 12.0
#define LEAST_WHEEL_RADIUS 4.0
#define LARGEST_TAP_BALL 4.0
#define LEAST_TAP_SPEED 10.0

/* Degrees a second. */
#define WHEEL_SPIN 90.0

/* A hint leaves room for the count of arrivals, at 80 columns. */
const Tool TOOLS[] = {
    [TOOL_DRAW] = {"Draw", "drag for a wall, click for a ball, hold to pour", .freehand = true},
    [TOOL_MOVE] = {"Move", "drag a wall or a tap to another place", .color = NULL},
    [TOOL_ERASE] = {"Erase", "click on one thing, or drag across several", .color = NULL},
    [TOOL_SHOOT] = {"Shoot", "drag the way that a ball should fly; longer is faster",
                    .color = NULL},
    [TOOL_TAP] = {"Tap", "click for balls without end, or drag to aim them", .color = "cyan"},
    [TOOL_DRAIN] = {"Drain", "click or draw one; it swallows balls", NULL, 1, EFFECT_ABSORB, true},
    [TOOL_BRICK] = {"Brick", "click or draw one; three hits break it, r mends it", "orange", 3,
                    EFFECT_HITS, true},
    [TOOL_BUMPER] = {"Bumper", "click or draw one; it kicks balls away", NULL, 80, EFFECT_KICK,
                     true},
    [TOOL_WHEEL] = {"Wheel", "click, or drag its radius; leftward reverses it", .color = "magenta"},
    [TOOL_GOAL] = {"Goal", "click one or draw a line; it counts arrivals", NULL, 1, EFFECT_GOAL,
                   true},
};

static Color named(const char *name)
{
    Color color = COLOR_UNSET;
    if (name)
        color_parse(name, strlen(name), &color);
    return color;
}

Color tool_color(ToolId id)
{
    const Tool *tool = &TOOLS[id];
    return tool->amount != 0 && !tool->color ? EFFECTS[tool->effect].ink : named(tool->color);
}

/* A round length of about a dot at 80x24. The sizes and speeds of parts are multiples of it. */
static double tool_unit(const World *world)
{
    return number_round(usual_dot(world->size), usual_dot(world->size));
}

double tool_ball_radius(const World *world)
{
    double radius = world->ball_count  ? world->balls[world->ball_count - 1].radius
                    : world->tap_count ? world->taps[0].radius
                                       : 1.25 * USUAL_RADIUS * tool_unit(world);
    return greater(number_round(radius, radius / 100), LEAST_RADIUS);
}

bool tool_place_tap(Sight sight, Tap *tap, Vec middle)
{
    World walls = *sight.world;
    Vec half = vec_scale(box_size(tap->area), 0.5);
    /* The margin covers the rounding, and the scatter of the balls. */
    Ball ball = {middle, .since = sight.now,
                 1.3 * tap->radius + ROUND_PLACE / 2 / sight.view->scale, .group = tap->group};
    walls.ball_count = 0;
    if (tap_is_small(tap) && !overlap_find_room(&walls, &ball))
        return false;
    middle = pointing_round(sight.view, box_clamp(world_room_for(&walls, tap->radius), ball.pos),
                            ROUND_PLACE);
    tap->area = (Box){pointing_round(sight.view, vec_sub(middle, half), ROUND_KEPT),
                      pointing_round(sight.view, vec_add(middle, half), ROUND_KEPT)};
    return true;
}

/* Plays the tap unseen, with no other ball, and counts the turns at which its own are in the way.
 */
static double count_blocked_turns(Sight sight, Tap tap)
{
    enum { TURNS = 6, MOST_WORK = 50000 };
    World alone = *sight.world;
    alone.taps = &tap;
    alone.tap_count = 1;
    alone.ball_count = 0;
    alone.stop = INFINITY;
    alone.at_rest = false;
    tap.delay = sight.now.seconds;
    tap.owed = TURNS;
    World trial = world_fork(&alone);
    Sim sim;
    sim_start(&sim, &trial, sight.now);
    sim_advance(&sim, instant_after(sight.now, (TURNS - 0.5) * tap.every), MOST_WORK, NULL, NULL);
    double blocked = (double)trial.taps->turn - (TURNS - trial.taps->owed);
    sim_free(&sim);
    world_free_fork(&trial);
    return blocked;
}

/* A tap that would block itself gets a slower beat or, if that is no help, turns aside. */
static Tap unblocked(Sight sight, Tap wanted)
{
    static const double beats[] = {0.8, 1.1, 1.5}, turns[] = {0, 20, -20, 60, -60, 120, -120};
    Tap best = wanted, tap = wanted;
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(turns) * COUNT_OF(beats) && least > 0; i++) {
        double turn = turns[i / COUNT_OF(beats)];
        tap.every = beats[i % COUNT_OF(beats)];
        tap.heading = remainder(wanted.heading + turn, 360) + 0.0; /* never -0 */
        tap.speed = greater(wanted.speed, fabs(turn) / 3 * tool_unit(sight.world));
        double blocked = count_blocked_turns(sight, tap);
        best = blocked < least ? tap : best;
        least = lesser(least, blocked);
    }
    return best;
}

/* Its rectangle is a little larger than a ball, so that no two balls take quite the same way. */
static bool make_tap(Scene *part, Sight sight, Vec middle, Vec drag)
{
    double unit = tool_unit(sight.world), gravity = sight.world->law.gravity,
           radius = lesser(tool_ball_radius(sight.world), LARGEST_TAP_BALL * unit);
    Tap tap = {box_around(middle, number_round(1.2 * radius, radius / 4)), radius, radius * radius,
               greater(number_round(vec_length(drag) / LAUNCH_TIME, unit), LEAST_TAP_SPEED * unit),
               .heading = round(vec_degrees(drag))};
    if (vec_length(drag) == 0) {
        tap.heading = gravity != 0 ? copysign(90, gravity) : NAN;
        tap.speed = gravity != 0 ? tap.speed : USUAL_SPEED * unit;
    }
    if (sight.world->tap_count == MOST_TAPS || !tool_place_tap(sight, &tap, middle))
        return false;
    tap = unblocked(sight, tap);
    tap.speed = number_round(tap.speed, unit);
    scene_add_tap(part, tap, PLAIN_STYLE);
    return true;
}

enum { FIGURE_POINTS = 5 };

/* A chain of walls, whose points are given from -1 to 1 about its middle. */
static Body *add_figure(Scene *part, const Viewport *view, const Vec figure[FIGURE_POINTS],
                        Vec middle, Vec half)
{
    Vec points[FIGURE_POINTS];
    for (int i = 0; i < FIGURE_POINTS; i++) {
        Vec offset = {half.x * figure[i].x, half.y * figure[i].y};
        points[i] = pointing_round(view, vec_add(middle, offset), ROUND_KEPT);
    }
    return scene_add_chain(part, points, FIGURE_POINTS, COLOR_UNSET);
}

/* One chain runs through the hub twice, so that the paddles turn together. */
static void add_wheel(Scene *part, const Viewport *view, Vec hub, Vec drag, double unit)
{
    static const Vec cross[] = {{-1, 0}, {1, 0}, {0, 0}, {0, -1}, {0, 1}};
    double radius = vec_length(drag) == 0
                        ? WHEEL_RADIUS * unit
                        : greater(number_round(vec_length(drag), unit), LEAST_WHEEL_RADIUS * unit);
    Body *wheel = add_figure(part, view, cross, hub, (Vec){radius, radius});
    wheel->motion = (Motion){hub, .spin = drag.x < 0 ? -WHEEL_SPIN : WHEEL_SPIN};
}

/* The one after that of the latest stroke; or none where the scene has a colour for its walls. No
 * kind of part has any of these. */
static Color next_stroke_color(const Scene *scene)
{
    Color colors[] = {named("azure"), named("pink"), named("lime"), named("red")};
    size_t next = 0;
    for (uint32_t i = 0; i < scene->world.body_count; i++)
        for (size_t k = 0; k < COUNT_OF(colors); k++)
            if (!scene->world.bodies[i].gone && scene->body_styles[i].color == colors[k])
                next = (k + 1) % COUNT_OF(colors);
    return scene->wall_color == COLOR_UNSET ? colors[next] : COLOR_UNSET;
}

bool tool_make_part(ToolId id, Sight sight, const Stroke *path, Scene *part)
{
    static const Vec square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    double unit = tool_unit(sight.world);
    Vec place = path->points[0], drag = vec_sub(path->points[path->count - 1], place),
        half = vec_scale(BRICK_HALF_SIZE, unit);
    *part = scene_new();
    if (id == TOOL_TAP)
        return make_tap(part, sight, place, drag);
    if (id == TOOL_WHEEL)
        add_wheel(part, sight.view, place, drag, unit);
    else if (path->count > 1)
        scene_add_chain(part, path->points, (uint32_t)path->count, COLOR_UNSET);
    else if (id == TOOL_BRICK)
        add_figure(part, sight.view, square,
                   box_clamp((Box){half, vec_sub(sight.world->size, half)}, place), half);
    else
        scene_add_shape(part, shape_peg(place, PEG_RADIUS * unit), COLOR_UNSET);

    const Tool *tool = &TOOLS[id];
    const Effect *effect = &EFFECTS[tool->effect];
    Color color = id == TOOL_DRAW ? next_stroke_color(sight.scene) : named(tool->color);
    part->body_styles[0] = (BodyStyle){color, .edited = true};
    value_put(effect->kind, (char *)part->world.bodies + effect->offset,
              effect->kind == VALUE_NUMBER ? number_round(tool->amount * unit, unit)
                                           : tool->amount);
    return sight.world->shape_count + part->world.shape_count <= MOST_OBSTACLES;
}
