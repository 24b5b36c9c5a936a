#include "explain/sums.h"

#include <string.h>

static inline void add_ball(Sums *sums, const World *world, const Ball *ball,
                            const BallStyle *style)
{
    double gravity = world->law.gravity, height = (gravity > 0 ? world->size.y : 0) - ball->pos.y;
    Vec moved = vec_sub(ball->pos, style->origin);
    sums->color = sums->count == 0 || sums->color == style->color ? style->color : COLOR_UNSET;
    sums->count++;
    sums->mass += ball->mass;
    sums->kinetic += kinetic_energy(ball);
    sums->potential += ball->mass * gravity * height;
    sums->places = vec_add(sums->places, ball->pos);
    sums->wandering += vec_dot(moved, moved);
}

void sums_of_groups(const Scene *scene, Instant now, Sums sums[MOST_GROUPS + 1])
{
    memset(sums, 0, (MOST_GROUPS + 1) * sizeof *sums);
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        Ball ball = world_ball_at(&scene->world, i, now);
        const BallStyle *style = &scene->styles[i];
        add_ball(&sums[0], &scene->world, &ball, style);
        if (ball.group)
            add_ball(&sums[ball.group], &scene->world, &ball, style);
    }
}
