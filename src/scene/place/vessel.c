/* A grid of level and upright lines is laid over the region. From the balls, a flood runs along the
 * lines, each time as far as a ball could slide. The lengths of the level runs add up to the area.
 * A line that ends on a wall stands for the wall's length times the cosine of its normal; weighted
 * by that cosine again, the two directions add up to the perimeter. */
#include "explain/vessel.h"

#include <string.h>

#include "sim/contact.h"
#include "sim/impact.h"

enum { LINES = 96, MOST_SEEDS = 256 };

typedef struct {
    World world; /* frozen */
    Ball scout;
    Box grid;
    Vec pitch;
    uint8_t swept[LINES * LINES]; /* for each crossing, a bit for each of its lines that is done */
    uint16_t waiting[LINES * LINES];
    int waiting_count;
    Vessel found;
} Survey;

static Impact cast(Survey *survey, Vec from, Vec way)
{
    survey->scout.pos = from;
    survey->scout.vel = way;
    return impact_first(&survey->world, &survey->scout, INFINITY, &(size_t){0});
}

static Vec place_of(const Survey *survey, int node)
{
    int row = node / LINES;
    return (Vec){survey->grid.low.x + (node % LINES + 0.5) * survey->pitch.x,
                 survey->grid.low.y + (row + 0.5) * survey->pitch.y};
}

/* Runs from a crossing to the wall, along the level (0) or the upright (1) line, forward or back.
 */
static void run_along(Survey *survey, int node, int axis, int sense)
{
    Vec from = place_of(survey, node), way = axis ? (Vec){0, sense} : (Vec){sense, 0};
    Impact end = cast(survey, from, way);
    double step = axis ? survey->pitch.y : survey->pitch.x,
           width = axis ? survey->pitch.x : survey->pitch.y;
    survey->scout.pos = vec_step(from, way, end.span);
    survey->found.bounds = box_with(survey->found.bounds, survey->scout.pos);
    survey->found.area += axis ? 0 : end.span * width;
    survey->found.perimeter +=
        width *
        fabs(vec_dot(vec_unit(contact_struck(&survey->world, &survey->scout, end.target).normal),
                     way));
    int at = axis ? node / LINES : node % LINES;
    for (int i = 1; i * step < end.span && at + i * sense >= 0 && at + i * sense < LINES; i++) {
        int next = node + i * sense * (axis ? LINES : 1);
        if (!survey->swept[next])
            survey->waiting[survey->waiting_count++] = (uint16_t)next;
        survey->swept[next] |= (uint8_t)(1 << axis);
    }
}

static void flood(Survey *survey, int node)
{
    survey->waiting[survey->waiting_count++] = (uint16_t)node;
    while (survey->waiting_count > 0) {
        node = survey->waiting[--survey->waiting_count];
        for (int axis = 0; axis < 2; axis++) {
            if (survey->swept[node] >> axis & 1)
                continue;
            survey->swept[node] |= (uint8_t)(1 << axis);
            run_along(survey, node, axis, 1);
            run_along(survey, node, axis, -1);
        }
    }
}

static void survey_within(Survey *survey, const World *world, Box grid)
{
    Instant now = survey->scout.since;
    memset(survey->swept, 0, sizeof survey->swept);
    survey->grid = grid;
    survey->pitch = vec_scale(box_size(grid), 1.0 / LINES);
    survey->found = (Vessel){BOX_EMPTY, 0, 0};
    for (uint32_t i = 0; i < world->ball_count; i += 1 + world->ball_count / MOST_SEEDS) {
        Vec pos = world_ball_at(world, i, now).pos;
        int node = (int)clamp((pos.y - grid.low.y) / survey->pitch.y, 0, LINES - 1) * LINES +
                   (int)clamp((pos.x - grid.low.x) / survey->pitch.x, 0, LINES - 1);
        if (survey->swept[node] ||
            world_blocker(world, pos, survey->scout.radius, now).kind != HIT_NONE)
            continue;
        if (cast(survey, pos, vec_sub(place_of(survey, node), pos)).span > 1)
            flood(survey, node);
        else /* its vessel may be too small for this grid, and the next must take it in */
            survey->found.bounds = box_with(survey->found.bounds, pos);
    }
}

Vessel vessel_survey(const World *world, Instant now)
{
    Survey survey = {.world = world_frozen(world), .scout.since = now};
    for (uint32_t i = 0; i < world->ball_count; i++)
        survey.scout.radius += world->balls[i].radius / world->ball_count;
    Box room = world_centres_in(world, world_box(world), survey.scout.radius);
    Vec size = box_size(room);
    survey.found = (Vessel){room, size.x * size.y, 2 * (size.x + size.y)};
    /* Each grid fits the region better than the last. */
    for (int pass = 0; pass < 3 && world->shape_count > 0 && world->ball_count > 0; pass++) {
        size = box_size(survey.found.bounds);
        if (!(size.x > 0 && size.y > 0))
            return (Vessel){room, 0, 0};
        survey_within(&survey, world, survey.found.bounds);
    }
    return survey.found;
}
