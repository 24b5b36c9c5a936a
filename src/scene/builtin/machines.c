/* Scenes whose walls move, break or swallow. */
#include "scene/builtin/course.h"
#include "scene/place/fill.h"

void generate_hexagon(Scene *scene, Layout layout)
{
    enum { SIDES = 6, BALLS = 9 };
    Vec size = scene->world.size, centre = vec_scale(size, 0.5);
    double reach = lesser(size.x, size.y) / 2 - 1.5, hue = random_between(layout.random, 0, 1);
    Body *hexagon =
        layout_add_star(scene, (Disc){centre, reach}, SIDES / 2, 1, 0, color_wheel(hue));
    hexagon->motion.spin = round(random_either_way(layout.random, 85, 115));
    scene->world.law.gravity = 1.3 * reach;
    scene->world.restitution = 0.88;
    scene->border = false;
    scene->trail = 0.45;
    for (int i = 0; i < BALLS; i++)
        layout_add_ball(scene, vec_add(centre, vec_polar(0.5 * reach, 2 * PI * i / BALLS)),
                        random_heading(layout.random, reach), reach * (7 + i % 3) / 100,
                        hue + (i + 0.5) / BALLS);
}

/* Each column has a tap of its own, and a drain. */
void generate_marbles(Scene *scene, Layout layout)
{
    Course course = course_begin(scene, clamp(sqrt(layout.columns * layout.rows) / 5, 8, 15), 1.1);
    double radius = 0.9 * course.radius,
           height = greater(2 * radius, isnan(layout.radius) ? 0 : 2 * layout.radius);
    course_add_parts(scene, course, layout.random, 0, course.columns * course.tiers, true);
    for (int column = 0; column < course.columns; column++) {
        Box top = course_plot(course, column * course.tiers);
        top.high.y = 1.01 * height;
        course_add_floor(scene, course, (column + 1) * course.tiers - 1)->absorbs = true;
        scene_add_tap(scene, (Tap){top, radius, .heading = NAN, .every = 0.6, INFINITY},
                      PLAIN_STYLE);
    }
    scene->trail = 0.3;
    Ball first = {
        {course.plot.x / 2, height / 2}, random_heading(layout.random, 12), .radius = radius};
    scene_add_ball(scene, first, PLAIN_STYLE);
}

void generate_piston(Scene *scene, Layout layout)
{
    Table table = layout.table;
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
    Tap gas = {box_between(table_point(table, -end, -half), table_point(table, face, half)),
               lesser(radius, sqrt(room / count)), .speed = USUAL_SPEED, .heading = NAN,
               .owed = count};
    fill_add(scene, gas, STYLE_IN(COLOR_SPEED));
    /* Each stroke stirs the gas, and so leaves it hotter. This plate, which is as hot as the gas at
     * half a stroke, slowly takes that heat away. */
    Shape plate =
        shape_segment(table_point(table, -end, -half / 8), table_point(table, -end, half / 8));
    scene_add_shape(scene, plate, COLOR_UNSET)->heat =
        pow((isnan(layout.radius) ? gas.radius : radius) * USUAL_SPEED, 2) * 0.9;
    scene->trail = 0;
}
