/* Many balls that hit each other. */
#include "support.h"

/* Discs of radius 1 and speed 40 over a fifth of a square, but for a hole in its middle. */
static World gas(int across, double hole)
{
    World world = scene_new().world;
    Random random = {1};
    double pitch = sqrt(PI / 0.2);
    world.size = (Vec){across * pitch, across * pitch};
    for (int row = 0; row < across; row++) {
        for (int column = 0; column < across; column++) {
            Vec pos = {(column + 0.5) * pitch, (row + 0.5) * pitch};
            if (vec_distance(pos, vec_scale(world.size, 0.5)) >= hole)
                world_add_ball(&world, (Ball){pos, random_heading(&random, 40), {0, 0}, 1, 1, 0});
        }
    }
    world_index(&world);
    return world;
}

TEST(energy_holds_over_a_million_collisions)
{
    World world = gas(5, 0);
    for (uint32_t i = 0; i < world.ball_count; i += 2)
        world.balls[i].mass = 0.3;
    double before = energy_of(&world);
    assert_true(run_world(&world, 4000, NULL) > 1000000);
    print_message("# energy drift %.2g\n", energy_of(&world) / before - 1);
    assert_near(energy_of(&world) / before, 1, 1e-12);
    assert_all_fit(&world);
    world_free(&world);
}

static bool count_meeting(void *context, const Collision *collision)
{
    *(double *)context += collision->target.kind == HIT_BALL;
    return true;
}

TEST(each_disc_collides_as_often_as_kinetic_theory_says)
{
    World world = gas(64, 0);
    run_world(&world, 2, NULL);
    Sim sim;
    double meetings = 0;
    sim_start(&sim, &world, instant_at(0));
    sim_advance(&sim, instant_at(4), SIZE_MAX, count_meeting, &meetings);
    print_message("# %.2f collisions a second\n", meetings / 4 / world.ball_count);
    assert_near(meetings / 4 / world.ball_count, 18.2, 0.03 * 18.2);
    sim_free(&sim);
    world_free(&world);
}

static double work_per_collision(World world)
{
    Sim sim;
    sim_start(&sim, &world, instant_at(0));
    sim_advance(&sim, instant_at(0.5), SIZE_MAX, NULL, NULL);
    double work = (double)sim.work / (double)sim.collisions;
    world_rebase(&world, sim.now);
    assert_all_fit(&world);
    sim_free(&sim);
    world_free(&world);
    return work;
}

TEST(neither_a_giant_nor_swarms_far_apart_make_it_quadratic)
{
    double usual = work_per_collision(gas(100, 0));
    World with_giant = gas(100, 62), lost_in_space = gas(100, 0);
    world_add_ball(&with_giant,
                   (Ball){vec_scale(with_giant.size, 0.5), {3, 1}, {0, 0}, 60, 3600, 0});
    lost_in_space.size = (Vec){1e6, 1e6};
    for (uint32_t i = 0; i < lost_in_space.ball_count / 2; i++)
        lost_in_space.balls[i].pos = vec_add(lost_in_space.balls[i].pos, (Vec){9e5, 7e5});
    world_index(&lost_in_space);
    assert_between(usual, 16, 150);
    assert_between(work_per_collision(with_giant), 16, 2 * usual);
    assert_between(work_per_collision(lost_in_space), 16, 2 * usual);
}

static bool is_sooner(const void *times, uint32_t item, uint32_t rival)
{
    return ((const double *)times)[item] < ((const double *)times)[rival];
}

TEST(the_queue_tells_apart_times_that_differ_in_the_last_bit)
{
    enum { COUNT = 100 };
    double times[COUNT], time = 1;
    Queue queue;
    for (int i = 0; i < COUNT; i++)
        times[i] = INFINITY;
    queue_init(&queue, COUNT, is_sooner, times);
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t item = i * 37 % COUNT;
        times[item] = time = nextafter(time, 2);
        queue_set(&queue, item, time);
    }
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t item = queue_first(&queue);
        assert_int_equal(item, i * 37 % COUNT);
        times[item] = INFINITY;
        queue_set(&queue, item, INFINITY);
    }
    queue_free(&queue);
}

/* Only so many balls are prefetched, and a resumed run guesses at other events. */
TEST(a_large_gas_is_the_same_when_resumed_halfway)
{
    World whole = gas(130, 0), halves = gas(130, 0);
    Sim one, first, second;
    sim_start(&one, &whole, instant_at(0));
    sim_advance(&one, instant_at(0.2), SIZE_MAX, NULL, NULL);
    sim_start(&first, &halves, instant_at(0));
    sim_advance(&first, instant_at(0.1), SIZE_MAX, NULL, NULL);
    sim_resume(&second, &halves, first.now, &first.settling);
    sim_advance(&second, instant_at(0.2), SIZE_MAX, NULL, NULL);
    assert_true(one.collisions > whole.ball_count);
    assert_int_equal(first.collisions + second.collisions, one.collisions);
    assert_memory_equal(whole.balls, halves.balls, whole.ball_count * sizeof(Ball));
    sim_free(&one);
    sim_free(&first);
    sim_free(&second);
    world_free(&whole);
    world_free(&halves);
}

