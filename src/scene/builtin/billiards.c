/* Billiards: balls that pass through each other, on tables that show order or chaos. */
#include "base/memory.h"
#include "scene/builtin/generate.h"

/* World units between a table and the world's edges. */
#define MARGIN 1.5

#define PEG_COLOR ((Color)0x7c74ff)

static void begin_table(Scene *scene, double trail)
{
    scene->world.collide = false;
    scene->border = false;
    scene->trail = trail;
}

void generate_chaos(Scene *scene, Layout layout)
{
    enum { BALLS = 14 };
    begin_table(scene, 2.4);
    scene->border = true; /* the world itself is the table */
    Vec size = scene->world.size;
    double pitch = lesser(random_between(layout.random, 34, 44), size.x / 1.5);
    double peg = pitch * random_between(layout.random, 0.13, 0.17);
    int columns = (int)greater(round(size.x / pitch), 2), rows = (int)round(size.y / (0.8 * pitch));
    Vec cell = {size.x / columns, size.y / rows};
    peg = lesser(peg, 0.3 * lesser(cell.x, cell.y));
    for (int row = 0; row < rows; row++) {
        for (int column = row % 2; column < columns; column++) {
            Vec centre = {(column + 0.5 - row % 2 / 2.0) * cell.x, (row + 0.5) * cell.y};
            scene_add_shape(scene, shape_peg(centre, peg), PEG_COLOR);
        }
    }
    /* The second row has a gap at each side. */
    Vec start = {(random_below(layout.random, 2) ? 0.3 : columns - 0.3) * cell.x, 1.5 * cell.y};
    Vec vel = slanted_heading(layout.random, 45);
    for (int i = 0; i < BALLS; i++)
        layout_add_ball(scene, (Vec){start.x, start.y + 1e-6 * i}, vel,
                        lesser(layout_radius(layout, 2.4), 0.6 * peg), 0.84 * i / (BALLS - 1));
}

/* Each ball has copies all round the star and in its mirror, so their trails make a rosette.
 * There are two slants, since either may all but close on itself and leave much unpainted. */
static void add_star(Scene *scene, Random *random, Vec centre, double reach, double radius)
{
    int tips = (int[]){5, 7, 8}[random_below(random, 3)];
    double waist = random_between(random, 0.55, 0.68), hue = random_between(random, 0.4, 0.62);
    double turn = -PI / 2 + random_between(random, -0.15, 0.15);
    double slant = random_between(random, 0.9, 1.4);
    layout_add_star(scene, (Disc){centre, reach}, (uint32_t)tips, waist, turn, COLOR_UNSET);
    for (int i = 0; i < 4 * tips; i++) {
        int tip = i / 4;
        double spoke = turn + 2 * PI * tip / tips, aside = slant * (i % 4 < 2 ? 1 : 0.37);
        layout_add_ball(scene, vec_add(centre, vec_polar(0.3 * reach, spoke)),
                        vec_polar(0.13 * reach, spoke + (i % 2 ? aside : -aside)),
                        lesser(radius, reach / 14), hue + 0.3 * (i % 2));
    }
}

/* A long screen gets a row of stars. */
void generate_star(Scene *scene, Layout layout)
{
    begin_table(scene, INFINITY);
    Table table = layout.table;
    int stars = (int)(table.length / table.width + 0.1);
    double across = table.width / 2 - MARGIN, each = table.length / stars;

    for (int i = 0; i < stars; i++)
        add_star(scene, layout.random, table_point(table, (i + 0.5) * each - table.length / 2, 0),
                 lesser(across, each / 2 - MARGIN), layout_radius(layout, 1.3));
    scene->solid_paint = true;
}

/* Whitney's music box. Each ball swings along a diameter, a little faster than the one before, so
 * the spirals wind into arms and stars. Each makes a whole number of crossings in a cycle,
 * and so they all come back to the centre then. */
void generate_fan(Scene *scene, Layout layout)
{
    enum { CYCLE = 30, FEWEST_CROSSINGS = 2, RANKS = 18 };
    begin_table(scene, 0.45);
    Table table = layout.table;
    int fans = (int)(table.length / table.width + 0.1);
    double each = table.length / fans, ring = lesser(table.width, each) / 2 - MARGIN;
    double radius = isnan(layout.radius) ? lesser(layout_radius(layout, 1.9), ring / 12)
                                         : lesser(layout.radius, ring / 2);
    for (int fan = 0; fan < fans; fan++) {
        Vec centre = table_point(table, (fan + 0.5) * each - table.length / 2, 0);
        double start = random_between(layout.random, 0, 2 * PI),
               hue = random_between(layout.random, 0, 1);
        scene_add_shape(scene, shape_arc(centre, ring, 0, 360), PEG_COLOR);
        int arms = int_min(3 + (int)random_below(layout.random, 2), 1 + 12 / fans);
        double twist = random_either_way(layout.random, 0.5, 1.5) / arms;
        for (int i = 0; i < RANKS * arms; i++) {
            int rank = i / arms;
            double share = (double)rank / RANKS;
            layout_add_ball(scene, centre,
                            vec_polar((FEWEST_CROSSINGS + rank) * 2 * (ring - radius) / CYCLE,
                                      start + 2 * PI * (share * twist + (double)i / arms)),
                            radius, hue + share);
        }
    }
}

