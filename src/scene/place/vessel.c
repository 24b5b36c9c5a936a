/* A grid of level and upright lines is laid over a vessel. From a ball, a flood runs along the
 * lines, each time as far as that ball could slide. The lengths of the level runs add up to the
 * area. A line that ends on a wall stands for the wall's length times the cosine of its normal;
 * weighted by that cosine again, the two directions add up to the perimeter. */
#include "scene/place/vessel.h"

#include <stdlib.h>
#include <string.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "sim/contact.h"
#include "sim/impact.h"

/* The work is counted in tests of a pair, and comes to a few hundredths of a second. */
enum { LINES = VESSEL_STRIPS, MOST_PASSES = 6, MOST_WORK = 3000000, CAST_WORK = 20 };

typedef struct {
    World world; /* frozen */
    Ball scout;
    Box grid;
    Vec pitch;
    uint8_t swept[LINES * LINES]; /* for each crossing, a bit for each of its lines that is done */
    uint16_t waiting[LINES * LINES];
    int waiting_count;
    Vessel found;
    size_t work;
    /* Indexed by group: the group's number if some body lets it through, or else 0, so that all
     * other groups share one flood. */
    uint8_t passes[UINT8_MAX];
} Flood;

static Impact cast(Flood *flood, Vec from, Vec way)
{
    flood->scout.pos = from;
    flood->scout.vel = way;
    flood->work += CAST_WORK;
    return impact_first(&flood->world, &flood->scout, INFINITY, &flood->work);
}

static Vec place_of(const Flood *flood, int node)
{
    int row = node / LINES;
    return (Vec){flood->grid.low.x + (node % LINES + 0.5) * flood->pitch.x,
                 flood->grid.low.y + (row + 0.5) * flood->pitch.y};
}

/* Runs from a crossing to the wall along the level (0) or upright (1) line, forward or back. */
static void run_along(Flood *flood, int node, int axis, int sense)
{
    Vec from = place_of(flood, node), way = axis ? (Vec){0, sense} : (Vec){sense, 0};
    Impact end = cast(flood, from, way);
    double step = axis ? flood->pitch.y : flood->pitch.x,
           width = axis ? flood->pitch.x : flood->pitch.y;
    Vessel *found = &flood->found;
    flood->scout.pos = vec_step(from, way, end.span);
    found->bounds = box_with(found->bounds, flood->scout.pos);
    found->area += axis ? 0 : end.span * width;
    found->strips[!axis][axis ? node % LINES : node / LINES] += (float)(end.span * width);
    found->perimeter +=
        width *
        fabs(vec_dot(vec_unit(contact_struck(&flood->world, &flood->scout, end.target).normal),
                     way));
    int at = axis ? node / LINES : node % LINES;
    /* A crossing just on a wall must count as reached, or its line might be run twice. */
    for (int i = 1; (i - 1e-9) * step < end.span && at + i * sense >= 0 && at + i * sense < LINES;
         i++) {
        int next = node + i * sense * (axis ? LINES : 1);
        found->passages[axis][at + i * sense - (sense > 0)] += (float)width;
        if (!flood->swept[next])
            flood->waiting[flood->waiting_count++] = (uint16_t)next;
        flood->swept[next] |= (uint8_t)(1 << axis);
    }
}

static void spread_from(Flood *flood, int node)
{
    flood->waiting[flood->waiting_count++] = (uint16_t)node;
    while (flood->waiting_count > 0) {
        node = flood->waiting[--flood->waiting_count];
        for (int axis = 0; axis < 2; axis++) {
            if (flood->swept[node] >> axis & 1)
                continue;
            flood->swept[node] |= (uint8_t)(1 << axis);
            run_along(flood, node, axis, 1);
            run_along(flood, node, axis, -1);
        }
    }
}

/* A crossing next to a place that the scout can slide to from there, or -1. With `flooded`, only
 * those count that the flood has reached. */
static int crossing_near(Flood *flood, Vec place, bool flooded)
{
    Vec offset = vec_sub(place, place_of(flood, 0));
    int first = (int)clamp(offset.y / flood->pitch.y, 0, LINES - 2) * LINES +
                (int)clamp(offset.x / flood->pitch.x, 0, LINES - 2);
    for (int corner = 0; corner < 4; corner++) {
        int node = first + corner % 2 + corner / 2 * LINES;
        if ((!flooded || flood->swept[node]) &&
            cast(flood, place, vec_sub(place_of(flood, node), place)).span >= 1)
            return node;
    }
    return -1;
}

