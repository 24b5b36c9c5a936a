#include "view/past.h"

#include <stdlib.h>

#include "base/memory.h"

/* In usual dots: how far a ball may stray from its perch. */
#define PERCH_SLACK 0.3

Past past_copy(const Past *past)
{
    return (Past){
        trails_copy(&past->trails),
        permanent_copy(&past->permanent),
        past->glows,
        {memory_copy(past->debris.pieces, past->debris.count, sizeof(Piece)), past->debris.count},
        memory_copy(past->perches, past->perch_count, sizeof(Vec)),
        past->perch_count};
}

void past_free(Past *past)
{
    trails_free(&past->trails);
    permanent_free(&past->permanent);
    free(past->debris.pieces);
    free(past->perches);
    *past = (Past){0};
}

size_t past_size(const Past *past)
{
    return trails_size(&past->trails) + permanent_unshared_size(&past->permanent) +
           past->debris.count * sizeof(Piece) + past->perch_count * sizeof(Vec);
}

void past_fit(Past *past, const Scene *scene)
{
    const World *world = &scene->world;
    past->perch_count = world->law.gravity != 0 ? world->ball_count : 0;
    past->perches = memory_fit(past->perches, past->perch_count, sizeof(Vec));
    for (uint32_t i = 0; i < past->perch_count; i++)
        past->perches[i] = world->balls[i].pos;
    trails_fit(&past->trails, scene);
}

/* A ball that hops too low to see, or trembles in a pile, has a motion which rounding to the screen
 * would turn into flicker. So it is drawn at its perch while it is near that, and the perch moves
 * only when it lands further off. */
Vec past_perched(const Past *past, const World *world, uint32_t ball, Vec place)
{
    if (ball >= past->perch_count)
        return place;
    Vec off = vec_sub(place, past->perches[ball]);
    double slack = PERCH_SLACK * usual_dot(world->size);
    return vec_dot(off, off) < slack * slack ? past->perches[ball] : place;
}

static void record(Past *past, const Scene *scene, uint32_t ball, const Ball *ended, Instant end)
{
    if (ball >= past->trails.count)
        return;
    Leg leg = world_leg(&scene->world, ball, ended, end);
    trails_record(&past->trails, ball, leg);
    if (scene_stated_trail(scene, ball) == INFINITY)
        permanent_record(&past->permanent, scene->world.size, daub_of(scene, ball, leg));
}

void past_end_flight(Past *past, const Scene *scene, uint32_t ball, Instant now)
{
    record(past, scene, ball, &scene->world.balls[ball], now);
}

void past_hear(Past *past, const Scene *scene, const Collision *collision)
{
    uint32_t ball = collision->ball;
    if (collision->fate == FATE_BORN)
        trails_add(&past->trails, scene);
    if (collision->fate == FATE_BORN && scene->world.law.gravity != 0)
        APPEND(past->perches, past->perch_count, collision->after.pos);
    record(past, scene, ball, &collision->before, collision->after.since);
    glows_hear(&past->glows, scene, collision);
    if (ball < past->perch_count)
        past->perches[ball] = past_perched(past, &scene->world, ball, collision->after.pos);
    if (!collision_ends_ball(collision))
        return;
    if (collision->fate != FATE_REMOVED)
        debris_burst_ball(&past->debris, &scene->world, &collision->after,
                          color_at_speed(scene->styles[ball].color,
                                         vec_length(collision->after.vel),
                                         past->trails.speed_scale));
    trails_remove(&past->trails, ball);
    if (ball < past->perch_count)
        past->perches[ball] = past->perches[--past->perch_count];
}
