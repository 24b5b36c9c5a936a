/* The tools of the left button, by the mouse and by the keyboard's cursor. */
#include "support.h"
#include "user.h"

#define BOX "gravity 60\nrestitution 0.6\nfill 0\n"

static Spot cell_of(const User *user, double x, double y)
{
    return viewport_cell_at(&user->run->picture.frame.view, (Vec){x, y});
}

/* These take places in the world. */
static void drag(User *user, double x0, double y0, double x1, double y1)
{
    user_drag(user, cell_of(user, x0, y0), cell_of(user, x1, y1));
}

static void click(User *user, double x, double y)
{
    user_click(user, PRESS, cell_of(user, x, y).x, cell_of(user, x, y).y);
}

static int cells_in_role(User *user, Role role, Color color)
{
    const Canvas *frame = &user_look(user)->frame;
    int count = 0;
    for (uint32_t i = 0; i < canvas_size(frame); i++)
        count += frame->cells[i].ink.role == role && frame->cells[i].ink.color == color;
    return count;
}

static char *saved_text(User *user)
{
    remove("b.scene");
    user_type(user, "s\025b.scene\r");
    return read_file("b.scene");
}

static void assert_numbers_are_round(const char *text)
{
    for (const char *point = text; (point = strchr(point, '.')); point++)
        if (strspn(point + 1, "0123456789") > 2)
            fail_msg("%s", text);
}

TEST(the_bar_fits_can_be_clicked_and_lies_under_the_world)
{
    User *user = user_start("classic");
    const Viewport *view = &user->run->picture.frame.view;
    assert_false(user_shows(user, "Bumper"));
    user_type(user, "5");
    assert_true(user_shows(
        user, " 1 Draw 2 Move 3 Erase 4 Shoot[5 Tap]6 Drain 7 Brick 8 Bumper 9 Wheel 0 Goal"));
    user_wait(user, 6);
    assert_true(user_shows(user, "Tap: click for balls"));
    assert_int_equal(view->last.y / CELL_DOTS_Y, 21);
    user_click(user, PRESS, 64, 23);
    assert_true(user_shows(user, "[9 Wheel]") && user_shows(user, "Wheel: "));
    user_type(user, "r");
    assert_true(user_shows(user, "[9 Wheel]"));
    session_resize(&user->session, display_of(32, 12, CHARSET_ASCII));
    assert_true(user_shows(user, "[9W]0G") && view->last.y / CELL_DOTS_Y < 10);
    user_type(user, "\033\033");
    assert_false(user_shows(user, "0G"));
    assert_quits_in_silence(user);

    user = user_start("blank");
    view = &user->run->picture.frame.view;
    assert_true(user_shows(user, "[1 Draw]"));
    assert_true(view->first.x == 0 && view->last.x == 159 && view->first.y == 0 &&
                view->last.y == 87);
    assert_quits_in_silence(user);
    user = user_start("puzzle");
    user_type(user, "5\r5");
    assert_false(user_shows(user, "Bumper"));
    assert_quits_in_silence(user);
}

static const struct {
    const char *key, *click, *drag;
    Color color;
} parts[] = {
    {"5", "every=0.8 speed=10 angle=90 radius=2.5", "speed=55 angle=0", 0x10b4d8},
    {"6", "peg 82 46 4 absorb=on", "wall 82 46 126 46 absorb=on", 0x8a5cf6},
    {"7", "wall 76 44 88 44 88 48 76 48 76 44 color=orange hits=3", "126 46 color=orange hits=3",
     0xf87c14},
    {"8", "peg 82 46 4 kick=80", "wall 82 46 126 46 kick=80", 0xdcb000},
    {"9", "wall 70 46 94 46 82 46 82 34 82 58 color=magenta spin=90 pivot-x=82 pivot-y=46",
     "wall 38 46 126 46 82 46", 0xdc48e0},
    {"0", "peg 82 46 4 goal=on", "wall 82 46 126 46 goal=on", 0x10bc94},
};

