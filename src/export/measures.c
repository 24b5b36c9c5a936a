/* --sample --stats: the measurements at regular times, as CSV. */
#include "explain/measure.h"
#include "export/output.h"

static void begin(Export *export)
{
    fputs("time,group,balls,kinetic,potential,mean_x,mean_y,msd,pressure\n", export->out);
}

/* A figure that has no meaning is left empty. */
static void write_field(FILE *out, double value)
{
    fprintf(out, ",%s", isfinite(value) ? number_format(value).text : "");
}

static bool write_rows(Export *export)
{
    const Scene *scene = export->scene;
    const World *world = &scene->world;
    Instant now = export->sim->now;
    Sums sums[MOST_GROUPS + 1];
    sums_of_groups(scene, now, sums);
    double before = export->last_row.perimeter;
    bool changes = world->has_effects || world->tap_count > 0 || now.seconds == 0;
    double perimeter = changes ? vessel_survey(world, now).perimeter : before;
    double resting =
        measure_resting_force(world, export->tally) * instant_span(export->tally->rested, now);
    for (uint32_t group = 0; group <= scene->group_count; group++) {
        Sums own = sums[group];
        double impulse =
            export->tally->impulse[group] + (own.count ? resting * own.mass / sums[0].mass : 0);
        fprintf(export->out, "%s,%s,%u", number_format(now.seconds).text,
                group ? scene->groups[group] : "all", own.count);
        double fields[] = {own.kinetic,
                           own.potential,
                           own.places.x / own.count,
                           own.places.y / own.count,
                           own.wandering / own.count,
                           (impulse - export->last_row.impulse[group]) /
                               (now.seconds - export->last_row.time) / ((before + perimeter) / 2)};
        for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
            write_field(export->out, fields[i]);
        fputc('\n', export->out);
        export->last_row.impulse[group] = impulse;
    }
    export->last_row.time = now.seconds;
    export->last_row.perimeter = perimeter;
    return !ferror(export->out);
}

const Output OUTPUT_MEASURES = {
    .name = "sample", .streams = true, .begin = begin, .sample = write_rows};
