#include "sim/tap.h"

#include "base/random.h"
#include "sim/contact.h"

enum { PLACES_TRIED = 8 };

Outline tap_hood(const Tap *tap)
{
    Outline hood = outline_circle(box_centre(tap->area), 1.7 * tap->radius);
    hood.sweep = 1.25 * PI;
    hood.from = (isnan(tap->heading) ? 90 : tap->heading) * (PI / 180) + PI - hood.sweep / 2;
    return hood;
}

Tap *tap_first_due(const World *world)
{
    Tap *first = NULL;
    for (uint32_t i = 0; i < world->tap_count; i++)
        if (tap_next_turn(&world->taps[i]) < (first ? tap_next_turn(first) : INFINITY))
            first = &world->taps[i];
    return first;
}

bool tap_take_turn(World *world, Tap *tap, Grid *grid, Ball *ball, size_t *work)
{
    Random random = world_throw_dice(world);
    tap->turn++;
    ball->vel = isnan(tap->heading) ? random_heading(&random, tap->speed)
                                    : vec_heading(tap->speed, tap->heading);
    Box centres = world_centres_in(world, tap->area, tap->radius);
    for (int i = 0; i < PLACES_TRIED && world->ball_count < MOST_BALLS; i++) {
        ball->pos = random_point(&random, centres);
        if (tap->barges || contacts_leave_room(world, grid, ball, NO_BALL, work)) {
            tap->owed--;
            return true;
        }
    }
    return false;
}
