#include "scene/write.h"

#include <inttypes.h>
#include <stdlib.h>

#include "scene/label.h"
#include "scene/palette.h"
#include "scene/setting.h"
#include "sim/tap.h"

static void write_point(FILE *out, Vec point)
{
    fprintf(out, " %s %s", number_format(point.x).text, number_format(point.y).text);
}

static void write_color(FILE *out, Color color)
{
    if (color != COLOR_UNSET)
        fprintf(out, " color=%s", color_format(color).text);
}

static void write_property(FILE *out, const char *name, double value, double usual)
{
    if (!number_same(value, usual))
        fprintf(out, " %s=%s", name, number_format(value).text);
}

static void write_value(FILE *out, const Scene *scene, ValueKind kind, const Range *range,
                        double value)
{
    Span word = span_of(kind == VALUE_GROUP ? scene_group_name(scene, (uint32_t)value)
                        : value != 0        ? "on"
                                            : "off");
    if (kind == VALUE_CHOICE && range)
        word = lexer_choice_word(range->words, (int)value);
    if (kind == VALUE_STOP && value < 0)
        word = lexer_choice_word(STOP_WORDS, (int)-value);
    if (kind == VALUE_COLOR)
        fputs(color_format((Color)value).text, out);
    else if (kind == VALUE_NUMBER || kind == VALUE_COUNT || (kind == VALUE_STOP && value >= 0))
        fputs(number_format(value).text, out);
    else
        fwrite(word.start, 1, word.length, out);
}

