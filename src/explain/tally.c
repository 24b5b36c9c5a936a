#include "explain/tally.h"

#include <stdlib.h>

#include "base/memory.h"
#include "explain/sums.h"

/* Enough to show a curve or a sea at the size of a panel. */
enum { MOST_POINTS = 4096, MOST_READINGS = 256 };

/* Seconds between readings, until they are first thinned. */
#define FIRST_STEP 0.0625

void tally_restart(Tally *tally, Instant now)
{
    free(tally->points);
    *tally = (Tally){.since = now,
                     .readings = tally->readings,
                     .reading_count = tally->reading_count,
                     .doublings = tally->doublings};
}

Tally tally_copy(const Tally *tally)
{
    Tally copy = *tally;
    copy.points = memory_copy(tally->points, tally->point_count, sizeof(PhasePoint));
    copy.readings = memory_copy(tally->readings, tally->reading_count, sizeof(Reading));
    return copy;
}

size_t tally_size(const Tally *tally)
{
    return memory_room(tally->point_count) * sizeof(PhasePoint) +
           memory_room(tally->reading_count) * sizeof(Reading);
}

void tally_free(Tally *tally)
{
    free(tally->points);
    free(tally->readings);
    *tally = (Tally){0};
}

Outline tally_boundary(const World *world, uint32_t boundary)
{
    return boundary < world->shape_count
               ? shape_outline(&world->shapes[boundary])
               : (Outline){.line = world_edge(world, boundary - world->shape_count)};
}

static double share_along(Outline outline, Vec contact)
{
    if (!outline.curved)
        return clamp(segment_foot(outline.line, contact), 0, 1);
    Vec offset = vec_sub(contact, outline.centre);
    double angle = atan2(offset.y / outline.half_axes.y, offset.x / outline.half_axes.x);
    double from_middle = remainder(angle - outline.from - outline.sweep / 2, 2 * PI);
    return clamp(0.5 + from_middle / outline.sweep, 0, 1);
}

static void note_phase(Tally *tally, const Scene *scene, const Collision *collision)
{
    const World *world = &scene->world;
    const Ball *ball = &collision->after;
    Target target = collision->target;
    uint32_t boundary = target.index + (target.kind == HIT_EDGE ? world->shape_count : 0);
    Vec normal = vec_unit(collision->normal), contact = vec_step(ball->pos, normal, -ball->radius);
    Shape shape =
        target.kind == HIT_EDGE ? (Shape){0} : world_shape_at(world, boundary, ball->since);
    Outline outline =
        target.kind == HIT_EDGE ? tally_boundary(world, boundary) : shape_outline(&shape);
    if (tally->point_count < MOST_POINTS)
        tally->points = memory_extend(tally->points, tally->point_count++, sizeof(PhasePoint));
    tally->points[tally->next_point] = (PhasePoint){boundary, scene->styles[collision->ball].color,
                                                    (float)share_along(outline, contact),
                                                    (float)vec_cross(vec_unit(ball->vel), normal)};
    tally->next_point = (tally->next_point + 1) % MOST_POINTS;
}

static double *bin_of(Tally *tally, double number)
{
    return &tally->bins[(int)fmod(number, TALLY_BINS)];
}

void tally_note(Tally *tally, const Scene *scene, const Collision *collision)
{
    HitKind kind = collision->target.kind;
    double time = collision->after.since.seconds;
    if (kind == HIT_NONE)
        tally->rested = collision->after.since;
    if (collision->fate != FATE_NONE)
        tally->changed = time;
    if (kind == HIT_BALL || kind == HIT_NONE)
        return;
    Vec change = vec_sub(collision->after.vel, collision_arriving_vel(collision, scene->world.law));
    double impulse = collision->after.mass * vec_dot(change, vec_unit(collision->normal)),
           bin = floor(time / TALLY_BIN);
    uint8_t group = scene->styles[collision->ball].group;
    tally->impulse[0] += impulse;
    tally->impulse[group] += group ? impulse : 0;
    for (int age = 0; age < TALLY_BINS && bin - age > tally->last_bin; age++)
        *bin_of(tally, bin - age) = 0;
    tally->last_bin = bin;
    *bin_of(tally, bin) += impulse;
    if (tally_suits_portrait(&scene->world) || scene->plot == PLOT_PORTRAIT)
        note_phase(tally, scene, collision);
}

double tally_recent_force(const Tally *tally, double end)
{
    double first = greater(floor(end / TALLY_BIN) - (TALLY_BINS - 1), 0), impulse = 0;
    for (int age = 0; age < TALLY_BINS && tally->last_bin - age >= first; age++)
        impulse += tally->bins[(int)fmod(tally->last_bin - age, TALLY_BINS)];
    double span = end - greater(first * TALLY_BIN, tally->since.seconds);
    return span > 0 ? impulse / span : 0;
}

double tally_next_reading(const Tally *tally)
{
    return ldexp(FIRST_STEP * tally->reading_count, (int)tally->doublings);
}

Reading tally_read(const Tally *tally, const Scene *scene, Instant now)
{
    Sums sums[MOST_GROUPS + 1];
    sums_of_groups(scene, now, sums);
    Reading reading = {.time = now.seconds, .impulse = tally->impulse[0]};
    for (int i = 0; i <= TALLY_PLOTTED_GROUPS; i++) {
        reading.kinetic[i] = (float)lesser(sums[i].kinetic, FLT_MAX);
        reading.potential[i] = (float)lesser(sums[i].potential, FLT_MAX);
    }
    return reading;
}

void tally_take_reading(Tally *tally, const Scene *scene)
{
    Reading reading = tally_read(tally, scene, instant_at(tally_next_reading(tally)));
    if (tally->reading_count == MOST_READINGS) {
        tally->reading_count = 0;
        for (uint32_t i = 0; i < MOST_READINGS; i += 2)
            tally->readings[tally->reading_count++] = tally->readings[i];
        tally->doublings++;
    }
    tally->readings = memory_extend(tally->readings, tally->reading_count, sizeof reading);
    tally->readings[tally->reading_count++] = reading;
}