/* Bunimovich's stadium. The walls go clockwise, so that its phase portrait is in one piece. */
void generate_stadium(Scene *scene, Layout layout)
{
    enum { BALLS = 18 };
    begin_table(scene, 3);
    Table table = layout.table;
    double radius = lesser(table.width / 2 - MARGIN, 0.36 * table.length);
    double half = table.length / 2 - MARGIN - radius, facing = table.upright ? 90 : 0;
    for (int side = 1; side >= -1; side -= 2) {
        scene_add_wall(scene, table_point(table, -side * half, -side * radius),
                       table_point(table, side * half, -side * radius));
        scene_add_shape(scene,
                        shape_arc(table_point(table, side * half, 0), radius, facing - 90 * side,
                                  facing + 90 * side),
                        COLOR_UNSET);
    }
    /* One draw to a statement, since compilers differ in their order within one. */
    double across = random_between(layout.random, -0.3, 0.3) * radius;
    Vec start = table_point(table, random_between(layout.random, -half, half), across);
    double slant = random_between(layout.random, 20, 50);
    double heading = (facing + slant + 180 * random_below(layout.random, 2)) * PI / 180;
    for (int i = 0; i < BALLS; i++)
        layout_add_ball(scene, start, vec_polar(1.5 * radius, heading + 4e-4 * i),
                        lesser(layout_radius(layout, 2.4), radius / 12), 0.84 * i / (BALLS - 1));
}

/* Every flight of a ball touches one curve with the table's own foci, its caustic: an ellipse if
 * the ball goes round the foci, and a hyperbola if it passes between them. So balls that start
 * along a caustic weave it together. */
void generate_ellipse(Scene *scene, Layout layout)
{
    enum { ROUND = 9, BETWEEN = 5 };
    begin_table(scene, 9);
    Table table = layout.table;
    double a = lesser(table.length / 2 - MARGIN, 1.3 * table.width);
    double b = lesser(table.width / 2 - MARGIN, 0.75 * a), focus = sqrt(a * a - b * b);
    Vec middle = table_point(table, 0, 0);
    scene_add_shape(scene, shape_ellipse(middle, table.upright ? (Vec){b, a} : (Vec){a, b}),
                    COLOR_UNSET);

    double hue = random_between(layout.random, 0, 1), speed = 1.1 * b,
           radius = lesser(layout_radius(layout, 2.1), b / 14);
    double minor = b * random_between(layout.random, 0.55, 0.75), major = hypot(focus, minor);
    for (int i = 0; i < ROUND; i++) {
        Vec way = vec_polar(1, 2 * PI * i / ROUND);
        Vec along = vec_sub(table_point(table, -major * way.y, minor * way.x), middle);
        layout_add_ball(scene, table_point(table, major * way.x, minor * way.y),
                        vec_scale(vec_unit(along), speed), radius, hue + 0.02 * i);
    }
    double waist = focus * random_between(layout.random, 0.25, 0.5),
           flare = sqrt(focus * focus - waist * waist);
    for (int i = 0; i < BETWEEN; i++) {
        double rise = 0.7 * b / flare * (2.0 * i / (BETWEEN - 1) - 1), side = i % 2 ? 1 : -1;
        double out = sqrt(1 + rise * rise);
        Vec along = vec_sub(table_point(table, side * waist * rise, flare * out), middle);
        layout_add_ball(scene, table_point(table, side * waist * out, flare * rise),
                        vec_scale(vec_unit(along), side * speed), radius, hue + 0.5 + 0.025 * i);
    }
}

/* Bunimovich's mushroom. In the cap a ball keeps its distance from the centre at the nearest, so
 * one that passes outside the stem's mouth stays in the cap for ever. The others go everywhere. */
void generate_mushroom(Scene *scene, Layout layout)
{
    enum { ORDERLY = 8, CHAOTIC = 5 };
    begin_table(scene, 5);
    Vec size = scene->world.size;
    double cap = lesser(size.x / 2 - MARGIN, 0.68 * size.y),
           radius = lesser(layout_radius(layout, 2.1), cap / 20);
    double stem = cap * random_between(layout.random, 0.22, 0.32),
           foot = lesser(size.y - cap - 2 * MARGIN, 2 * cap);
    Vec centre = {size.x / 2, (size.y + cap - foot) / 2};
    /* The centres must turn on the arc's diameter, so the cap's underside is a radius below it. */
    double drop = isnan(layout.radius) ? radius : lesser(layout.radius, lesser(foot, cap) / 2);
    const Vec corners[] = {{cap, 0},      {cap, drop},   {stem, drop}, {stem, foot},
                           {-stem, foot}, {-stem, drop}, {-cap, drop}, {-cap, 0}};
    scene_add_shape(scene, shape_arc(centre, cap, 180, 360), COLOR_UNSET);
    for (size_t i = 0; i + 1 < COUNT_OF(corners); i++)
        scene_add_wall(scene, vec_add(centre, corners[i]), vec_add(centre, corners[i + 1]));

    double nearest = cap * random_between(layout.random, 0.55, 0.72);
    for (int i = 0; i < ORDERLY; i++) {
        Vec way = vec_polar(1, -PI * (i + 0.7) / (ORDERLY + 0.4));
        layout_add_ball(scene, vec_step(centre, way, nearest),
                        vec_scale(vec_turn(way), (i % 2 ? 0.8 : -0.8) * cap), radius,
                        0.42 + 0.03 * i);
    }
    for (int i = 0; i < CHAOTIC; i++)
        layout_add_ball(scene, (Vec){centre.x, centre.y + foot / 2},
                        vec_polar(0.8 * cap, -PI / 2 + random_between(layout.random, -1, 1)),
                        radius, 0.94 + 0.05 * i);
}