static void write_ball_properties(FILE *out, const Scene *scene, Ball ball, const BallStyle *style)
{
    write_property(out, "radius", ball.radius, NAN);
    write_property(out, "mass", ball.own_mass ? ball.mass : NAN, NAN);
    write_color(out, style->color);
    write_property(out, "trail", style->trail, NAN);
    if (ball.group)
        fprintf(out, " group=%s", scene_group_name(scene, ball.group));
    if (!style->label)
        return;
    fputs(" name=\"", out);
    for (const char *at = label_text(scene, style->label); *at; at++)
        fprintf(out, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
    fputc('"', out);
}

void scene_write_ball(FILE *out, const Scene *scene, const Ball *ball, const BallStyle *style)
{
    fputs("ball", out);
    write_point(out, ball->pos);
    write_point(out, ball->vel);
    write_ball_properties(out, scene, *ball, style);
}

void scene_write_ball_at(FILE *out, const Scene *scene, uint32_t index, Instant time)
{
    Ball ball = world_ball_at(&scene->world, index, time);
    BallStyle style = scene->styles[index];
    style.color = style.own_color != COLOR_UNSET ? style.own_color : style.color;
    scene_write_ball(out, scene, &ball, &style);
}

void scene_write_tap(FILE *out, const Scene *scene, const Tap *tap, const BallStyle *style,
                     Instant time)
{
    fprintf(out, "fill %s", number_format(tap->owed).text);
    write_point(out, tap->area.low);
    write_point(out, tap->area.high);
    write_property(out, "every", tap->every, NAN);
    write_property(out, "delay", tap->owed > 0 ? greater(tap_next_turn(tap) - time.seconds, 0) : 0,
                   0);
    write_property(out, "speed", tap->speed, USUAL_SPEED);
    write_property(out, "angle", tap->heading, NAN);
    write_ball_properties(out, scene, tap_ball(tap), style);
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

static void write_effects(FILE *out, const Scene *scene, const Body *body, double phase)
{
    const Motion *motion = &body->motion;
    write_property(out, "spin", motion->spin, 0);
    if (motion->spin != 0) {
        write_property(out, "pivot-x", motion->pivot.x, NAN);
        write_property(out, "pivot-y", motion->pivot.y, NAN);
    }
    if (motion->period != 0) {
        write_property(out, "swing-x", motion->swing.x, 0);
        write_property(out, "swing-y", motion->swing.y, 0);
        write_property(out, "period", motion->period, NAN);
        write_property(out, "phase", phase, 0);
    }
    for (EffectId id = 0; id < EFFECT_COUNT; id++) {
        if (effect_of(body, id) == 0)
            continue;
        fprintf(out, " %s=", EFFECTS[id].word);
        write_value(out, scene, EFFECTS[id].kind, NULL, effect_of(body, id));
    }
}

/* The shapes are written as they have turned, and as they lie before the swing, which goes on from
 * its phase. */
void scene_write_chain(FILE *out, const Scene *scene, const Body *body, Instant time)
{
    const Shape *shapes = &scene->world.shapes[body->first];
    Pose pose = motion_pose(&body->motion, time),
         shown = {pose.turns, body->motion.period != 0 ? 0 : pose.phase};
    write_shape(out, motion_place(&body->motion, shown, shapes));
    for (uint32_t i = 1; i < body->count; i++)
        write_point(out, motion_place(&body->motion, shown, &shapes[i]).segment.b);
    Color color = scene_shape_color(scene, body->first);
    uint32_t hue = color_hue_number(color);
    if (hue < WHEEL_HUES && scene->body_styles[shapes->body].edited)
        fprintf(out, " color=%s", color_hue_name(hue));
    else
        write_color(out, color);
    write_effects(out, scene, body, fmod(pose.phase, 1));
}

/* A chain stays one statement only where that matters. */
static void write_body(FILE *out, const Scene *scene, uint32_t index, Instant time)
{
    Body body = scene->world.bodies[index];
    uint32_t end = body.first + body.count;
    if (!scene->body_styles[index].edited && !body_has_effects(&body))
        body.count = 1;
    for (; body.first < end && !body.gone; body.first += body.count) {
        scene_write_chain(out, scene, &body, time);
        fputc('\n', out);
    }
}

void scene_write_settings(FILE *out, const Scene *scene, const Scene *other, const char *newline)
{
    for (const Setting *setting = SETTINGS; setting < SETTINGS + SETTING_COUNT; setting++) {
        if (!setting_differs(setting, scene, other))
            continue;
        fprintf(out, "%s ", setting->word);
        write_value(out, scene, setting->kind, setting->range, setting_get(setting, scene));
        fputs(newline, out);
    }
}

bool scene_can_write(const Scene *scene, Instant time, Problem *problem)
{
    if (scene->smash.count > 0)
        return problem_at(problem, 0, "a scene file cannot hold the text of --smash");
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        Vec vel = world_ball_at(&scene->world, i, time).vel;
        if (!range_holds(RANGE_VELOCITY, vel.x) || !range_holds(RANGE_VELOCITY, vel.y))
            return problem_at(
                problem, 0,
                "ball %u has passed the limit of 1e12 on velocities; start the balls slower",
                scene->world.numbers[i]);
    }
    return true;
}

void scene_write(FILE *out, const Scene *scene, Instant time)
{
    const World *world = &scene->world;
    fprintf(out, "# A ballbounce scene at %s s, seed %" PRIu64 "\nsize",
            number_format(time.seconds).text, scene->world.seed);
    write_point(out, world->size);
    fputc('\n', out);
    /* What is written starts at time 0, so it stops after the time that is left, if any. */
    Scene usual = scene_new(), onward = *scene;
    onward.world.stop = world->ended < INFINITY ? INFINITY
                        : world->stop < 0       ? world->stop
                                                : greater(world->stop - time.seconds, 0);
    onward.world.puzzle.allowed =
        world->puzzle.state == PUZZLE_WAITS ? world->puzzle.allowed : NO_PUZZLE;
    scene_write_settings(out, &onward, &usual, "\n");
    /* The balls that are there have their colours, but those to come are yet to get theirs. */
    PaletteKind palette = scene->palette.kind != PALETTE_SCENE || scene_has_balls_to_come(scene)
                              ? scene->coloring.palette.kind
                              : PALETTE_SCENE;
    if (scene->states_seed || scene_runs_by_chance(scene) || palette == PALETTE_RANDOM)
        fprintf(out, "seed %" PRIu64 "\n", world_onward_seed(world));
    if (palette != PALETTE_SCENE)
        palette_write(out, &scene->coloring.palette, "\n");
    for (uint32_t i = 0; i < world->body_count; i++)
        write_body(out, scene, i, time);
    uint32_t *order = world_order_balls(world);
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, order[i], time);
        scene_write_ball(out, scene, &ball, &scene->styles[order[i]]);
        fputc('\n', out);
    }
    free(order);
    for (uint32_t i = 0; i < world->tap_count; i++) {
        scene_write_tap(out, scene, &world->taps[i], &scene->tap_styles[i], time);
        fputc('\n', out);
    }
    if (world->ball_count + world->tap_count == 0)
        fputs(NO_BALLS "\n", out);
}
