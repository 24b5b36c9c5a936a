/* A restart and a saved file hold what the user saw being made, whatever an editor does meanwhile.
 */
#include <unistd.h>

#include "support.h"
#include "user.h"

#define LAUNCH "\033[<2;41;13M\033[<2;49;13m"

static void assert_file_is(const char *path, const char *expected)
{
    char *text = read_file(path);
    assert_string_equal(text, expected);
    free(text);
}

static void wheel(User *user, int way, int x, int y)
{
    user_wait(user, 0.5);
    user_mouse(user, way, x, y);
}

TEST(the_file_is_the_truth_about_all_that_was_saved)
{
    User *user = user_start_file("", "ball 9 9 0 0\npeg 61 70 5\n");
    user_drag(user, (Spot){10, 5}, (Spot){30, 5});
    user_drag(user, (Spot){50, 9}, (Spot){70, 9});
    user_click(user, RIGHT_PRESS, 30, 17);
    user_type(user, SAVE_OVER);
    user_drag(user, (Spot){50, 20}, (Spot){70, 20});
    edit_file("a.scene", "wall 21 22 61 22", "wall 21 22 61 30");
    edit_file("a.scene", "wall 101 38 141 38 color=pink\n", "");
    edit_file("a.scene", "# was: ", "");
    user_type(user, "r");
    assert_int_equal(
        user_count(
            user,
            "\npeg 61 70 5\nwall 21 22 61 30 color=#2890f8\nwall 101 82 141 82 color=lime\nball"),
        1);
    assert_int_equal(user_count(user, "\nwall"), 2);
    user_type(user, "uuuu");
    assert_int_equal(user_count(user, "\nwall") + user_count(user, "\npeg"), 2);
    assert_quits_in_silence(user);
}

TEST(saving_twice_or_undoing_what_was_saved_changes_only_its_own_lines)
{
    const char *first = "gravity 5 # low\nwall 100 50 140 50\nball 9 9 0 0 color=red\n";
    User *user = user_start_file("", first);
    user_type(user, SAVE_OVER);
    assert_file_is("a.scene", first);
    user_drag(user, (Spot){10, 5}, (Spot){30, 5});
    user_type(user, "g" SAVE_OVER SAVE_OVER "uu" SAVE_OVER);
    assert_file_is("a.scene", "# was: gravity 5 # low\nwall 100 50 140 50\nball 9 9 0 0 color=red\n"
                              "# was: gravity 0\ngravity 5\n");
    user_type(user, "Ur");
    assert_int_equal(user_count(user, "\nwall"), 2);
    free(user_quit(user));
}

TEST(a_wall_that_is_stopped_at_a_slant_restarts_and_saves_at_that_slant)
{
    User *user = user_start_file("", "wall 100 50 140 50\nfill 0");
    wheel(user, WHEEL_UP, 52, 12);
    user_wait(user, 0.5);
    wheel(user, WHEEL_DOWN, 52, 12);
    user_type(user, "s\025b.scene\rr");
    User *other = user_start("b.scene");
    for (const User *each = user; each; each = each == user ? other : NULL) {
        Segment wall = world_shape_at(&each->run->scene.world, 0, instant_at(9)).segment;
        assert_near(vec_distance(wall.b, vec_add((Vec){120, 50}, vec_heading(20, 30))), 0, 1e-9);
    }
    free(user_quit(other));
    free(user_quit(user));
}

TEST(u_takes_back_the_last_change_of_any_kind)
{
    const char *keys[] = {"g", "b", "+", "-", "v"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        name_case("%s", keys[i]);
        User *user = user_start_file("", "ball 9 9 3 4\nball 140 80 0 5");
        user_drag(user, (Spot){10, 5}, (Spot){30, 5});
        char *before = user_scene(user);
        user_type(user, keys[i]);
        user_type(user, "u");
        assert_int_equal(user_count(user, "\nwall") + user_count(user, "\nball"), 3);
        assert_int_equal(user_count(user, "gravity") + user_count(user, "restitution"), 0);
        assert_int_equal(user_count(user, "ball 9 9 3 4 "), 1);
        user_type(user, "r");
        assert_scene_is(user, before);
        free(user_quit(user));
    }
}

