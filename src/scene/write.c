#include "scene/write.h"

#include <inttypes.h>
#include <stdlib.h>

#include "scene/setting.h"

static void write_point(FILE *out, Vec point)
{
    fprintf(out, " %s %s", number_format(point.x).text, number_format(point.y).text);
}

static void write_color(FILE *out, Color color)
{
    if (color != COLOR_UNSET)
        fprintf(out, " color=%s", color_format(color).text);
}

void scene_write_ball(FILE *out, const Ball *ball, const BallStyle *style)
{
    fputs("ball", out);
    write_point(out, ball->pos);
    write_point(out, ball->vel);
    fprintf(out, " radius=%s", number_format(ball->radius).text);
    if (style->own_mass)
        fprintf(out, " mass=%s", number_format(ball->mass).text);
    write_color(out, style->color);
    if (!isnan(style->trail))
        fprintf(out, " trail=%s", number_format(style->trail).text);
}

static void write_shape(FILE *out, Shape shape)
{
    switch (shape.kind) {
    case SHAPE_SEGMENT:
        fputs("wall", out);
        write_point(out, shape.segment.a);
        write_point(out, shape.segment.b);
        break;
    case SHAPE_ARC:
        fputs(arc_is_whole(&shape.arc) ? "circle" : "arc", out);
        write_point(out, shape.arc.centre);
        fprintf(out, " %s", number_format(shape.arc.radius).text);
        if (!arc_is_whole(&shape.arc))
            write_point(out, (Vec){shape.arc.from, shape.arc.to});
        break;
    case SHAPE_ELLIPSE:
        fputs("ellipse", out);
        write_point(out, shape.ellipse.centre);
        write_point(out, shape.ellipse.half_axes);
        break;
    case SHAPE_PEG:
        fputs("peg", out);
        write_point(out, shape.peg.centre);
        fprintf(out, " %s", number_format(shape.peg.radius).text);
        break;
    }
}

/* A chain stays one statement only where that matters. */
void scene_write_body(FILE *out, const Scene *scene, uint32_t index, const char *newline)
{
    const Body *body = &scene->world.bodies[index];
    const Shape *shapes = &scene->world.shapes[body->first];
    bool whole = scene->body_styles[index].name.origin == NAMED_BY_USER;
    for (uint32_t i = 0; i < (whole ? 1 : body->count) && !body->gone; i++) {
        write_shape(out, shapes[i]);
        for (uint32_t k = 1; whole && k < body->count; k++)
            write_point(out, shapes[k].segment.b);
        write_color(out, scene_shape_color(scene, body->first + i));
        fputs(newline, out);
    }
}

void scene_write_settings(FILE *out, const Scene *scene, const Scene *other, const char *newline)
{
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        double value = setting_get(setting, scene);
        if (!setting_differs(setting, scene, other))
            continue;
        if (setting->kind == SETTING_SWITCH)
            fprintf(out, "%s %s%s", setting->word, value != 0 ? "on" : "off", newline);
        else if (setting->kind == SETTING_COLOR)
            fprintf(out, "%s %s%s", setting->word, color_format((Color)value).text, newline);
        else
            fprintf(out, "%s %s%s", setting->word, number_format(value).text, newline);
    }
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
    /* What is written starts at time 0, so it stops after the time that is left, if any. */
    Scene usual = scene_new(), onward = *scene;
    double left = world->stop - time.seconds;
    onward.world.stop = left > 0 || (left == 0 && !world->at_rest) ? left : INFINITY;
    scene_write_settings(out, &onward, &usual, "\n");
    if (scene->states_seed)
        fprintf(out, "seed %" PRIu64 "\n", scene->seed);
    for (uint32_t i = 0; i < world->body_count; i++)
        scene_write_body(out, scene, i, "\n");
    uint32_t *order = world_order_balls(world);
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, order[i], time);
        scene_write_ball(out, &ball, &scene->styles[order[i]]);
        fputc('\n', out);
    }
    free(order);
    if (world->ball_count == 0)
        fputs(NO_BALLS "\n", out);
}
