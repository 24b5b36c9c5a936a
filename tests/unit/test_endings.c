/* How runs end: the words of stop, the result, the verdict, and what comes next. */
#include "app/live/keys.h"
#include "export/output.h"
#include "scene/result.h"
#include "stage.h"
#include "support.h"
#include "user.h"

#define GOAL "wall 0 90 160 90 goal=on\n"
#define BRICK "stop cleared\nball 9 9 40 0\npeg 94 9 3 hits=1\n"
#define CLAIMS                                                                                     \
    "wall 80 0 80 40 claim=on group=night\nwall 80 50 80 96 claim=on group=night\n"                \
    "wall 150 0 150 9 claim=on\nball 58 20 40 0 group=day\n"

TEST(each_word_of_stop_ends_the_run_at_its_moment_however_the_run_is_cut)
{
    static const struct {
        const char *text;
        double time;
        const char *result;
    } cases[] = {
        {"stop won\n" GOAL "ball 20 48 0 10\nball 60 48 0 40\nball 90 48 0 40", 1, "2\n3\n"},
        {"stop Empty\n" GOAL "ball 20 48 0 10\nball 60 48 0 40", 4, "2\n1\n"},
        {"stop empty\n" GOAL "fill 2 9 48 9 48 every=3 delay=1 angle=90", 5, "1\n2\n"},
        {"stop empty\nfill 0", 0, ""},
        {"stop won\nwall 0 90 160 90 absorb=on\nball 60 48 0 40", INFINITY, ""},
        {BRICK, 2, ""},
        {BRICK "peg 94 60 3 hits=1", INFINITY, ""},
        {BRICK "arc 80 60 20 30 330 escape=on\nball 80 60 4 0", 5.5, ""},
        {BRICK "wall 0 90 160 90 split=1\nball 60 48 0 10", 4, ""},
        {"stop cleared\nwall 0 90 160 90 hits=1 split=9\nball 60 48 0 10", 4, ""},
        {"stop 9\ngravity 30\nrestitution 0\nball 9 90 0 0", 9, ""},
        {"stop 0.4\n" CLAIMS, 0.4, "night\nday\n"},
        {"stop 1\n" CLAIMS "ball 58 70 40 0 group=day", 1, "day\nnight\n"}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        name_case("%s", cases[i / 2].text);
        Run run;
        run_start(&run, scene_of(cases[i / 2].text));
        for (int step = i % 2 ? 1 : 100; step <= 100; step++)
            while (run_advance(&run, instant_at(step / 10.0), i % 2 ? 1 : SIZE_MAX, NULL, NULL) ==
                   SIM_BUSY)
                continue;
        assert_true(run.scene.world.ended == cases[i / 2].time);
        assert_int_equal(sim_has_ended(&run.sim), cases[i / 2].time < 10);
        assert_true(cases[i / 2].time > 10 || world_top_speed(&run.scene.world, run.sim.now) == 0);
        char *result = printed_by(&OUTPUT_RESULT, &run, false, false),
             *dump = dump_of(&run.scene, 10);
        assert_string_equal(result, cases[i / 2].result);
        assert_int_equal(count_in(dump, "\nstop won\n") + count_in(dump, "\nstop cleared\n"),
                         cases[i / 2].time > 10);
        free(result);
        free(dump);
        run_free(&run);
    }
}