TEST(a_break_keeps_energy_and_momentum)
{
    World world = scene_new().world;
    world.size = (Vec){1000, 1000};
    world_add_ball(&world, (Ball){{490, 500}, {10, 0}, {0, 0}, 1, 1, 0});
    for (int row = 0; row < 12; row++)
        for (int k = 0; k <= row; k++)
            world_add_ball(
                &world, (Ball){{500 + sqrt(3) * row, 500 + 2 * k - row}, {0, 0}, {0, 0}, 1, 1, 0});
    world_index(&world);
    assert_true(run_world(&world, 5, NULL) > 50);
    Vec momentum = {0, 0};
    for (uint32_t i = 0; i < world.ball_count; i++)
        momentum = vec_add(momentum, world.balls[i].vel);
    assert_near(momentum.x, 10, 1e-12);
    assert_near(momentum.y, 0, 1e-12);
    assert_near(energy_of(&world), 50, 1e-12);
    assert_all_fit(&world);
    world_free(&world);
}

TEST(a_crushed_ball_is_no_jam_and_yields_to_the_caller)
{
    Scene scene = scene_of("size 1000 10\nball 2 5 0 0 mass=1\nball 7 5 -1 0 mass=1e10");
    Sim sim;
    int slices = 0;
    SimStatus status;
    sim_start(&sim, &scene.world, instant_at(0));
    while ((status = sim_advance(&sim, instant_at(100), 5000, NULL, NULL)) == SIM_BUSY)
        slices++;
    assert_int_equal(status, SIM_ARRIVED);
    assert_int_equal(sim.collisions, 314159);
    assert_true(slices > 1000);
    sim_free(&sim);
    scene_free(&scene);
}

TEST(the_pi_scene_rests_on_its_digits)
{
    Scene scene = scene_of("pi");
    assert_int_equal(run_world(&scene.world, 20, NULL), 3141);
    assert_int_equal(run_world(&scene.world, 50, NULL), 0);
    scene_free(&scene);
}

/* The work is counted in tests of a pair, so this is no timing. */
TEST(the_grid_follows_a_gas_that_leaves_its_corner)
{
    World world = gas(20, 0);
    world.size = vec_scale(world.size, 6);
    world_index(&world);
    Sim sim;
    sim_start(&sim, &world, instant_at(0));
    sim_advance(&sim, instant_at(100), SIZE_MAX, NULL, NULL);
    size_t work = sim.work;
    uint64_t collisions = sim.collisions;
    sim_advance(&sim, instant_at(120), SIZE_MAX, NULL, NULL);
    print_message("# work for a collision: %.0f\n",
                  (double)(sim.work - work) / (double)(sim.collisions - collisions));
    assert_in_range((sim.work - work) / (sim.collisions - collisions), 1, 450);
    sim_free(&sim);
    world_free(&world);
}

TEST(a_ball_that_is_steered_to_a_taken_place_only_takes_the_velocity)
{
    Scene scene = scene_of("ball 20 20 0 0\nball 60 20 0 0\npeg 90 20 3");
    Sim sim;
    sim_start(&sim, &scene.world, instant_at(0));
    const double wanted[] = {61, 90, 21}, reached[] = {20, 20, 21};
    for (int i = 0; i < 3; i++) {
        sim_steer_ball(&sim, 0, (Vec){wanted[i], 20}, (Vec){0, i + 1});
        assert_true(scene.world.balls[0].pos.x == reached[i] &&
                    scene.world.balls[0].vel.y == i + 1);
    }
    sim_free(&sim);
    scene_free(&scene);
}

RUN_TESTS(CASE(energy_holds_over_a_million_collisions),
          CASE(each_disc_collides_as_often_as_kinetic_theory_says),
          CASE(neither_a_giant_nor_swarms_far_apart_make_it_quadratic),
          CASE(the_queue_tells_apart_times_that_differ_in_the_last_bit),
          CASE(a_large_gas_is_the_same_when_resumed_halfway),
          CASE(a_break_keeps_energy_and_momentum),
          CASE(a_crushed_ball_is_no_jam_and_yields_to_the_caller),
          CASE(the_pi_scene_rests_on_its_digits),
          CASE(the_grid_follows_a_gas_that_leaves_its_corner),
          CASE(a_ball_that_is_steered_to_a_taken_place_only_takes_the_velocity))
