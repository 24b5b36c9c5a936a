/* Dropped and poured balls are taps, which restart and save with their places and colours. */
#include "support.h"
#include "user.h"

TEST(a_pour_restarts_and_opens_as_the_same_stream)
{
    User *user = user_start_in_box("");
    const World *world = &user->run->scene.world;
    user_drag(user, (Spot){10, 8}, (Spot){60, 14});
    user_pour(user, 20, 3, 4);
    user_wait(user, 0.5);
    uint32_t poured = world->ball_count;
    assert_in_range(poured, 25, 32);
    user_type(user, "s\025b.scene\rr");
    User *other = user_start("b.scene");
    assert_true(world->ball_count == 1 && world->balls[0].pos.y == 14);
    for (int step = 1; step <= 12; step++) {
        user_type(user, RIGHT);
        user_type(other, RIGHT);
        for (uint32_t i = 0; i < world->ball_count && step == 1; i++) {
            Vec at = world_ball_at(world, i, user->run->sim.now).pos;
            assert_true(at.y < 34 + (at.x - 21) * 0.24);
        }
        assert_true(world->ball_count <= 8U * step + 1);
    }
    assert_int_equal(world->ball_count, poured);
    assert_scene_is(other, user_scene(user));
    free(user_quit(other));
    free(user_quit(user));
}

TEST(balls_poured_in_a_loop_restart_in_it_and_drained_ones_drain_again)
{
    User *user = user_start_file(
        "", "gravity 60\nrestitution 0.5\nfill 0\ncircle 50 48 30\nwall 90 90 160 90 absorb=on");
    const World *world = &user->run->scene.world;
    user_pour(user, 25, 6, 6);
    user_pour(user, 65, 10, 2);
    user_wait(user, 2);
    uint32_t kept = world->ball_count;
    user_type(user, "r");
    user_wait(user, 10);
    assert_true(kept > 35 && world->ball_count == kept);
    for (uint32_t i = 0; i < kept; i++)
        assert_true(vec_distance(world_ball_at(world, i, user->run->sim.now).pos, (Vec){50, 48}) <
                    30);
    assert_quits_in_silence(user);
}

TEST(a_pour_of_any_length_is_one_line_and_one_undo)
{
    User *user = user_start_file("", "size 1600 960\ncollide off\nfill 0\n");
    user_pour(user, 40, 12, 260);
    uint32_t poured = user->run->scene.world.ball_count;
    assert_true(poured > 2000);
    user_type(user, SAVE_OVER "u");
    assert_int_equal(user->run->scene.world.ball_count, 0);
    char *text = read_file("a.scene");
    assert_int_equal(count_in(text, "\n"), 5);
    free(text);
    user_type(user, "r");
    assert_int_equal(user_count(user, "every="), 0);
    assert_quits_in_silence(user);
}

TEST(dropped_balls_keep_their_places_and_colours_and_leave_a_wall_that_covers_them)
{
    User *user = user_start("gas");
    const Scene *scene = &user->run->scene;
    Color colors[3];
    Name names[3];
    user_type(user, " ");
    for (int i = 0; i < 3; i++) {
        user_type(user, "+dK");
        for (uint32_t before = scene->world.ball_count; scene->world.ball_count == before;)
            user_type(user, "lo");
        user_type(user, "d");
        colors[i] = scene->styles[scene->world.ball_count - 1].color;
        names[i] = scene->styles[scene->world.ball_count - 1].name;
    }
    user_type(user, " r");
    user_wait(user, 3);
    for (int i = 0; i < 3; i++)
        assert_int_equal(scene->styles[scene_find_ball(scene, names[i])].color, colors[i]);
    free(user_quit(user));

    user = user_start_in_box("");
    user_click(user, PRESS, 20, 5);
    user_wait(user, 1);
    user_drag(user, (Spot){10, 5}, (Spot){30, 5});
    user_type(user, "r");
    assert_near(vec_distance(user->run->scene.world.balls[0].pos, (Vec){41, 22}), 2.5, 0.2);
    user_click(user, RIGHT_PRESS, 20, (int)(user->run->scene.world.balls[0].pos.y / 4));
    user_type(user, "r");
    assert_int_equal(user_count(user, "\nball") + user_count(user, "every="), 0);
    free(user_quit(user));
}

