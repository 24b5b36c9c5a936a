#include "app/live/pointing.h"

/* An end snaps from any cell that touches its own. */
enum { SNAP_CELLS = 1, SNAP_DOTS = 5 };

/* In rows: how far from a ball's rim, and from a wall, the middle of a cell may be. */
#define BALL_REACH 0.5
#define WALL_REACH 1.1

/* Seconds by which a hand lags behind a moving ball; and the most radii that are allowed for it.
 * In a crowd none are, or there would be nowhere left to draw. */
#define HAND_LAG 0.15
#define MOST_LAG_RADII 3.0
enum { MOST_CHASED = 24 };

Vec pointing_tidy(const Viewport *view, Vec point)
{
    double precision = pow(10, ceil(log10(5 * view->scale)));
    return (Vec){clamp(round(point.x * precision) / precision, 0, view->world_size.x),
                 clamp(round(point.y * precision) / precision, 0, view->world_size.y)};
}

Vec pointing_place(const Viewport *view, Spot cell)
{
    Vec point = pointing_tidy(view, viewport_cell_centre(view, cell)), size = view->world_size;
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