TEST(a_spin_that_is_taken_back_after_a_reversal_is_saved_as_it_was_typed)
{
    const char *text = "wall 100 50 140 50 spin=60\nfill 0\n";
    User *user = user_start_file("", text);
    user_type(user, "v");
    wheel(user, WHEEL_UP, 60, 12);
    assert_int_equal(user_count(user, "spin=-30"), 1);
    user_type(user, "u" SAVE_OVER);
    assert_int_equal(user_count(user, "spin=-60"), 1);
    assert_file_is("a.scene", text);
    assert_quits_in_silence(user);
}

TEST(no_undo_or_redo_mends_a_brick)
{
    User *user = user_start_file("", "wall 81 0 81 96 hits=1\nball 20 50 40 0");
    user_click(user, RIGHT_PRESS, 40, 3);
    user_type(user, "u");
    user_wait(user, 2);
    user_type(user, "Uu");
    assert_int_equal(user_count(user, "\nwall"), 0);
    user_type(user, "r");
    assert_int_equal(user_count(user, "hits=1"), 1);
    assert_quits_in_silence(user);
}

TEST(options_that_were_saved_into_the_file_do_not_apply_to_it_again)
{
    User *user = user_start_file("-n 5 --speed 9 --palette fire ", "ball 21 14 20 0\n");
    user_type(user, LAUNCH SAVE_OVER);
    edit_file("a.scene", "palette fire", "# mine\npalette red");
    user_type(user, "r");
    assert_int_equal(user_count(user, "color=#f03c3c"), 6);
    assert_int_equal(user_count(user, " 20 0 radius"), 1);
    assert_quits_in_silence(user);
}

TEST(the_command_at_exit_has_the_seed_that_the_file_states)
{
    User *user = user_start_file("", "seed 7\nfill 9 0 0 160 96\n");
    user_drag(user, (Spot){10, 5}, (Spot){30, 5});
    char *farewell = user_quit(user);
    assert_contains(farewell, "ballbounce --seed 7 /");
    free(farewell);
}

TEST(a_fill_outlives_the_removal_of_another_ball_but_not_of_its_own)
{
    User *user = user_start_file("", "ball 21 14 0 0\nfill 3 100 0 160 96 speed=0\nseed 3\n");
    user_click(user, RIGHT_PRESS, 10, 3);
    user_type(user, SAVE_OVER);
    assert_file_is("a.scene", "# was: ball 21 14 0 0\nfill 3 100 0 160 96 speed=0\nseed 3\n");
    Vec second = user->run->scene.world.balls[1].pos;
    user_click(user, RIGHT_PRESS, (int)(second.x / 2), (int)(second.y / 4));
    user_type(user, SAVE_OVER "r");
    assert_int_equal(user_count(user, "\nball"), 2);
    char *text = read_file("a.scene");
    assert_int_equal(count_in(text, "\nball") + count_in(text, "# was: fill"), 3);
    free(text);
    assert_quits_in_silence(user);
}

TEST(a_saved_clock_says_that_it_stands_still)
{
    User *user = user_start("clock");
    user_type(user, "s\r");
    assert_contains(user->session.notice, "Saved clock-1.scene, where the time stands still");
    assert_quits_in_silence(user);
}

TEST(a_rescue_file_that_the_user_saves_over_is_theirs_to_keep)
{
    User *user = user_start("classic");
    user_drag(user, (Spot){10, 5}, (Spot){30, 5});
    char path[FILE_NAME_SIZE], keys[FILE_NAME_SIZE + 8];
    memcpy(path, session_draft(&user->session)->rescue.path, sizeof path);
    snprintf(keys, sizeof keys, "s\025%s\ry", path);
    user_type(user, keys);
    assert_quits_in_silence(user);
    assert_int_equal(access(path, R_OK), 0);
}

TEST(a_large_scene_is_rescued_after_a_pause_in_editing_or_on_leaving_it)
{
    User *user = user_start("-n 20000 --speed 0 gas");
    const char *path = session_draft(&user->session)->rescue.path;
    user_type(user, " ");
    for (int i = 0; i < 3; i++) {
        user_type(user, i ? "L\r" : "d\rL\r");
        user_wait(user, 0.5);
        assert_string_equal(path, "");
    }
    user_wait(user, 1);
    char *text = read_file(path);
    assert_int_equal(count_in(text, "\nwall"), 3);
    free(text);
    user_type(user, "L\r\t");
    text = read_file(path);
    assert_int_equal(count_in(text, "\nwall"), 4);
    free(text);
    free(user_quit(user));
}