TEST(a_palette_reads_as_its_option_does_and_a_dump_keeps_it)
{
    const char *lines[][2] = {
        {"Palette = Fire # hot", "palette fire\n"},
        {"palette #f00,208,33 , '#00ff88' # a list", "palette #ff0000, 208, 33, #00ff88\n"},
        {"\tpalette\t\"#f00\"\r\npalette #ff0000", "palette #ff0000\n"},
        {"palette random", "seed 0\npalette random\n"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        name_case("%s", lines[i][0]);
        Scene scene = scene_of(lines[i][0]);
        char *dump = dump_of(&scene, 0);
        assert_contains(dump, lines[i][1]);
        free(dump);
        scene_free(&scene);
    }
    const char *faults[][2] = {{"\npalette fier", "'fier' is not a colour"},
                               {"\npalette # none", "give colours"},
                               {"palette fire\npalette red", "line 1 gives another palette"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        Scene scene;
        Problem problem;
        SceneWishes wishes = scene_wishes_new();
        assert_false(
            scene_setup(&scene, &(Source){.text = span_of(faults[i][0])}, &wishes, &problem));
        assert_contains(problem.text, faults[i][1]);
        assert_true(problem.line == 2 && !problem.in_options);
    }
}

TEST(the_option_overrides_a_stated_palette_and_a_saved_tap_keeps_either)
{
    const char *options[] = {"", "--palette 1,2 "};
    for (int i = 0; i < 2; i++) {
        User *user = user_start_file(options[i], "palette 5\nfill inf 80 9 80 9 every=0.4");
        user_type(user, SAVE_OVER);
        free(user_quit(user));
        user = user_start("a.scene");
        user_wait(user, 0.5);
        assert_int_equal(user->run->scene.styles[1].color, color_numbered(i ? 2 : 5));
        free(user_quit(user));
    }
}

TEST(a_tap_that_a_smaller_world_leaves_outside_moves_in_or_goes)
{
    const char *sizes[] = {"size 100 96\nball", "size 3 3\n# ball"};
    for (int i = 0; i < 2; i++) {
        User *user = user_start_file("", "ball 20 20 0 0\n");
        user_click(user, PRESS, 70, 5);
        user_pour(user, 70, 15, 0.45);
        edit_file("a.scene", "ball", sizes[i]);
        user_type(user, "r" SAVE_OVER);
        free(user_quit(user));
        user = user_start("a.scene");
        const World *world = &user->run->scene.world;
        assert_int_equal(world->tap_count, i ? 0 : 2);
        assert_int_equal(world->ball_count, i ? 1 : 3);
        if (i == 0) {
            assert_near(world->balls[1].pos.x, 98, 1e-9);
            assert_near(box_centre(world->taps[1].area).x, 98, 1e-9);
            assert_near(world->balls[2].pos.x, 97, 1);
        }
        free(user_quit(user));
    }
}

TEST(a_files_small_tap_leaves_a_new_wall_and_a_large_one_stays)
{
    User *user =
        user_start_file("", "fill inf 79 10 79 10 every=9\nfill inf 40 0 120 20 every=9\n");
    user_drag(user, (Spot){30, 2}, (Spot){50, 2});
    user_type(user, SAVE_OVER "r");
    assert_int_equal(user_count(user, "\nball") + user_count(user, "fill inf 40 0 120 20"), 3);
    assert_quits_in_silence(user);
}

TEST(a_ball_that_plus_adds_among_dropped_ones_restarts_as_large)
{
    User *user = user_start_in_box("");
    user_click(user, PRESS, 20, 4);
    user_type(user, "+r");
    assert_int_equal(user_count(user, "\nball") - user_count(user, "radius=2 "), 2);
    assert_quits_in_silence(user);
}

TEST(a_dump_with_a_tap_and_a_palette_goes_on_in_its_colours)
{
    const char *options[] = {"--palette fire ",   "--palette sunset ",   "--palette neon ",
                             "--palette random ", "--palette terminal ", "--palette red,9,blue "};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        name_case("%s", options[i]);
        User *user = user_start_file(
            options[i], "fill 40 0 0 160 9 every=0.1\nball 20 20 5 5\npeg 80 60 20 absorb=on");
        user_wait(user, 5);
        char *dump = dump_of(&user->run->scene, user->run->sim.now.seconds);
        Scene again = scene_of(dump);
        char *redump = dump_of(&again, 0);
        assert_string_equal(strstr(dump, "\npalette"), strstr(redump, "\npalette"));
        free(dump);
        free(redump);
        scene_free(&again);
        free(user_quit(user));
    }
}

TEST(a_pour_spreads_beside_an_edge_or_a_wall_and_after_one_has_moved_it)
{
    const Spot places[] = {{40, 0}, {1, 4}, {40, 7}, {20, 2}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        name_case("%d, %d", places[i].x, places[i].y);
        User *user = user_start_in_box("");
        const World *world = &user->run->scene.world;
        if (i == 2)
            user_drag(user, (Spot){20, 8}, (Spot){60, 8});
        user_pour(user, places[i].x, places[i].y, 3);
        if (i == 3)
            user_drag(user, (Spot){10, 1}, (Spot){30, 3});
        user_type(user, "r");
        user_wait(user, 6);
        Box spread = BOX_EMPTY;
        for (uint32_t k = 0; k < world->ball_count; k++)
            spread = box_with(spread, world->balls[k].pos);
        assert_true(world->ball_count >= 15 && box_size(spread).x > 30);
        free(user_quit(user));
    }
}

TEST(a_pour_in_fast_play_restarts_at_the_rate_that_it_had)
{
    User *user = user_start_in_box("");
    const World *world = &user->run->scene.world;
    for (int i = 0; i < 4; i++) {
        user_type(user, "\033[A");
        user_wait(user, 0.2);
    }
    double began = user->run->sim.now.seconds + 16 * 0.35;
    user_pour(user, 20, 3, 1.5);
    double lasted = user->run->sim.now.seconds - began;
    user_type(user, " r");
    assert_near((world->taps[0].owed + 1) * world->taps[0].every / lasted, 1, 0.15);
    free(user_quit(user));
}

TEST(a_dropped_ball_that_a_file_states_is_removed_for_good_and_comes_back_as_it_was)
{
    User *user =
        user_start_file("", "ball 9 9 0 0 group=a\n"
                            "fill 1 61 22 61 22 every=1 speed=0 color=red mass=7 group=b\n");
    char *before = user_scene(user);
    user_click(user, RIGHT_PRESS, 30, 5);
    user_type(user, "r");
    assert_int_equal(user->run->scene.world.ball_count, 1);
    user_type(user, "u");
    assert_scene_is(user, before);
    free(user_quit(user));
}

TEST(dropped_balls_keep_their_colours_from_a_list_whatever_comes_before_them)
{
    User *user = user_start_file("", "palette red, green, blue, yellow, pink\nfill 0\n");
    const Scene *scene = &user->run->scene;
    Color colors[8];
    bool differ = false;
    for (int i = 0; i < 8; i++) {
        user_click(user, PRESS, 5 + 9 * i, 5);
        colors[i] = scene->styles[i].color;
        differ |= colors[i] != colors[0];
    }
    user_click(user, RIGHT_PRESS, 5, 5);
    user_type(user, "r");
    assert_true(differ && scene->world.ball_count == 7);
    for (int i = 0; i < 7; i++)
        assert_int_equal(scene->styles[i].color, colors[i + 1]);
    free(user_quit(user));
}

TEST(a_click_changes_no_other_balls_colour_at_a_repainting_or_a_restart)
{
    User *users[] = {
        user_start("--palette rainbow pool"),
        user_start_file("--palette rainbow ", "ball 9 9 0 0\nball 9 19 0 0 color=pink")};
    for (int i = 0; i < 2; i++) {
        Color before = users[i]->run->scene.styles[1].color;
        user_click(users[i], PRESS, 20, 3);
        user_type(users[i], i ? "cccccccccc" : "r");
        assert_int_equal(users[i]->run->scene.styles[1].color, before);
        free(user_quit(users[i]));
    }
}

TEST(balls_that_plus_adds_after_a_dropped_one_take_the_colours_of_a_list_in_turn)
{
    User *user = user_start_file("", "palette 1, 2, 3\nfill 0\n");
    user_click(user, PRESS, 20, 5);
    user_type(user, "+++");
    for (int i = 1; i <= 3; i++)
        assert_int_equal(user->run->scene.styles[i].color, color_numbered(1 + i % 3));
    assert_quits_in_silence(user);
}

RUN_TESTS(AT_HOME(balls_that_plus_adds_after_a_dropped_one_take_the_colours_of_a_list_in_turn),
          AT_HOME(a_click_changes_no_other_balls_colour_at_a_repainting_or_a_restart),
          AT_HOME(a_pour_restarts_and_opens_as_the_same_stream),
          AT_HOME(balls_poured_in_a_loop_restart_in_it_and_drained_ones_drain_again),
          AT_HOME(a_pour_of_any_length_is_one_line_and_one_undo),
          AT_HOME(dropped_balls_keep_their_places_and_colours_and_leave_a_wall_that_covers_them),
          AT_HOME(a_palette_reads_as_its_option_does_and_a_dump_keeps_it),
          AT_HOME(the_option_overrides_a_stated_palette_and_a_saved_tap_keeps_either),
          AT_HOME(a_tap_that_a_smaller_world_leaves_outside_moves_in_or_goes),
          AT_HOME(a_files_small_tap_leaves_a_new_wall_and_a_large_one_stays),
          AT_HOME(a_ball_that_plus_adds_among_dropped_ones_restarts_as_large),
          AT_HOME(a_dump_with_a_tap_and_a_palette_goes_on_in_its_colours),
          AT_HOME(a_pour_spreads_beside_an_edge_or_a_wall_and_after_one_has_moved_it),
          AT_HOME(a_pour_in_fast_play_restarts_at_the_rate_that_it_had),
          AT_HOME(a_dropped_ball_that_a_file_states_is_removed_for_good_and_comes_back_as_it_was),
          AT_HOME(dropped_balls_keep_their_colours_from_a_list_whatever_comes_before_them))
