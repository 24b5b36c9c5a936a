/* Going back in time, and reversing it. */
#include "stage.h"
#include "user.h"

/* All that the user can see or save of one moment, measurements included. */
typedef struct {
    char *scene;
    Cell cells[80 * 24];
    uint64_t collisions;
    double impulse;
} Moment;

static Moment *moment_of(User *user)
{
    Run *run = &user->session.playback.run;
    Moment *moment = memory_zeroed(1, sizeof *moment);
    picture_draw(&run->picture, run->sim.now);
    memcpy(moment->cells, run->picture.frame.cells, sizeof moment->cells);
    moment->scene = user_scene(user);
    moment->collisions = run->sim.collisions;
    moment->impulse = run->tally.impulse[0];
    return moment;
}

static void moment_free(Moment *moment)
{
    free(moment->scene);
    free(moment);
}

static void assert_is_at(User *user, const Moment *expected)
{
    Moment *found = moment_of(user);
    assert_string_equal(found->scene, expected->scene);
    assert_int_equal(found->collisions, expected->collisions);
    assert_true(found->impulse == expected->impulse);
    assert_same_cells(found->cells, expected->cells);
    moment_free(found);
}

TEST(back_and_on_again_gives_the_same_moments_across_the_users_changes)
{
    enum { SECONDS = 12 };
    const char *commands[] = {"classic", "-n 300 gas", "star", "plinko", "pool", "stadium"};
    const char *changes[SECONDS] = {[2] = "\033[<0;11;4M\033[<0;31;6m",  [4] = "+g", [5] = "v",
                                    [7] = "\033[<2;40;12M\033[<2;50;9m", [9] = "u-", [10] = "g"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        name_case("%s", commands[i]);
        User *user = user_start(commands[i]);
        Moment *moments[SECONDS];
        for (int second = 0; second < SECONDS; second++) {
            user_wait(user, 0.5);
            user_type(user, changes[second] ? changes[second] : "");
            user_wait(user, 0.5);
            moments[second] = moment_of(user);
        }
        for (int second = SECONDS - 2; second >= 0; second--) {
            user_type(user, LEFT);
            assert_is_at(user, moments[second]);
        }
        for (int second = 1; second < SECONDS; second++) { /* half by steps, and half by playing */
            user_type(user, second < SECONDS / 2 ? RIGHT : second == SECONDS / 2 ? " " : "");
            user_wait(user, 1);
            assert_is_at(user, moments[second]);
        }
        for (int second = 0; second < SECONDS; second++)
            moment_free(moments[second]);
        free(user_quit(user));
    }
}

TEST(a_change_in_the_past_starts_a_new_future_and_loses_no_wall)
{
    write_file("room.scene", "ball 81 50 31 17");
    User *user = user_start("room.scene");
    user_wait(user, 2.5);
    user_drag(user, (Spot){10, 3}, (Spot){30, 5});
    user_type(user, "g");
    user_wait(user, 0.5);
    user_type(user, LEFT LEFT);
    assert_int_equal(user_count(user, "wall") + user_count(user, "gravity"), 0);
    user_type(user, "+");
    assert_int_equal(user_count(user, "wall 21 14 61 22 color=azure\n"), 1);
    user_type(user, RIGHT RIGHT RIGHT);
    assert_int_equal(user_count(user, "gravity"), 0);
    assert_int_equal(user_count(user, "\nball"), 2);
    assert_int_equal(user_count(user, "wall"), 1);
    free(user_quit(user));
}

TEST(it_says_when_it_can_go_no_further)
{
    User *user = user_start("classic");
    user_wait(user, 1.5);
    user_type(user, LEFT);
    assert_true(user->session.playback.paused);
    assert_contains(user->session.notice, "At 0.5 s");
    user_type(user, LEFT);
    assert_string_equal(user->session.notice, "At 0.0 s: it can go no further back");
    user_type(user, "N");
    assert_contains(user->session.notice, "no earlier collision");
    free(user_quit(user));
}

TEST(big_n_retraces_the_collisions_that_n_went_through)
{
    enum { JUMPS = 6 };
    const char *commands[] = {"classic", "-n 1000 gas", "cradle"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        name_case("%s", commands[i]);
        User *user = user_start(commands[i]);
        const Lookahead *lookahead = &user->session.playback.lookahead;
        Collision seen[JUMPS];
        user_wait(user, 3);
        for (int jump = 0; jump < JUMPS; jump++) {
            user_type(user, "n");
            seen[jump] = lookahead->next[0];
        }
        for (int jump = JUMPS - 2; jump >= 0; jump--) {
            user_type(user, "N");
            Collision held = lookahead->next[0];
            assert_same_log((Log){&held, 1}, (Log){&seen[jump], 1});
            assert_true(instant_span(held.after.since, user->run->sim.now) == 0);
            assert_int_equal(lookahead->next[1].target.kind == HIT_BALL,
                             held.target.kind == HIT_BALL);
        }
        free(user_quit(user));
    }
}

TEST(big_n_goes_to_before_an_edit_at_that_very_instant)
{
    write_file("still.scene", "collide off\nball 80 48 10 0\nfill 64 0 0 160 96 speed=0 radius=1");
    User *user = user_start("still.scene");
    const char *keys[] = {"n", "-", "\033[D", "n", "N", "N"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        user_type(user, keys[i]);
        user_wait(user, 0.5);
    }
    assert_near(user->run->sim.now.seconds, 7.8, 1e-9);
    assert_int_equal(user->run->scene.world.ball_count, 65);
    free(user_quit(user));
}

