/* Collapse, stacks, gaps of just a ball's width, and scenes in other units. */
#include "support.h"

static const double restitutions[] = {0, 0.3, 0.7, 0.95};
static const double ratios[] = {1e-6, 1, 1e3, 1e6, 1e12};

static Scene loss_case(const char *name)
{
    char path[100];
    snprintf(path, sizeof path, "tests/cases/loss/%s.scene", name);
    char *text = read_file(source_path(path));
    Scene scene = scene_of(text);
    free(text);
    return scene;
}

/* Runs a world, and checks that its balls still fit and have gained at most the energy of being
 * lifted by `lift`. */
static uint64_t run_soundly(World *world, double time, double lift)
{
    double most = energy_of(world) * (1 + 1e-9);
    for (uint32_t i = 0; i < world->ball_count; i++)
        most += world->balls[i].mass * world->law.gravity * lift;
    uint64_t collisions = run_world(world, time, NULL);
    assert_between(energy_of(world), 0, most);
    assert_all_fit(world);
    return collisions;
}

TEST(each_case_gives_its_answer_in_any_units)
{
    static const struct {
        const char *name;
        double time;
        uint32_t ball;
        double y, vx, vx_error;
    } cases[] = {
        {"exact-gap", 20, 0, 94, 0, 1e-3}, {"lands-on-a-small-one", 3.6, 1, 75, 0, 0},
        {"pinned", 5, 0, 48, 0, 1e-9},     {"pinned", 5, 1, 48, 0, 1e-9},
        {"slow", 5, 0, 48, 0.0005, 1e-15}, {"pinned-escapes", 3, 1, 48, -6.02877185365, 1e-9},
        {"stack", 5, 1, 90, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%zu", i);
        for (int units = 0; units < 9; units++) {
            double length = pow(1e3, units % 3 - 1), time = pow(1e3, floor(units / 3.0) - 1);
            Scene scene = loss_case(cases[i].name);
            rescale(&scene.world, length, time);
            run_soundly(&scene.world, cases[i].time * time, 0.021 * length);
            const Ball *ball = &scene.world.balls[cases[i].ball];
            assert_near(ball->pos.y / length, cases[i].y, 0.03);
            assert_near(ball->vel.x * time / length, cases[i].vx, cases[i].vx_error);
            scene_free(&scene);
        }
    }
}

TEST(hops_in_metres_shrink_until_they_are_too_low_to_see)
{
    Scene scene = loss_case("metres");
    Log log = {0};
    run_world(&scene.world, 10, &log);
    assert_in_range(log.count, 13, 14);
    for (size_t i = 0; i < 13; i++)
        assert_near(pow(log.items[i].after.vel.y, 2) / (2 * 9.81), pow(0.49, (double)i + 1), 1e-9);
    assert_near(scene.world.balls[0].pos.y, 1.18, 1e-15);
    free(log.items);
    scene_free(&scene);
}

/* Scaling by powers of two rounds nothing, so even a chaotic run must be the same. */
TEST(a_heap_in_other_units_has_the_same_collisions)
{
    Scene plain = scene_of(COLLAPSING_HEAP), scaled = scene_of(COLLAPSING_HEAP);
    rescale(&scaled.world, 1.0 / 1024, 512);
    assert_int_equal(run_world(&plain.world, 30, NULL), run_world(&scaled.world, 30 * 512, NULL));
    for (uint32_t i = 0; i < plain.world.ball_count; i++)
        assert_true(
            vec_equal(plain.world.balls[i].pos, vec_scale(scaled.world.balls[i].pos, 1024)));
    scene_free(&plain);
    scene_free(&scaled);
}

TEST(a_small_ball_in_a_big_world_hops_by_its_own_size)
{
    Scene scene =
        scene_of("size 1e4 1e4\ngravity 30\nrestitution 0.5\nball 5 9999 0 0 radius=0.01");
    run_soundly(&scene.world, 2, 0);
    assert_near(scene.world.balls[0].pos.y, 1e4 - 0.01, 1.01e-4);
    scene_free(&scene);
}

TEST(slow_balls_that_meet_on_a_floor_part_as_the_scene_says)
{
    Scene scene = scene_of("gravity 30\nrestitution 0.5\nball 50 94 0.01 0\nball 54.1 94 0 0");
    run_soundly(&scene.world, 20, 0.021);
    assert_near(scene.world.balls[0].vel.x, 0.0025, 1e-9);
    assert_near(scene.world.balls[1].vel.x, 0.0075, 1e-9);
    scene_free(&scene);
}

TEST(a_heavy_ball_stops_against_a_pinned_row_of_any_length)
{
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        name_case("%zu", i);
        for (int count = 1; count <= 16; count *= 4) {
            for (int power = 6; power <= 12; power += 6) {
                Scene scene = scene_from("restitution %g\nball 60 48 10 0", restitutions[i]);
                scene.world.balls[0].mass = pow(10, power);
                for (int k = 0; k < count; k++)
                    world_add_ball(&scene.world,
                                   (Ball){{158 - 4.5 * k, 48}, {0, 0}, {0, 0}, 2, 1, 0});
                run_soundly(&scene.world, 15, 0);
                assert_between(world_top_speed(&scene.world, instant_at(0)), 0, 1e-6);
                assert_near(scene.world.balls[0].pos.x, 158 - 4 * count, 1e-3);
                scene_free(&scene);
            }
        }
    }
}

