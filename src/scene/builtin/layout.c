#include "scene/builtin/generate.h"

/* World units: narrower leaves no room for a ball, and wider makes it a speck. */
#define LEAST_WIDTH 24.0
#define MOST_WIDTH (40 * USUAL_HEIGHT)

/* The radius, in rows of the screen, from which a ball looks round. */
#define ROUND_ROWS 0.8

/* The least sine of the angle to either axis. */
#define LEAST_SLANT 0.28

Vec layout_world_size(Layout layout)
{
    return (Vec){clamp(USUAL_HEIGHT * layout.aspect, LEAST_WIDTH, MOST_WIDTH), USUAL_HEIGHT};
}

double layout_radius(Layout layout, double usual)
{
    return round(10 * clamp(ROUND_ROWS * USUAL_HEIGHT / layout.rows, usual, 1.4 * usual)) / 10;
}

Random layout_random(const Scene *scene, Layout layout)
{
    return random_stream(layout.bare ? 0 : scene->world.seed, STREAM_LAYOUT);
}

Table layout_table(Layout layout)
{
    Vec size = layout_world_size(layout);
    return (Table){greater(size.x, size.y), lesser(size.x, size.y), size.y > size.x};
}

Vec table_point(Table table, double along, double across)
{
    return table.upright ? (Vec){table.width / 2 - across, table.length / 2 + along}
                         : (Vec){table.length / 2 + along, table.width / 2 + across};
}

Vec slanted_heading(Random *random, double length)
{
    Vec heading;
    do
        heading = random_heading(random, length);
    while (lesser(fabs(heading.x), fabs(heading.y)) < LEAST_SLANT * length);
    return heading;
}
