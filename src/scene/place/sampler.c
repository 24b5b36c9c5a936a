#include "scene/place/reachable.h"

#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "sim/impact.h"

enum { SURVEY_SIDE = 48, CELL_JUMPS = 8, SURVEY_JUMPS = CELL_JUMPS * SURVEY_SIDE * SURVEY_SIDE };

/* Among thousands of curves that enclose each other, every jump must try them all. The survey then
 * stops once it has spent this much work beyond what ordinary jumps take, and is coarser. */
enum { SPARE_WORK = 800000, JUMP_WORK = 200 };

void sampler_start(Sampler *sampler, const World *world, uint32_t ball_count, double scale,
                   Random random)
{
    *sampler = (Sampler){.world = world_frozen(world),
                         .scout_count = ball_count < SAMPLER_SCOUTS ? ball_count : SAMPLER_SCOUTS,
                         .random = random};
    for (uint32_t i = 0; i < sampler->scout_count; i++) {
        sampler->scouts[i] = world->balls[i * ball_count / sampler->scout_count];
        sampler->scouts[i].radius *= scale;
    }
}

/* How many times `direction` the present scout can go. */
static double free_run(Sampler *sampler, Vec direction)
{
    Ball scout = sampler->scouts[sampler->turn];
    scout.vel = direction;
    return impact_first(&sampler->world, &scout, INFINITY, &sampler->work).span;
}

Vec sampler_next(Sampler *sampler)
{
    sampler->turn = (sampler->turn + 1) % sampler->scout_count;
    Vec heading = random_heading(&sampler->random, 1);
    double jump = random_between(&sampler->random, -free_run(sampler, vec_scale(heading, -1)),
                                 free_run(sampler, heading));
    Ball *scout = &sampler->scouts[sampler->turn];
    scout->pos = vec_step(scout->pos, heading, jump);
    return scout->pos;
}

bool sampler_can_reach(Sampler *sampler, Vec place)
{
    return free_run(sampler, vec_sub(place, sampler->scouts[sampler->turn].pos)) >= 1;
}

static int survey_cell(double offset, double length, int side)
{
    return length > 0 ? (int)lesser(offset / length * side, side - 1) : 0;
}

Region reachable_survey(const World *world, double scale)
{
    Sampler sampler;
    sampler_start(&sampler, world, world->ball_count, scale, (Random){0});
    Vec *places = memory_zeroed(SURVEY_JUMPS, sizeof *places);
    Box bounds = BOX_EMPTY;
    int jumps = 0;
    for (; jumps < SURVEY_JUMPS && sampler.work < SPARE_WORK + (size_t)jumps * JUMP_WORK &&
           !interrupted();
         jumps++) {
        places[jumps] = sampler_next(&sampler);
        bounds = box_with(bounds, places[jumps]);
    }

    int side = int_max((int)sqrt((double)jumps / CELL_JUMPS), 1);
    bool visited[SURVEY_SIDE][SURVEY_SIDE] = {{false}};
    Vec size = box_size(bounds);
    double cells = 0;
    for (int i = 0; i < jumps; i++) {
        Vec offset = vec_sub(places[i], bounds.low);
        bool *cell =
            &visited[survey_cell(offset.y, size.y, side)][survey_cell(offset.x, size.x, side)];
        cells += !*cell;
        *cell = true;
    }
    free(places);
    return (Region){bounds, size.x * size.y * cells / (side * side)};
}
