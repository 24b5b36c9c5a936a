#include "explain/tally.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "explain/gas.h"
#include "sim/contact.h"

/* Enough to show a curve or a sea at the size of a panel. */
enum { MOST_POINTS = 4096, MOST_READINGS = 256 };

/* Seconds between readings, until they are first thinned. */
#define FIRST_STEP 0.0625

/* Meetings are summed in batches, of at least so many sides. While the gas changes, each batch
 * leaves the earlier ones this share of their weight. While it is steady, a batch's weight is its
 * time since the last change, so the mean gets ever better and still forgets the start. */
enum { LEAST_BATCH = 128 };
#define FADING 0.6
#define STEADY_ENERGY 1e-3

static inline void add_ball(Sums *sums, const World *world, const Ball *ball,
                            const BallStyle *style)
{
    double gravity = world->law.gravity, height = (gravity > 0 ? world->size.y : 0) - ball->pos.y;
    Vec moved = vec_sub(ball->pos, style->origin);
    sums->color = sums->count == 0 || sums->color == style->color ? style->color : COLOR_UNSET;
    sums->count++;
    sums->mass += ball->mass;
    sums->kinetic += kinetic_energy(ball);
    sums->potential += ball->mass * gravity * height;
    sums->places = vec_add(sums->places, ball->pos);
    sums->momentum = vec_step(sums->momentum, ball->vel, ball->mass);
    sums->wandering += vec_dot(moved, moved);
}

void sums_of_groups(const Scene *scene, Instant now, Sums sums[MOST_GROUPS + 1])
{
    memset(sums, 0, (MOST_GROUPS + 1) * sizeof *sums);
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        Ball ball = world_ball_at(&scene->world, i, now);
        const BallStyle *style = &scene->styles[i];
        add_ball(&sums[0], &scene->world, &ball, style);
        if (ball.group)
            add_ball(&sums[ball.group], &scene->world, &ball, style);
    }
}

/* The mean of an energy that goes from one value to another at a steady rate, as under drag. */
static double logarithmic_mean(double from, double to)
{
    return fabs(to - from) < STEADY_ENERGY * from || from * to == 0 ? (from + to) / 2
                                                                    : (to - from) / log(to / from);
}

static double flight_until(const Tally *tally, uint32_t group, double kinetic, Instant now)
{
    const Virial *virial = &tally->virials[group];
    return virial->flight +
           2 * logarithmic_mean(virial->kinetic, kinetic) * instant_span(tally->batch_began, now);
}

/* By the virial theorem, the mean push on the walls is PA = NkT plus half the virial of the
 * meetings for each second. Counting the hits on the walls gives the same, with far more noise. */
double tally_compressibility(const Tally *tally, uint32_t group, double kinetic, Instant now)
{
    return 1 + tally->virials[group].meetings / flight_until(tally, group, kinetic, now);
}

static void begin_batch(Tally *tally, const Scene *scene, Instant now, bool afresh)
{
    Sums sums[MOST_GROUPS + 1];
    sums_of_groups(scene, now, sums);
    bool steady = fabs(sums[0].kinetic / tally->virials[0].kinetic - 1) < STEADY_ENERGY &&
                  !world_has_moving_body(&scene->world);
    double earlier = (tally->batch_began.seconds - tally->changed) / (now.seconds - tally->changed);
    double kept = afresh ? 0 : steady && earlier > FADING ? earlier : FADING;
    for (uint32_t group = 0; group <= scene->group_count; group++)
        tally->virials[group] = (Virial){
            kept * tally->virials[group].meetings,
            kept * flight_until(tally, group, sums[group].kinetic, now), sums[group].kinetic};
    tally->batch_began = now;
    tally->batch_sides = 0;
}

void tally_restart(Tally *tally, const Scene *scene, Instant now)
{
    free(tally->stopped);
    tally->stopped = NULL;
    tally->stopped_count = tally->point_count = tally->next_point = 0;
    tally->changed = now.seconds;
    begin_batch(tally, scene, now, true);
}

Tally tally_copy(const Tally *tally)
{
    Tally copy = *tally;
    copy.points = memory_copy(tally->points, tally->point_count, sizeof(PhasePoint));
    copy.readings = memory_copy(tally->readings, tally->reading_count, sizeof(Reading));
    copy.stopped = memory_copy(tally->stopped, tally->stopped_count, sizeof(Ball));
    return copy;
}

