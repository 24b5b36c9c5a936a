#include "scene/place/sampler.h"

#include "sim/impact.h"

void sampler_start(Sampler *sampler, const World *world, uint32_t ball_count, Random random)
{
    *sampler = (Sampler){.world = world_frozen(world),
                         .scout_count = ball_count < SAMPLER_SCOUTS ? ball_count : SAMPLER_SCOUTS,
                         .random = random};
    for (uint32_t i = 0; i < sampler->scout_count; i++)
        sampler->scouts[i] = world->balls[i * ball_count / sampler->scout_count];
}

/* How many times `direction` the present scout can go. */
static double free_run(Sampler *sampler, Vec direction)
{
    Ball scout = sampler->scouts[sampler->turn];
    scout.vel = direction;
    return impact_first(&sampler->world, &scout, INFINITY, &(size_t){0}).span;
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
