/* The marble race: its course, its fairness, its names, and its result in a live run. */
#include "app/live/race.h"
#include "export/output.h"
#include "scene/label.h"
#include "stage.h"
#include "support.h"
#include "term/charset.h"
#include "user.h"

static bool set_up(Scene *scene, Span names, uint64_t seed, Size size, Problem *problem)
{
    Source source = {.builtin = &BUILTIN_RACE, .text = names};
    SceneWishes wishes = scene_wishes_new();
    wishes.seed = seed;
    wishes.columns = size.columns;
    wishes.rows = size.rows;
    charset_choose(CHARSET_AUTO);
    return scene_setup(scene, &source, &wishes, problem);
}

/* With no names, it is the built-in `race`. */
static void race(Run *run, const char *names, uint64_t seed, Size size)
{
    Scene scene;
    name_case("%.20s, seed %d, %dx%d", names ? names : "colours", (int)seed, size.columns,
              size.rows);
    assert_true(set_up(&scene, names ? span_of(names) : (Span){0}, seed, size, &(Problem){0}));
    run_start(run, scene);
    assert_int_equal(run_advance(run, instant_at(600), SIZE_MAX, NULL, NULL), SIM_ARRIVED);
}

static char *result_of(const char *names, uint64_t seed)
{
    Run run;
    race(&run, names, seed, (Size){80, 24});
    char *result = printed_by(&OUTPUT_RESULT, &run, false, false);
    run_free(&run);
    return result;
}

static const char *numbered_names(int count)
{
    static char names[400];
    for (int i = 0, length = 0; i < count; i++)
        length += sprintf(names + length, "%d,", i);
    return names;
}

TEST(everyone_finishes_in_good_time_in_any_window)
{
    static const Size sizes[] = {{80, 24}, {240, 60}, {30, 70}, {400, 9}, {5, 3}};
    static const int counts[] = {2, 3, 12, 0, 2, 8, 64};
    for (uint64_t seed = 0; seed < 28; seed++) {
        int count = counts[seed % COUNT_OF(counts)];
        Run run;
        race(&run, count ? numbered_names(count) : NULL, seed, sizes[seed % COUNT_OF(sizes)]);
        assert_int_equal(run.scene.finisher_count, count ? count : 8);
        assert_between(run.scene.finishers->time, count ? 20 : 15, 90);
        assert_between(run.scene.world.ended, 0, count > 12 ? 90 : count ? 42 : 32);
        run_free(&run);
    }
}

/* With three degrees of freedom, chance passes 16.3 once in a thousand. */
TEST(each_name_wins_as_often_and_the_finish_is_often_close)
{
    enum { RACES = 400 };
    double wins[4] = {0}, chi_squared = 0, close = 0;
    for (uint64_t seed = 0; seed < RACES; seed++) {
        Run run;
        race(&run, "0,1,2,3", seed, (Size){80, 24});
        const Finisher *first = run.scene.finishers;
        wins[*label_text(&run.scene, first->label) - '0']++;
        close += first[1].time - first->time < 0.5;
        run_free(&run);
    }
    for (int i = 0; i < 4; i++)
        chi_squared += pow(wins[i] - RACES / 4.0, 2) / (RACES / 4.0);
    assert_between(chi_squared, 0, 16.3);
    assert_between(close / RACES, 0.5, 0.9);
}

TEST(the_course_does_not_know_the_names_and_differs_with_the_seed)
{
    Run one, other, next;
    race(&one, "Ana,Bo,Cy", 7, (Size){80, 24});
    race(&other, "a much longer name,x,x", 7, (Size){80, 24});
    race(&next, "Ana,Bo,Cy", 8, (Size){80, 24});
    for (int i = 0; i < 3; i++)
        assert_true(one.scene.finishers[i].time == other.scene.finishers[i].time &&
                    one.scene.finishers[i].color == other.scene.finishers[i].color);
    assert_int_not_equal(one.scene.world.shape_count, next.scene.world.shape_count);
    run_free(&one);
    run_free(&other);
    run_free(&next);
}

TEST(a_list_as_people_save_it_gives_the_same_race)
{
    static const char *const lists[] = {
        " Ana Lima , Jos\u00e9,,Bo,Bo,", "Ana Lima\nJos\u00e9\nBo\nBo",
        "Ana Lima,\r\nJos\u00e9\u00a0,\r\n,\r\n\u00a0\r\nBo,\r\nBo,\r\n",
        "\xef\xbb\xbf"
        "Ana Lima\r\n\r\nJos\u00e9\t\r\n \r\nBo\r\nBo\r\n"};
    char *clean = result_of("Ana Lima,Jos\u00e9,Bo,Bo", 3),
         *commas = result_of("Lima, Ana\nBo\n", 3),
         *quoted = result_of("\"Lima, Ana\"\r\nBo\r\n", 3);
    assert_string_equal(quoted, commas);
    free(quoted);
    assert_int_equal(count_in(clean, "Bo\n"), 2);
    assert_contains(commas, "Lima, Ana\n");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        char *result = result_of(lists[i], 3);
        assert_string_equal(result, clean);
        free(result);
    }
    free(clean);
    free(commas);
}

