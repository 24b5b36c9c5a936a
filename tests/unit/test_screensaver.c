/* Playlists, the screensaver, the clock, and scenes that take the window's shape. */
#include "support.h"
#include "user.h"

static const char *playing(const User *user)
{
    return session_draft(&user->session)->source.name;
}

TEST(several_scenes_are_the_playlist_of_tab_and_of_the_screensaver)
{
    write_file("room.scene", "ball 9 9 30 20");
    const char *order[] = {"gas", "room.scene", "cradle", "gas"};
    User *user = user_start("gas room.scene cradle");
    for (size_t i = 0; i < COUNT_OF(order); i++, user_type(user, "\t"))
        assert_string_equal(playing(user), order[i]);
    free(user_quit(user));

    user = user_start("clock --text Hi fan");
    for (size_t i = 0; i < 3; i++, user_type(user, "\t"))
        assert_string_equal(playing(user), ((const char *[]){"clock", "text", "fan"})[i]);
    free(user_quit(user));

    user = user_start("-S --interval 3 gas room.scene cradle");
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_string_equal(playing(user), order[i]);
        assert_near(user_wait_for_change(user, 10), 3, 0.3);
    }
    free(user_quit(user));
}

TEST(with_no_scene_named_each_lap_is_a_new_order_of_those_that_are_good_to_watch)
{
    User *user = user_start("-S --interval 0.5");
    int count = user->session.playlist.count;
    char laps[3][300] = {"", "", ""};
    for (int i = 0; i < 3 * count; i++) {
        const Builtin *builtin = session_draft(&user->session)->source.builtin;
        uint64_t seed = user->run->scene.world.seed;
        char *lap = laps[i / count];
        assert_true(builtin->good_to_watch);
        assert_null(strstr(lap, builtin->name));
        snprintf(lap + strlen(lap), sizeof laps[0] - strlen(lap), "%s ", builtin->name);
        user_wait_for_change(user, 1);
        assert_string_not_equal(playing(user), builtin->name);
        assert_int_not_equal(user->run->scene.world.seed, seed);
    }
    assert_string_not_equal(laps[0], laps[1]);
    assert_string_not_equal(laps[1], laps[2]);
    free(user_quit(user));
}

TEST(a_scene_that_has_come_to_rest_gives_way_within_five_seconds)
{
    const char *commands[] = {"-S plinko", "-S pool", "-S pi", "-S falls.scene"};
    write_file("falls.scene", "gravity 30\nrestitution 0.5\nball 80 9 0 0");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        name_case("%s", commands[i]);
        User *user = user_start(commands[i]);
        const char *name = playing(user);
        double started = user->session.scene_started, still = 0;
        for (int step = 0; step < 4 * 60 && user->session.scene_started == started; step++) {
            still = user->run->scene.world.at_rest ? still + 0.25 : 0;
            user_wait(user, 0.25);
        }
        assert_between(user->session.scene_started - started, 5, 60);
        assert_between(still, 0, 5);
        assert_string_equal(playing(user), name);
        free(user_quit(user));
    }
}

TEST(so_does_one_that_has_painted_all_or_has_jammed_but_not_one_that_is_just_slow)
{
    write_file("loop.scene", "trail inf\nball 80 48 300 0");
    write_file("jam.scene", "size 100 4\nball 9 2 3 1");
    write_file("drip.scene", "fill inf 80 9 80 9 every=9 angle=90\nwall 0 96 160 96 absorb=on");
    write_file("brick.scene", "ball 9 9 40 0\npeg 80 9 3 hits=1");
    const struct {
        const char *command;
        double least, most;
    } cases[] = {{"-S loop.scene", 2, 6},    {"-S jam.scene gas", 0.5, 2},
                 {"-S jam.scene", 100, 100}, {"-S --speed 0.1 classic", 100, 100},
                 {"-S clock", 100, 100},     {"-S drip.scene", 100, 100},
                 {"-S brick.scene", 3, 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i].command);
        User *user = user_start(cases[i].command);
        assert_between(user_wait_for_change(user, 100), cases[i].least, cases[i].most);
        free(user_quit(user));
    }
}

TEST(letters_take_the_palette_or_the_wall_colour_and_their_own_again)
{
    User *user = user_start("--palette 46 clock");
    uint32_t walls = user->run->scene.world.shape_count, balls = user->run->scene.world.ball_count;
    assert_int_equal(user_count(user, "color=46\n"), walls + balls);
    free(user_quit(user));

    user = user_start("--wall-color 46 --palette fire --text Hi");
    for (uint32_t i = 0; i < user->run->scene.world.shape_count; i++)
        assert_int_equal(scene_shape_ink(&user->run->scene, i), color_numbered(46));
    free(user_quit(user));

    user = user_start("--text Hi");
    Color own = scene_shape_ink(&user->run->scene, 0);
    user_type(user, "cc");
    assert_int_not_equal(scene_shape_ink(&user->run->scene, 0), own);
    while (session_draft(&user->session)->wishes.palette.kind != PALETTE_SCENE)
        user_type(user, "c");
    assert_int_equal(scene_shape_ink(&user->run->scene, 0), own);
    free(user_quit(user));
}

