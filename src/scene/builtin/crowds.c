/* Scenes of balls in a set order, which their collisions then undo. */
#include "scene/builtin/generate.h"
#include "scene/place/fill.h"

#define CUSHION_COLOR ((Color)0x10bc94)

/* Share of the world that the gas covers. */
#define MIXING_COVER 0.075

void generate_pool(Scene *scene, Layout layout)
{
    enum { ROWS = 5, RACKED = ROWS * (ROWS + 1) / 2 };
    Table table = layout.table;
    scene->world.law.drag = 0.45;
    scene->world.restitution = 0.98;
    scene->trail = 0.7;
    scene->border = false;
    scene->world.stop = layout.balls == 1 ? INFINITY : STOP_LAST;
    /* The pockets let this group through, so the white ball is never lost. */
    uint8_t white = scene_find_group(scene, span_of("white"));
    double half_width = table.width / 2 - 1,
           half_length = lesser(table.length / 2 - 1, 2.4 * half_width);
    const Vec corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    for (int i = 0; i < 4; i++)
        scene_add_shape(
            scene,
            shape_segment(
                table_point(table, corners[i].x * half_length, corners[i].y * half_width),
                table_point(table, corners[i + 1].x * half_length, corners[i + 1].y * half_width)),
            CUSHION_COLOR);

    double usual = round(lesser(half_width / 11, half_length / 18) * 100) / 100;
    for (int i = 0; i < 6; i++) {
        /* A side pocket is set back, so that it is no easier to hit than a corner. */
        double along = (i % 3 - 1) * half_length,
               across = half_width + (along == 0 ? 1.1 * usual : 0);
        Vec centre = table_point(table, along, i < 3 ? across : -across);
        Body *pocket =
            scene_add_shape(scene, shape_peg(centre, 1.7 * usual), EFFECTS[EFFECT_ABSORB].ink);
        pocket->absorbs = true;
        pocket->group = white;
    }
    double radius = isnan(layout.radius) ? usual : lesser(layout.radius, 2 * usual);
    double pitch = 2.012 * radius, apex = half_length * 0.6 - 2 * pitch;
    Ball cue = {.pos = table_point(table, -0.7 * half_length,
                                   random_between(layout.random, -0.5, 0.5) * half_width),
                .radius = radius,
                .group = white};
    Vec aim = table_point(table, apex, random_between(layout.random, -0.3, 0.3) * radius);
    cue.vel = vec_scale(vec_unit(vec_sub(aim, cue.pos)), 5.5 * half_length);
    scene_add_ball(scene, cue, STYLE_IN(0xffffff));
    double hue = random_between(layout.random, 0, 1);
    for (int row = 0; row < ROWS; row++) {
        for (int place = 0; place <= row; place++) {
            Vec site =
                table_point(table, apex + row * pitch * sqrt(0.75), (place - row / 2.0) * pitch);
            Ball ball = {.pos = random_point(layout.random, box_around(site, 0.004 * radius)),
                         .radius = radius};
            scene_add_ball(scene, ball,
                           STYLE_IN(color_wheel(hue + 4.0 * scene->world.ball_count / RACKED)));
        }
    }
}

void generate_mixing(Scene *scene, Layout layout)
{
    Table table = layout.table;
    Vec size = scene->world.size;
    double half = table.width / 2, gap = table.width * 0.16;
    double middle = round(random_between(layout.random, -0.4, 0.4) * half);
    scene_add_wall(scene, table_point(table, 0, -half), table_point(table, 0, middle - gap));
    scene_add_wall(scene, table_point(table, 0, middle + gap), table_point(table, 0, half));

    double room = MIXING_COVER * size.x * size.y / PI;
    double radius = isnan(layout.radius) ? lesser(1.6, table.width / 30) : layout.radius;
    uint32_t count =
        layout.balls ? layout.balls : 2 * (uint32_t)clamp(room / (radius * radius) / 2, 1, 200);
    Tap gas = {.radius = lesser(radius, sqrt(1.5 * room / count)),
               .speed = 0.75 * USUAL_SPEED,
               .heading = NAN};
    static const char *const colors[] = {"orange", "azure"};
    for (uint32_t side = 0; side < 2 && side < count; side++) {
        BallStyle style = PLAIN_STYLE;
        gas.group = scene_find_group(scene, span_of(colors[side]));
        color_parse(colors[side], strlen(colors[side]), &style.color);
        gas.area = box_between(table_point(table, 0, -half),
                               table_point(table, (side - 0.5) * table.length, half));
        gas.owed = floor((count + 1 - side) / 2.0);
        fill_add(scene, gas, style);
    }
    scene->trail = count > 400 ? 0 : 0.25;
}
