/* Small calls that keep the parts of a live run in step, each seen through what the user sees. */
#include "app/live/hud.h"
#include "support.h"
#include "user.h"

static Cell cell_at(User *user, int x, int y)
{
    return user_look(user)->frame.cells[y * 80 + x];
}

static int count_cells(User *user, Role role)
{
    const Canvas *frame = &user_look(user)->frame;
    int count = 0;
    for (uint32_t i = 0; i < canvas_size(frame); i++)
        count += frame->cells[i].ink.role == role;
    return count;
}

TEST(a_ball_that_is_shot_keeps_the_trail_that_it_had)
{
    User *user = user_start_file("", "trail 9\nball 21 50 30 0");
    user_wait(user, 2);
    user_mouse(user, RIGHT_PRESS, 40, 12);
    user_let_go(user, RIGHT_PRESS, 40, 16);
    user_wait(user, 0.2);
    assert_true(user->run->scene.world.balls[0].vel.x == 0);
    assert_int_equal(cell_at(user, 25, 12).ink.role, ROLE_TRAIL);
    free(user_quit(user));
}

TEST(a_ball_that_is_removed_takes_its_paint_and_leaves_that_of_the_others)
{
    const char *ways[] = {"-", "\033[<2;41;19M\033[<2;41;19m"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        User *user = user_start_file("", "trail inf\nball 21 22 30 0\nball 21 74 30 0");
        user_wait(user, 2);
        user_type(user, ways[i]);
        user_wait(user, 2);
        assert_int_equal(cell_at(user, 25, 5).ink.role, ROLE_TRAIL);
        assert_int_equal(cell_at(user, 25, 18).ink.role, ROLE_EMPTY);
        free(user_quit(user));
    }
}

TEST(the_overlay_follows_a_new_wall_and_its_replay_and_a_step_back)
{
    User *user = user_start_file("", "ball 21 50 10 0");
    user_type(user, "e");
    user_wait(user, 1.5);
    assert_true(user_shows(user, "hits the right edge"));
    user_drag(user, (Spot){50, 8}, (Spot){50, 16});
    assert_true(user_shows(user, "hits wall 1"));
    user_wait(user, 0.2);
    user_type(user, LEFT);
    assert_true(user_shows(user, "hits the right edge"));
    user_type(user, RIGHT);
    assert_true(user_shows(user, "hits wall 1"));
    free(user_quit(user));
}

TEST(trails_stay_hidden_in_the_next_scene)
{
    User *user = user_start("classic");
    user_type(user, "t\t");
    user_wait(user, 1);
    assert_int_equal(count_cells(user, ROLE_TRAIL), 0);
    user_type(user, "t");
    assert_true(count_cells(user, ROLE_TRAIL) > 0);
    free(user_quit(user));
}

TEST(t_hides_paint_that_is_already_there)
{
    User *user = user_start("star");
    user_wait(user, 5);
    user_look(user); /* only the first frame draws all the paint */
    assert_true(count_cells(user, ROLE_TRAIL) > 100);
    user_type(user, "t");
    assert_int_equal(count_cells(user, ROLE_TRAIL), 0);
    free(user_quit(user));
}

TEST(a_stroke_does_not_go_on_into_the_next_scene)
{
    User *user = user_start("pi");
    user_mouse(user, PRESS, 10, 3);
    user_mouse(user, MOVE, 30, 5);
    user_type(user, "\t");
    int walls = user_count(user, "\nwall ");
    user_let_go(user, PRESS, 30, 5);
    assert_int_equal(user_count(user, "\nwall "), walls);
    assert_quits_in_silence(user);
}

TEST(a_brick_darkens_at_each_hit)
{
    write_file("a.scene", "polygon 100 40 120 40 120 52 100 52 hits=3\nball 81 46 40 0");
    User *user = user_start_on("a.scene", display_of(80, 24, CHARSET_BLOCKS));
    int8_t before = cell_at(user, 55, 11).ink.tone;
    user_wait(user, 1);
    assert_true(cell_at(user, 55, 11).ink.tone < before);
    free(user_quit(user));
}

TEST(the_balls_of_a_pile_keep_their_own_records_when_one_is_drained)
{
    User *user =
        user_start_file("", "gravity 60\nrestitution 0.3\nwall 0 90 30 90 absorb=on\nball 9 9 0 0\n"
                            "ball 80 94 0 0\nball 120 94 0 0");
    user_wait(user, 3);
    const Sim *sim = &user->run->sim;
    assert_true(sim->world->ball_count == 2 && sim->settling.ball_count == 2);
    for (uint32_t i = 0; i < 2; i++)
        assert_near(sim->settling.balls[i].anchor.x, sim->world->balls[i].pos.x, 1e-6);
    free(user_quit(user));
}