TEST(a_light_ball_between_heavy_ones_joins_them_and_momentum_keeps)
{
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        name_case("%zu", i);
        for (int power = 6; power <= 12; power += 3) {
            Scene scene = scene_from("restitution %g\nball 20 48 4 0\nball 30 48 0 0 mass=1\n"
                                     "ball 40 48 0 0",
                                     restitutions[i]);
            double heavy = pow(10, power);
            scene.world.balls[0].mass = heavy;
            scene.world.balls[2].mass = 3 * heavy;
            run_soundly(&scene.world, 10, 0);
            for (int k = 0; k < 3; k++)
                assert_near(scene.world.balls[k].vel.x, 4 * heavy / (4 * heavy + 1), 1e-9);
            scene_free(&scene);
        }
    }
}

TEST(an_oblique_collapse_keeps_the_motion_along_the_wall)
{
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        name_case("%zu", i);
        Scene scene = scene_from("restitution %g\nwall 10 10 110 85\nball 35.2 26.4 4 3 mass=1\n"
                                 "ball 38.2 22.4 -2 11 mass=1e9",
                                 restitutions[i]);
        run_soundly(&scene.world, 0.11, 0);
        assert_between(vec_distance(scene.world.balls[1].vel, (Vec){4, 3}), 0, 1e-3);
        scene_free(&scene);
    }
}

TEST(stacks_stand_whatever_their_masses)
{
    for (size_t i = 0; i <= COUNT_OF(restitutions); i++) {
        double restitution = i < COUNT_OF(restitutions) ? restitutions[i] : 1;
        /* With no loss, a heavy ball's hop rightly throws a light one high. */
        for (size_t k = restitution == 1; k < COUNT_OF(ratios); k++) {
            Scene scene = scene_from("gravity 30\nrestitution %g\nball 80 94 0 0 mass=1\n"
                                     "ball 80 90 0 0 mass=1\nball 80 86 0 0",
                                     restitution);
            scene.world.balls[2].mass = ratios[k];
            run_soundly(&scene.world, restitution < 1 ? 60 : 1, 0.05);
            assert_near(scene.world.balls[2].pos.y, 86, 0.3);
            scene_free(&scene);
        }
    }
}

TEST(a_heavy_ball_lands_in_a_nest_of_light_ones)
{
    for (size_t i = 0; i < 3; i++) {
        for (size_t k = 1; k < COUNT_OF(ratios); k++) {
            Scene scene =
                scene_from("size 10 30\ngravity 30\nrestitution %g\nball 2.5 28 0 0 mass=1\n"
                           "ball 7.7 28 0 0 mass=2\nball 5 15 0 0",
                           restitutions[i]);
            scene.world.balls[2].mass = ratios[k];
            run_soundly(&scene.world, 30, 0);
            assert_between(vec_distance(scene.world.balls[2].pos, (Vec){5, 28 - sqrt(7)}), 0, 0.2);
            scene_free(&scene);
        }
    }
}

