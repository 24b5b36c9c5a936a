/* Parabolas, loss, and coming to rest. */
#include "sim/geometry/circle.h"
#include "sim/geometry/roots.h"
#include "support.h"

static const double restitutions[] = {0, 0.3, 0.5, 0.9};

static Scene falling(const char *text, double restitution)
{
    SceneWishes wishes = scene_wishes_new();
    *scene_wishes_override(&wishes, "gravity") = 30;
    *scene_wishes_override(&wishes, "restitution") = restitution;
    return scene_with(text, wishes);
}

static void assert_stays_at(World *world, Vec place)
{
    for (int i = 0; i < 200; i++) {
        run_world(world, 0.013, NULL);
        assert_between(vec_distance(world->balls[0].pos, place), 0, 0.1);
        assert_all_fit(world);
    }
}

TEST(energy_holds_among_pegs_and_walls)
{
    Scene scene = falling("peg 40 60 7\npeg 90 70 3\npeg 120 40 9\nwall 10 80 60 90\n"
                          "wall 70 30 100 50\nball 30 10 23 4",
                          1);
    double before = energy_of(&scene.world);
    assert_true(run_world(&scene.world, 2000, NULL) > 1000);
    print_message("# energy drift %.2g\n", energy_of(&scene.world) / before - 1);
    assert_near(energy_of(&scene.world), before, 1e-8);
    scene_free(&scene);
}

TEST(the_quartic_finds_the_first_contact)
{
    Random random = {1};
    int hits = 0;
    for (int i = 0; i < 3000; i++) {
        /* A third start on the circle and leave it, as after a bounce. */
        Vec pos = random_heading(&random, i % 3 ? random_between(&random, 3, 12) : 3);
        Flight ball = {
            pos, random_heading(&random, random_between(&random, 0, 15)), {.gravity = 10}};
        if (i % 3 == 0 && vec_dot(ball.vel, pos) < 0)
            ball.vel = vec_scale(ball.vel, -1);
        double span = circle_time_to_disc(&ball, (Vec){0, 0}, 3, 1e-12, 5);
        for (int step = 1; step < 500; step++)
            assert_between(vec_length(flight_pos(&ball, lesser(span, 5) * step / 500)), 3 - 1e-11,
                           INFINITY);
        hits += span < 5;
        if (span < 5)
            assert_near(vec_length(flight_pos(&ball, span)), 3, 1e-12);
    }
    assert_true(hits > 300);
}

TEST(a_graze_is_told_from_a_miss)
{
    for (int side = -1; side <= 1; side += 2) {
        Scene scene = falling("peg 80 50 4\nball 80 4 0 0 radius=1", 1);
        scene.world.balls[0].pos.x = 85 + side * 1e-9;
        double before = energy_of(&scene.world);
        assert_int_equal(run_world(&scene.world, 2, NULL), side < 0);
        assert_near(energy_of(&scene.world), before, 1e-9);
        scene_free(&scene);
    }
}

TEST(a_ball_comes_to_rest_on_a_floor_and_in_any_v)
{
    for (size_t i = 0; i < COUNT_OF(restitutions); i++) {
        name_case("%zu", i);
        Scene scene = falling("ball 80 10 0 0", restitutions[i]);
        run_world(&scene.world, 60, NULL);
        assert_stays_at(&scene.world, (Vec){80, 94});
        assert_in_range(run_world(&scene.world, 10, NULL), 1, 80);
        scene_free(&scene);
        for (int half_width = 5; half_width <= 80; half_width *= 4) {
            char text[100];
            snprintf(text, sizeof text, "wall %d 10 80 90 %d 10\nball 81 12 0 0", 80 - half_width,
                     80 + half_width);
            scene = falling(text, restitutions[i]);
            run_world(&scene.world, 200, NULL);
            assert_stays_at(&scene.world, (Vec){80, 90 - 2 * hypot(half_width, 80) / half_width});
            scene_free(&scene);
        }
    }
}

TEST(a_ball_at_rest_stays_there_even_with_no_loss)
{
    const char *scenes[] = {
        "ball 80 94 0 0",
        "ball 80 93.9999999999 0 0",
        "ball 80 93.9999999 0 0",
        "wall 10 50 80 50 150 50\nball 80 48 0 0",
        "peg 80 50 5\nball 80 43 0 0",
        "wall 40 50 80 80 120 50\nball 80 77.5 0 0",
        "ball 80 86 0 0\nball 80 90 0 0\nball 80 94 0 0",
        "ball 2 94 0 0",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        name_case("%s", scenes[i]);
        Scene scene = falling(scenes[i], 1);
        Vec start = scene.world.balls[0].pos;
        run_world(&scene.world, 5, NULL);
        assert_stays_at(&scene.world, start);
        scene_free(&scene);
    }
}