TEST(plus_and_minus_leave_a_restart_its_own_balls_at_their_size)
{
    const char *keys[] = {"++--r", "-+r"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        User *user = user_start_file("", "ball 30 48 3 4 radius=20\nball 120 48 0 5 radius=20");
        char *before = user_scene(user);
        user_type(user, keys[i]);
        assert_scene_is(user, before);
        assert_quits_in_silence(user);
    }
}

TEST(a_spin_in_the_past_overrules_the_later_spins_of_that_wall)
{
    User *user = user_start_file("", "wall 100 50 140 50\nfill 0");
    user_wait(user, 1.5);
    user_mouse(user, WHEEL_UP, 60, 12);
    user_wait(user, 0.3);
    user_type(user, LEFT);
    user_wait(user, 0.3);
    user_mouse(user, WHEEL_DOWN, 60, 12);
    user_type(user, "u");
    assert_int_equal(user_count(user, "spin="), 0);
    user_type(user, "r");
    assert_int_equal(user_count(user, "spin="), 0);
    assert_quits_in_silence(user);
}

TEST(a_key_in_the_middle_of_a_pour_is_a_change_of_its_own)
{
    User *user = user_start("blank");
    const World *world = &user->run->scene.world;
    user_mouse(user, PRESS, 40, 3);
    user_wait(user, 1);
    user_type(user, "b");
    user_wait(user, 1);
    user_let_go(user, PRESS, 40, 3);
    user_wait(user, 0.3);
    uint32_t poured = world->ball_count;
    user_type(user, "r");
    user_wait(user, 3);
    assert_true(world->ball_count == poured && world->restitution == 1);
    user_type(user, "u");
    assert_in_range(world->ball_count, 1, poured - 1);
    assert_true(world->restitution == 1);
    assert_quits_in_silence(user);
}

TEST(a_round_ends_soon_after_the_comets_have_broken_its_text)
{
    write_file("a.txt", "hello");
    User *user = user_start("--smash a.txt");
    const Smash *smash = &user->run->scene.smash;
    int standing = (int)smash->count;
    for (int second = 0; second < 70 && standing > 0; second++) {
        user_wait(user, 1);
        standing = 0;
        for (uint32_t i = 0; i < smash->count; i++)
            standing += !user->run->scene.world.bodies[i].gone;
    }
    assert_int_equal(standing, 0);
    user_wait(user, 4);
    assert_true(user->run->scene.world.seed != user_seed);
    assert_quits_in_silence(user);
}

TEST(a_scene_greets_with_its_own_hint_or_with_none)
{
    const char *cases[][2] = {
        {"classic", "Click, and"}, {"pool", "Drag a ball"}, {"--smash a.txt", NULL}};
    write_file("a.txt", "hello");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        User *user = user_start(cases[i][0]);
        hud_greet(&user->session);
        assert_true(cases[i][1] ? user_shows(user, cases[i][1]) : !user_shows(user, "q quit"));
        assert_quits_in_silence(user);
    }
}

RUN_TESTS(AT_HOME(t_hides_paint_that_is_already_there),
          AT_HOME(a_ball_that_is_shot_keeps_the_trail_that_it_had),
          AT_HOME(a_ball_that_is_removed_takes_its_paint_and_leaves_that_of_the_others),
          AT_HOME(the_overlay_follows_a_new_wall_and_its_replay_and_a_step_back),
          AT_HOME(trails_stay_hidden_in_the_next_scene),
          AT_HOME(a_stroke_does_not_go_on_into_the_next_scene),
          AT_HOME(a_brick_darkens_at_each_hit),
          AT_HOME(the_balls_of_a_pile_keep_their_own_records_when_one_is_drained),
          AT_HOME(plus_and_minus_leave_a_restart_its_own_balls_at_their_size),
          AT_HOME(a_spin_in_the_past_overrules_the_later_spins_of_that_wall),
          AT_HOME(a_key_in_the_middle_of_a_pour_is_a_change_of_its_own),
          AT_HOME(a_round_ends_soon_after_the_comets_have_broken_its_text),
          AT_HOME(a_scene_greets_with_its_own_hint_or_with_none))