static void flood_grid(Flood *flood, Vec start, Box grid)
{
    memset(flood->swept, 0, sizeof flood->swept);
    flood->grid = grid;
    flood->pitch = vec_scale(box_size(grid), 1.0 / LINES);
    flood->found = (Vessel){.bounds = {start, start}};
    /* The vessel may be too small for this grid. These few lines show the next where it is. */
    for (int degrees = 0; degrees < 360; degrees += 45) {
        Vec way = vec_heading(1, degrees);
        flood->found.bounds =
            box_with(flood->found.bounds, vec_step(start, way, cast(flood, start, way).span));
    }
    int node = flood->pitch.x > 0 && flood->pitch.y > 0 ? crossing_near(flood, start, false) : -1;
    if (node >= 0)
        spread_from(flood, node);
}

/* Each grid fits the vessel better than the last. */
static void flood_vessel(Flood *flood, Vec start)
{
    flood->found.bounds =
        world_centres_in(&flood->world, world_box(&flood->world), flood->scout.radius);
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        flood_grid(flood, start, flood->found.bounds);
        Vec change = vec_sub(box_size(flood->found.bounds), box_size(flood->grid));
        if (fabs(change.x) <= flood->pitch.x / 8 && fabs(change.y) <= flood->pitch.y / 8)
            break;
    }
    for (int i = 0; i < 2 * LINES; i++)
        flood->found.strips[i / LINES][i % LINES] /= (float)flood->found.area;
}

static bool has_reached(Flood *flood, Vec place)
{
    return flood->world.shape_count == 0 ||
           (flood->found.area > 0 && crossing_near(flood, place, true) >= 0);
}

/* The smallest ball that has no vessel yet, since that can go wherever a larger one can. */
static uint32_t next_scout(const World *world, const Survey *survey)
{
    uint32_t smallest = NO_BALL;
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (survey->vessel_of[i] == NO_VESSEL &&
            (smallest == NO_BALL || world->balls[i].radius < world->balls[smallest].radius))
            smallest = i;
    return smallest;
}

/* Puts the balls that the flood has reached in a vessel. Returns their mean radius. */
static double gather(Flood *flood, const World *world, Survey *survey, uint32_t scout,
                     uint32_t vessel)
{
    double radii = 0, count = 0;
    size_t work = flood->work;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        if (survey->vessel_of[i] != NO_VESSEL ||
            flood->passes[world->balls[i].group] != flood->scout.group ||
            (i != scout && !has_reached(flood, world_ball_at(world, i, flood->scout.since).pos)))
            continue;
        survey->vessel_of[i] = (uint8_t)vessel;
        radii += world->balls[i].radius;
        count++;
    }
    flood->work = work + world->ball_count;
    return radii / count;
}

Survey survey_vessels(const World *world, Instant now, double scale)
{
    Survey survey = {.vessel_of = memory_zeroed(world->ball_count + 1, 1)};
    Flood flood = {.world = world_frozen(world), .scout.since = now};
    Ball starts[MOST_VESSELS];
    for (const Body *body = world->bodies;
         world->has_effects && body < world->bodies + world->body_count; body++)
        flood.passes[body->group] = body->group;
    memset(survey.vessel_of, NO_VESSEL, world->ball_count);
    for (uint32_t scout; survey.count < MOST_VESSELS && flood.work < MOST_WORK && !interrupted() &&
                         (scout = next_scout(world, &survey)) != NO_BALL;) {
        flood.scout.radius = scale * world->balls[scout].radius;
        starts[survey.count] = world_ball_at(world, scout, now);
        flood.scout.group = flood.passes[world->balls[scout].group];
        flood_vessel(&flood, starts[survey.count].pos);
        /* A ball in a narrow corner may have been missed by the flood of its own vessel. */
        uint32_t vessel = 0;
        while (vessel < survey.count && (flood.passes[starts[vessel].group] != flood.scout.group ||
                                         !has_reached(&flood, starts[vessel].pos)))
            vessel++;
        double margin = scale * gather(&flood, world, &survey, scout, vessel) - flood.scout.radius;
        if (vessel < survey.count)
            continue;
        flood.found.area =
            greater(flood.found.area - margin * (flood.found.perimeter - 4 * margin), 0);
        flood.found.perimeter -= 8 * margin;
        flood.found.bounds = box_grow(flood.found.bounds, -margin);
        survey.vessels[survey.count++] = flood.found;
    }
    return survey;
}

void survey_free(Survey *survey)
{
    free(survey->vessel_of);
    survey->vessel_of = NULL;
}
