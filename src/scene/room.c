#include "scene/room.h"

#include <stdlib.h>

#include "scene/interrupt.h"
#include "sim/memory.h"

enum {
    RING_POINTS = 96,
    REFIT_WORK = 100, /* tests of a pair for each ball, which outweigh the cost of a new grid */
};

void room_init(Room *room, const World *world, Spread spread)
{
    *room = (Room){.world = world};
    grid_init(&room->grid, world->balls, world->ball_count, spread);
}

void room_free(Room *room)
{
    grid_free(&room->grid);
}

void room_put(Room *room, uint32_t ball)
{
    const Ball *placed = &room->world->balls[ball];
    if (room->world->collide)
        grid_insert(&room->grid, ball, placed->pos, placed->radius);
}

void room_refit(Room *room, uint32_t count)
{
    const World *world = room->world;
    if (room->work <= (size_t)REFIT_WORK * world->ball_count)
        return;
    World down = *world;
    down.ball_count = count;
    room_free(room);
    room_init(room, world, spread_measure(&down, world->balls[0].since));
    for (uint32_t i = 0; i < count; i++)
        room_put(room, i);
}

Target room_blocker(Room *room, Vec centre, double radius)
{
    const World *world = room->world;
    uint32_t count = grid_within(&room->grid, box_around(centre, radius));
    room->work += count;
    for (uint32_t i = 0; i < count; i++) {
        const Ball *other = &world->balls[room->grid.found[i]];
        double reach = radius + other->radius;
        if (vec_distance(centre, other->pos) < reach - world_touch_depth(world, reach))
            return (Target){HIT_BALL, room->grid.found[i]};
    }
    return world_blocker(world, centre, radius);
}

Target room_first_misfit(const World *world, uint32_t *ball)
{
    Room room;
    Target blocker = {HIT_NONE, 0};
    room_init(&room, world, spread_measure(world, world->balls[0].since));
    for (uint32_t i = 0; i < world->ball_count && blocker.kind == HIT_NONE && !interrupted(); i++) {
        *ball = i;
        blocker = room_blocker(&room, world->balls[i].pos, world->balls[i].radius);
        room_put(&room, i);
    }
    room_free(&room);
    return blocker;
}

/* Searches rings round the ball, closely spaced at first and wider apart further out. */
static bool move_to_nearest(Room *room, Ball *ball)
{
    Vec size = room->world->size;
    double radius = ball->radius, distance = 0;
    while (distance < vec_length(size) && !interrupted()) {
        for (int i = 0; i < RING_POINTS; i++) {
            Vec place = vec_add(ball->pos, vec_polar(distance, 2 * PI * i / RING_POINTS));
            place = (Vec){clamp(place.x, radius, size.x - radius),
                          clamp(place.y, radius, size.y - radius)};
            if (room_blocker(room, place, radius).kind == HIT_NONE) {
                ball->pos = place;
                return true;
            }
        }
        distance += (radius + distance) / 64;
    }
    return false;
}

bool room_free_balls(World *world)
{
    Room room;
    room_init(&room, world, spread_measure(world, world->balls[0].since));
    uint32_t *covered = memory_zeroed(world->ball_count, sizeof *covered), count = 0;
    for (uint32_t i = 0; i < world->ball_count && !interrupted(); i++) {
        if (world_blocker(world, world->balls[i].pos, world->balls[i].radius).kind == HIT_NONE)
            room_put(&room, i);
        else
            covered[count++] = i;
    }
    bool freed = !interrupted();
    for (uint32_t i = 0; i < count && freed; i++) {
        freed = move_to_nearest(&room, &world->balls[covered[i]]);
        room_put(&room, covered[i]);
    }
    free(covered);
    room_free(&room);
    return freed;
}
