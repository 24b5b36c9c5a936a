/* Playing with the mouse, and with the keys that stand in for it. */
#include "app/live/help.h"

#include "app/live/keys.h"
#include "support.h"
#include "user.h"

static void play(User *user, double seconds)
{
    for (int i = 0; i < (int)round(seconds * 30); i++)
        user_stall(user, 1.0 / 30);
}

static Ball ball_of(const User *user, uint32_t index)
{
    return world_ball_at(&user->run->scene.world, index, user->run->sim.now);
}

/* Draws so many degrees of a circle about (80, 48), clockwise from `from`. */
static void draw_arc(User *user, double radius, int from, int sweep)
{
    Spot at = {0, 0};
    for (int i = 0; i <= sweep; i += 2) {
        Vec point = vec_add((Vec){80, 48}, vec_polar(radius, (from + i) * PI / 180));
        at = (Spot){(int)(point.x / 2), (int)(point.y / 4)};
        user_mouse(user, i ? MOVE : PRESS, at.x, at.y);
    }
    user_let_go(user, PRESS, at.x, at.y);
}

TEST(a_click_drops_and_a_hold_pours_and_neither_leaves_a_rescue_file)
{
    User *user = user_start_in_box("");
    assert_true(user_shows(user, "Click to drop a ball"));
    user_click(user, PRESS, 20, 5);
    assert_true(vec_equal(ball_of(user, 0).pos, (Vec){41, 22}));
    user_mouse(user, PRESS, 60, 5);
    play(user, 2.35);
    user_let_go(user, PRESS, 60, 5);
    play(user, 1);
    uint32_t poured = user->run->scene.world.ball_count;
    assert_in_range(poured, 18, 19);
    user_type(user, "u");
    assert_int_equal(user->run->scene.world.ball_count, 1);
    user_type(user, "u");
    assert_false(user_shows(user, "Click to drop a ball"));
    user_type(user, "UUr");
    play(user, 2.3);
    assert_int_equal(user->run->scene.world.ball_count, poured);
    assert_quits_in_silence(user);
}

TEST(a_stroke_is_one_smooth_chain_that_closes_and_holds_a_ball)
{
    User *user = user_start_in_box("");
    const World *world = &user->run->scene.world;
    draw_arc(user, 36, 0, 354);
    assert_int_equal(world->body_count, 1);
    assert_in_range(world->shape_count, 12, 40);
    assert_true(
        vec_equal(world->shapes[0].segment.a, world->shapes[world->shape_count - 1].segment.b));
    for (uint32_t i = 0; i < world->shape_count; i++)
        assert_near(vec_distance(world->shapes[i].segment.b, (Vec){80, 48}), 36, 2.3);
    user_click(user, PRESS, 30, 9);
    user_mouse(user, WHEEL_UP, 57, 12);
    play(user, 10);
    assert_true(world->bodies[0].motion.spin == 30 &&
                vec_distance(ball_of(user, 0).pos, (Vec){80, 48}) < 36);
    user_type(user, "uuu");
    assert_int_equal(user_count(user, "\nwall"), 0);
    free(user_quit(user));
}

TEST(a_drawn_ramp_has_no_steps_a_corner_stays_and_a_shaky_line_is_straight)
{
    User *user = user_start_in_box("");
    const World *world = &user->run->scene.world;
    for (int x = 5; x <= 70; x++)
        user_mouse(user, x > 5 ? MOVE : PRESS, x, (int)(2 + 1.6 * sqrt(x - 5)));
    user_let_go(user, PRESS, 70, 14);
    assert_in_range(world->shape_count, 3, 14);
    for (uint32_t i = 0; i < world->shape_count; i++)
        assert_true(world->shapes[i].segment.b.y > world->shapes[i].segment.a.y);
    uint32_t ramp = world->shape_count;
    for (int x = 10; x <= 70; x++)
        user_mouse(user, x > 10 ? MOVE : PRESS, x, 20 + (x / 5 % 3 == 1));
    user_let_go(user, PRESS, 70, 20);
    assert_int_equal(world->shape_count, ramp + 1);
    user_mouse(user, PRESS, 50, 1);
    user_mouse(user, MOVE, 60, 7);
    user_let_go(user, PRESS, 70, 1);
    assert_int_equal(world->shape_count, ramp + 3);
    assert_near(vec_distance(world->shapes[ramp + 1].segment.b, (Vec){121, 30}), 0, 1.2);
    free(user_quit(user));
}