TEST(an_ending_has_fireworks_and_says_how_it_came_out)
{
    static const char *const cases[][2] = {
        {"stop won\n" GOAL "ball 9 9 0 0\nball 60 8 0 40", "Ball 2 wins, in 2.0 s"},
        {"stop empty\nwall 0 90 160 90 absorb=on\nball 60 8 0 40",
         "No ball is left after 2.0 s and 1 hit "},
        {BRICK, "Cleared after 2.0 s"},
        {"stop 2\nball 9 9 0 0", "Time is up"},
        {"stop 2\n" CLAIMS, "A draw, at 1 each"},
        {"stop 2\n" CLAIMS "ball 58 70 40 0 group=day", "day wins, 2 to 0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i][0]);
        User *user = user_start_file("", cases[i][0]);
        user_wait(user, 1.9);
        assert_false(user_shows(user, "Enter"));
        assert_int_equal(user_shows(user, " 1 s  night "), i >= 4);
        user_wait(user, 1);
        assert_true(user_shows(user, cases[i][1]) && user_shows(user, "Enter: a new round"));
        int sparkling = cells_of(user->run, ROLE_GLOW);
        user_wait(user, 20);
        assert_true(user_shows(user, cases[i][1]));
        assert_true(sparkling > cells_of(user->run, ROLE_GLOW) + 50);
        assert_quits_in_silence(user);
    }
}

TEST(enter_starts_a_new_round_only_at_the_end_and_a_rewind_or_a_change_takes_the_ending_back)
{
    User *user = user_start_file("", BRICK);
    uint64_t seed = user->run->scene.world.seed;
    user_wait(user, 1);
    user_type(user, "\r");
    user_wait(user, 1.5);
    assert_true(user_shows(user, "Cleared"));
    user_type(user, LEFT);
    assert_false(user_shows(user, "Cleared"));
    user_type(user, RIGHT);
    assert_true(user_shows(user, "Cleared"));
    user_type(user, "\r");
    user_wait(user, 1);
    assert_near(user->run->sim.now.seconds, 1, 0.1);
    assert_int_not_equal(user->run->scene.world.seed, seed);
    user_wait(user, 1.5);
    user_type(user, "g");
    user_wait(user, 0.5);
    assert_false(user_shows(user, "Cleared") || user->run->scene.world.at_rest);
    free(user_quit(user));
}

TEST(escape_puts_away_an_ending_but_not_one_that_is_yet_to_come)
{
    User *user = user_start_file("", BRICK);
    Input escape = {.kind = INPUT_KEY, .key = PRESS_ESCAPE};
    for (int round = 0; round < 2; round++) {
        user_wait(user, 1);
        keys_take(&user->session, escape);
        user_wait(user, 1.5);
        assert_true(user_shows(user, "Cleared"));
        keys_take(&user->session, escape);
        user_wait(user, 1);
        assert_false(user_shows(user, "Cleared") || user_shows(user, "Enter"));
        user_type(user, "\r");
    }
    assert_quits_in_silence(user);
}

TEST(the_screensaver_shows_the_ending_and_leaves_a_world_with_no_ball)
{
    write_file("soon.scene", BRICK);
    write_file("late.scene", "stop cleared\nball 9 9 1.6 0\npeg 94 9 3 hits=1");
    write_file("never.scene", "stop won\nball 9 9 40 0");
    write_file("gone.scene", "wall 9 9 20 9 spin=90\n" GOAL "ball 80 87 0 40");
    const struct {
        const char *command;
        double seconds;
    } cases[] = {{"-S soon.scene gas", 6.7},  {"-S soon.scene", 6.7},
                 {"-S late.scene gas", 54.7}, {"-S --interval 9 late.scene gas", 9},
                 {"-S never.scene gas", 120}, {"-S gone.scene", 3.2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i].command);
        User *user = user_start(cases[i].command);
        assert_near(user_wait_for_change(user, 200), cases[i].seconds, 0.5);
        free(user_quit(user));
    }
}

static Scene show_of(const char *name, uint64_t seed, Size size)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.seed = seed;
    wishes.columns = size.columns;
    wishes.rows = size.rows;
    wishes.aspect = size.columns / 2.0 / size.rows;
    name_case("%s, seed %d, %dx%d", name, (int)seed, size.columns, size.rows);
    return scene_with(name, wishes);
}

static const Size SIZES[] = {{80, 24}, {240, 60}, {60, 50}};

TEST(each_show_ends_in_good_time_at_a_rising_pace)
{
    static const char *const names[] = {"grow", "split", "rings", "bricks"};
    for (size_t i = 0; i < 6 * COUNT_OF(names); i++) {
        Scene scene = show_of(names[i / 6], i, SIZES[i % 3]);
        World *world = &scene.world;
        Log log = {0};
        run_world(world, 40, &log);
        assert_between(world->ended, 15, 38);
        assert_between(log.items[log.count / 2].after.since.seconds, world->ended / 2,
                       world->ended);
        for (uint32_t k = 0; k < world->body_count; k++)
            assert_true(world->bodies[k].broken);
        if (i / 6 == 0)
            assert_between(world->balls->radius / world->shapes->arc.radius, 0.95, 1);
        if (i / 6 == 1)
            assert_in_range(world->ball_count, 200, 400);
        free(log.items);
        scene_free(&scene);
    }
}

TEST(wars_has_two_to_four_colours_that_share_the_field_and_added_balls_take_sides)
{
    unsigned counts = 0;
    for (uint64_t seed = 0; seed < 9; seed++) {
        Run run;
        Score scores[MOST_GROUPS];
        run_start(&run, show_of("wars", seed, SIZES[seed % 3]));
        run_advance(&run, instant_at(40), SIZE_MAX, NULL, NULL);
        uint32_t count = result_scores(&run.scene, scores), held = 0;
        for (uint32_t i = 0; i < count; i++)
            held += scores[i].shapes;
        assert_true(sim_has_ended(&run.sim) && run.sim.collisions > 200 &&
                    held == run.scene.world.body_count);
        counts |= 1U << count;
        run_free(&run);
    }
    assert_int_equal(counts, 1 << 2 | 1 << 3 | 1 << 4);
    User *user = user_start("-n 30 wars");
    const Scene *scene = &user->run->scene;
    for (int palette = 0; palette < 3; palette++, user_type(user, "c")) {
        for (uint32_t i = 0; i < 30 && palette == 0; i++)
            assert_true(scene->world.balls[i].group == 1 + i % scene->group_count &&
                        scene->world.balls[i].radius > 3);
        for (uint32_t i = 0; i < 30; i++)
            assert_int_equal(scene_shape_ink(scene, 0) == scene->styles[i].color,
                             scene->world.bodies->group == scene->world.balls[i].group);
    }
    free(user_quit(user));
}

