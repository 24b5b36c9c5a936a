/* --svg: a vector picture of the walls, the balls and their exact paths, still or animated. */

#include "export/output.h"
#include "export/svg/animation.h"
#include "export/svg/lesson.h"

#define LONG_SIDE_PIXELS 960.0

enum { MOST_FLIGHTS = 1000000 };

/* XML readers refuse a very long attribute, so a long path is cut up. */
enum { FLIGHTS_IN_PATH = 4096 };

/* Pixels by which merged flights may stray from the path. */
#define MERGE_ERROR 0.3

/* A still picture is for paper, and an animation for a screen. */
Theme export_theme(const Export *export)
{
    bool chosen = export->theme.ground != GROUND_AUTO || export->no_background;
    return chosen ? export->theme
                  : theme_new(DEPTH_DIRECT, export->animate ? GROUND_DARK : GROUND_LIGHT);
}

static bool is_animated(const Export *export)
{
    return export->animate && export->duration > 0;
}

/* A still picture shows the whole path, unless the scene or an option gives the trail a length. */
static double shown_from(const Export *export, uint32_t ball)
{
    double seconds = scene_stated_trail(&export->start, ball);
    return isnan(seconds) || is_animated(export) ? -INFINITY : export->duration - seconds;
}

/* Keeps a flight that ends at `end`, if it will show. */
static void record(Export *export, uint32_t ball, const Ball *ended, Instant end)
{
    if (end.seconds > shown_from(export, export->scene->world.numbers[ball] - 1))
        paths_add(&export->paths, world_leg(&export->scene->world, ball, ended, end));
}

static bool record_collision(void *context, const Collision *collision)
{
    Export *export = context;
    const Scene *scene = export->scene;
    if (collision->fate == FATE_BORN)
        scene_add_ball(&export->start, collision->after, scene->styles[collision->ball]);
    if (collision->fate != FATE_MOVED)
        record(export, collision->ball, &collision->before, collision->after.since);
    if (is_animated(export) && scene->world.has_effects)
        guises_hear(&export->guises, scene, collision);
    return export->paths.leg_count <= MOST_FLIGHTS;
}

/* The part of a ball's path from a time on. */
static void write_path(const Svg *svg, Path path, double from)
{
    for (uint32_t i = 0; i < path.count; i++) {
        const Leg *leg = &path.legs[i];
        double first = clamp(from - leg->start, 0, leg->span);
        if (i % FLIGHTS_IN_PATH == 0)
            fprintf(svg->out, "<path stroke=\"%s\" d=\"",
                    svg_ball_color(svg, leg->ball - 1, vec_length(leg->flight.vel)).text);
        if (i % FLIGHTS_IN_PATH == 0 || svg_jump(svg, leg) > 0)
            svg_point(svg, 'M', flight_pos(&leg->flight, first));
        svg_flight(svg, &leg->flight, first, leg->span);
        if ((i + 1) % FLIGHTS_IN_PATH == 0 || i + 1 == path.count)
            fputs("\"/>\n", svg->out);
    }
}

static void write_balls(const Svg *svg, const Export *export)
{
    const World *world = &export->scene->world;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, export->sim->now);
        svg_open_circle(svg, ball.pos, ball.radius);
        fprintf(svg->out, " fill=\"%s\"/>\n",
                svg_ball_color(svg, world->numbers[i] - 1, vec_length(ball.vel)).text);
        svg_label(svg, world->numbers[i] - 1, ball.pos, ball.radius);
    }
}

static double pixel_of(Box picture)
{
    return greater(box_size(picture).x, box_size(picture).y) / LONG_SIDE_PIXELS;
}

/* The usual trails, and the colours of speeds, suit the balls as they start. */
static void begin(Export *export)
{
    export->start = scene_copy(export->scene);
    guises_begin(&export->guises, export->scene);
    /* Only loss makes flights too small to see, so all other paths stay exact. */
    const World *world = &export->scene->world;
    export->paths.tolerance = world_can_rest(world) ? MERGE_ERROR * pixel_of(world_box(world)) : 0;
}

static bool finish(Export *export, Problem *problem)
{
    const World *world = &export->scene->world;
    Instant now = export->sim->now;
    for (uint32_t i = 0; i < world->ball_count; i++)
        record(export, i, &world->balls[i], now);
    if (export->paths.leg_count > MOST_FLIGHTS)
        return problem_at(problem, 0,
                          "over a million flights are too many for --svg; try a shorter "
                          "--duration, such as %.2g",
                          0.8 * now.seconds);
    export->start.world.ended = world->ended;

    /* A puzzle's sheet may reach outside the world. A caption goes under either. */
    Box page = export->sheet ? export->sheet->bounds : world_box(world);
    Svg svg = {export->out,          &export->start,
               export_theme(export), trails_speed_scale(&export->start),
               pixel_of(page),       now.seconds};
    if (export->explain || export->sheet) {
        page.high.x = greater(page.high.x, page.low.x + SVG_CAPTION_WIDTH * svg.pixel);
        page.high.y += (export->sheet ? SVG_PUZZLE_HEIGHT : SVG_LESSON_HEIGHT) * svg.pixel;
    }
    svg_open(&svg, page, !export->no_background);
    if (is_animated(export)) {
        svg_animate_trails(&svg, &export->paths);
        svg_animate_walls(&svg, &export->guises);
        svg_animate_balls(&svg, &export->paths);
        fputs("<g class=\"still\" display=\"none\">\n", svg.out);
        write_balls(&svg, export);
        svg_walls(&svg, export->scene, now, true);
        fputs("</g>\n", svg.out);
    } else {
        fprintf(svg.out, "<g fill=\"none\" stroke-width=\"%.4g\" stroke-opacity=\"0.75\">\n",
                1.25 * svg.pixel);
        for (uint32_t i = 0; i < export->paths.count; i++)
            write_path(&svg, export->paths.items[i], shown_from(export, i));
        fputs("</g>\n", svg.out);
        svg_walls(&svg, export->scene, now, false);
        write_balls(&svg, export);
        if (export->explain && !export->sheet)
            svg_lesson(&svg, export->sim);
    }
    if (export->sheet)
        svg_sheet(&svg, export->sheet, export->sim);
    fputs("</svg>\n", export->out);
    return true;
}

const Output OUTPUT_SVG = {.name = "svg",
                           .usual_duration = 10,
                           .with_stats = &OUTPUT_FIGURE,
                           .tells_seed = true,
                           .begin = begin,
                           .collision = record_collision,
                           .finish = finish};
