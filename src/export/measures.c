/* --sample --stats: the measurements at regular times, as CSV. */
#include "export/output.h"

/* A figure that has no meaning is left empty. */
static void write_field(FILE *out, double value)
{
    fprintf(out, ",%s", isfinite(value) ? number_format(value).text : "");
}

/* The push that the walls have had since the row before, unless they have all stood still. */
static double take_pressure(Export *export, uint32_t group)
{
    const Measures *found = &export->measures;
    double rim = found->figures[group].rim, rim_before = export->last_row.rim[group];
    double force = (export->tally->impulse[group] - export->last_row.impulse[group]) /
                   (found->now.seconds - export->last_row.time);
    export->last_row.impulse[group] = export->tally->impulse[group];
    export->last_row.rim[group] = rim;
    if (found->scene.world.at_rest || found->now.seconds == export->last_row.time)
        return found->figures[group].pressure;
    return force / (rim_before > 0 ? (rim_before + rim) / 2 : rim);
}

static bool write_rows(Export *export)
{
    const Scene *scene = export->scene;
    measure(&export->measures, scene, export->tally, export->sim->now);
    for (uint32_t group = 0; group <= scene->group_count; group++) {
        Sums own = export->measures.groups[group];
        fprintf(export->out, "%s,%s,%u", number_format(export->sim->now.seconds).text,
                group ? scene_group_name(scene, group) : "all", own.count);
        double fields[] = {own.kinetic,
                           own.potential,
                           own.places.x / own.count,
                           own.places.y / own.count,
                           own.wandering / own.count,
                           take_pressure(export, group)};
        for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
            write_field(export->out, fields[i]);
        fputc('\n', export->out);
    }
    export->last_row.time = export->measures.now.seconds;
    return !ferror(export->out);
}

const Output OUTPUT_MEASURES = {
    .name = "sample",
    .heading = "time,group,balls,kinetic,potential,mean_x,mean_y,msd,pressure\n",
    .sample = write_rows};