size_t tally_size(const Tally *tally)
{
    return memory_room(tally->point_count) * sizeof(PhasePoint) +
           memory_room(tally->reading_count) * sizeof(Reading) +
           tally->stopped_count * sizeof(Ball);
}

void tally_free(Tally *tally)
{
    free(tally->points);
    free(tally->readings);
    free(tally->stopped);
    *tally = (Tally){0};
}

Outline tally_boundary(const World *world, uint32_t boundary, Instant time)
{
    if (boundary >= world->shape_count)
        return (Outline){.line = world_edge(world, boundary - world->shape_count)};
    return world_outline_at(world, boundary, time);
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
    Outline outline = tally_boundary(world, boundary, ball->since);
    if (tally->point_count < MOST_POINTS)
        tally->points = memory_extend(tally->points, tally->point_count++, sizeof(PhasePoint));
    tally->points[tally->next_point] = (PhasePoint){boundary, scene->styles[collision->ball].color,
                                                    (float)share_along(outline, contact),
                                                    (float)vec_cross(vec_unit(ball->vel), normal)};
    tally->next_point = (tally->next_point + 1) % MOST_POINTS;
}

static void note_stop(Tally *tally, const World *world, const Collision *end)
{
    if (tally->stopped_count != world->ball_count)
        tally->stopped =
            memory_fit(tally->stopped, tally->stopped_count = world->ball_count, sizeof(Ball));
    tally->stopped[end->ball] = ball_at(&end->before, world->law, end->after.since);
}

Scene tally_scene(const Tally *tally, const Scene *scene, Instant *now)
{
    Scene measured = *scene;
    if (tally->stopped_count > 0 && scene->world.at_rest) {
        measured.world.balls = tally->stopped;
        measured.world.at_rest = false;
        *now = tally->stopped[0].since;
    }
    return measured;
}

/* Under gravity only what bears the balls up counts. */
static void add_impulse(Tally *tally, const World *world, uint32_t group, Vec push)
{
    double impulse =
        world->law.gravity == 0 ? vec_length(push) : greater(vec_dot(contact_up(world), push), 0);
    tally->impulse[0] += impulse;
    tally->impulse[group] += group ? impulse : 0;
}

void tally_note(Tally *tally, const Scene *scene, const Collision *collision)
{
    const World *world = &scene->world;
    const Ball *ball = &collision->after;
    HitKind kind = collision->target.kind;
    if (collision->fate != FATE_NONE)
        tally->changed = ball->since.seconds;
    else if (kind == HIT_NONE && ball->since.seconds == world->ended)
        note_stop(tally, world, collision);
    uint32_t group = ball->group;
    if (kind == HIT_NONE) {
        add_impulse(tally, world, group, collision->normal);
        return;
    }
    Vec change = vec_sub(ball->vel, collision_arriving_vel(collision, world->law));
    if (kind == HIT_BALL) {
        Vec other = world_ball_at(world, collision->target.index, ball->since).pos;
        double share = ball->mass * vec_dot(change, vec_sub(ball->pos, other)) / 2;
        tally->virials[0].meetings += share;
        tally->virials[group].meetings += group ? share : 0;
        if (++tally->batch_sides >= LEAST_BATCH + world->ball_count)
            begin_batch(tally, scene, ball->since, false);
        return;
    }
    Vec normal = vec_unit(collision->normal);
    add_impulse(tally, world, group, vec_scale(normal, ball->mass * vec_dot(change, normal)));
    if (world->ball_count <= FEW_BALLS || !world->collide || scene->plot == PLOT_PORTRAIT)
        note_phase(tally, scene, collision);
}

double tally_next_reading(const Tally *tally)
{
    return ldexp(FIRST_STEP * tally->reading_count, (int)tally->doublings);
}

Reading tally_read(const Tally *tally, const Scene *scene, Instant now)
{
    Sums sums[MOST_GROUPS + 1];
    Reading reading = {.time = now.seconds};
    Scene measured = tally_scene(tally, scene, &now);
    sums_of_groups(&measured, now, sums);
    for (int i = 0; i <= TALLY_PLOTTED_GROUPS; i++) {
        reading.impulse[i] = tally->impulse[i];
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
    APPEND(tally->readings, tally->reading_count, reading);
}
