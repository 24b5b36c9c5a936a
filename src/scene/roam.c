#include "scene/roam.h"

#include <stdlib.h>

#include "scene/interrupt.h"
#include "sim/impact.h"
#include "sim/memory.h"

enum { SURVEY_SIDE = 48, SURVEY_JUMPS = 8 * SURVEY_SIDE * SURVEY_SIDE };

void roam_start(Roam *roam, const World *world, uint32_t ball_count, double scale, Random random)
{
    *roam = (Roam){.world = *world,
                   .scout_count = ball_count < ROAM_SCOUTS ? ball_count : ROAM_SCOUTS,
                   .random = random};
    roam->world.gravity = 0;
    for (uint32_t i = 0; i < roam->scout_count; i++) {
        roam->scouts[i] = world->balls[i * ball_count / roam->scout_count];
        roam->scouts[i].radius *= scale;
    }
}

/* How many times `direction` the present scout can go. */
static double free_run(const Roam *roam, Vec direction)
{
    Ball scout = roam->scouts[roam->turn];
    size_t work = 0;
    scout.vel = direction;
    return impact_first(&roam->world, &scout, INFINITY, &work).span;
}

Vec roam_next(Roam *roam)
{
    roam->turn = (roam->turn + 1) % roam->scout_count;
    Vec heading = random_heading(&roam->random, 1);
    double jump = random_between(&roam->random, -free_run(roam, vec_scale(heading, -1)),
                                 free_run(roam, heading));
    Ball *scout = &roam->scouts[roam->turn];
    scout->pos = vec_step(scout->pos, heading, jump);
    return scout->pos;
}

bool roam_can_reach(const Roam *roam, Vec place)
{
    return free_run(roam, vec_sub(place, roam->scouts[roam->turn].pos)) >= 1;
}

static int survey_cell(double offset, double length)
{
    return length > 0 ? (int)lesser(offset / length * SURVEY_SIDE, SURVEY_SIDE - 1) : 0;
}

Reach roam_survey(const World *world, double scale)
{
    Roam roam;
    roam_start(&roam, world, world->ball_count, scale, (Random){0});
    Vec *places = memory_zeroed(SURVEY_JUMPS, sizeof *places);
    Box bounds = BOX_EMPTY;
    int jumps = 0;
    for (; jumps < SURVEY_JUMPS && !interrupted(); jumps++) {
        places[jumps] = roam_next(&roam);
        bounds = box_with(bounds, places[jumps]);
    }

    bool visited[SURVEY_SIDE][SURVEY_SIDE] = {{false}};
    Vec size = box_size(bounds);
    double cells = 0;
    for (int i = 0; i < jumps; i++) {
        Vec offset = vec_sub(places[i], bounds.low);
        bool *cell = &visited[survey_cell(offset.y, size.y)][survey_cell(offset.x, size.x)];
        cells += !*cell;
        *cell = true;
    }
    free(places);
    return (Reach){bounds, size.x * size.y * cells / (SURVEY_SIDE * SURVEY_SIDE)};
}