TEST(a_change_to_a_clocks_digit_does_not_outlast_the_run)
{
    User *user = user_start("clock");
    const World *world = &user->run->scene.world;
    Spot at = viewport_cell_at(&user->run->picture.frame.view, world->shapes[0].segment.a);
    user_mouse(user, WHEEL_UP, at.x, at.y);
    assert_int_equal(user_count(user, "spin="), 1);
    user_type(user, "r");
    assert_int_equal(user_count(user, "spin="), 0);
    assert_quits_in_silence(user);
}

TEST(an_unsaved_change_outlasts_a_new_comment_or_spacing_but_not_a_new_number)
{
    const char *lines[] = {"wall 100 50 140 50 # slope", "\twall 100, 50  140, 50\r",
                           "wall 10 050 140 50 # ramp"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        name_case("%s", lines[i]);
        User *user = user_start_file("", "wall 100 50 140 50 # ramp\nfill 0\n");
        wheel(user, WHEEL_UP, 60, 12);
        edit_file("a.scene", "wall 100 50 140 50 # ramp", lines[i]);
        user_type(user, "r");
        assert_int_equal(user_shows(user, "replace your unsaved changes"), i == 2);
        assert_int_equal(user_count(user, "spin=30"), i < 2);
        free(user_quit(user));
    }
}

TEST(a_saved_copy_that_is_put_over_the_open_file_doubles_nothing)
{
    const char *changes[][2] = {{"", ""}, {"", "# mine\n"}, {"azure", "red"}, {" color=azure", ""}};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        User *user = user_start_file("-n 3 ", "ball 20 20 5 5\n");
        user_drag(user, (Spot){10, 17}, (Spot){50, 19});
        user_type(user, "+s\025b.scene\r");
        user_drag(user, (Spot){10, 21}, (Spot){50, 22});
        assert_int_equal(rename("b.scene", "a.scene"), 0);
        edit_file("a.scene", changes[i][0], changes[i][1]);
        user_type(user, "r");
        assert_int_equal(user_count(user, "\nwall"), 2);
        assert_int_equal(user_count(user, "\nball"), 4);
        free(user_quit(user));
    }
}

TEST(a_save_whose_part_an_editor_has_moved_is_still_known_as_a_copy)
{
    User *user = user_start_file("", "fill 0\n");
    user_drag(user, (Spot){10, 17}, (Spot){50, 19});
    user_type(user, "s\025b.scene\r");
    write_file("b.scene", "fill 0\nwall 1 2 3 4\n");
    write_file("a.scene", "fill 0\nwall 1 2 3 4\n");
    user_type(user, "r");
    assert_int_equal(user_count(user, "\nwall"), 1);
    assert_int_equal(user_count(user, "\nwall 1 2 3 4"), 1);
    free(user_quit(user));
}

TEST(a_file_that_is_copied_over_the_save_takes_no_part_away)
{
    User *user = user_start_file("", "fill 0\n");
    user_drag(user, (Spot){10, 17}, (Spot){50, 19});
    user_type(user, "s\025b.scene\r");
    write_file("a.scene", "fill 0\npeg 9 9 2\n");
    write_file("b.scene", "fill 0\npeg 9 9 2\n");
    user_type(user, "r");
    assert_int_equal(user_count(user, "\nwall"), 1);
    free(user_quit(user));
}

TEST(a_wall_that_was_only_spun_does_not_make_the_file_a_saved_copy)
{
    User *user = user_start_file("", "wall 100 50 140 50\nfill 0\n");
    wheel(user, WHEEL_UP, 60, 12);
    user_type(user, "s\025b.scene\r");
    edit_file("a.scene", "", "# mine\n");
    user_type(user, "r");
    assert_int_equal(user_count(user, "spin=30"), 1);
    free(user_quit(user));
}

TEST(the_question_before_overwriting_says_if_the_last_save_has_been_edited)
{
    User *user = user_start("blank");
    user_drag(user, (Spot){10, 5}, (Spot){30, 5});
    user_type(user, "s\025b.scene\rs\025b.scene\r");
    assert_true(user_shows(user, "b.scene exists. Overwrite"));
    edit_file("b.scene", "", "peg 10 10 3\n");
    user_type(user, "ns\025./b.scene\r");
    assert_true(user_shows(user, "b.scene exists, and has been edited. Overwrite"));
    user_type(user, "ys\025b.scene\r");
    assert_true(user_shows(user, "b.scene exists. Overwrite"));
    free(user_quit(user));
}