TEST(one_scene_fades_out_and_the_next_fades_in_and_no_history_is_kept)
{
    User *user = user_start("-S --interval 4 gas fan");
    double fade = 1;
    for (int frame = 0; frame < 8 * 32; frame++) {
        user_wait(user, 1.0 / 32);
        assert_near(user->run->picture.fade, fade, 0.1);
        fade = user->run->picture.fade;
        if (frame % 128 == 64)
            assert_true(fade == 0);
        if (frame % 128 == 126)
            assert_between(fade, 0.9, 1);
    }
    assert_int_equal(user->session.playback.history.count, 0);
    free(user_quit(user));
}

TEST(only_the_digits_that_change_start_afresh)
{
    setenv("TZ", "UTC0", 1);
    tzset();
    user_time_of_day = (12 * 60 + 39) * 60 + 58;
    User *user = user_start("clock"), *steady = user_start("clock");
    user_wait(user, 2);
    user_wait(steady, 0.001);
    const World *world = &user->run->scene.world;
    Ball before[64];
    uint32_t count = world->ball_count;
    assert_in_range(count, 6, COUNT_OF(before));
    for (uint32_t i = 0; i < count; i++)
        before[i] = world_ball_at(world, i, user->run->sim.now);
    assert_int_equal(user->run->scene.time, steady->run->scene.time);
    free(user_quit(steady));

    user_time_of_day += 2;
    user_type(user, "");
    User *fresh = user_start("clock");
    const World *wanted = &fresh->run->scene.world;
    assert_int_equal(world->shape_count, wanted->shape_count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t ball = scene_find_ball(&user->run->scene, (Name){NAME_BALLS, i + 1});
        Vec pos = world_ball_at(world, ball, user->run->sim.now).pos;
        bool in_minutes = pos.x > 0.55 * world->size.x;
        Vec expected = in_minutes ? wanted->balls[i].pos : before[i].pos;
        assert_between(vec_distance(pos, expected), 0, 0.1);
        assert_true(inside_walls(wanted, pos));
    }
    free(user_quit(fresh));
    free(user_quit(user));
}

TEST(a_generated_scene_takes_a_new_shape_until_the_user_has_touched_it)
{
    const char *touches[] = {"", "ti", "  ", "+", "g", "v", "\033[D ", "\033[<0;9;9M"};
    for (size_t i = 0; i < COUNT_OF(touches); i++) {
        name_case("%s", touches[i]);
        User *user = user_start("classic");
        user_wait(user, 2);
        user_type(user, touches[i]);
        session_resize(&user->session, display_of(120, 24, CHARSET_BRAILLE));
        assert_near(user->run->scene.world.size.x, i < 2 ? 240 : 160, 1e-9);
        free(user_quit(user));
    }
}

TEST(a_drawn_wall_outlasts_the_clocks_digits)
{
    User *user = user_start("clock");
    user_drag(user, (Spot){10, 1}, (Spot){60, 1});
    user_time_of_day += 60;
    user_wait(user, 0.1);
    assert_int_equal(user->run->scene.time, user_time_of_day);
    assert_int_equal(user_count(user, "wall 21 6 121 6 color="), 1);
    user_type(user, "u");
    assert_int_equal(user_count(user, "wall 21 6 121 6 color="), 0);
    free(user_quit(user));
}

TEST(the_screensaver_shows_a_panel_only_if_it_is_asked_to)
{
    const char *commands[] = {"-S gas", "-S --stats gas", "-S --explain gas"};
    for (int i = 0; i < 3; i++) {
        User *user = user_start(commands[i]);
        user_wait(user, 1);
        assert_int_equal(user_shows(user, "energy"), i == 1);
        assert_int_equal(user_shows(user, "Ball 1"), i == 2);
        free(user_quit(user));
    }
}

RUN_TESTS(AT_HOME(several_scenes_are_the_playlist_of_tab_and_of_the_screensaver),
          AT_HOME(with_no_scene_named_each_lap_is_a_new_order_of_those_that_are_good_to_watch),
          AT_HOME(a_scene_that_has_come_to_rest_gives_way_within_five_seconds),
          AT_HOME(so_does_one_that_has_painted_all_or_has_jammed_but_not_one_that_is_just_slow),
          AT_HOME(letters_take_the_palette_or_the_wall_colour_and_their_own_again),
          AT_HOME(one_scene_fades_out_and_the_next_fades_in_and_no_history_is_kept),
          AT_HOME(only_the_digits_that_change_start_afresh),
          AT_HOME(a_generated_scene_takes_a_new_shape_until_the_user_has_touched_it),
          AT_HOME(a_drawn_wall_outlasts_the_clocks_digits),
          AT_HOME(the_screensaver_shows_a_panel_only_if_it_is_asked_to))