TEST(a_list_that_cannot_race_is_refused_with_the_cause)
{
    const struct {
        Span names;
        const char *cause;
    } cases[] = {{span_of(""), "too few"},
                 {span_of("Ana Bo"), "with commas between"},
                 {span_of("Ana,Bo\n"), "one a line"},
                 {span_of("\"Lima, Ana\",Bo"), "even in quotes"},
                 {span_of(numbered_names(65)), "too many"},
                 {span_of("Ana,B\033o"), "name 2 has a tab or another control"},
                 {{"A\0n\0\n\0B\0o\0", 10}, "UTF-16"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene scene;
        Problem problem;
        assert_false(set_up(&scene, cases[i].names, 1, (Size){80, 24}, &problem));
        assert_contains(problem.text, cases[i].cause);
    }
}

TEST(marbles_of_any_radius_that_is_accepted_all_finish)
{
    Source source = {.builtin = &BUILTIN_RACE, .text = span_of("Ana,Bo,Cy")};
    SceneWishes wishes = scene_wishes_new();
    Scene scene;
    Problem problem;
    wishes.radius = 2.3;
    assert_false(scene_setup(&scene, &source, &wishes, &problem));
    assert_contains(problem.text, "the largest that fits is 2");
    for (wishes.seed = 1; wishes.seed <= 8; wishes.seed++) {
        Run run;
        wishes.radius = 0.25 * (double)wishes.seed;
        name_case("radius %g", wishes.radius);
        assert_true(scene_setup(&scene, &source, &wishes, &problem));
        run_start(&run, scene);
        run_advance(&run, instant_at(45), SIZE_MAX, NULL, NULL);
        assert_int_equal(run.scene.finisher_count, 3);
        run_free(&run);
    }
}

#define RACE "--seed 5 --race Ana,Bo,Cy"

/* What the program writes at exit, to both streams. */
static void assert_reports(User *user, const char *expected)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    bool has_result = race_report(&user->session, out, out);
    fclose(out);
    assert_contains(text, expected);
    assert_int_equal(has_result, !strstr(expected, "no result"));
    free(text);
}

TEST(watching_it_in_any_way_leaves_the_result_as_it_is)
{
    char *result = result_of("Ana,Bo,Cy", 5);
    User *user = user_start_on(RACE, (Display){{80, 24}, CHARSET_ASCII, .cell_aspect = 2.4});
    user_wait(user, 2.9);
    assert_true(user->run->sim.now.seconds == 0 && user_shows(user, "######") &&
                user_shows(user, "Ana"));
    user_wait(user, 5);
    assert_near(user->run->sim.now.seconds, 4.9, 0.1);
    assert_reports(user, "no result, since the race ended before anyone had won");
    session_resize(&user->session, display_of(120, 30, CHARSET_BLOCKS));
    assert_near(user->run->sim.now.seconds, 4.9, 0.1);
    user_type(user, "rc" LEFT " t\033[A");
    while (user->run->scene.finisher_count == 0)
        user_wait(user, 0.05);
    assert_reports(user, result);
    assert_true(user_wait_for_change(user, 90) == 90 && !user->session.quitting);
    assert_true(user_shows(user, "--seed 5 --size 80x24"));
    char *seen = printed_by(&OUTPUT_RESULT, (Run *)user->run, false, false);
    assert_string_equal(seen, result);
    user_type(user, "g");
    user_wait(user, 1);
    assert_reports(user, result);
    free(seen);
    free(result);
    free(user_quit(user));
}

TEST(a_race_that_was_changed_by_hand_says_so_and_has_no_result)
{
    User *user = user_start(RACE);
    user_wait(user, 9);
    user_type(user, "vv");
    user_wait(user, 90);
    assert_true(user_shows(user, "Changed by hand") && !user_shows(user, "--seed"));
    assert_reports(user, "no result, since the race was changed by hand");
    user_type(user, "r");
    user_wait(user, 60);
    assert_reports(user, "--seed 5 --size 80x24 repeats");
    user_type(user, "\r");
    user_wait(user, 1);
    assert_reports(user, "no result");
    free(user_quit(user));
}

TEST(a_stray_click_can_be_taken_back)
{
    User *user = user_start(RACE);
    user_wait(user, 5);
    user_click(user, PRESS, 72, 21);
    user_type(user, "r");
    user_wait(user, 60);
    assert_reports(user, "no result, since the race was changed by hand");
    user_type(user, "ur");
    user_wait(user, 60);
    assert_reports(user, "--seed 5 --size 80x24 repeats");
    free(user_quit(user));
}

