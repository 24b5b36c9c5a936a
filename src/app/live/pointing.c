#include "app/live/pointing.h"

#include "base/memory.h"
#include "sim/tap.h"

/* An end snaps from any cell that touches its own. */
enum { SNAP_CELLS = 1, SNAP_DOTS = 5 };

/* In rows: how far from a ball's rim, and from a wall, the middle of a cell may be; and how far
 * from its way a sweep reaches. */
#define BALL_REACH 0.5
#define WALL_REACH 1.1
#define SWEEP_REACH 0.55

/* Seconds by which a hand lags behind a moving ball; and the most radii that are allowed for it.
 * In a crowd none are, or there would be nowhere left to draw. */
#define HAND_LAG 0.15
#define MOST_LAG_RADII 3.0
enum { MOST_CHASED = 24 };

uint32_t thing_find(const Scene *scene, Thing thing)
{
    if (thing.kind != EDIT_WALL)
        return (thing.kind == EDIT_BALL ? scene_find_ball : scene_find_tap)(scene, thing.name);
    uint32_t body = scene_find_body(scene, thing.name);
    return body != NO_BALL && scene->world.bodies[body].gone ? NO_BALL : body;
}

Vec pointing_middle(const Viewport *view, Spot cell)
{
    return box_clamp((Box){{0, 0}, view->world_size},
                     pointing_round(view, viewport_cell_centre(view, cell), ROUND_PLACE));
}

Vec pointing_place(const Viewport *view, Spot cell)
{
    Vec point = pointing_middle(view, cell), size = view->world_size;
    Spot first = viewport_cell_at(view, (Vec){0, 0}), last = viewport_cell_at(view, size);
    return (Vec){cell.x <= first.x  ? 0
                 : cell.x >= last.x ? size.x
                                    : point.x,
                 cell.y <= first.y  ? 0
                 : cell.y >= last.y ? size.y
                                    : point.y};
}

Vec pointing_snap(Sight sight, Spot cell, const Vec *except)
{
    const World *world = sight.world;
    Vec aimed = pointing_place(sight.view, cell), point = aimed;
    double nearest = INFINITY;
    for (uint32_t i = 0; i < world->shape_count; i++) {
        if (!world_has_shape(world, i) || motion_moves(&world_body_of(world, i)->motion))
            continue;
        Shape shape = world_shape_at(world, i, sight.now);
        Vec ends[2];
        for (int k = 0, count = shape_ends(&shape, ends); k < count; k++) {
            Vec dots = viewport_to_dots(sight.view, ends[k]);
            bool touches = fabs(floor(dots.x / CELL_DOTS_X) - cell.x) <= SNAP_CELLS &&
                           fabs(floor(dots.y / CELL_DOTS_Y) - cell.y) <= SNAP_CELLS;
            double distance = vec_distance(ends[k], aimed);
            if ((touches || distance * sight.view->scale < SNAP_DOTS) && distance < nearest &&
                !(except && vec_equal(ends[k], *except))) {
                nearest = distance;
                point = ends[k];
            }
        }
    }
    return point;
}

uint32_t pointing_ball(Sight sight, Spot cell)
{
    const World *world = sight.world;
    Vec point = viewport_cell_centre(sight.view, cell);
    double nearest = BALL_REACH * pointing_row(sight.view);
    uint32_t found = NO_BALL;
    /* Where every cell has a ball in it, there would be nowhere to draw. */
    if (world->ball_count > (uint32_t)(sight.view->columns * sight.view->rows))
        return NO_BALL;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, sight.now);
        double lag = world->ball_count > MOST_CHASED
                         ? 0
                         : lesser(HAND_LAG * vec_length(ball.vel), MOST_LAG_RADII * ball.radius);
        Segment wake = {ball.pos,
                        lag > 0 ? vec_step(ball.pos, vec_unit(ball.vel), -lag) : ball.pos};
        double gap = segment_distance(wake, point) - ball.radius;
        if (gap < nearest) {
            nearest = gap;
            found = i;
        }
    }
    return found;
}