TEST(each_part_shows_first_and_is_one_round_line_that_is_undone_rewound_and_rescued)
{
    for (size_t i = 0; i < 2 * COUNT_OF(parts); i++) {
        name_case("%s, %d", parts[i / 2].key, (int)i % 2);
        User *user = user_start("blank");
        const char *line = i % 2 ? parts[i / 2].drag : parts[i / 2].click;
        char *empty = user_scene(user);
        user_wait(user, 1.5);
        user_type(user, parts[i / 2].key);
        user_mouse(user, PRESS, 37, 10);
        user_mouse(user, MOVE, i % 2 ? 57 : 37, 10);
        user_wait(user, 0.5);
        assert_true(cells_in_role(user, ROLE_GUIDE, parts[i / 2].color) > 3);
        assert_scene_is(user, strdup(empty));
        user_let_go(user, PRESS, i % 2 ? 57 : 37, 10);
        assert_true(cells_in_role(user, ROLE_WALL, parts[i / 2].color) > 3);
        assert_true(draft_count_unsaved(session_draft(&user->session)) > 0);
        char *text = saved_text(user);
        assert_contains(text, line);
        assert_numbers_are_round(text);
        user_type(user, LEFT);
        assert_scene_is(user, strdup(empty));
        user_type(user, RIGHT);
        assert_true(cells_in_role(user, ROLE_WALL, parts[i / 2].color) > 3);
        user_type(user, "u");
        assert_scene_is(user, empty);
        free(text);
        free(user_quit(user));
    }
}

TEST(the_cursor_makes_the_same_parts_as_the_mouse)
{
    for (size_t i = 0; i < 3 * COUNT_OF(parts); i++) {
        name_case("%s, %d", parts[i / 3].key, (int)i % 3);
        User *user = user_start("--no-mouse blank");
        user_type(user, " dhhhkk");
        user_type(user, parts[i / 3].key);
        assert_true(cells_in_role(user, ROLE_GUIDE, parts[i / 3].color) > 3);
        user_type(user, (const char *[]){"o", "\r\r", "\rLLLL\r\r"}[i % 3]);
        char *text = saved_text(user);
        assert_contains(text, i % 3 == 2 ? parts[i / 3].drag : parts[i / 3].click);
        assert_int_equal(
            count_in(text, "\nwall") + count_in(text, "\npeg") + count_in(text, "\nfill inf"), 1);
        free(text);
        free(user_quit(user));
    }
    User *user = user_start_file("", "wall 70 50 90 50\npeg 120 76 3\nball 124 54 0 0");
    user_type(user, "d2\rJ\r");
    assert_int_equal(user_count(user, "wall 70 72 90 72"), 1);
    user_type(user, "3\rLLLL\r");
    assert_int_equal(user_count(user, "\nwall") + user_count(user, "\npeg"), 0);
    user_type(user, "4K\rH\r");
    assert_true(user->run->scene.world.balls->vel.x < -20 && user_shows(user, "Shots: 1"));
    free(user_quit(user));
}

TEST(strokes_take_the_colours_in_turn_unless_the_walls_have_one)
{
    User *user = user_start_file("", "wall 0 9 9 9 color=lime\n" BOX);
    drag(user, 20, 20, 60, 20);
    drag(user, 20, 40, 60, 40);
    assert_true(user_count(user, "22 color=red\n") && user_count(user, "42 color=azure\n"));
    free(user_quit(user));
    user = user_start("--wall-color white blank");
    drag(user, 20, 20, 60, 20);
    assert_int_equal(user_count(user, "color="), 0);
    free(user_quit(user));
}

