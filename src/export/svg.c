#include "export/svg.h"

#include <inttypes.h>
#include <stdlib.h>

#include "sim/memory.h"

#define LONG_SIDE_PIXELS 960.0

struct SvgFlight {
    Vec pos, vel;
    double span;
    uint32_t ball, order;
};

bool svg_record(SvgPaths *paths, uint32_t ball, const Ball *flight, Instant end)
{
    if (paths->count == SVG_MOST_FLIGHTS)
        return false;
    paths->flights = memory_extend(paths->flights, paths->count, sizeof(SvgFlight));
    paths->flights[paths->count] =
        (SvgFlight){flight->pos, flight->vel, instant_span(flight->since, end), ball, paths->count};
    paths->count++;
    return true;
}

void svg_free(SvgPaths *paths)
{
    free(paths->flights);
    *paths = (SvgPaths){0};
}

static int by_ball_then_time(const void *left, const void *right)
{
    const SvgFlight *a = left, *b = right;
    if (a->ball != b->ball)
        return a->ball < b->ball ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

/* The paper is white, so a white ball takes the walls' ink, as it does on a light terminal. */
static Color ink_for(Color color)
{
    return (color & 0xe0e0e0) == 0xe0e0e0 ? 0x222222 : color;
}

static void write_point(FILE *out, char command, Vec point)
{
    fprintf(out, "%c%.10g %.10g", command, point.x, point.y);
}

static void write_circle(FILE *out, Vec centre, double radius)
{
    fprintf(out, "<circle cx=\"%.10g\" cy=\"%.10g\" r=\"%.10g\"", centre.x, centre.y, radius);
}

/* A quadratic Bezier curve is a parabola, so a flight under gravity is exact too. */
static void write_paths(FILE *out, const Scene *scene, const SvgPaths *paths)
{
    for (uint32_t i = 0; i < paths->count; i++) {
        const SvgFlight *flight = &paths->flights[i];
        /* XML readers refuse a very long attribute, so a long path is cut up. */
        bool cut = i % 4096 == 0 || flight[-1].ball != flight->ball;
        if (cut) {
            fprintf(out, "%s<path stroke=\"#%06" PRIx32 "\" d=\"", i > 0 ? "\"/>\n" : "",
                    ink_for(scene->looks[flight->ball].color));
            write_point(out, 'M', flight->pos);
        }
        bool present = i + 1 == paths->count || flight[1].ball != flight->ball;
        double gravity = present ? world_flight_gravity(&scene->world) : scene->world.gravity;
        Ball ball = {.pos = flight->pos, .vel = flight->vel};
        fputc(' ', out);
        if (gravity != 0)
            write_point(out, 'Q', vec_step(ball.pos, ball.vel, flight->span / 2));
        write_point(out, gravity != 0 ? ' ' : 'L', ball_pos_after(&ball, gravity, flight->span));
    }
    fputs("\"/>\n", out);
}

static void write_obstacles(FILE *out, const World *world)
{
    fprintf(out, "<rect width=\"%.10g\" height=\"%.10g\" fill=\"none\"/>\n", world->size.x,
            world->size.y);
    for (uint32_t i = 0; i < world->wall_count; i++) {
        Wall wall = world->walls[i];
        fprintf(out, "<line x1=\"%.10g\" y1=\"%.10g\" x2=\"%.10g\" y2=\"%.10g\"/>\n", wall.a.x,
                wall.a.y, wall.b.x, wall.b.y);
    }
    for (uint32_t i = 0; i < world->peg_count; i++) {
        write_circle(out, world->pegs[i].centre, world->pegs[i].radius);
        fputs("/>\n", out);
    }
}

void svg_write(FILE *out, const Scene *scene, SvgPaths *paths, Instant now)
{
    const World *world = &scene->world;
    double pixel = greater(world->size.x, world->size.y) / LONG_SIDE_PIXELS;
    qsort(paths->flights, paths->count, sizeof(SvgFlight), by_ball_then_time);
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.10g %.10g\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
            "<title>ballbounce: %.10g s, seed %" PRIu64 "</title>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
            greater(world->size.x / pixel, 1), greater(world->size.y / pixel, 1), world->size.x,
            world->size.y, now.seconds, scene->seed);
    fprintf(out, "<g fill=\"none\" stroke-width=\"%.4g\" stroke-opacity=\"0.75\">\n", 1.25 * pixel);
    write_paths(out, scene, paths);
    fprintf(out, "</g>\n<g stroke=\"#222222\" stroke-width=\"%.4g\" fill=\"#dddddd\">\n",
            2.5 * pixel);
    write_obstacles(out, world);
    fputs("</g>\n", out);
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, now);
        write_circle(out, ball.pos, ball.radius);
        fprintf(out, " fill=\"#%06" PRIx32 "\"/>\n", ink_for(scene->looks[i].color));
    }
    fputs("</svg>\n", out);
}
