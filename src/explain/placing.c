#include "explain/placing.h"

#include "base/memory.h"

/* What it costs to hide a cell of text or of open world, a corner or an end of a wall, and a ball.
 */
#define TEXT_COST 1000.0
#define WORLD_COST 0.05
#define END_COST 12.0
#define BALL_COST 40.0

/* More balls or shapes than this cannot be avoided. */
enum { MOST_AVOIDED = 64 };

double placing_clearance(const Viewport *view, Place place, Vec point, double enough)
{
    Spot cell = viewport_cell_at(view, point);
    double x = cell.x - clamp(cell.x, place.corner.x, place.corner.x + place.size.columns - 1);
    double y = cell.y - clamp(cell.y, place.corner.y, place.corner.y + place.size.rows - 1);
    return lesser(vec_length((Vec){x * CELL_DOTS_X, y * CELL_DOTS_Y}), enough);
}

static double cost_of_cells(const Canvas *canvas, const World *world, Place place, bool still)
{
    const Viewport *view = &canvas->view;
    Spot first = viewport_cell_at(view, (Vec){0, 0}), last = viewport_cell_at(view, world->size);
    double cost = 0;
    for (int y = int_max(place.corner.y, 0);
         y < int_min(place.corner.y + place.size.rows, view->rows); y++) {
        for (int x = place.corner.x;
             x < int_min(place.corner.x + place.size.columns, view->columns); x++) {
            int role = canvas->cells[y * view->columns + x].ink.role;
            bool inside = x > first.x && x < last.x && y > first.y && y < last.y;
            cost += role == ROLE_TEXT ? TEXT_COST
                                      : inside * (WORLD_COST + (still && role == ROLE_WALL));
        }
    }
    return cost;
}

static double cost_of_things(const Viewport *view, const Sim *sim, Place place, bool still)
{
    const World *world = sim->world;
    double cost = 0;
    for (uint32_t i = 0; i < world->shape_count && world->shape_count <= MOST_AVOIDED; i++) {
        Vec ends[2];
        if (!world_has_shape(world, i) || motion_is_displaced(&world_body_of(world, i)->motion))
            continue;
        for (int k = shape_ends(&world->shapes[i], ends); k-- > 0;)
            cost += END_COST *
                    (placing_clearance(view, place, ends[k], CELL_DOTS_Y + 1) <= CELL_DOTS_Y);
    }
    for (uint32_t i = 0; i < world->ball_count && world->ball_count <= MOST_AVOIDED; i++) {
        Ball ball = world_ball_at(world, i, sim->now);
        double dots = greater(ball.radius * view->scale, 1);
        if (still || vec_equal(ball.vel, (Vec){0, 0}))
            cost += BALL_COST * (1 - placing_clearance(view, place, ball.pos, dots) / dots);
    }
    return cost;
}

Place placing_choose(const Canvas *canvas, const Sim *sim, Size size, Placing placing,
                     PlaceCost *extra, const void *context)
{
    const Viewport *view = &canvas->view;
    Spot far = {int_max(view->columns - size.columns, 0),
                int_max(view->rows - size.rows - placing.rows_kept, 0)};
    /* Inside the frame is neater, so those places come first and win a tie. */
    int lefts[] = {int_max(far.x - 1, 0), int_min(1, far.x), far.x / 2, far.x, 0};
    int tops[] = {int_min(1, far.y), int_max(far.y - (placing.rows_kept == 0), 0), 0, far.y};
    Place best = {.cost = INFINITY};
    for (size_t row = 0; row < COUNT_OF(tops); row++) {
        for (size_t column = 0; column < COUNT_OF(lefts); column++) {
            Place place = {{lefts[column], tops[row]}, size, 0};
            bool on_frame = row >= 2 || column >= 3;
            place.cost = cost_of_cells(canvas, sim->world, place, placing.still) +
                         cost_of_things(view, sim, place, placing.still) +
                         (extra ? extra(context, place) : 0) +
                         on_frame * WORLD_COST * (size.columns + size.rows) * 1.01;
            best = place.cost < best.cost ? place : best;
        }
    }
    return best;
}
