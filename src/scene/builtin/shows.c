/* Scenes that build up to an ending. Their speeds go with the layout's pace, so that a rehearsal
 * can bring that ending forward or put it off. */
#include "scene/builtin/generate.h"

/* Returns the radius of the largest ring that fits. */
static double begin_show(Scene *scene, double trail)
{
    scene->world.stop = STOP_CLEARED;
    scene->border = false;
    scene->trail = trail;
    return lesser(scene->world.size.x, scene->world.size.y) / 2 - 1.5;
}

/* The ball's flights get shorter as it grows. Once it fills the ring, it rattles for a second. */
void generate_grow(Scene *scene, Layout layout)
{
    enum { RATTLES = 90 };
    Vec centre = vec_scale(scene->world.size, 0.5);
    double reach = begin_show(scene, 1.2), hue = random_between(layout.random, 0, 1),
           speed = 2.2 * reach * layout.pace;
    uint32_t steps = 60 + random_below(layout.random, 25);
    Body *ring = scene_add_shape(scene, shape_arc(centre, reach, 0, 360), color_wheel(hue));
    ring->grow = 0.94 * reach / steps;
    ring->hits = steps + RATTLES;
    scene->world.law.gravity = random_between(layout.random, 0.25, 0.45) * speed * speed / reach;
    Vec start = vec_add(centre, random_heading(layout.random, 0.3 * reach));
    layout_add_ball(scene, start, slanted_heading(layout.random, speed), 0.06 * reach, hue + 0.45);
}

/* Every ball is equally likely to hit the star, so their number doubles at a steady rate. A wall
 * along the world's edges gives the first few twins, which would otherwise be slow to come. */
void generate_split(Scene *scene, Layout layout)
{
    Vec size = scene->world.size, centre = vec_scale(size, 0.5);
    double reach = 0.42 * begin_show(scene, NAN), hue = random_between(layout.random, 0, 1);
    uint32_t tips = 3 + random_below(layout.random, 5);
    Body *star = layout_add_star(scene, (Disc){centre, reach}, tips, 0.3 + 0.06 * tips, 0,
                                 color_wheel(hue + 0.5));
    star->motion.spin = round(random_either_way(layout.random, 30, 50) * layout.pace);
    star->twins = 210 + random_below(layout.random, 40);
    star->hits = star->twins + 40;
    double radius = lesser(sqrt(0.15 * size.x * size.y / PI / star->twins), 2);
    Body *frame = scene_add_block(scene, world_box(&scene->world), color_wheel(hue + 0.6));
    frame->twins = frame->hits = 9;
    Vec way = random_heading(layout.random, 1);
    layout_add_ball(scene, vec_step(centre, way, -1.7 * reach),
                    vec_scale(way, 0.55 * sqrt(size.x * size.y) * layout.pace), radius, hue);
}

/* The ball fits between two rings, and each ring kicks it harder than the one before. */
void generate_rings(Scene *scene, Layout layout)
{
    Vec centre = vec_scale(scene->world.size, 0.5);
    double reach = begin_show(scene, 0.5), hue = random_between(layout.random, 0, 1),
           way = random_either_way(layout.random, 1, 1);
    int rings = int_clamp(layout.rows / 6 + 4, 8, 14);
    if (!isnan(layout.radius))
        rings = (int)clamp(1 + 0.47 * 0.75 * reach / layout.radius, 2, rings);
    double spacing = 0.75 * reach / (rings - 1);
    for (int i = 0; i < rings; i++) {
        double share = (double)i / (rings - 1), radius = reach - spacing * (rings - 1 - i),
               gap_at = random_between(layout.random, 0, 360);
        Body *ring =
            scene_add_shape(scene, shape_arc(centre, radius, gap_at + 70 - 18 * share, gap_at),
                            color_wheel(hue + 0.7 * share));
        ring->motion.spin =
            round(random_between(layout.random, 50, 110) * layout.pace) * (i % 2 ? way : -way);
        ring->escapes = true;
        ring->kick = round(10 * radius * (1.8 + 3.8 * share) * layout.pace) / 10;
    }
    scene->world.law.gravity = 0.6 * reach * layout.pace * layout.pace;
    Vec start = random_point(layout.random, box_around(centre, 0.08 * reach));
    layout_add_ball(scene, start, slanted_heading(layout.random, 0.45 * reach * layout.pace),
                    0.47 * spacing, hue + 0.85);
}