TEST(in_a_script_no_key_and_no_option_keeps_it_from_ending)
{
    User *user = user_start(RACE);
    user->session.quits_at_end = true;
    user_type(user, "\t\r");
    while (!sim_has_ended(&user->run->sim))
        user_wait(user, 0.1);
    assert_false(user->session.quitting);
    user_type(user, "\r");
    assert_true(user->session.quitting);
    assert_reports(user, "--seed 5 --size 80x24 repeats");
    free(user_quit(user));
    user = user_start(RACE " -g 0");
    user->session.quits_at_end = true;
    user_wait(user, 190);
    assert_true(user->session.quitting);
    free(user_quit(user));
}

TEST(a_race_in_which_an_option_strands_a_marble_has_no_order)
{
    User *user = user_start("--seed 8 --gravity 1 --race A,B,C,D,E,F");
    user_wait(user, 153);
    assert_true(user->run->scene.finisher_count > 0);
    assert_reports(user, "no result, since a marble never finishes");
    free(user_quit(user));
}

TEST(a_long_list_shows_its_gap_and_at_the_end_all_that_fit)
{
    User *user = user_start("--seed 5 --race a,b,c,d,e,f,g,h,i,j,k,l");
    while (user->run->scene.finisher_count < 10)
        user_wait(user, 0.02);
    assert_true(user_shows(user, "   ...") && !user_shows(user, " 5 "));
    user_wait(user, 30);
    assert_true(!user_shows(user, "   ...") && user_shows(user, " 5 ") && user_shows(user, "12 "));
    free(user_quit(user));
}

TEST(a_list_that_is_too_long_for_the_screen_ends_with_its_first_places)
{
    User *user =
        user_start_on("--seed 5 --race a,b,c,d,e,f,g,h,i,j,k,l", display_of(80, 10, CHARSET_ASCII));
    user_wait(user, 50);
    assert_true(user_shows(user, " 4 ") && user_shows(user, "   ...") && !user_shows(user, "12 "));
    free(user_quit(user));
}

TEST(a_saved_race_has_its_names_and_its_result)
{
    User *user = user_start("--seed 5 --race #1,\"Bo\",\\");
    user_type(user, "s\025a.scene\r");
    char *text = read_file("a.scene"), *result = result_of("#1,\"Bo\",\\", 5);
    Run run;
    run_start(&run, scene_of(text));
    run_advance(&run, instant_at(600), SIZE_MAX, NULL, NULL);
    char *saved = printed_by(&OUTPUT_RESULT, &run, false, false);
    assert_string_equal(saved, result);
    user_wait(user, 60);
    assert_true(run.scene.world.ended == user->run->scene.world.ended);
    run_free(&run);
    free(text);
    free(result);
    free(saved);
    free(user_quit(user));
}

TEST(marbles_is_new_with_each_seed_and_never_clogs)
{
    double last = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        SceneWishes wishes = scene_wishes_new();
        wishes.seed = seed;
        Scene scene = scene_with("marbles", wishes);
        double walls = 0;
        for (uint32_t i = 0; i < scene.world.body_count; i++)
            walls += i * scene.world.bodies[i].motion.pivot.y;
        assert_true(walls != last);
        last = walls;
        run_world(&scene.world, 120, NULL);
        assert_in_range(scene.world.ball_count, 20, 90);
        scene_free(&scene);
    }
}

RUN_TESTS(CASE(everyone_finishes_in_good_time_in_any_window),
          CASE(each_name_wins_as_often_and_the_finish_is_often_close),
          CASE(the_course_does_not_know_the_names_and_differs_with_the_seed),
          CASE(marbles_of_any_radius_that_is_accepted_all_finish),
          CASE(a_list_as_people_save_it_gives_the_same_race),
          CASE(a_list_that_cannot_race_is_refused_with_the_cause),
          AT_HOME(watching_it_in_any_way_leaves_the_result_as_it_is),
          AT_HOME(a_race_that_was_changed_by_hand_says_so_and_has_no_result),
          AT_HOME(a_stray_click_can_be_taken_back),
          AT_HOME(in_a_script_no_key_and_no_option_keeps_it_from_ending),
          AT_HOME(a_race_in_which_an_option_strands_a_marble_has_no_order),
          AT_HOME(a_long_list_shows_its_gap_and_at_the_end_all_that_fit),
          AT_HOME(a_list_that_is_too_long_for_the_screen_ends_with_its_first_places),
          AT_HOME(a_saved_race_has_its_names_and_its_result),
          CASE(marbles_is_new_with_each_seed_and_never_clogs))
