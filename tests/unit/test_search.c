/* The searches for near walls and balls do little work, even in awkward worlds, and miss nothing.
 */
#include "scene/place/overlap.h"
#include "sim/impact.h"
#include "support.h"

typedef enum { SLANTED, STAGGERED, RAGGED, FAN, HATCH, COPIES, BUNDLE_COUNT } Bundle;

/* The wall at `share` of the way through a bundle, in a world of 1000 by 1000. */
static Segment bundle_wall(Bundle bundle, double share, bool odd, Random *random)
{
    Segment slanted = {{500 * share, 0}, {500 + 500 * share, 1000}};
    switch (bundle) {
    case STAGGERED:
        return (Segment){{300 + 200 * share, 500 - 200 * share},
                         {500 + 200 * share, 700 - 200 * share}};
    case RAGGED: {
        Vec from = segment_point(slanted, random_between(random, 0, 1));
        return (Segment){from, segment_point(slanted, random_between(random, 0, 1))};
    }
    case FAN:
        return (Segment){{100, 100}, vec_add((Vec){100, 100}, vec_polar(850, 1.5 * share))};
    case HATCH:
        return odd ? slanted : (Segment){{slanted.a.x, 1000}, {slanted.b.x, 0}};
    case COPIES:
        return odd ? (Segment){{100, 100}, {800, 900}} : (Segment){{800, 900}, {100, 100}};
    default:
        return slanted;
    }
}

static World world_of_bundle(Bundle bundle, uint32_t count, Random *random)
{
    World world = scene_new().world;
    world.size = (Vec){1000, 1000};
    for (uint32_t i = 0; i < count; i++)
        add_wall(&world, bundle_wall(bundle, (double)i / count, i % 2, random));
    world_index(&world);
    return world;
}

static Ball free_ball(const World *world, Random *random)
{
    Ball ball = {.vel = random_heading(random, 40), .radius = random_between(random, 0.1, 20)};
    do
        ball.pos = random_point(random, (Box){{0, 0}, world->size});
    while (world_blocker(world, &ball).kind != HIT_NONE);
    return ball;
}

static void stop_at_overlap(BvhSearch *search, uint32_t item)
{
    const World *world = search->context;
    if (segment_distance(world->shapes[item].segment, search->flight.pos) < search->margin)
        search->span = -1;
}

TEST(a_search_among_ten_thousand_long_walls_tests_few_boxes)
{
    enum { SEARCHES = 400, MOST_BOXES_EACH = 100 };
    Random random = {1};
    for (Bundle bundle = 0; bundle < BUNDLE_COUNT; bundle++) {
        World world = world_of_bundle(bundle, 10000, &random);
        size_t flying = 0, placing = 0;
        for (int i = 0; i < SEARCHES; i++) {
            world.law.gravity = i % 2 ? 30 : 0;
            Ball ball = free_ball(&world, &random);
            size_t work = 0;
            Target hit = impact_first(&world, &ball, INFINITY, &work).target;
            /* A hit on the hub of a fan is a hit on all its walls, so all must be tried. */
            bool on_hub = bundle == FAN && hit.kind == HIT_END && hit.index == 0;
            flying += on_hub ? 0 : work;
            Flight still = {.pos = random_point(&random, (Box){{0, 0}, world.size})};
            BvhSearch search = {.flight = still,
                                .margin = ball.radius,
                                .visit = stop_at_overlap,
                                .context = &world};
            bvh_search(&world.index, &search);
            placing += search.work;
        }
        if (flying / SEARCHES > MOST_BOXES_EACH || placing / SEARCHES > MOST_BOXES_EACH)
            fail_msg("bundle %d: %zu boxes a flight, %zu a place", bundle, flying / SEARCHES,
                     placing / SEARCHES);
        world_free(&world);
    }
}