TEST(a_saved_tap_is_still_found_in_a_file_that_an_editor_has_added_to)
{
    User *user = user_start_in_box("");
    user_type(user, "5");
    user_click(user, PRESS, 40, 5);
    user_type(user, SAVE_OVER);
    edit_file("a.scene", "", "# mine\n");
    assert_quits_in_silence(user);
}

TEST(a_saved_copy_that_is_put_over_the_open_file_keeps_a_later_change_to_a_saved_wall)
{
    User *user = user_start_file("", "ball 20 20 5 5\n");
    user_drag(user, (Spot){10, 17}, (Spot){50, 17});
    user_type(user, "s\025b.scene\r");
    wheel(user, WHEEL_UP, 30, 17);
    assert_int_equal(rename("b.scene", "a.scene"), 0);
    user_type(user, "r");
    assert_int_equal(user_count(user, "\nwall"), 1);
    assert_int_equal(user_count(user, "spin=30"), 1);
    user_type(user, "uur");
    assert_int_equal(user_count(user, "\nwall"), 0);
    free(user_quit(user));
}

TEST(a_line_that_an_undo_has_restored_does_not_make_the_file_a_saved_copy)
{
    User *user = user_start_file("", "wall 100 50 140 50\nfill 0\n");
    user_drag(user, (Spot){10, 17}, (Spot){30, 17});
    wheel(user, WHEEL_UP, 60, 12);
    user_type(user, "s\025b.scene\ru");
    edit_file("a.scene", "", "# mine\n");
    user_type(user, "r");
    assert_int_equal(user_count(user, "\nwall"), 2);
    free(user_quit(user));
}

TEST(u_brings_back_the_very_balls_that_minus_took)
{
    User *user =
        user_start_file("", "ball 21 22 0 0 color=red\nball 61 50 0 0 radius=5 color=teal\n"
                            "ball 101 50 0 0 mass=7 color=blue group=last\n");
    char *before = user_scene(user);
    user_type(user, "--" SAVE_OVER "uUuu");
    assert_scene_is(user, strdup(before));
    user_type(user, "r");
    assert_scene_is(user, before);
    free(user_quit(user));

    user = user_start("cradle");
    uint32_t count = user->run->scene.world.ball_count;
    user_type(user, " -u");
    const Ball *last = &user->run->scene.world.balls[count - 1];
    Spot at = viewport_cell_at(&user_look(user)->frame.view, last->pos);
    user_click(user, RIGHT_PRESS, at.x, at.y);
    user_type(user, "r");
    assert_int_equal(user->run->scene.world.ball_count, count - 1);
    free(user_quit(user));
}

TEST(u_gives_the_balls_the_size_that_plus_took_and_room_for_it)
{
    User *user = user_start("gas");
    const World *world = &user->run->scene.world;
    uint32_t count = world->ball_count;
    user_type(user, "++++++");
    assert_true(world->balls[0].radius < 1.7);
    user_wait(user, 1);
    user_type(user, "uuuuuu");
    assert_int_equal(world->ball_count, count);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(world->balls[i].radius == USUAL_RADIUS);
        for (uint32_t k = 0; k < i; k++)
            assert_true(vec_distance(world->balls[i].pos, world->balls[k].pos) > 3.999);
    }
    assert_quits_in_silence(user);
}

TEST(a_restart_writes_the_rescue_file_again_only_if_an_editor_has_changed_the_scene)
{
    User *user = user_start_file("", "ball 21 22 0 0\n");
    const char *path = session_draft(&user->session)->rescue.path;
    user_drag(user, (Spot){10, 15}, (Spot){30, 15});
    write_file(path, "untouched");
    user_type(user, "r");
    assert_file_is(path, "untouched");
    edit_file("a.scene", "21", "31");
    user_type(user, "r");
    char *text = read_file(path);
    assert_contains(text, "ball 31 22");
    free(text);
    free(user_quit(user));
}

TEST(a_wall_that_is_drawn_saved_and_taken_back_leaves_no_trace_in_the_file)
{
    const char *text = "ball 9 9 0 0 color=red\n";
    User *user = user_start_file("", text);
    user_drag(user, (Spot){20, 8}, (Spot){60, 8});
    user_type(user, SAVE_OVER "u" SAVE_OVER);
    assert_file_is("a.scene", text);
    assert_quits_in_silence(user);
}

