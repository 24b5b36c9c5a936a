/* Places are found by hit-and-run sampling. Scouts stand in for the scene's own balls. Each picks a
 * random line through its place, and jumps to a random point of that line's free stretch. They
 * never pass a wall, and in time they visit evenly all that they can reach. So no polygon has to be
 * recognised as closed. */
#include "scene/place/populate.h"

#include "base/interrupt.h"
#include "scene/place/overlap.h"
#include "scene/place/vessel.h"
#include "scene/result.h"
#include "sim/impact.h"

/* Of the reachable area. It is under the promised 15%, since that area is an estimate. */
#define GAS_COVER 0.12

/* More balls than this are single dots on any screen. A thinner gas of them looks the same, and
 * has fewer collisions to compute. */
#define DOT_CROWD 2500.0

double populate_cover(const World *world, uint32_t count)
{
    double last = world->balls[world->ball_count - 1].radius;
    double squares = last * last * (count - world->ball_count);
    for (uint32_t i = 0; i < world->ball_count; i++)
        squares += world->balls[i].radius * world->balls[i].radius;
    return PI * squares / (world->size.x * world->size.y);
}

/* False if the last ball was as small as it can be already. */
static bool shrink(Scene *scene, double scale)
{
    World *world = &scene->world;
    bool could = world->balls[world->ball_count - 1].radius > LEAST_RADIUS;
    for (uint32_t i = 0; i < world->ball_count && scale < 1; i++) {
        double radius = world->balls[i].radius * scale;
        double precision = pow(10, 2 - floor(log10(radius))); /* three digits read better */
        scene_set_radius(scene, i, greater(floor(radius * precision) / precision, LEAST_RADIUS));
    }
    return could;
}

static double mean_speed(const World *world)
{
    double total = 0, moving = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        double speed = vec_length(world->balls[i].vel);
        total += speed;
        moving += speed > 0;
    }
    return moving > 0 ? lesser(total / moving, RANGE_VELOCITY.high) : USUAL_SPEED;
}

enum { MOST_SCOUTS = 16 };

typedef struct {
    World world; /* frozen */
    Ball scouts[MOST_SCOUTS];
    uint32_t count, turn;
    Random random;
    bool packs; /* into a honeycomb through the first ball */
} Scouts;

/* How many times `direction` the present scout can go. */
static double free_run(const Scouts *scouts, Vec direction)
{
    Ball scout = scouts->scouts[scouts->turn];
    scout.vel = direction;
    return impact_first(&scouts->world, &scout, INFINITY, &(size_t){0}).span;
}

static bool propose_by_scout(void *context, Ball *ball)
{
    Scouts *scouts = context;
    scouts->turn = (scouts->turn + 1) % scouts->count;
    Vec heading = random_heading(&scouts->random, 1), *place = &scouts->scouts[scouts->turn].pos;
    double jump = random_between(&scouts->random, -free_run(scouts, vec_scale(heading, -1)),
                                 free_run(scouts, heading));
    ball->pos = *place = vec_step(*place, heading, jump);
    if (!scouts->packs)
        return true;
    Vec anchor = scouts->world.balls[0].pos, pitch = honeycomb_pitch(ball->radius);
    double row = round((place->y - anchor.y) / pitch.y);
    double column = round((place->x - anchor.x) / pitch.x - row / 2) + row / 2;
    ball->pos = (Vec){anchor.x + column * pitch.x, anchor.y + row * pitch.y};
    return free_run(scouts, vec_sub(ball->pos, *place)) >= 1;
}

/* Appends balls up to `count`, or else as many as it found places for. */
static void try_filling(Scene *scene, uint32_t count, Box bounds, bool packed)
{
    World *world = &scene->world;
    uint32_t own = world->ball_count;
    Random headings = random_stream(scene->world.seed + own, STREAM_HEADINGS);
    Ball ball = world->balls[own - 1];
    BallStyle style = scene->styles[own - 1];
    style.color = COLOR_UNSET;
    style.line = style.lot = style.label = 0;
    style.filled = style.poured = false;
    double speed = mean_speed(world);
    bool has_teams = result_scores(scene, (Score[MOST_GROUPS]){{0}}) > 0;
    while (world->ball_count < count) {
        uint32_t model = world->ball_count % own;
        if (has_teams) {
            ball.group = world->balls[model].group;
            style.color = scene->styles[model].own_color;
        }
        ball.vel = random_heading(&headings, speed);
        scene_add_ball(scene, ball, style);
    }

    Occupancy occupancy = occupancy_new(world, spread_even(bounds, count), own);
    occupancy.refits = true;
    Scouts scouts = {world_frozen(world), .count = (uint32_t)lesser(own, MOST_SCOUTS),
                     .packs = packed,
                     .random = random_stream(packed ? 0 : world->seed + own, STREAM_PLACES)};
    for (uint32_t i = 0; i < scouts.count; i++)
        scouts.scouts[i] = world->balls[i * own / scouts.count];
    uint32_t placed =
        packed ? occupancy_scatter(&occupancy, own, count, propose_by_scout, &scouts) : own;
    scouts.packs = false;
    world_keep_balls(world,
                     occupancy_scatter(&occupancy, placed, count, propose_by_scout, &scouts));
    occupancy_free(&occupancy);
}

void populate(Scene *scene, uint32_t count, bool may_shrink)
{
    World *world = &scene->world;
    uint32_t own = world->ball_count;
    double cover = GAS_COVER * sqrt(lesser(DOT_CROWD / count, 1));
    double scale = may_shrink ? sqrt(cover / populate_cover(world, count)) : 1;
    Survey survey = survey_vessels(world, world->balls[0].since, lesser(scale, 1));
    Vessel reach = {.bounds = BOX_EMPTY};
    for (uint32_t i = 0; i < survey.count; i++) {
        reach.bounds = box_join(reach.bounds, survey.vessels[i].bounds);
        reach.area += survey.vessels[i].area;
    }
    survey_free(&survey);
    if (interrupted())
        return;
    if (may_shrink && reach.area > 0)
        shrink(scene, scale * sqrt(reach.area / (world->size.x * world->size.y)));
    do {
        world_keep_balls(world, own);
        if (!world->collide || populate_cover(world, count) <= PACKED_COVER)
            try_filling(scene, count, reach.bounds, false);
        if (world->ball_count < count && !interrupted()) {
            world_keep_balls(world, own);
            try_filling(scene, count, reach.bounds, true);
        }
    } while (world->ball_count < count && may_shrink && !interrupted() && shrink(scene, 0.5));
}