TEST(a_ball_slides_down_a_slope_and_off_a_peg)
{
    for (int percent = 0; percent <= 100; percent += 50) {
        Scene slope = falling("wall 0 10 80 70\nball 9.2 14.4 0 0", percent / 100.0);
        run_world(&slope.world, 2, NULL);
        assert_near(vec_distance(slope.world.balls[0].pos, (Vec){9.2, 14.4}), 36, 0.01);
        assert_all_fit(&slope.world);
        scene_free(&slope);

        Scene peg = falling("peg 80 30 8\nball 80 20 0.5 0", percent / 100.0);
        run_world(&peg.world, 3.2, NULL);
        assert_between(peg.world.balls[0].pos.x, 90, 160);
        scene_free(&peg);
    }
}

TEST(a_pile_settles_with_few_collisions_and_no_overlap)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.balls = 70;
    wishes.radius = 2;
    *scene_wishes_override(&wishes, "gravity") = 30;
    *scene_wishes_override(&wishes, "restitution") = 0.5;
    Scene scene = scene_with("size 41 96", wishes);
    run_world(&scene.world, 20, NULL);
    assert_in_range(run_world(&scene.world, 1, NULL), 0, 1000);
    assert_all_fit(&scene.world);
    for (uint32_t i = 0; i < scene.world.ball_count; i++)
        assert_between(scene.world.balls[i].pos.y, 64, 94);
    scene_free(&scene);
}

TEST(a_wedged_row_stops_if_it_has_loss_and_is_a_jam_if_not)
{
    const char *row = "size 12 20\nball 2 18 1 0\nball 6 18 0 0\nball 10 18 0 0";
    Scene lossy = falling(row, 0.5), elastic = falling(row, 1);
    assert_between(time_of_rest(&lossy.world, 10), 0, 5);
    assert_all_fit(&lossy.world);
    assert_stays_at(&lossy.world, (Vec){2, 18});
    Sim sim;
    sim_start(&sim, &elastic.world, instant_at(0));
    assert_int_equal(sim_advance(&sim, instant_at(10), 100000000, NULL, NULL), SIM_JAMMED);
    sim_free(&sim);
    scene_free(&lossy);
    scene_free(&elastic);
}

TEST(sticky_balls_without_gravity_do_not_collapse)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.balls = 200;
    *scene_wishes_override(&wishes, "restitution") = 0;
    Scene scene = scene_with("gas", wishes);
    assert_in_range(run_world(&scene.world, 30, NULL), 1000, 1000000);
    assert_all_fit(&scene.world);
    scene_free(&scene);
}

TEST(fast_lossy_balls_do_not_pass_for_a_jam)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.speed = 1e6;
    Scene scene = scene_with("plinko", wishes);
    assert_in_range(run_world(&scene.world, 0.01, NULL), 1000, 1000000);
    assert_all_fit(&scene.world);
    scene_free(&scene);
}

TEST(plinko_ends_with_every_ball_in_a_bin)
{
    Scene scene = scene_of("plinko");
    run_world(&scene.world, 40, NULL);
    for (uint32_t i = 0; i < scene.world.ball_count; i++)
        assert_between(scene.world.balls[i].pos.y, 70, 96);
    scene_free(&scene);
}

RUN_TESTS(CASE(energy_holds_among_pegs_and_walls), CASE(the_quartic_finds_the_first_contact),
          CASE(a_graze_is_told_from_a_miss), CASE(a_ball_comes_to_rest_on_a_floor_and_in_any_v),
          CASE(a_ball_at_rest_stays_there_even_with_no_loss),
          CASE(a_ball_slides_down_a_slope_and_off_a_peg),
          CASE(a_pile_settles_with_few_collisions_and_no_overlap),
          CASE(a_wedged_row_stops_if_it_has_loss_and_is_a_jam_if_not),
          CASE(sticky_balls_without_gravity_do_not_collapse),
          CASE(fast_lossy_balls_do_not_pass_for_a_jam), CASE(plinko_ends_with_every_ball_in_a_bin))