uint32_t pointing_body(Sight sight, Spot cell, bool swept)
{
    const World *world = sight.world;
    Vec point = viewport_cell_centre(sight.view, cell);
    double reach = WALL_REACH * pointing_row(sight.view), nearest = reach;
    uint32_t found = NO_BALL;
    for (uint32_t i = 0; i < world->shape_count; i++) {
        const Motion *motion = &world_body_of(world, i)->motion;
        Shape shape = world_shape_at(world, i, sight.now);
        double distance = shape_nearest(&shape, point).distance;
        if (swept && motion->spin != 0) {
            Capsule sweep = motion_bounds(motion, &world->shapes[i]);
            if (segment_distance((Segment){sweep.a, sweep.b}, point) < sweep.radius + reach)
                distance = lesser(distance, 0.99 * reach);
        }
        if (distance < nearest && world_has_shape(world, i)) {
            nearest = distance;
            found = shape.body;
        }
    }
    return found;
}

/* A tap takes its balls with it, so those are not listed again. */
static void add_thing(Things *things, Thing thing)
{
    thing.name.member *= thing.kind != EDIT_TAP;
    for (uint32_t i = 0; i < things->count; i++)
        if (name_covers(things->items[i].name, thing.name))
            return;
    APPEND(things->items, things->count, thing);
}

static void add_taps_at(Sight sight, Vec point, Things *things)
{
    for (uint32_t i = 0; i < sight.world->tap_count; i++) {
        const Tap *tap = &sight.world->taps[i];
        double reach = tap_has_hood(tap) * tap->radius + SWEEP_REACH * pointing_row(sight.view);
        if (tap->owed > 1 && vec_distance(box_clamp(tap->area, point), point) < reach)
            add_thing(things, (Thing){EDIT_TAP, sight.scene->tap_styles[i].name});
    }
}

void pointing_pick(Sight sight, Spot cell, bool with_balls, Things *things)
{
    add_taps_at(sight, viewport_cell_centre(sight.view, cell), things);
    uint32_t ball = with_balls ? pointing_ball(sight, cell) : NO_BALL,
             body = pointing_body(sight, cell, false);
    /* A wide tap may lie behind much else, which then comes first. */
    if (things->count > 0 &&
        tap_is_small(&sight.world->taps[thing_find(sight.scene, things->items[0])]))
        ball = body = NO_BALL;
    things->count = things->count > 0 && ball == NO_BALL && body == NO_BALL;
    if (ball != NO_BALL)
        add_thing(things, (Thing){EDIT_BALL, sight.scene->styles[ball].name});
    else if (body != NO_BALL)
        add_thing(things, (Thing){EDIT_WALL, sight.scene->body_styles[body].name});
}

void pointing_sweep(Sight sight, Spot from, Spot to, Things *things)
{
    const World *world = sight.world;
    Segment way = {viewport_cell_centre(sight.view, from), viewport_cell_centre(sight.view, to)};
    double reach = SWEEP_REACH * pointing_row(sight.view);
    int steps = (int)(vec_distance(way.a, way.b) / reach) + 1;
    for (int step = 1; step <= steps; step++)
        add_taps_at(sight, segment_point(way, (double)step / steps), things);
    for (uint32_t i = 0; i < world->shape_count; i++) {
        if (!world_has_shape(world, i))
            continue;
        Shape shape = world_shape_at(world, i, sight.now);
        for (int step = 1; step <= steps; step++)
            if (shape_nearest(&shape, segment_point(way, (double)step / steps)).distance < reach)
                add_thing(things, (Thing){EDIT_WALL, sight.scene->body_styles[shape.body].name});
    }
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (segment_distance(way, world_ball_at(world, i, sight.now).pos) <
            world->balls[i].radius + reach)
            add_thing(things, (Thing){EDIT_BALL, sight.scene->styles[i].name});
}
