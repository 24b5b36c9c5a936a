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

double layout_radius(Layout layout, double usual)
{
    return round(10 * clamp(ROUND_ROWS * USUAL_HEIGHT / layout.rows, usual, 1.4 * usual)) / 10;
}

void layout_add_ball(Scene *scene, Vec pos, Vec vel, double radius, double hue)
{
    scene_add_ball(scene, (Ball){pos, vel, .radius = radius}, STYLE_IN(color_wheel(hue)));
}

Body *layout_add_star(Scene *scene, Disc circle, uint32_t tips, double waist, double turn,
                      Color color)
{
    Vec corners[2 * MOST_TIPS + 1];
    for (uint32_t i = 0; i <= 2 * tips; i++)
        corners[i] = vec_add(circle.centre, vec_polar(circle.radius * (i % 2 ? waist : 1),
                                                      turn + PI * (i % (2 * tips)) / tips));
    return scene_add_chain(scene, corners, 2 * tips + 1, color);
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

void layout_generate(Scene *scene, Layout layout, Generator *generate, uint32_t take)
{
    Random random = random_stream(layout.bare ? 0 : scene->world.seed, STREAM_LAYOUT + (take << 8));
    Vec size = scene->world.size;
    layout.random = &random;
    layout.cell = (Vec){size.x / layout.columns, size.y / layout.rows};
    layout.table = (Table){greater(size.x, size.y), lesser(size.x, size.y), size.y > size.x};
    generate(scene, layout);
}

/* `homes` are the times at which the first two balls finish. */
static bool watch_rehearsal(void *context, const Collision *collision)
{
    double *homes = context;
    if (collision->fate == FATE_FINISHED && homes[1] == INFINITY)
        homes[homes[0] < INFINITY] = collision->after.since.seconds;
    return collision->fate != FATE_CRUSHED;
}

void layout_rehearse(Scene *scene, Layout layout, Generator *generate, Timing timing)
{
    Scene blank = *scene;
    size_t work = 0;
    for (uint32_t take = 0;; take++) {
        layout_generate(scene, layout, generate, take);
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
        bool is_close = homes[1] == INFINITY ||
                        homes[1] - homes[0] < CLOSE_FINISH + take / 20.0 + (double)work / 4e6;
        sim_free(&sim);
        world_free_fork(&trial);
        if ((has_ended && is_close && won_at >= timing.soonest) || work >= timing.work ||
            take == MOST_TAKES || interrupted())
            return;
        if (status == SIM_ARRIVED)
            layout.pace *= pow(greater(won_at / (1.15 * timing.soonest), 0.1), 0.4);
        scene_free(scene);
        *scene = blank;
    }
}