TEST(a_ball_is_carried_thrown_and_shot_in_the_run_but_not_in_the_start)
{
    write_file("a.scene", "ball 41 22 0 0 radius=3\nball 100 50 0 0\nwall 70 0 70 96");
    User *user = user_start("a.scene");
    user_mouse(user, PRESS, 20, 5);
    user_mouse(user, MOVE, 45, 12);
    play(user, 0.5);
    assert_near(vec_distance(ball_of(user, 0).pos, (Vec){91, 50}), 0, 0.01);
    for (int x = 46; x <= 51; x++) {
        user_mouse(user, MOVE, x, 12);
        play(user, 1.0 / 30);
    }
    user_let_go(user, PRESS, 51, 12);
    assert_near(ball_of(user, 0).vel.x, 60, 10);
    assert_true(ball_of(user, 1).vel.x > 10);
    user_type(user, "u");
    assert_true(vec_equal(ball_of(user, 0).pos, (Vec){41, 22}) && ball_of(user, 0).vel.x == 0);

    user_mouse(user, RIGHT_PRESS, 20, 5);
    user_mouse(user, RIGHT_MOVE, 20, 12);
    assert_true(user_shows(user, "speed 80"));
    user_let_go(user, RIGHT_PRESS, 20, 12);
    assert_near(ball_of(user, 0).vel.y, 80, 1e-9);
    assert_int_equal(user->run->scene.world.ball_count, 2);
    play(user, 1);
    user_type(user, "r");
    assert_int_equal(user_count(user, "ball 41 22 0 0"), 1);
    assert_quits_in_silence(user);
}

TEST(what_is_removed_or_spun_is_saved_with_the_old_line_as_a_comment)
{
    write_file("a.scene", "ball 41 22 0 0\nball 9 9 0 0\nwall 100 50 140 50\npeg 61 70 5\n");
    User *user = user_start("a.scene");
    user_click(user, RIGHT_PRESS, 20, 5);
    user_click(user, RIGHT_PRESS, 30, 17);
    for (int i = 0; i < 3; i++) {
        user_mouse(user, WHEEL_DOWN, 52, 12);
        play(user, 1);
    }
    assert_true(draft_count_unsaved(session_draft(&user->session)) > 0);
    user_type(user, "bs\025b.scene\r");
    char *text = read_file("b.scene");
    assert_contains(text, "# was: ball 41 22 0 0\nball 9 9 0 0\n# was: wall 100 50 140 50\nwall "
                          "100 50 140 50 spin=-90 pivot-x=120 pivot-y=50\n# was: peg 61 70 5\n");
    assert_contains(text, "restitution 0.6\n");
    user_type(user, "ruuuuuu");
    assert_int_equal(user_count(user, "ball 41 22") + user_count(user, "peg 61"), 2);
    assert_int_equal(user_count(user, "spin") + user_count(user, "restitution"), 0);
    free(text);
    free(user_quit(user));
}

TEST(the_cursor_drops_spins_and_removes)
{
    User *user = user_start_in_box("--no-mouse ");
    assert_true(user_shows(user, "o drops a ball"));
    user_type(user, " do");
    assert_int_equal(user_count(user, "ball 81 50"), 1);
    user_type(user, "xJ\rLL\rH>>");
    assert_int_equal(user_count(user, "\nball"), 0);
    assert_int_equal(user_count(user, "wall 81 70 101 70 color=azure spin=60"), 1);
    user_type(user, "x");
    assert_int_equal(user_count(user, "\nwall"), 0);
    assert_quits_in_silence(user);
}