TEST(waves_falls_back_into_line_and_fan_to_its_centre_at_thirty_seconds)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        Scene scene = show_of(seed % 2 ? "fan" : "waves", seed, SIZES[seed % 3]);
        World start = copy_of(&scene.world);
        for (int step = 1; step <= 30; step++) {
            double astray = 0;
            run_world(&scene.world, 1, NULL);
            for (uint32_t i = 0; i < start.ball_count; i++)
                astray =
                    greater(astray, vec_distance(start.balls[i].pos, scene.world.balls[i].pos));
            assert_between(astray, step < 30 ? 10 : 0, step < 30 ? 100 : 1e-6);
        }
        world_free(&start);
        scene_free(&scene);
    }
}

TEST(piston_heats_only_so_far)
{
    Scene scene = scene_of("piston");
    double start = energy_of(&scene.world);
    run_world(&scene.world, 100 * scene.world.bodies->motion.period, NULL);
    assert_between(energy_of(&scene.world) / start, 0.4, 1.6);
    scene_free(&scene);
}

TEST(a_show_starts_a_new_round_by_itself_unless_it_has_been_changed)
{
    static const char *const keys[] = {"", "  ", "vv", "gg"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        User *user = user_start("grow");
        uint64_t seed = user->run->scene.world.seed;
        user_type(user, keys[i]);
        assert_between(user_wait_for_change(user, 60), i < 2 ? 19 : 60, i < 2 ? 42 : 60);
        user_type(user, "\r");
        assert_between(user->run->sim.now.seconds, 0, 0.5);
        assert_int_equal(user->run->scene.world.seed == seed, i == 3);
        free(user_quit(user));
    }
    User *user = user_start("pi");
    assert_true(user_wait_for_change(user, 60) == 60);
    free(user_quit(user));
    user = user_start("-S star");
    assert_between(user_wait_for_change(user, 35), 35, 35);
    free(user_quit(user));
}

TEST(the_shows_suit_a_low_window_a_large_ball_and_collisions)
{
    static const char *const commands[] = {"--size 80x3 bricks", "-r 4 rings", "--collide wars"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        name_case("%s", commands[i]);
        User *user = user_start(commands[i]);
        assert_between(user_wait_for_change(user, 90), 15, 89);
        free(user_quit(user));
    }
}

TEST(a_run_may_start_paused)
{
    User *user = user_start("--paused grow");
    user_wait(user, 2);
    user_type(user, " ");
    user_wait(user, 1);
    assert_near(user->run->sim.now.seconds, 1, 0.05);
    free(user_quit(user));
}

TEST(an_ending_shows_as_long_at_any_pace)
{
    User *user = user_start("wars");
    user_type(user, "\033[A\033[A\033[A");
    assert_near(user_wait_for_change(user, 60), 30.0 / 8 + 4, 0.5);
    free(user_quit(user));
}

RUN_TESTS(
    AT_HOME(a_run_may_start_paused),
    AT_HOME(the_shows_suit_a_low_window_a_large_ball_and_collisions),
    AT_HOME(an_ending_shows_as_long_at_any_pace),
    CASE(each_show_ends_in_good_time_at_a_rising_pace),
    AT_HOME(wars_has_two_to_four_colours_that_share_the_field_and_added_balls_take_sides),
    CASE(waves_falls_back_into_line_and_fan_to_its_centre_at_thirty_seconds),
    CASE(piston_heats_only_so_far),
    AT_HOME(a_show_starts_a_new_round_by_itself_unless_it_has_been_changed),
    CASE(each_word_of_stop_ends_the_run_at_its_moment_however_the_run_is_cut),
    AT_HOME(an_ending_has_fireworks_and_says_how_it_came_out),
    AT_HOME(
        enter_starts_a_new_round_only_at_the_end_and_a_rewind_or_a_change_takes_the_ending_back),
    AT_HOME(escape_puts_away_an_ending_but_not_one_that_is_yet_to_come),
    AT_HOME(the_screensaver_shows_the_ending_and_leaves_a_world_with_no_ball))
