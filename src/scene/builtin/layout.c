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

enum { MOST_TAKES = 200 };

/* Seconds between the first two at a goal. The longer the search has taken, the more will do. */
#define CLOSE_FINISH 0.6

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

/* `homes` are the times at which the first two balls finish. */
static bool watch_rehearsal(void *context, const Collision *collision)
{
    double *homes = context;
    if (collision->fate == FATE_FINISHED && homes[1] == INFINITY)
        homes[homes[0] < INFINITY] = collision->after.since.seconds;
    return collision->fate != FATE_CRUSHED;
}

uint32_t layout_rehearse(Scene *scene, Layout layout, Generator *generate, Timing timing)
{
    Scene blank = *scene;
    for (size_t work = 0;; layout.take++) {
        uint32_t count = generate(scene, layout);
        world_index(&scene->world);
        World trial = world_fork(&scene->world);
        Sim sim;
        double homes[] = {INFINITY, INFINITY};
        sim_start(&sim, &trial, instant_at(0));
        SimStatus status = sim_advance(&sim, instant_at(timing.latest), timing.work - work,
                                       watch_rehearsal, homes);
        bool has_ended = status == SIM_ARRIVED && trial.ended < INFINITY;
        double won_at = lesser(lesser(homes[0], trial.ended), timing.latest);
        work += sim.work;
        bool is_close =
            homes[1] == INFINITY ||
            homes[1] - homes[0] < CLOSE_FINISH + layout.take / 20.0 + (double)work / 4e6;
        sim_free(&sim);
        world_free_fork(&trial);
        if ((has_ended && is_close && won_at >= timing.soonest) || work >= timing.work ||
            layout.take == MOST_TAKES || interrupted())
            return count;
        if (status == SIM_ARRIVED)
            layout.pace *= pow(greater(won_at / (1.15 * timing.soonest), 0.1), 0.4);
        scene_free(scene);
        *scene = blank;
    }
}