TEST(g_and_b_make_a_pile_and_an_idle_key_points_to_the_help_which_pages)
{
    User *user = user_start_on("-n 40 gas", display_of(40, 10, CHARSET_ASCII));
    user_type(user, "gb");
    user_wait(user, 20);
    for (uint32_t i = 0; i < 40; i++)
        assert_true(ball_of(user, i).pos.y > 70);
    user_type(user, "z");
    assert_true(user_shows(user, "? shows the keys"));
    user_type(user, "\033[15~");
    assert_false(user_shows(user, "? shows the keys"));
    user_type(user, "h");
    assert_true(user_shows(user, "q quit") && user_shows(user, "? for more") &&
                !user_shows(user, "save the scene"));
    for (int page = 1; page < help_pages((Size){40, 10}); page++)
        user_type(user, "?");
    assert_true(user_shows(user, "save the scene") && !user_shows(user, "? for more"));
    user_type(user, "?");
    assert_false(user_shows(user, "save the scene"));
    assert_int_equal(help_pages((Size){80, 24}), 1);
    free(user_quit(user));
}

TEST(m_goes_through_the_plots_that_suit_and_then_off)
{
    const char *labels[] = {"Maxwell", " x ", "y, which", "time in seconds"};
    User *user = user_start("gas");
    user_wait(user, 1);
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        user_type(user, "m");
        assert_true(user_shows(user, labels[i]) && user_shows(user, "pressure"));
    }
    user_type(user, "m");
    assert_false(user_shows(user, "pressure"));
    free(user_quit(user));
    user = user_start("--plot portrait gas");
    user_wait(user, 1);
    assert_true(user_shows(user, "along the walls") && user->run->tally.point_count > 0);
    free(user_quit(user));
}

TEST(a_change_in_the_past_keeps_the_later_removals_and_spins)
{
    write_file("a.scene", "wall 20 30 70 30\nwall 90 30 140 30\nball 9 70 0 0\nball 41 70 0 0");
    User *user = user_start("a.scene");
    user_wait(user, 2);
    user_click(user, RIGHT_PRESS, 20, 7);
    user_click(user, RIGHT_PRESS, 20, 17);
    user_mouse(user, WHEEL_UP, 55, 7);
    user_wait(user, 0.2);
    user_mouse(user, WHEEL_UP, 55, 7);
    user_type(user, LEFT);
    assert_int_equal(user_count(user, "\nwall"), 2);
    user_click(user, PRESS, 70, 20);
    user_type(user, "r");
    assert_int_equal(user_count(user, "\nwall"), 1);
    assert_int_equal(user_count(user, "spin=60") + user_count(user, "ball 141 82") -
                         user_count(user, "ball 41"),
                     2);
    user_type(user, "uuuuu");
    assert_contains(user->session.notice, "Took back");
    assert_int_equal(
        user_count(user, "\nwall") + user_count(user, "ball 41") - user_count(user, "spin"), 3);
    free(user_quit(user));
}

TEST(every_key_is_on_one_screen_of_help_and_escape_drops_a_stroke)
{
    User *user = user_start_in_box("");
    user_type(user, "?");
    for (size_t i = 0; i < BINDING_COUNT; i++)
        assert_true(user_shows(user, BINDINGS[i].help));
    user_mouse(user, PRESS, 10, 10);
    user_mouse(user, MOVE, 40, 12);
    user_type(user, "\033");
    user_let_go(user, PRESS, 40, 12);
    assert_int_equal(user_count(user, "wall"), 0);
    free(user_quit(user));
}