TEST(a_carried_wall_meets_nothing_on_its_way_and_keeps_its_motion)
{
    User *user =
        user_start_file("", "wall 20.1 20 20.1 70 spin=5 pivot-x=20.1 pivot-y=30\n"
                            "ball 80 45 0 0\nball 158 45 0 0\narc 60 85 9 0 180 swing-x=4");
    user_type(user, "2");
    Spot from = cell_of(user, 20, 45);
    user_mouse(user, PRESS, from.x, from.y);
    for (int x = from.x; x < 80; x += 3) {
        user_mouse(user, MOVE, x, from.y);
        user_wait(user, 0.03);
    }
    assert_true(cells_in_role(user, ROLE_MARK, 0xf87c14) > 5);
    user_let_go(user, PRESS, from.x + 44, from.y);
    drag(user, 62, 94, 62, 50);
    assert_int_equal(user_count(user, "ball 80 45 0 0") + user_count(user, "ball 158 45 0 0"), 2);
    char *text = saved_text(user);
    assert_contains(text, "\nwall 116.1 20 116.1 70 spin=5 pivot-x=116.1 pivot-y=30\n");
    assert_contains(text, "\narc 60 41 9 0 180 swing-x=4 period=4\n");
    user_type(user, "uu");
    assert_int_equal(user_count(user, "pivot-x=20.1 pivot-y=30") + user_count(user, "arc 60 85"),
                     2);
    free(text);
    free(user_quit(user));
}

TEST(a_wall_that_has_been_moved_spins_about_its_new_middle)
{
    User *user = user_start_file("", "wall 20 20 60 20\nfill 0");
    user_type(user, "2");
    drag(user, 40, 20, 100, 20);
    user_mouse(user, WHEEL_UP, cell_of(user, 100, 20).x, cell_of(user, 100, 20).y);
    assert_int_equal(user_count(user, "wall 79 20 119 20 spin=30 pivot-x=99 pivot-y=20"), 1);
    free(user_quit(user));
}

TEST(a_tap_is_moved_and_erased_and_both_are_work_to_keep)
{
    User *user =
        user_start_file("", "fill inf 37 17 43 23 every=1 speed=0 color=red\nfill 0\ngravity 30");
    const World *world = &user->run->scene.world;
    user_type(user, "2");
    user_wait(user, 2.5);
    drag(user, 40, 20, 100, 20);
    assert_true(world->ball_count == 3 && draft_count_unsaved(session_draft(&user->session)) > 0);
    user_wait(user, 0.6);
    assert_near(world->balls[3].pos.x, 99, 1.01);
    char *text = saved_text(user);
    assert_contains(text, "\nfill inf 96 17 102 23 every=1 speed=0 radius=2 color=#f03c3c\n");
    user_click(user, RIGHT_PRESS, cell_of(user, 101, 20).x, cell_of(user, 101, 20).y);
    assert_true(world->tap_count == 0 && draft_count_unsaved(session_draft(&user->session)) > 0);
    user_type(user, "uu");
    assert_int_equal(user_count(user, "fill inf 37 17 43 23"), 1);
    free(text);
    free(user_quit(user));
}

TEST(a_sweep_shows_all_that_it_crosses_and_takes_it_in_one_edit)
{
    User *user = user_start_file(
        "", "wall 30 9 30 80\npeg 60 48 3\nball 80 48 0 0\nwall 100 9 100 80 spin=1\n"
            "fill inf 120 48 120 48 every=9 delay=99\nwall 9 90 150 90\nball 80 20 0 0");
    user_type(user, "3");
    user_wait(user, 1.5);
    Spot from = cell_of(user, 9, 48), to = cell_of(user, 150, 48);
    user_mouse(user, PRESS, from.x, from.y);
    user_mouse(user, MOVE, to.x, to.y);
    assert_true(cells_in_role(user, ROLE_MARK, 0xf03c3c) > 40);
    assert_int_equal(user_count(user, "\nwall"), 3);
    user_let_go(user, PRESS, to.x, to.y);
    for (const char *const *keys = (const char *[]){"u", "U", LEFT, RIGHT, "ru", "Ur", NULL}; *keys;
         keys++) {
        name_case("%s", *keys);
        int before = user_count(user, "\nwall") + user_count(user, "\nball") +
                     user_count(user, "\npeg") + user_count(user, "\nfill");
        user_type(user, *keys);
        int after = user_count(user, "\nwall") + user_count(user, "\nball") +
                    user_count(user, "\npeg") + user_count(user, "\nfill");
        assert_true((before == 2 && after == 7) || (before == 7 && after == 2));
    }
    free(user_quit(user));
}

