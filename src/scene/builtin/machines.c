/* Scenes whose walls move, break or swallow. */
#include "scene/builtin/generate.h"
#include "scene/place/fill.h"

uint32_t generate_hexagon(Scene *scene, Layout layout)
{
    enum { SIDES = 6, BALLS = 9 };
    Random random = layout_random(scene, layout);
    Vec size = scene->world.size, centre = vec_scale(size, 0.5);
    double reach = lesser(size.x, size.y) / 2 - 1.5, hue = random_between(&random, 0, 1);
    Vec corners[SIDES + 1];
    for (int i = 0; i <= SIDES; i++)
        corners[i] = vec_add(centre, vec_polar(reach, 2 * PI * (i % SIDES) / SIDES));
    scene_add_chain(scene, corners, SIDES + 1, color_wheel(hue))->motion.spin =
        round(random_either_way(&random, 85, 115));
    scene->world.law.gravity = 1.3 * reach;
    scene->world.restitution = 0.88;
    scene->border = false;
    scene->trail = 0.45;
    for (int i = 0; i < BALLS; i++) {
        Ball ball = {.pos = vec_add(centre, vec_polar(0.5 * reach, 2 * PI * i / BALLS)),
                     .radius = reach * (7 + i % 3) / 100};
        ball.vel = random_heading(&random, reach);
        scene_add_ball(scene, ball, STYLE_IN(color_wheel(hue + (i + 0.5) / BALLS)));
    }
    return BALLS;
}

static void add_wheel(Scene *scene, Vec hub, double reach, double spin, Color color)
{
    Vec spokes[] = {vec_step(hub, (Vec){1, 0}, -reach), vec_step(hub, (Vec){1, 0}, reach), hub,
                    vec_step(hub, (Vec){0, 1}, -reach), vec_step(hub, (Vec){0, 1}, reach)};
    Body *wheel = scene_add_chain(scene, spokes, 5, color);
    wheel->motion.pivot = hub;
    wheel->motion.spin = spin;
}

/* A share of the run's width, counted from the side of its tap, and a height. */
static Vec run_point(Segment top, double across, double y)
{
    return (Vec){top.a.x + across * (top.b.x - top.a.x), y};
}

static void add_marble_run(Scene *scene, Random *random, Segment top, double radius)
{
    double width = top.b.x - top.a.x, hue = random_between(random, 0, 1),
           reach = lesser(11, fabs(width) / 12);
    double lip = random_between(random, 0.52, 0.6),
           spin = copysign(round(random_between(random, 80, 120)), width);
    Vec ramp[] = {run_point(top, 0, 9), run_point(top, 0.12, 17), run_point(top, 0.3, 22),
                  run_point(top, lip, 25)};
    scene_add_chain(scene, ramp, 4, COLOR_UNSET);
    add_wheel(scene, run_point(top, lip + 0.2, 30), reach, spin, color_wheel(hue));
    Vec back[] = {run_point(top, 1, 38), run_point(top, 0.9, 48), run_point(top, 0.72, 54),
                  run_point(top, 0.42, 57)};
    scene_add_chain(scene, back, 4, COLOR_UNSET);
    add_wheel(scene, run_point(top, 0.22, 58), reach, -spin, color_wheel(hue + 0.5));
    for (int i = 0; i < 3; i++)
        scene_add_shape(scene,
                        shape_peg(run_point(top, 0.48 + 0.16 * i, 72 + i % 2 * 3), reach / 5),
                        color_wheel(hue + 0.25));
    scene_add_wall(scene, run_point(top, 0, 72), run_point(top, 0.54, 94));
    scene_add_wall(scene, run_point(top, 1, 78), run_point(top, 0.7, 94));
    scene_add_shape(scene, shape_segment(run_point(top, 0.54, 94), run_point(top, 0.7, 94)),
                    COLOR_UNSET)
        ->absorbs = true;
    Tap tap = {box_between(run_point(top, 0.02, 1), run_point(top, 0.09, 7)),
               .radius = radius,
               .speed = 12,
               .heading = width > 0 ? 20 : 160,
               .every = 0.4,
               .owed = INFINITY};
    scene_add_tap(scene, tap, PLAIN_STYLE);
}

uint32_t generate_marbles(Scene *scene, Layout layout)
{
    Random random = layout_random(scene, layout);
    Vec size = scene->world.size;
    scene->world.law.gravity = 55;
    scene->world.restitution = 0.55;
    scene->trail = 0.35;
    scene->border = false;
    int runs = (int)greater(round(size.x / 200), 1);
    double width = size.x / runs, radius = lesser(layout_radius(layout, 2.1), width / 45);
    for (int i = 0, flip = (int)random_below(&random, 2); i < runs; i++, flip = !flip)
        add_marble_run(scene, &random, (Segment){{(i + flip) * width, 0}, {(i + !flip) * width, 0}},
                       radius);
    Ball first = {.pos = {width / 2, 10}, .vel = random_heading(&random, 12), .radius = radius};
    scene_add_ball(scene, first, PLAIN_STYLE);
    return 1;
}

uint32_t generate_piston(Scene *scene, Layout layout)
{
    Table table = layout_table(layout);
    Vec size = scene->world.size;
    double end = table.length / 2, half = table.width / 2, face = end - 5;
    Box head =
        box_between(table_point(table, face, -half - 1), table_point(table, end - 1, half + 1));
    Box rod = box_between(table_point(table, end - 1, -2), table_point(table, 3 * end, 2));
    for (int i = 0; i < 2; i++) {
        Motion *motion = &scene_add_block(scene, i ? rod : head, COLOR_UNSET)->motion;
        motion->swing =
            vec_sub(table_point(table, -0.62 * table.length, 0), table_point(table, 0, 0));
        motion->period = round(table.length / 9);
    }
    double room = 0.07 * size.x * size.y / PI,
           radius = isnan(layout.radius) ? lesser(2.1, table.width / 30) : layout.radius;
    uint32_t count =
        layout.balls ? layout.balls : (uint32_t)clamp(room / (radius * radius), 2, 400);
    Ball ball = {.vel = {USUAL_SPEED, 0}, .radius = lesser(radius, sqrt(room / count))};
    fill_add(scene, count,
             box_between(table_point(table, -end, -half), table_point(table, face, half)), ball,
             NAN, STYLE_IN(COLOR_SPEED));
    /* Each stroke stirs the gas, and so leaves it hotter. This plate, which is as hot as the gas at
     * half a stroke, slowly takes that heat away.
     */
    scene_add_shape(
        scene,
        shape_segment(table_point(table, -end, -half / 8), table_point(table, -end, half / 8)),
        COLOR_UNSET)
        ->heat = pow((isnan(layout.radius) ? ball.radius : radius) * USUAL_SPEED, 2) * 0.9;
    scene->trail = 0;
    return count;
}