TEST(minus_takes_back_what_plus_added_among_poured_balls_and_then_says_how_to_go_on)
{
    write_file("a.scene", "fill 2 0 0 160 96 every=0.1");
    User *user = user_start("a.scene");
    user_wait(user, 1);
    user_type(user, "+-");
    assert_string_equal(user->session.notice, "2 balls");
    user_type(user, "-");
    assert_string_equal(user->session.notice, "2 balls; a right click removes any ball");
    user_type(user, "r");
    user_wait(user, 1);
    assert_int_equal(user->run->scene.world.ball_count, 2);
    free(user_quit(user));
}

TEST(a_burst_of_wheel_reports_is_one_notch_and_one_undo)
{
    write_file("a.scene", "wall 100 50 140 50");
    User *user = user_start("a.scene");
    const int reports[] = {3, 9, 96};
    for (int notch = 0; notch < 3; notch++) {
        for (int i = 0; i < reports[notch]; i++) {
            user_mouse(user, WHEEL_UP, 52, 12);
            user_stall(user, notch * 0.008);
        }
        for (int tail = 1; notch == 2 && tail <= 6; tail++) {
            user_stall(user, 0.03 * tail);
            user_mouse(user, WHEEL_UP, 52, 12);
        }
        assert_near(user->run->scene.world.bodies[0].motion.spin, 30 * (notch + 1), 0);
        assert_contains(user->session.notice, "Spin");
        user_stall(user, 0.15);
    }
    user_type(user, "u");
    assert_near(user->run->scene.world.bodies[0].motion.spin, 60, 0);
    free(user_quit(user));
}

TEST(scrolling_that_comes_as_arrows_leaves_the_pace_alone)
{
    User *user = user_start("--no-mouse");
    user_type(user, "\033[A");
    user_wait(user, 0.2);
    for (int notch = 0; notch < 3; notch++) {
        user_type(user, notch ? "\033[A\033[A\033[A\033[A\033[A" : "\033OB\033OB\033OB");
        user_wait(user, 0.2);
    }
    assert_near(user->session.playback.pace, 2, 0);
    free(user_quit(user));
}

TEST(a_click_or_the_wheel_ends_the_screensaver_and_motion_does_not)
{
    const int presses[] = {PRESS, 1, RIGHT_PRESS, WHEEL_DOWN};
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        User *user = user_start("-S");
        user_mouse(user, MOVE + 3, 5, 5);
        user_mouse(user, MOVE, 6, 5);
        user_let_go(user, PRESS, 6, 5);
        assert_false(user->session.quitting);
        user_mouse(user, presses[i], 6, 5);
        assert_true(user->session.quitting);
        free(user_quit(user));
    }
}

RUN_TESTS(AT_HOME(a_click_drops_and_a_hold_pours_and_neither_leaves_a_rescue_file),
          AT_HOME(a_stroke_is_one_smooth_chain_that_closes_and_holds_a_ball),
          AT_HOME(a_drawn_ramp_has_no_steps_a_corner_stays_and_a_shaky_line_is_straight),
          AT_HOME(a_ball_is_carried_thrown_and_shot_in_the_run_but_not_in_the_start),
          AT_HOME(what_is_removed_or_spun_is_saved_with_the_old_line_as_a_comment),
          AT_HOME(the_cursor_drops_spins_and_removes),
          AT_HOME(g_and_b_make_a_pile_and_an_idle_key_points_to_the_help_which_pages),
          AT_HOME(m_goes_through_the_plots_that_suit_and_then_off),
          AT_HOME(a_change_in_the_past_keeps_the_later_removals_and_spins),
          AT_HOME(every_key_is_on_one_screen_of_help_and_escape_drops_a_stroke),
          AT_HOME(minus_takes_back_what_plus_added_among_poured_balls_and_then_says_how_to_go_on),
          AT_HOME(a_burst_of_wheel_reports_is_one_notch_and_one_undo),
          AT_HOME(scrolling_that_comes_as_arrows_leaves_the_pace_alone),
          AT_HOME(a_click_or_the_wheel_ends_the_screensaver_and_motion_does_not))
