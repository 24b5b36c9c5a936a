/* The log of edits: whatever the user does, the screen, a restart and a saved file agree. */
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support.h"
#include "user.h"

#define LAUNCH "\033[<2;41;13M\033[<2;49;13m"

/* Saves, restarts, and requires the file to open and play as the restart does, with another seed of
 * chance. The user is left where the restart has played to. */
static void assert_saved_plays_as_restart(User *user)
{
    unlink("saved.scene");
    user_type(user, "s\025saved.scene\r");
    assert_string_equal(user->session.notice, "Saved saved.scene");
    user_type(user, "r" RIGHT RIGHT);
    user_seed = 77;
    User *other = user_start("saved.scene");
    user_seed = 1;
    user_type(other, RIGHT RIGHT);
    assert_scene_is(other, user_scene(user));
    free(user_quit(other));
}

TEST(a_launched_ball_is_not_mistaken_for_one_with_its_velocity)
{
    write_file("room.scene", "ball 21 14 20 0");
    User *user = user_start("room.scene");
    user_type(user, LAUNCH);
    write_file("room.scene", "ball 21 14 20 0 # mine");
    user_type(user, "r");
    assert_int_equal(user_count(user, " 20 0 radius"), 2);
    char *farewell = user_quit(user), *rescued = read_file(strtok(strchr(farewell, '/'), "\n"));
    assert_contains(rescued, "# mine\nseed 1\nball 81 50 20 0");
    free(rescued);
    free(farewell);
}

TEST(an_undo_with_nothing_to_take_back_changes_nothing)
{
    write_file("room.scene", "ball 21 14 20 0");
    User *user = user_start("room.scene");
    user_wait(user, 1.5);
    user_drag(user, (Spot){10, 9}, (Spot){30, 10});
    user_drag(user, (Spot){10, 19}, (Spot){30, 20});
    user_type(user, "g" LEFT "u");
    assert_int_equal(user_count(user, "wall") + user_count(user, "gravity"), 0);
    user_type(user, RIGHT RIGHT "s\r");
    assert_int_equal(user_count(user, "wall") + user_count(user, "gravity"), 3);
    char *saved = read_file("room-1.scene");
    assert_int_equal(count_in(saved, "wall") + count_in(saved, "gravity 30"), 3);
    free(saved);
    free(user_quit(user));
}

TEST(a_fill_is_saved_with_its_seed_or_as_balls_if_a_wall_leaves_it_no_room)
{
    const char *scenes[] = {"fill 10 40 14 120 22 radius=3", "fill 40 0 0 160 96"};
    for (int i = 0; i < 2; i++) {
        write_file("room.scene", scenes[i]);
        User *user = user_start("--seed 5 room.scene");
        user_drag(user, (Spot){14, 4}, (Spot){69, 4});
        assert_saved_plays_as_restart(user);
        char *saved = read_file("saved.scene");
        assert_int_equal(count_in(saved, "\nball"), i ? 0 : 10);
        assert_contains(saved, "\nseed 5\n");
        free(saved);
        free(user_quit(user));
    }
}

TEST(the_option_overrules_a_stated_seed_and_is_saved_in_its_place)
{
    write_file("room.scene", "Seed = 18446744073709551615\nfill 5 0 0 160 96\n");
    User *user = user_start("room.scene");
    assert_true(user->run->scene.world.seed == UINT64_MAX);
    free(user_quit(user));
    user = user_start("--seed 4 room.scene");
    assert_int_equal(user->run->scene.world.seed, 4);
    assert_saved_plays_as_restart(user);
    free(user_quit(user));
}

TEST(a_failure_to_write_is_told_as_it_is_and_leaves_no_empty_file)
{
    struct rlimit usual;
    glob_t found;
    User *user = user_start("classic");
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    user_drag(user, (Spot){0, 0}, (Spot){79, 0});
    user_type(user, "s\r");
    while (session_draft(&user->session)->rescue.stale)
        user_type(user, "");
    char notice[100];
    snprintf(notice, sizeof notice, "%.99s", user->session.notice);
    char *farewell = user_quit(user);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_contains(notice, "Cannot save: File too large");
    assert_contains(farewell, "\nwall 0 0 160 0 color=azure\n");
    assert_int_equal(glob(".local/state/ballbounce/*", 0, NULL, &found), GLOB_NOMATCH);
    free(farewell);
}

TEST(an_unwritable_home_is_called_that)
{
    assert_int_equal(chmod(".", 0555), 0);
    bool as_root = geteuid() == 0;
    if (as_root && seteuid(65534) != 0)
        skip();
    User *user = user_start("classic");
    user_drag(user, (Spot){0, 0}, (Spot){79, 0});
    char *farewell = user_quit(user);
    assert_true((!as_root || seteuid(0) == 0) && chmod(".", 0700) == 0);
    assert_contains(farewell, "Permission denied");
    free(farewell);
}

