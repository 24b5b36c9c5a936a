#include "scene/write.h"

#include <inttypes.h>

static void write_point(FILE *out, Vec point)
{
    fprintf(out, " %s %s", number_format(point.x).text, number_format(point.y).text);
}

void scene_write_ball(FILE *out, const Ball *ball, const Look *look)
{
    fputs("ball", out);
    write_point(out, ball->pos);
    write_point(out, ball->vel);
    fprintf(out, " radius=%s", number_format(ball->radius).text);
    if (look->own_mass)
        fprintf(out, " mass=%s", number_format(ball->mass).text);
    if (look->color != COLOR_UNSET)
        fprintf(out, " color=#%06" PRIx32, look->color);
    if (!isnan(look->trail))
        fprintf(out, " trail=%s", number_format(look->trail).text);
}

void scene_write_wall(FILE *out, Wall wall)
{
    fputs("wall", out);
    write_point(out, wall.a);
    write_point(out, wall.b);
}

bool scene_can_write(const Scene *scene, Instant time, Problem *problem)
{
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        Vec vel = world_ball_at(&scene->world, i, time).vel;
        if (!range_holds(RANGE_VELOCITY, vel.x) || !range_holds(RANGE_VELOCITY, vel.y))
            return problem_at(
                problem, 0,
                "ball %u has passed the limit of 1e12 on velocities; start the balls slower",
                i + 1);
    }
    return true;
}

void scene_write(FILE *out, const Scene *scene, Instant time)
{
    const World *world = &scene->world;
    fprintf(out, "# A ballbounce scene at %s s, seed %" PRIu64 "\nsize",
            number_format(time.seconds).text, scene->seed);
    write_point(out, world->size);
    fputc('\n', out);
    if (!world->collide)
        fputs("collide off\n", out);
    if (world->gravity != 0)
        fprintf(out, "gravity %s\n", number_format(world->gravity).text);
    if (world->restitution != 1)
        fprintf(out, "restitution %s\n", number_format(world->restitution).text);
    if (!isnan(scene->trail))
        fprintf(out, "trail %s\n", number_format(scene->trail).text);
    if (scene->counter)
        fputs("counter on\n", out);
    for (uint32_t i = 0; i < world->wall_count; i++) {
        scene_write_wall(out, world->walls[i]);
        fputc('\n', out);
    }
    for (uint32_t i = 0; i < world->peg_count; i++) {
        fputs("peg", out);
        write_point(out, world->pegs[i].centre);
        fprintf(out, " %s\n", number_format(world->pegs[i].radius).text);
    }
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, time);
        scene_write_ball(out, &ball, &scene->looks[i]);
        fputc('\n', out);
    }
}
