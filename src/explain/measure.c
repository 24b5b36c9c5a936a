#include "explain/measure.h"

/* Balls at rest press on the floor with no collisions to count that by. For the others the push is
 * the mean over the later half of the time since the last change, once they can have come down. */
static double force_on_floor(const Measures *found, const Tally *tally, uint32_t group)
{
    const World *world = &found->scene.world;
    Sums all = found->groups[0];
    double gravity = fabs(world->law.gravity), now = found->now.seconds;
    if (world->at_rest)
        return found->groups[group].mass * gravity;
    const Reading *from = tally->readings;
    while (from + 1 < tally->readings + tally->reading_count &&
           from->time < (tally->changed + now) / 2)
        from++;
    double speed = sqrt(2 * all.kinetic / all.mass + gravity * world->size.y);
    bool known = group <= TALLY_PLOTTED_GROUPS && from->time > tally->changed &&
                 !world_has_moving_body(world) && (now - from->time) * speed > world->size.y;
    return known ? (tally->impulse[group] - from->impulse[group]) / (now - from->time) : NAN;
}

static void find_pressure(Measures *found, const Tally *tally, uint32_t group)
{
    const World *world = &found->scene.world;
    Figures *own = &found->figures[group];
    Sums sums = found->groups[group];
    const Vessel *vessel = &found->survey.vessels[own->vessel];
    const Gas *gas = &found->gases[own->vessel];
    if (world->law.gravity != 0 && vessel_is_box(vessel)) {
        own->rim = box_size(vessel->bounds).x;
        own->pressure = force_on_floor(found, tally, group) / own->rim;
    } else if (gas->is_even) {
        double ratio = tally_compressibility(tally, group, sums.kinetic, found->now);
        own->rim = vessel->perimeter;
        own->pressure = ratio * sums.kinetic / vessel->area;
        /* Balls that never meet fill a plain box, but may keep to a part of any other vessel. */
        if (sums.count == gas->count && !world_can_rest(world) &&
            (world->collide || gas->is_thermal || vessel_is_box(vessel)))
            own->compressibility = ratio;
    }
}

static void add_ball(Figures *figures, const Sums *sums, uint32_t vessel, double heat)
{
    figures->vessel =
        figures->vessel == UINT32_MAX || figures->vessel == vessel ? vessel : NO_VESSEL;
    figures->temperature += heat / sums->count;
}

void measure(Measures *found, const Scene *scene, const Tally *tally, Instant now)
{
    const World *world = &found->scene.world;
    found->scene = tally_scene(tally, scene, &now);
    found->now = now;
    if (!found->survey.vessel_of || world->has_effects || world->tap_count > 0) {
        survey_free(&found->survey);
        found->survey = survey_vessels(world, now, 1);
    }
    for (uint32_t i = 0; i < found->survey.count; i++)
        found->gases[i] = gas_in(world, now, &found->survey, i);
    sums_of_groups(&found->scene, now, found->groups);
    for (uint32_t group = 0; group <= scene->group_count; group++)
        found->figures[group] = (Figures){UINT32_MAX, 0, NAN, NAN, NAN};
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, now);
        uint32_t vessel = found->survey.vessel_of[i], group = ball.group;
        double heat = gas_heat_of(&found->gases[vessel], ball);
        add_ball(&found->figures[0], &found->groups[0], vessel, heat);
        if (group)
            add_ball(&found->figures[group], &found->groups[group], vessel, heat);
    }
    for (uint32_t group = 0; group <= scene->group_count; group++)
        if (found->groups[group].count > FEW_BALLS && found->figures[group].vessel != NO_VESSEL)
            find_pressure(found, tally, group);
}

void measures_free(Measures *found)
{
    survey_free(&found->survey);
}