TEST(what_was_saved_and_read_again_can_still_be_taken_back)
{
    write_file("room.scene", "ball 21 14 20 0\n");
    User *user = user_start("room.scene");
    user_drag(user, (Spot){10, 9}, (Spot){30, 10});
    user_type(user, LAUNCH "s\025room.scene\ry");
    char *saved = read_file("room.scene"), edited[400];
    snprintf(edited, sizeof edited, "peg 140 80 3\nball 9 80 0 0\n%s", saved);
    write_file("room.scene", edited);
    user_type(user, "ruu");
    assert_int_equal(user_count(user, "wall") + user_count(user, "ball 81"), 0);
    assert_int_equal(user_count(user, "peg") + user_count(user, "\nball"), 3);
    assert_saved_plays_as_restart(user);
    assert_int_equal(user_count(user, "wall"), 0);
    free(saved);
    free(user_quit(user));
}

TEST(a_world_with_no_balls_runs_and_saves)
{
    write_file("room.scene", "gravity 9\nrestitution 0.5\nfill 0 0 0 0 0");
    User *user = user_start("--explain --stats room.scene");
    user_wait(user, 1);
    user_type(user, "nNv-g" LAUNCH "u");
    assert_int_equal(user->run->scene.world.ball_count, 0);
    assert_saved_plays_as_restart(user);
    user_type(user, "++");
    assert_int_equal(user->run->scene.world.ball_count, 2);
    assert_saved_plays_as_restart(user);
    free(user_quit(user));
}

static bool is_there(const Scene *scene, uint32_t number)
{
    Name name = {NAME_MADE + number - 1, 0};
    uint32_t body = scene_find_body(scene, name);
    return scene_find_ball(scene, name) != NO_BALL ||
           (body != NO_BALL && !scene->world.bodies[body].gone);
}

enum { STEPS = 40 };

/* Notes what it sees vanish at an undo, by the number of its making. */
static void act_at_random(User *user, Random *random, bool taken_back[STEPS + 1])
{
    static const char *const keys[] = {"u", "u", "u",  "U",         "g",   "+", "-", "v",
                                       "c", "r", LEFT, (LEFT LEFT), RIGHT, "n", "N", " "};
    uint32_t choice = random_below(random, 22);
    int ends[4];
    char bytes[60];
    for (int i = 0; i < 4; i++)
        ends[i] = 1 + (int)random_below(random, i % 2 ? 24 : 80);
    snprintf(bytes, sizeof bytes, "\033[<%d;%d;%dM\033[<%d;%d;%dm", choice % 2 * 2, ends[0],
             ends[1], choice % 2 * 2, ends[2], ends[3]);
    bool was_there[STEPS + 1];
    for (uint32_t i = 1; i <= STEPS; i++)
        was_there[i] = is_there(&user->run->scene, i);
    user_type(user, choice < COUNT_OF(keys) ? keys[choice] : bytes);
    for (uint32_t i = 1; i <= STEPS && choice < 4; i++)
        if (was_there[i] != is_there(&user->run->scene, i))
            taken_back[i] = was_there[i];
}

TEST(after_any_edits_nothing_is_missing_and_the_saved_file_plays_as_a_restart)
{
    const char *commands[] = {"classic", "room.scene", "-n 30 --speed 60 room.scene", "-r 1 cradle",
                              "--restitution 0.7 room.scene"};
    write_file("room.scene",
               "fill 12 0 0 80 96 radius=3\nball 120 40 20 0\nwall 100 60 140 70 150 60");
    for (uint64_t seed = 0; seed < 60; seed++) {
        name_case("%d", (int)seed);
        Random random = {seed};
        User *user = user_start(commands[seed % COUNT_OF(commands)]);
        bool taken_back[STEPS + 1] = {false}, is_crowd[STEPS + 1] = {false};
        const EditLog *log = &session_draft(&user->session)->log;
        for (int step = 0; step < STEPS; step++) {
            act_at_random(user, &random, taken_back);
            const Edit *last = log->count ? &log->edits[log->count - 1] : NULL;
            if (last && last->kind == EDIT_CROWD)
                is_crowd[last->name.statement - NAME_MADE + 1] = true;
            user_wait(user, random_below(&random, 3) * 0.3);
        }
        assert_saved_plays_as_restart(user);
        for (uint32_t i = 1; i <= log->names_made; i++)
            assert_true(taken_back[i] || is_crowd[i] || is_there(&user->run->scene, i));
        free(user_quit(user));
    }
}

TEST(sixteen_edits_a_second_among_a_thousand_balls_still_reach_back_a_minute)
{
    User *user = user_start("-n 1000 --speed 10 gas");
    for (int edit = 0; edit < 16 * 62; edit++) {
        user_type(user, "v");
        user_wait(user, 1.0 / 16);
    }
    assert_between(history_start(&user->session.playback.history).seconds, 0, 2);
    free(user_quit(user));
}