TEST(and_finds_the_same_hit_as_trying_every_wall)
{
    Random random = {2};
    for (Bundle bundle = 0; bundle < BUNDLE_COUNT; bundle++) {
        World world = world_of_bundle(bundle, 300, &random);
        for (int i = 0; i < 300; i++) {
            world.law.gravity = i % 2 ? random_between(&random, -30, 30) : 0;
            Ball ball = free_ball(&world, &random);
            size_t work = 0;
            Impact found = impact_first(&world, &ball, INFINITY, &work);
            Impact edge = impact_edges(&world, &ball), first = edge;
            for (uint32_t wall = 0; wall < world.shape_count; wall++)
                first = impact_earlier(
                    first, impact_shape(&world, &ball, wall, edge.span, INFINITY, &(size_t){0}));
            if (found.span != first.span || found.target.index != first.target.index)
                fail_msg("bundle %d, flight %d: another hit", bundle, i);
        }
        world_free(&world);
    }
}

TEST(a_row_of_balls_with_far_outliers_tests_few_pairs)
{
    enum { BALLS = 20000, MOST_PAIRS_EACH = 30 };
    const Vec steps[] = {{0.03, 0}, {0, 0.03}, {0.03, 0.03}, {0.03, -0.015}};
    for (size_t i = 0; i < 2 * COUNT_OF(steps); i++) {
        name_case("%zu", i);
        World world = scene_new().world;
        world.size = (Vec){1e6, 1e6};
        Vec start = {5e5, 5e5}, step = steps[i / 2];
        for (int k = 0; k < BALLS; k++)
            world_add_ball(&world,
                           (Ball){.pos = vec_step(start, step, k), .radius = 0.01, .mass = 1});
        const Vec outliers[] = {vec_step(start, step, 1e7), {10, 10}, {10, 9e5}};
        for (size_t k = 0; k < (i % 2 ? COUNT_OF(outliers) : 1); k++)
            world_add_ball(&world, (Ball){.pos = outliers[k], .radius = 0.01, .mass = 1});
        world_index(&world);

        Occupancy room = occupancy_new(&world, spread_measure(&world, instant_at(0)), 0);
        for (uint32_t k = 0; k < world.ball_count; k++) {
            assert_int_equal(
                occupancy_blocker(&room, (Ball){.radius = 0.01}, world.balls[k].pos).kind,
                HIT_NONE);
            occupancy_put(&room, k);
        }
        if (room.work / BALLS > MOST_PAIRS_EACH)
            fail_msg("row %zu: %zu pairs a ball", i, room.work / BALLS);
        occupancy_free(&room);
        world_free(&world);
    }
}

typedef struct {
    const Occupancy *room;
    size_t *work; /* just before the ball's place is tested */
} Meter;

static bool leave_in_place(void *context, Ball *ball)
{
    const Meter *meter = context;
    *meter->work = meter->room->work;
    return ball != NULL;
}

TEST(a_grid_that_was_made_for_an_even_spread_is_refitted_to_a_swarm)
{
    enum { SIDE = 100, BALLS = SIDE * SIDE };
    World world = scene_new().world;
    world.size = (Vec){1e6, 1e6};
    for (int row = 1; row <= SIDE; row++)
        for (int column = 1; column <= SIDE; column++)
            world_add_ball(&world, (Ball){.pos = {column, row}, .radius = 0.1, .mass = 1});
    world_index(&world);
    Occupancy room = occupancy_new(&world, spread_even((Box){{0, 0}, world.size}, BALLS), 0);
    room.refits = true;
    size_t pairs = 0;
    for (uint32_t i = 0; i < BALLS; i++) {
        size_t before = 0;
        assert_int_equal(
            occupancy_scatter(&room, i, i + 1, leave_in_place, &(Meter){&room, &before}), i + 1);
        pairs += room.work - before;
    }
    assert_between((double)pairs, 0, 300 * BALLS);
    assert_int_equal(occupancy_blocker(&room, (Ball){.radius = 0.1}, world.balls[0].pos).kind,
                     HIT_BALL);
    occupancy_free(&room);
    world_free(&world);
}

RUN_TESTS(CASE(a_search_among_ten_thousand_long_walls_tests_few_boxes),
          CASE(and_finds_the_same_hit_as_trying_every_wall),
          CASE(a_row_of_balls_with_far_outliers_tests_few_pairs),
          CASE(a_grid_that_was_made_for_an_even_spread_is_refitted_to_a_swarm))
