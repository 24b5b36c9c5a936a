#include "explain/tally.h"

#include <stdlib.h>

#include "base/memory.h"

/* Enough to show a curve or a sea at the size of a panel. */
enum { MOST_POINTS = 4096 };

void tally_restart(Tally *tally, Instant now)
{
    tally_free(tally);
    tally->since = now;
}

Tally tally_copy(const Tally *tally)
{
    Tally copy = *tally;
    copy.points = memory_copy(tally->points, tally->point_count, sizeof(PhasePoint));
    return copy;
}

void tally_free(Tally *tally)
{
    free(tally->points);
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

static void note_phase(Tally *tally, const World *world, const Collision *collision)
{
    const Ball *ball = &collision->after;
    Target target = collision->target;
    uint32_t boundary = target.index + (target.kind == HIT_EDGE ? world->shape_count : 0);
    Vec normal = vec_unit(collision->normal), contact = vec_step(ball->pos, normal, -ball->radius);
    if (tally->point_count < MOST_POINTS)
        tally->points = memory_extend(tally->points, tally->point_count++, sizeof(PhasePoint));
    tally->points[tally->next_point] = (PhasePoint){
        boundary, collision->ball, (float)share_along(tally_boundary(world, boundary), contact),
        (float)vec_cross(vec_unit(ball->vel), normal)};
    tally->next_point = (tally->next_point + 1) % MOST_POINTS;
}

void tally_note(Tally *tally, const World *world, const Collision *collision)
{
    HitKind kind = collision->target.kind;
    if (kind == HIT_NONE)
        tally->rested = collision->after.since;
    if (kind == HIT_BALL || kind == HIT_NONE)
        return;
    if (kind == HIT_EDGE) {
        Vec before = collision_arriving_vel(collision, world->law);
        tally->impulse += collision->after.mass * vec_dot(vec_sub(collision->after.vel, before),
                                                          vec_unit(collision->normal));
    }
    if (world->ball_count <= TALLY_FEW_BALLS)
        note_phase(tally, world, collision);
}