TEST(a_ball_runs_on_at_a_gap_of_just_its_width)
{
    static const char *const gaps[] = {
        "peg 70 50 8\npeg 90 50 8\nball 81 20 0 10",
        "peg 70 50 8\npeg 90 50 8\nball 80.001 20 0 10",
        "peg 70 50 8\npeg 90 50 8\nball 80.0000000001 20 0 10",
        "peg 70 50 8\npeg 90 50 8\nball 80 50 3 1",
        "peg 74 42 8\npeg 86 58 8\nball 84 47 -4 3",
        "peg 80 84 8\nball 40 94 20 0",
        "peg 12 50 8\nball 2.5 20 0 10",
        "wall 70 92 80 92\nball 40 94 20 0",
        "wall 60 20 78 50 78 80\nwall 100 20 82 50 82 80\nball 81 10 0 10",
        "wall 40 10 70 50 100 90\nwall 73.2 47.6 79.2 55.6\nball 47.6 16.8 3 4",
    };
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        name_case("%zu", i);
        for (int laws = 0; laws < 6; laws++) {
            Scene scene = scene_from("gravity %d\nrestitution %g\n%s", laws % 2 * 30,
                                     floor(laws / 2.0) / 2, gaps[i]);
            double energy = energy_of(&scene.world);
            run_soundly(&scene.world, 8, 0.021);
            if (scene.world.restitution == 1)
                assert_between(energy_of(&scene.world), energy * (1 - 1e-6), INFINITY);
            scene_free(&scene);
        }
    }
}

TEST(a_gliding_ball_passes_under_a_peg_that_just_clears_it)
{
    Scene scene = scene_of("gravity 30\nrestitution 0.3\npeg 80 84 8\nball 40 94 20 0");
    run_soundly(&scene.world, 3, 0.021);
    assert_near(scene.world.balls[0].pos.x, 100, 1);
    scene_free(&scene);
}

TEST(built_in_scenes_take_extreme_settings)
{
    SceneWishes sticky = scene_wishes_new(), lone = scene_wishes_new();
    *scene_wishes_override(&sticky, "restitution") = 0;
    Scene scene = scene_with("pi", sticky);
    run_soundly(&scene.world, 20, 0);
    assert_near(scene.world.balls[1].pos.x, 16, 1e-6);
    assert_near(scene.world.balls[1].vel.x, 0, 1e-9);
    scene_free(&scene);

    lone.balls = 1;
    lone.radius = 2;
    *scene_wishes_override(&lone, "gravity") = 0;
    char *board = read_file(source_path("tests/released/1/plinko.scene")); /* its gaps are 4 wide */
    scene = scene_with(board, lone);
    free(board);
    assert_in_range(run_soundly(&scene.world, 300, 0), 10, 1000);
    scene_free(&scene);
}

RUN_TESTS(CASE(each_case_gives_its_answer_in_any_units),
          CASE(hops_in_metres_shrink_until_they_are_too_low_to_see),
          CASE(a_heap_in_other_units_has_the_same_collisions),
          CASE(a_small_ball_in_a_big_world_hops_by_its_own_size),
          CASE(slow_balls_that_meet_on_a_floor_part_as_the_scene_says),
          CASE(a_heavy_ball_stops_against_a_pinned_row_of_any_length),
          CASE(a_light_ball_between_heavy_ones_joins_them_and_momentum_keeps),
          CASE(an_oblique_collapse_keeps_the_motion_along_the_wall),
          CASE(stacks_stand_whatever_their_masses),
          CASE(a_heavy_ball_lands_in_a_nest_of_light_ones),
          CASE(a_ball_runs_on_at_a_gap_of_just_its_width),
          CASE(a_gliding_ball_passes_under_a_peg_that_just_clears_it),
          CASE(built_in_scenes_take_extreme_settings))