TEST(history_is_bounded_and_next_to_nothing_for_one_ball)
{
    User *user = user_start("classic");
    user_wait(user, 600);
    assert_in_range(user->session.playback.history.bytes, 1, 10000);
    free(user_quit(user));

    user = user_start("-n 20000 --speed 30 gas");
    const History *history = &user->session.playback.history;
    for (int edit = 0; edit < 12; edit++) {
        user_wait(user, 1);
        user_type(user, "v");
        assert_in_range(history->bytes, 1, 32000000);
    }
    assert_between(history_start(history).seconds, 1, 11);
    free(user_quit(user));
}

TEST(a_thousand_balls_reach_back_a_minute_and_no_step_replays_much)
{
    User *user = user_start("-n 1000 --speed 10 gas");
    user_wait(user, 62);
    for (int step = 0; step < 3; step++) {
        user_type(user, LEFT);
        assert_in_range(user->run->sim.work, 1, 2000000);
    }
    assert_true(history_start(&user->session.playback.history).seconds == 0);
    free(user_quit(user));
}

static uint32_t balls_on_the_wrong_side(const User *user)
{
    const World *world = &user->run->scene.world;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < world->ball_count; i++)
        wrong += (world_ball_at(world, i, user->run->sim.now).pos.x < world->size.x / 2) !=
                 (i < world->ball_count / 2);
    return wrong;
}

TEST(a_reversed_gas_unmixes_until_rounding_wins)
{
    const double waits[] = {3, 30};
    for (size_t i = 0; i < COUNT_OF(waits); i++) {
        name_case("%g s", waits[i]);
        User *user = user_start("mixing");
        user_wait(user, waits[i]);
        assert_true(balls_on_the_wrong_side(user) > 3);
        user_type(user, "v");
        user_wait(user, waits[i]);
        assert_int_equal(balls_on_the_wrong_side(user) == 0, i == 0);
        free(user_quit(user));
    }
}

TEST(a_change_in_the_past_replaces_what_had_followed)
{
    write_file("room.scene", "ball 20 50 10 0");
    User *user = user_start("room.scene");
    for (int second = 0; second < 3; second++) {
        user_wait(user, 1);
        user_type(user, "v");
    }
    user_wait(user, 0.5);
    user_type(user, LEFT LEFT LEFT "v" RIGHT RIGHT RIGHT LEFT RIGHT);
    assert_near(world_ball_at(&user->run->scene.world, 0, user->run->sim.now).pos.x, 9, 1e-9);
    free(user_quit(user));
}

TEST(snapshots_are_thinned_so_that_a_heavy_run_still_reaches_back)
{
    User *user = user_start("-n 1000 --speed 60 gas");
    user->session.playback.history.most_bytes = 8 << 20;
    user_wait(user, 70);
    assert_between(history_start(&user->session.playback.history).seconds, 0, 5);
    assert_in_range(user->session.playback.history.bytes, 7 << 20, 8 << 20);
    free(user_quit(user));
}

TEST(the_past_has_the_palette_of_the_present)
{
    User *user = user_start("cradle");
    user_wait(user, 1.5);
    user_type(user, "g");
    user_wait(user, 0.2);
    user_type(user, "cc");
    Color fiery = user->run->scene.styles[4].color;
    user_type(user, LEFT);
    assert_int_equal(user_count(user, "gravity"), 0);
    assert_int_equal(user->run->scene.styles[4].color, fiery);
    free(user_quit(user));
}

TEST(a_change_starts_the_measurements_afresh)
{
    User *user = user_start("gas");
    user_wait(user, 3);
    assert_true(user->run->tally.virials[0].meetings > 0);
    user_type(user, "g");
    assert_true(user->run->tally.virials[0].meetings == 0);
    assert_near(user->run->tally.changed, 3, 1e-9);
    free(user_quit(user));
}

TEST(a_change_in_the_past_leaves_no_snapshot_of_the_old_future)
{
    User *user = user_start("-n 1000 gas");
    user_wait(user, 4);
    user_type(user, LEFT LEFT LEFT "g" RIGHT RIGHT);
    Moment *moment = moment_of(user);
    user_type(user, RIGHT LEFT);
    assert_is_at(user, moment);
    moment_free(moment);
    free(user_quit(user));
}

RUN_TESTS(AT_HOME(back_and_on_again_gives_the_same_moments_across_the_users_changes),
          AT_HOME(a_change_in_the_past_starts_a_new_future_and_loses_no_wall),
          AT_HOME(it_says_when_it_can_go_no_further),
          AT_HOME(big_n_retraces_the_collisions_that_n_went_through),
          AT_HOME(big_n_goes_to_before_an_edit_at_that_very_instant),
          AT_HOME(history_is_bounded_and_next_to_nothing_for_one_ball),
          AT_HOME(a_thousand_balls_reach_back_a_minute_and_no_step_replays_much),
          AT_HOME(a_reversed_gas_unmixes_until_rounding_wins),
          AT_HOME(a_change_in_the_past_replaces_what_had_followed),
          AT_HOME(snapshots_are_thinned_so_that_a_heavy_run_still_reaches_back),
          AT_HOME(the_past_has_the_palette_of_the_present),
          AT_HOME(a_change_starts_the_measurements_afresh),
          AT_HOME(a_change_in_the_past_leaves_no_snapshot_of_the_old_future))