/* A drain on the side keeps the box from filling up. */
TEST(a_tap_never_blocks_itself_wherever_it_is_put_and_aimed)
{
    const char *laws[] = {BOX, "fill 0\n", "drag 2\ngravity 5\nfill 0\n",
                          "gravity 60\nrestitution 0\nfill 0\n"};
    const double drags[][4] = {{80, 20, 80, 20}, {80, 95, 80, 95}, {0, 0, 0, 0},
                               {80, 60, 80, 40}, {80, 50, 80, 50}, {80, 90, 80, 95},
                               {80, 44, 80, 44}};
    for (size_t i = 0; i < COUNT_OF(laws) * COUNT_OF(drags); i++) {
        char text[200];
        const double *way = drags[i % COUNT_OF(drags)];
        snprintf(text, sizeof text, "%swall 70 50 90 50", laws[i / COUNT_OF(drags)]);
        name_case("%d", (int)i);
        User *user = user_start_file("", text);
        user_type(user, "5");
        drag(user, way[0], way[1], way[2], way[3]);
        user_wait(user, 10);
        const World *world = &user->run->scene.world;
        assert_true(world->ball_count >= 6 && world->ball_count + 2 >= world->taps->turn);
        free(user_quit(user));
    }
}

TEST(arrivals_are_counted_where_there_is_a_goal_and_go_back_with_the_time)
{
    User *user = user_start("blank");
    user_type(user, "5");
    click(user, 80, 70);
    assert_false(user_shows(user, "Arrived"));
    user_type(user, "0");
    drag(user, 60, 90, 100, 90);
    assert_true(user_shows(user, "Arrived: 0"));
    user_wait(user, 10);
    session_resize(&user->session, display_of(50, 20, CHARSET_ASCII));
    assert_true(user_shows(user, "Arrived: 12 "));
    session_resize(&user->session, display_of(80, 24, CHARSET_ASCII));
    user_type(user, LEFT LEFT LEFT LEFT);
    assert_true(user_shows(user, "Arrived: 7 "));
    free(user_quit(user));
}

TEST(pool_counts_the_shots_keeps_its_white_ball_and_ends_with_the_last_other)
{
    for (user_seed = 1; user_seed <= 10; user_seed++) {
        name_case("%d", (int)user_seed);
        User *user = user_start("pool");
        const World *world = &user->run->scene.world;
        Random random = {user_seed};
        uint32_t shots = 0;
        assert_true(user_shows(user, "[4 Shoot]") && user_shows(user, "Shots: 0"));
        for (user_wait(user, 15); !sim_has_ended(&user->run->sim); user_wait(user, 3)) {
            Vec from = world_ball_at(world, random_below(&random, world->ball_count),
                                     user->run->sim.now)
                           .pos,
                to = random_point(&random, world_box(world));
            shots += !spot_equal(cell_of(user, from.x, from.y), cell_of(user, to.x, to.y));
            drag(user, from.x, from.y, to.x, to.y);
            assert_in_range(shots, 0, 300);
        }
        char verdict[40];
        snprintf(verdict, sizeof verdict, "Cleared in %u shots", shots);
        assert_true(world->ball_count == 1 && world->numbers[0] == 1 && user_shows(user, verdict));
        user_type(user, "u");
        assert_int_equal(user->run->scene.shots, shots - 1);
        user_type(user, "r");
        assert_true(world->ball_count == 16 && user_shows(user, "Shots: 0"));
        assert_quits_in_silence(user);
    }
}