TEST(a_ball_that_minus_took_comes_back_to_a_free_place_and_never_twice)
{
    User *user = user_start_file("", "ball 30 50 10 0\nball 50 50 0 0\n");
    const World *world = &user->run->scene.world;
    user_type(user, " -" RIGHT RIGHT "u");
    assert_int_equal(world->ball_count, 2);
    assert_true(vec_distance(world->balls[0].pos, world->balls[1].pos) > 3.999);
    user_type(user, "U" SAVE_OVER);
    edit_file("a.scene", "# was: ", "");
    user_type(user, "ru");
    assert_int_equal(world->ball_count, 2);
    free(user_quit(user));
}

TEST(a_redo_over_a_later_change_of_the_same_wall_restarts_as_it_plays)
{
    const char *saves[] = {"", SAVE_OVER};
    const char *keys[] = {"U", "Uu", "Uuu"};
    const double spins[] = {60, 0, 30};
    for (size_t i = 0; i < COUNT_OF(saves) * COUNT_OF(keys); i++) {
        name_case("%s, saved: %d", keys[i / 2], (int)i % 2);
        User *user = user_start_file("", "wall 100 50 140 50 spin=30\nfill 0\n");
        user_type(user, " ");
        wheel(user, WHEEL_UP, 60, 12);
        user_type(user, saves[i % 2]);
        user_type(user, "u");
        wheel(user, WHEEL_DOWN, 60, 12);
        user_type(user, keys[i / 2]);
        assert_near(user->run->scene.world.bodies[0].motion.spin, spins[i / 2], 0);
        user_type(user, "r");
        assert_near(user->run->scene.world.bodies[0].motion.spin, spins[i / 2], 0);
        free(user_quit(user));
    }
}

RUN_TESTS(AT_HOME(a_redo_over_a_later_change_of_the_same_wall_restarts_as_it_plays),
          AT_HOME(a_ball_that_minus_took_comes_back_to_a_free_place_and_never_twice),
          AT_HOME(the_file_is_the_truth_about_all_that_was_saved),
          AT_HOME(saving_twice_or_undoing_what_was_saved_changes_only_its_own_lines),
          AT_HOME(a_wall_that_is_stopped_at_a_slant_restarts_and_saves_at_that_slant),
          AT_HOME(u_takes_back_the_last_change_of_any_kind),
          AT_HOME(a_spin_that_is_taken_back_after_a_reversal_is_saved_as_it_was_typed),
          AT_HOME(no_undo_or_redo_mends_a_brick),
          AT_HOME(options_that_were_saved_into_the_file_do_not_apply_to_it_again),
          AT_HOME(the_command_at_exit_has_the_seed_that_the_file_states),
          AT_HOME(a_fill_outlives_the_removal_of_another_ball_but_not_of_its_own),
          AT_HOME(a_saved_clock_says_that_it_stands_still),
          AT_HOME(a_rescue_file_that_the_user_saves_over_is_theirs_to_keep),
          AT_HOME(a_large_scene_is_rescued_after_a_pause_in_editing_or_on_leaving_it),
          AT_HOME(a_change_to_a_clocks_digit_does_not_outlast_the_run),
          AT_HOME(an_unsaved_change_outlasts_a_new_comment_or_spacing_but_not_a_new_number),
          AT_HOME(a_saved_copy_that_is_put_over_the_open_file_doubles_nothing),
          AT_HOME(a_save_whose_part_an_editor_has_moved_is_still_known_as_a_copy),
          AT_HOME(a_file_that_is_copied_over_the_save_takes_no_part_away),
          AT_HOME(a_wall_that_was_only_spun_does_not_make_the_file_a_saved_copy),
          AT_HOME(the_question_before_overwriting_says_if_the_last_save_has_been_edited),
          AT_HOME(a_saved_tap_is_still_found_in_a_file_that_an_editor_has_added_to),
          AT_HOME(a_saved_copy_that_is_put_over_the_open_file_keeps_a_later_change_to_a_saved_wall),
          AT_HOME(a_line_that_an_undo_has_restored_does_not_make_the_file_a_saved_copy),
          AT_HOME(u_brings_back_the_very_balls_that_minus_took),
          AT_HOME(u_gives_the_balls_the_size_that_plus_took_and_room_for_it),
          AT_HOME(a_restart_writes_the_rescue_file_again_only_if_an_editor_has_changed_the_scene),
          AT_HOME(a_wall_that_is_drawn_saved_and_taken_back_leaves_no_trace_in_the_file))
