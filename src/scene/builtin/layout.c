#include "scene/builtin/generate.h"

#include "base/interrupt.h"
#include "sim/sim.h"

/* World units: narrower leaves no room for a ball, and wider makes it a speck. */
#define LEAST_WIDTH 24.0
#define MOST_WIDTH (40 * USUAL_HEIGHT)

/* The radius, in rows of the screen, from which a ball looks round. */
#define ROUND_ROWS 0.8

/* The least sine of the angle to either axis. */
#define LEAST_SLANT 0.28

/* Seconds between which a show should end. */
#define SOONEST_ENDING 20.0
#define LATEST_ENDING 35.0

/* The work of all rehearsals together, which is about a fifth of a second. */
enum { MOST_TAKES = 24, REHEARSAL_WORK = 20000000 };

Vec layout_world_size(Layout layout)
{
    return (Vec){clamp(USUAL_HEIGHT * layout.aspect, LEAST_WIDTH, MOST_WIDTH), USUAL_HEIGHT};
}

Vec layout_cell(Layout layout)
{
    Vec size = layout_world_size(layout);
    return (Vec){size.x / layout.columns, size.y / layout.rows};
}

double layout_radius(Layout layout, double usual)
{
    return round(10 * clamp(ROUND_ROWS * USUAL_HEIGHT / layout.rows, usual, 1.4 * usual)) / 10;
}

Random layout_random(const Scene *scene, Layout layout)
{
    return random_stream(layout.bare ? 0 : scene->world.seed,
                         STREAM_LAYOUT + ((uint64_t)layout.take << 8));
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

uint32_t layout_rehearse(Scene *scene, Layout layout, Generator *generate)
{
    Scene blank = *scene;
    for (size_t work = 0;; layout.take++) {
        uint32_t count = generate(scene, layout);
        Scene trial = scene_copy(scene);
        Sim sim;
        world_index(&trial.world);
        sim_start(&sim, &trial.world, instant_at(0));
        SimStatus status =
            sim_advance(&sim, instant_at(1.5 * LATEST_ENDING), REHEARSAL_WORK - work, NULL, NULL);
        double ended = lesser(trial.world.ended, sim.now.seconds);
        work += sim.work;
        sim_free(&sim);
        scene_free(&trial);
        if (work >= REHEARSAL_WORK || layout.take == MOST_TAKES || interrupted() ||
            (status == SIM_ARRIVED && ended >= SOONEST_ENDING && ended <= LATEST_ENDING))
            return count;
        layout.pace *= pow(greater(ended, 1) / sqrt(SOONEST_ENDING * LATEST_ENDING), 0.3);
        scene_free(scene);
        *scene = blank;
    }
}