TEST(a_tap_steps_aside_for_a_part_and_back_with_one_undo)
{
    User *user = user_start("blank");
    user_type(user, "5");
    click(user, 80, 40);
    user_wait(user, 1.5);
    char *before = saved_text(user);
    user_type(user, "8");
    click(user, 80, 40);
    user_wait(user, 4);
    char *after = saved_text(user);
    assert_numbers_are_round(after);
    assert_int_equal(user->run->scene.world.ball_count, 7);
    assert_null(strstr(after, strstr(before, "fill inf")));
    user_type(user, "u");
    free(after);
    assert_string_equal(after = saved_text(user), before);
    free(before);
    free(after);
    free(user_quit(user));
}

TEST(a_saved_game_of_pool_opens_with_shoot_and_a_drag_on_the_cloth_shoots_the_white)
{
    User *user = user_start("pool");
    free(saved_text(user));
    assert_quits_in_silence(user);
    user = user_start("--paused b.scene");
    assert_true(user_shows(user, "[4 Shoot]"));
    drag(user, 60, 20, 60, 50);
    const World *world = &user->run->scene.world;
    assert_true(world->ball_count == 16 && world->balls->vel.x == 0 && world->balls->vel.y > 60);
    assert_quits_in_silence(user);
}

TEST(in_ascii_the_middle_pockets_show_over_the_cushions)
{
    User *user = user_start_on("pool", (Display){{80, 24}, CHARSET_ASCII, .cell_aspect = 2});
    assert_true(user_look(user)->frame.cells[40].glyph == 'x' &&
                user_look(user)->frame.cells[20].glyph == '-');
    assert_quits_in_silence(user);
}

TEST(a_launch_counts_as_a_shot_and_a_narrow_window_shows_both_the_count_and_the_hint)
{
    User *user = user_start_on("blank", display_of(62, 24, CHARSET_BLOCKS));
    user_type(user, "4");
    user_drag(user, (Spot){10, 10}, (Spot){20, 5});
    user_wait(user, 0.1);
    assert_true(user_shows(user, "longer is faster") && user_shows(user, "Shots: 1"));
    user_type(user, "4");
    assert_true(user_shows(user, "Shoot: drag") && user_shows(user, "Shots: 1"));
    free(user_quit(user));
}

RUN_TESTS(AT_HOME(a_launch_counts_as_a_shot_and_a_narrow_window_shows_both_the_count_and_the_hint),
          AT_HOME(in_ascii_the_middle_pockets_show_over_the_cushions),
          AT_HOME(a_tap_steps_aside_for_a_part_and_back_with_one_undo),
          AT_HOME(a_saved_game_of_pool_opens_with_shoot_and_a_drag_on_the_cloth_shoots_the_white),
          AT_HOME(the_bar_fits_can_be_clicked_and_lies_under_the_world),
          AT_HOME(each_part_shows_first_and_is_one_round_line_that_is_undone_rewound_and_rescued),
          AT_HOME(the_cursor_makes_the_same_parts_as_the_mouse),
          AT_HOME(strokes_take_the_colours_in_turn_unless_the_walls_have_one),
          AT_HOME(a_carried_wall_meets_nothing_on_its_way_and_keeps_its_motion),
          AT_HOME(a_wall_that_has_been_moved_spins_about_its_new_middle),
          AT_HOME(a_tap_is_moved_and_erased_and_both_are_work_to_keep),
          AT_HOME(a_sweep_shows_all_that_it_crosses_and_takes_it_in_one_edit),
          AT_HOME(a_tap_never_blocks_itself_wherever_it_is_put_and_aimed),
          AT_HOME(arrivals_are_counted_where_there_is_a_goal_and_go_back_with_the_time),
          AT_HOME(pool_counts_the_shots_keeps_its_white_ball_and_ends_with_the_last_other))
