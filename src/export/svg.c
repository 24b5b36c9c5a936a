/* --svg: a vector picture of the walls, the balls and their exact paths, in world coordinates. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "export/output.h"

#define LONG_SIDE_PIXELS 960.0

enum { MOST_FLIGHTS = 1000000 };

typedef struct {
    Flight flight;
    double span;
    uint32_t ball, order;
} SvgFlight;

/* Keeps a flight that ends at `end`. False if there are too many. */
static bool record(Export *export, uint32_t ball, const Ball *ended, Instant end)
{
    uint32_t order = export->record_count;
    if (order == MOST_FLIGHTS)
        return false;
    SvgFlight *flights = export->records = memory_extend(export->records, order, sizeof(SvgFlight));
    flights[export->record_count++] =
        (SvgFlight){ball_flight(ended, world_law(&export->scene->world)),
                    instant_span(ended->since, end), ball, order};
    return true;
}

static bool record_collision(void *export, const Collision *collision)
{
    return record(export, collision->ball, &collision->before, collision->after.since);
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

static void write_paths(FILE *out, const Scene *scene, const SvgFlight *legs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const SvgFlight *leg = &legs[i];
        /* XML readers refuse a very long attribute, so a long path is cut up. */
        bool cut = i % 4096 == 0 || leg[-1].ball != leg->ball;
        if (cut) {
            fprintf(out, "%s<path stroke=\"#%06" PRIx32 "\" d=\"", i > 0 ? "\"/>\n" : "",
                    ink_for(scene->looks[leg->ball].color));
            write_point(out, 'M', leg->flight.pos);
        }
        bool straight = flight_is_straight(&leg->flight);
        fputc(' ', out);
        if (!straight)
            write_point(out, 'Q', flight_control_point(&leg->flight, 0, leg->span));
        write_point(out, straight ? 'L' : ' ', flight_pos(&leg->flight, leg->span));
    }
    fputs("\"/>\n", out);
}

static void write_obstacles(FILE *out, const World *world)
{
    fprintf(out, "<rect width=\"%.10g\" height=\"%.10g\" fill=\"none\"/>\n", world->size.x,
            world->size.y);
    for (uint32_t i = 0; i < world->shape_count; i++) {
        Outline outline = shape_outline(&world->shapes[i]);
        Segment line = outline.line;
        if (outline.curved)
            write_circle(out, outline.centre, outline.half_axes.x);
        else
            fprintf(out, "<line x1=\"%.10g\" y1=\"%.10g\" x2=\"%.10g\" y2=\"%.10g\"", line.a.x,
                    line.a.y, line.b.x, line.b.y);
        fputs("/>\n", out);
    }
}

static bool finish(Export *export, Problem *problem)
{
    FILE *out = export->out;
    const Scene *scene = export->scene;
    const World *world = &scene->world;
    Instant now = export->sim->now;
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (!record(export, i, &world->balls[i], now))
            return problem_at(problem, 0,
                              "over a million flights are too many for --svg; try a shorter "
                              "--duration, such as %.2g",
                              0.8 * now.seconds);
    double pixel = greater(world->size.x, world->size.y) / LONG_SIDE_PIXELS;
    qsort(export->records, export->record_count, sizeof(SvgFlight), by_ball_then_time);
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.10g %.10g\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
            "<title>ballbounce: %.10g s, seed %" PRIu64 "</title>\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
            greater(world->size.x / pixel, 1), greater(world->size.y / pixel, 1), world->size.x,
            world->size.y, now.seconds, scene->seed);
    fprintf(out, "<g fill=\"none\" stroke-width=\"%.4g\" stroke-opacity=\"0.75\">\n", 1.25 * pixel);
    write_paths(out, scene, export->records, export->record_count);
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
    return true;
}

const Output OUTPUT_SVG = {
    .name = "svg", .usual_duration = 10, .collision = record_collision, .finish = finish};