/* Bricks are whole rows and columns of the screen, less their mortar, so that all look alike. The
 * pale ones hold a twin, so that the last bricks face the most comets. */
void generate_bricks(Scene *scene, Layout layout)
{
    Vec size = scene->world.size, cell = layout.cell;
    cell.y = lesser(cell.y, size.y / 8);
    double rows = ceil(layout.rows / 30.0), height = rows * cell.y, width = 6 * rows * cell.x;
    double hue = random_between(layout.random, 0, 1),
           slope = random_either_way(layout.random, 0.1, 0.3), floor = 0.62 * size.y;
    int columns = (int)greater(size.x / width - 0.25, 1);
    double left = cell.x * round(((size.x - columns * width) / cell.x + 1) / 2);
    for (int course = 2; (course + 1) * height <= floor; course++) {
        for (int i = 0; i < columns - course % 2; i++) {
            Vec low = {left + (i + course % 2 / 2.0) * width, course * height + cell.y / 4};
            Box box = {low, {low.x + width - cell.x, (course + 1) * height}};
            Color color = color_wheel(hue + 1.2 * low.y / size.y + slope * low.x / size.x);
            bool has_twin = random_between(layout.random, 0, 1) < 0.2 - 0.2 * low.y / size.y;
            Body *brick =
                scene_add_block(scene, box, has_twin ? color_mix(color, 0xffffff, 0.65) : color);
            brick->hits = 1;
            brick->twins = has_twin;
        }
    }
    begin_show(scene, 0.35);
    scene->world.collide = false;
    uint32_t count = (uint32_t)clamp(round(size.x / 90), 1, 30);
    for (uint32_t i = 0; i < count; i++) {
        Vec vel = slanted_heading(layout.random, 85 * layout.pace);
        layout_add_ball(scene, (Vec){size.x * (i + 0.5) / count, (floor + size.y) / 2},
                        (Vec){vel.x, -fabs(vel.y)}, lesser(layout_radius(layout, 1.8), size.x / 8),
                        hue + 0.8 + 0.37 * i);
    }
}

/* Each colour starts with a slice of the field. The smaller its land, the sooner its balls come to
 * a border, so a colour that is behind fights back. */
void generate_wars(Scene *scene, Layout layout)
{
    Vec size = scene->world.size, centre = vec_scale(size, 0.5), cell = layout.cell;
    double rows = ceil(layout.rows / 16.0), start = random_between(layout.random, 0, 1);
    int across = (int)clamp(layout.columns / (2 * rows), 4, 200),
        down = (int)greater(layout.rows / rows, 4);
    Vec brick = {greater(2 * rows * cell.x, size.x / 200), rows * cell.y};
    brick = (Vec){lesser(brick.x, size.x / 4), lesser(brick.y, size.y / 4)};
    uint32_t teams = 2 + random_below(layout.random, 3),
             first_hue = random_below(layout.random, WHEEL_HUES);
    uint32_t each = (uint32_t)clamp(round(size.x / 20 / teams), 1, 12);
    for (uint32_t i = 0; i < teams * each; i++) {
        uint32_t team = i % teams, hue = first_hue + team * WHEEL_HUES / teams;
        uint32_t rank = i / teams;
        Vec way = vec_polar(0.5 + 0.25 * rank / each,
                            2 * PI * (start + (team + 0.4 + 0.2 * (rank % 2)) / teams));
        layout_add_ball(scene, (Vec){centre.x * (1 + way.x), centre.y * (1 + way.y)},
                        slanted_heading(layout.random, 85), 0.42 * lesser(brick.x, brick.y),
                        (double)hue / WHEEL_HUES);
        scene->world.balls[i].group = scene_find_group(scene, span_of(color_hue_name(hue)));
    }
    for (int i = 0; i < across * down; i++) {
        int column = i % across, row = i / across;
        Box box = {{column * brick.x, row * brick.y},
                   {column + 1 < across ? (column + 1) * brick.x : size.x,
                    row + 1 < down ? (row + 1) * brick.y : size.y}};
        Vec off = vec_sub(box_centre(box), centre);
        double turns = atan2(off.y / size.y, off.x / size.x) / (2 * PI) - start;
        Body *body = scene_add_block(scene, box, COLOR_UNSET);
        body->group = (uint8_t)(1 + (uint32_t)((turns + 2) * teams) % teams);
        body->claims = true;
    }
    begin_show(scene, 0.2);
    scene->world.stop = 30;
    scene->world.collide = false;
}