TEST(what_was_removed_or_spun_stays_so_when_an_editor_reorders_the_file)
{
    write_file("room.scene",
               "wall 0 10 160 10\nwall 60 50 100 50\nball 21 74 0 0\nball 121 74 0 0\n");
    User *user = user_start("room.scene");
    user_click(user, RIGHT_PRESS, 20, 2);
    user_click(user, RIGHT_PRESS, 10, 18);
    user_mouse(user, WHEEL_UP, 35, 12);
    write_file(
        "room.scene",
        "ball 121 74 0 0\npeg 9 90 2\nwall 60 50 100 50\nball 21 74 0 0\nwall 0 10 160 10\n");
    user_type(user, "r");
    assert_int_equal(user_count(user, "wall 0 10") + user_count(user, "ball 21 "), 0);
    assert_int_equal(user_count(user, "wall 60 50 100 50 spin=30") + user_count(user, "ball 121 ") +
                         user_count(user, "peg 9 90 2\n"),
                     3);
    write_file("room.scene", "wall 60 50 100 50 spin=-7\nball 121 74 0 0\n");
    user_type(user, "r");
    assert_int_equal(user_count(user, "spin=-7"), 1);
    free(user_quit(user));
}

TEST(a_tap_is_saved_as_it_was_typed_unless_an_option_has_changed_it)
{
    write_file("room.scene", "fill inf 78 4 82 4 every=0.3 speed=10 # tap\n");
    const char *commands[] = {"room.scene",
                              "--speed 25 --radius 1 --trail 2 --palette red room.scene"};
    for (int i = 0; i < 2; i++) {
        User *user = user_start(commands[i]);
        user_drag(user, (Spot){14, 14}, (Spot){69, 16});
        assert_saved_plays_as_restart(user);
        char *saved = read_file("saved.scene");
        assert_contains(saved, "speed=10 # tap\n");
        assert_int_equal(
            count_in(saved, "# was: fill") +
                count_in(saved, "speed=25 radius=1\nseed 1\ntrail 2\npalette #f03c3c\n"),
            2 * i);
        free(saved);
        free(user_quit(user));
    }
}

TEST(a_scene_whose_last_ball_was_removed_opens_with_none)
{
    write_file("room.scene", "ball 21 74 0 0\n");
    User *user = user_start("room.scene");
    user_click(user, RIGHT_PRESS, 10, 18);
    assert_saved_plays_as_restart(user);
    assert_int_equal(user->run->scene.world.ball_count, 0);
    free(user_quit(user));
}

TEST(saving_never_undoes_an_editors_work_and_the_prompt_can_be_corrected_or_left)
{
    write_file("room.scene", "ball 21 74 0 0\n");
    User *user = user_start("room.scene");
    write_file("room.scene", "ball 21 74 0 0 # edited\n");
    user_type(user, "s\025room.sceneé\177\ry");
    assert_contains(user->session.notice, "it has been edited");
    user_type(user, "s\033\033");
    assert_string_equal(user->session.notice, "Not saved");
    char *text = read_file("room.scene");
    assert_contains(text, "# edited");
    free(text);
    free(user_quit(user));
}

TEST(painted_letters_are_saved_with_their_paint)
{
    User *user = user_start("--text Hi");
    user_type(user, "s\025a.scene\r");
    free(user_quit(user));
    user = user_start_on("a.scene", display_of(80, 24, CHARSET_BLOCKS));
    assert_true(permanent_is_solid(&user->run->picture.frame, &user->run->scene));
    free(user_quit(user));
}

RUN_TESTS(AT_HOME(a_launched_ball_is_not_mistaken_for_one_with_its_velocity),
          AT_HOME(an_undo_with_nothing_to_take_back_changes_nothing),
          AT_HOME(a_fill_is_saved_with_its_seed_or_as_balls_if_a_wall_leaves_it_no_room),
          AT_HOME(the_option_overrules_a_stated_seed_and_is_saved_in_its_place),
          AT_HOME(a_failure_to_write_is_told_as_it_is_and_leaves_no_empty_file),
          AT_HOME(an_unwritable_home_is_called_that),
          AT_HOME(what_was_saved_and_read_again_can_still_be_taken_back),
          AT_HOME(a_world_with_no_balls_runs_and_saves),
          AT_HOME(after_any_edits_nothing_is_missing_and_the_saved_file_plays_as_a_restart),
          AT_HOME(sixteen_edits_a_second_among_a_thousand_balls_still_reach_back_a_minute),
          AT_HOME(what_was_removed_or_spun_stays_so_when_an_editor_reorders_the_file),
          AT_HOME(a_tap_is_saved_as_it_was_typed_unless_an_option_has_changed_it),
          AT_HOME(a_scene_whose_last_ball_was_removed_opens_with_none),
          AT_HOME(saving_never_undoes_an_editors_work_and_the_prompt_can_be_corrected_or_left),
          AT_HOME(painted_letters_are_saved_with_their_paint))
