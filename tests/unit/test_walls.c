/* One ball against things that stand still, and the scenes with known answers. */
#include <glob.h>

#include "support.h"

static void check_case(const char *path)
{
    char *text = read_file(path);
    Scene scene = scene_of(text);
    double time = strtod(strstr(text, "expect at ") + strlen("expect at "), NULL);
    const char *count = strstr(text, "expect collisions ");
    name_case("%s", path);
    uint64_t collisions = run_world(&scene.world, time, NULL);
    if (count)
        assert_int_equal(collisions, strtoul(count + strlen("expect collisions "), NULL, 10));
    uint32_t *order = world_order_balls(&scene.world);
    for (char *at = text; (at = strstr(at, "expect ball "));) {
        Ball ball = scene.world.balls[order[strtoul(at + strlen("expect ball "), &at, 10) - 1]];
        double state[] = {ball.pos.x, ball.pos.y, ball.vel.x, ball.vel.y};
        for (size_t i = 0; i < COUNT_OF(state); i++) {
            double expected = strtod(at, &at);
            assert_near(state[i], expected, 1e-7 * greater(fabs(expected), 1));
        }
    }
    free(order);
    scene_free(&scene);
    free(text);
}

TEST(every_case_gives_its_answer)
{
    glob_t found;
    assert_int_equal(glob(source_path("tests/cases/*/*.scene"), 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 20);
    for (size_t i = 0; i < found.gl_pathc; i++)
        /* test_loss.c and test_rest.c have the answers of these. */
        if (!strstr(found.gl_pathv[i], "cases/loss/") && !strstr(found.gl_pathv[i], "cases/piles/"))
            check_case(found.gl_pathv[i]);
    globfree(&found);
}

/* A bounce between two edges is a straight line, folded. */
static double folded(double start, double velocity, double time, double size)
{
    long double room = size - 2, unfolded = (long double)start - 1 + (long double)velocity * time;
    long double place = unfolded - 2 * room * floorl(unfolded / (2 * room));
    return (double)(1 + (place > room ? 2 * room - place : place));
}

static double worst_error_in_a_box(double speed)
{
    Random random = {1};
    double worst = 0;
    for (int i = 0; i < 100; i++) {
        Scene scene = scene_of("size 160 90\nball 5 5 0 0 radius=1");
        Ball *ball = &scene.world.balls[0];
        ball->pos = random_point(&random, (Box){{1, 1}, {159, 89}});
        ball->vel = random_heading(&random, speed);
        Vec exact = {folded(ball->pos.x, ball->vel.x, 60, 160),
                     folded(ball->pos.y, ball->vel.y, 60, 90)};
        run_world(&scene.world, 60, NULL);
        worst = greater(worst, vec_distance(ball->pos, exact));
        scene_free(&scene);
    }
    print_message("# worst error at speed %g: %.2g\n", speed, worst);
    return worst;
}

TEST(an_empty_box_follows_the_closed_form)
{
    assert_between(worst_error_in_a_box(40), 0, 3e-12);
    assert_between(worst_error_in_a_box(400), 0, 3e-10);
}

TEST(the_table_has_its_mean_free_path_and_keeps_its_speed)
{
    char *text = read_file(source_path("tests/cases/table.scene"));
    Scene scene = scene_of(text);
    double path = 40 * 400000.0 / (double)run_world(&scene.world, 400000, NULL);
    double drift = fabs(vec_length(scene.world.balls[0].vel) - 40);
    print_message("# mean free path %.4f, speed drift %.2g\n", path, drift);
    assert_near(path, 48.3716, 0.48);
    assert_between(drift, 0, 3e-12);
    scene_free(&scene);
    free(text);
}

TEST(an_old_clock_is_as_fine_as_a_new_one)
{
    const char *text = "wall 80 0 80 96\nball 40 45 999999.5 3 radius=0.001";
    Scene young = scene_of(text), old = scene_of(text);
    run_world(&young.world, 0.125, NULL);
    Sim sim;
    old.world.balls[0].since = instant_at(1e9);
    sim_start(&sim, &old.world, instant_at(1e9));
    sim_advance(&sim, instant_at(1e9 + 0.125), SIZE_MAX, NULL, NULL);
    assert_near(ball_at(&old.world.balls[0], old.world.law, sim.now).pos.x,
                young.world.balls[0].pos.x, 1e-9);
    sim_free(&sim);
    scene_free(&young);
    scene_free(&old);
}

TEST(a_ball_slides_over_joints_at_any_slope)
{
    Random random = {2};
    for (int i = 0; i < 5000; i++) {
        Scene scene = scene_of("ball 80 48 0 0 radius=1");
        Vec along = random_heading(&random, 1), middle = {80, 48};
        for (int k = -4; k < 4; k++)
            add_wall(&scene.world, (Segment){vec_step(middle, along, 10 * k),
                                             vec_step(middle, along, 10 * (k + 1))});
        world_index(&scene.world);
        scene.world.balls[0].pos = vec_add(vec_step(middle, along, -35), vec_turn(along));
        scene.world.balls[0].vel = along;
        assert_int_equal(run_world(&scene.world, 70, NULL), 0);
        scene_free(&scene);
    }
}

TEST(a_ball_that_skims_in_over_an_end_does_not_sink)
{
    Scene scene = scene_of("size 2000 20\nwall 10 10 1990 10\nball 9 8.9999990001 1 1e-6 radius=1");
    assert_int_equal(run_world(&scene.world, 1500, NULL), 1);
    assert_between(scene.world.balls[0].pos.y, 8.9, 9);
    scene_free(&scene);
}

TEST(a_joint_is_the_end_of_its_first_wall)
{
    Scene scene = scene_of("wall 60 70 80 50 100 70\nwall 9 9 9 9\nball 80 40 0 1 radius=1");
    Log log = {0};
    assert_int_equal(run_world(&scene.world, 12, &log), 1);
    assert_int_equal(log.items[0].target.kind, HIT_END);
    assert_int_equal(log.items[0].target.index, 0);
    assert_near(scene.world.balls[0].vel.y, -1, 1e-15);
    free(log.items);
    scene_free(&scene);
}

TEST(a_ball_leaves_a_wall_drawn_through_it_which_is_then_solid)
{
    for (int gravity = 0; gravity <= 10; gravity += 10) {
        Scene scene = scene_of("size 40 40\nball 20 20.5 0 -10 radius=2");
        scene.world.law.gravity = gravity;
        add_wall(&scene.world, (Segment){{0, 20}, {40, 20}});
        world_index(&scene.world);
        Log log = {0};
        run_world(&scene.world, 30, &log);
        assert_true(log.count > 5);
        assert_true(log.items[0].after.since.seconds > 1);
        for (size_t i = 0; i < log.count; i++)
            assert_between(log.items[i].after.pos.y, 2 - 1e-9, 18 + 1e-9);
        free(log.items);
        scene_free(&scene);
    }
}

TEST(jams_are_reported_and_name_a_ball_in_them)
{
    /* In each, ball 1 is free and the others are jammed. */
    const char *scenes[] = {
        "size 100 9\nwall 0 4 100 4\nball 50 7 0 0 radius=1\nball 9 2 3 1",
        "ball 9 50 1 1\nwall 0 10 100 10\nwall 0 14 100 14\nball 9 12 3 1",
        "ball 9 50 1 1\nwall 0 10 100 10\nwall 0 14.0000000001 100 14.0000000001\nball 9 12 3 1",
        "ball 99 9 1 1\nwall 10 10 50 40\nwall 7 14 47 44\nball 28.5 27 1 5 radius=2.5",
        "size 12 19\nball 6 15 0 0\nball 2 5 1 0\nball 6 5 0 0\nball 10 5 0 0",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        name_case("%s", scenes[i]);
        Scene scene = scene_of(scenes[i]);
        Sim sim;
        sim_start(&sim, &scene.world, instant_at(0));
        assert_int_equal(sim_advance(&sim, instant_at(10), 100000000, NULL, NULL), SIM_JAMMED);
        assert_in_range(sim.jammed_ball, 1, scene.world.ball_count - 1);
        sim_free(&sim);
        scene_free(&scene);
    }
}

TEST(a_ball_runs_along_a_channel_of_its_own_width)
{
    Scene scene = scene_of("size 100 4\nball 2 2 48 0");
    assert_int_equal(run_world(&scene.world, 5, NULL), 2);
    scene_free(&scene);
}

TEST(one_ball_pays_only_for_the_walls_near_it)
{
    Scene scene = scene_of("size 1000 1000\nball 500 500 30 17 radius=0.5");
    Random random = {3};
    for (int row = 0; row < 100; row++) {
        for (int column = 0; column < 100; column++) {
            Vec from = {10 * column + 5, 10 * row + 5};
            add_wall(&scene.world, (Segment){from, vec_add(from, random_heading(&random, 4))});
        }
    }
    world_index(&scene.world);
    Sim sim;
    sim_start(&sim, &scene.world, instant_at(0));
    sim_advance(&sim, instant_at(2000), SIZE_MAX, NULL, NULL);
    assert_between((double)sim.work / (double)sim.collisions, 1, 150);
    sim_free(&sim);
    scene_free(&scene);
}

RUN_TESTS(CASE(every_case_gives_its_answer), CASE(an_empty_box_follows_the_closed_form),
          CASE(the_table_has_its_mean_free_path_and_keeps_its_speed),
          CASE(an_old_clock_is_as_fine_as_a_new_one), CASE(a_ball_slides_over_joints_at_any_slope),
          CASE(a_ball_that_skims_in_over_an_end_does_not_sink),
          CASE(a_joint_is_the_end_of_its_first_wall),
          CASE(a_ball_leaves_a_wall_drawn_through_it_which_is_then_solid),
          CASE(jams_are_reported_and_name_a_ball_in_them),
          CASE(a_ball_runs_along_a_channel_of_its_own_width),
          CASE(one_ball_pays_only_for_the_walls_near_it))
