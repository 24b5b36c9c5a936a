/* The names of balls: in a scene's text, on the screen and in the result. */
#include "export/output.h"
#include "scene/label.h"
#include "scene/parse.h"
#include "stage.h"
#include "support.h"
#include "term/charset.h"
#include "user.h"

TEST(a_name_is_read_as_people_type_it_and_is_written_back)
{
    static const char *const cases[][2] = {
        {"name=Ana", "Ana"},
        {"NAME = \"Ana Lima\" radius=3 # \"not this", "Ana Lima"},
        {"name=\"#1, 1,5 (a=b)\"", "#1, 1,5 (a=b)"},
        {"name=\"a \\\"b\\\" \\\\ c\\d\"", "a \"b\" \\ c\\d"},
        {"name=\u201cAna Lima\u201d", "Ana Lima"},
        {"name=\"\u201cBo\u201d\u00a0\u2212\"", "\u201cBo\u201d\u00a0\u2212"},
        {"name=O'Neil\"s\r", "O'Neil\"s"},
        {"name=\u674e\u660e color=red", "\u674e\u660e"},
        {"name=\" a \\\\\"", " a \\"}};
    charset_choose(CHARSET_AUTO);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i][0]);
        Scene scene = scene_from("ball 9 9 0 0 %s\nball 30 9 0 0", cases[i][0]);
        char *dump = dump_of(&scene, 0);
        Scene again = scene_of(dump);
        assert_string_equal(label_text(&scene, scene.styles[0].label), cases[i][1]);
        assert_string_equal(label_text(&again, again.styles[0].label), cases[i][1]);
        assert_int_equal(again.styles[1].label, 0);
        scene_free(&scene);
        scene_free(&again);
        free(dump);
    }
}

TEST(a_name_that_is_not_plain_text_is_refused_with_the_cause)
{
    char longest[300];
    snprintf(longest, sizeof longest, "ball 9 9 0 0 name=%0201d", 0);
    const char *const cases[][2] = {{"ball 9 9 0 0 name=\"Ana", "not closed"},
                                    {"ball 9 9 0 0 name=Ana Lima", "double quotes"},
                                    {"ball 9 9 0 0 name='Ana'", "double quotes"},
                                    {"ball 9 9 0 0 name=\"\"", "is empty"},
                                    {"ball 9 9 0 0 name= radius=3", "is empty"},
                                    {"ball 9 9 0 0 name=\"a\033[2J\"", "control"},
                                    {"ball 9 9 0 0 name=a\xe2\x80\xa8z", "control"},
                                    {"ball 9 9 0 0 name=Jos\xe9", "not UTF-8"},
                                    {"fill 3 0 0 99 99 name=Ana", "only a ball"},
                                    {longest, "200 bytes"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene scene = scene_new();
        Problem problem;
        assert_false(scene_parse(&scene, span_of(cases[i][0]), &problem));
        assert_contains(problem.text, cases[i][1]);
        scene_free(&scene);
    }
}

static char *printed(const char *text, Charset charset, double time)
{
    Run run;
    run_until(&run, scene_of(text), charset, time);
    int balls = cells_of(&run, ROLE_BALL);
    char *frame = printed_by(&OUTPUT_PRINT, &run, false, false);
    assert_int_equal(cells_of(&run, ROLE_BALL), balls);
    run_free(&run);
    return frame;
}

TEST(a_name_shows_beside_its_ball_as_well_as_the_screen_can)
{
    const char *text = "ball 9 10 0 0 name=Jos\u00e9\nball 9 30 0 0 name=Zoe\u0308!\nball 157 50 0 "
                       "0 name=\u674e\u660e\n"
                       "ball 9 70 0 0 name=abcdefghijklmnopqrstuvwxyz\nball 14 10 0 0";
    char *rich = printed(text, CHARSET_BLOCKS, 0), *plain = printed(text, CHARSET_ASCII, 0);
    static const char *const parts[][2] = {
        {"Jos\u00e9", "Jose"}, {"Zoe\u0308!", "Zoe!"}, {"\u674e\u660e", "??"}, {"uvwx ", "uvwx "}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(rich, parts[i][0]);
        assert_contains(plain, parts[i][1]);
    }
    free(rich);
    free(plain);
}

TEST(where_names_crowd_the_leader_keeps_its_own)
{
    static const char *const cases[][2] = {
        {"ball 3 2 0 0 name=Behind\nball 3 2.1 0 0 name=Leader", "Leader"},
        {"ball 3 2.1 0 0 name=Behind\nball 3 2 0 0 name=Leader\ngravity -1e-9", "Leader"},
        {"ball 3 2.1 0 0 name=Behind\nball 103 94 0 1e-9 name=Leader\nwall 99 96 109 96 "
         "warp-x=-100 warp-y=-92",
         "Leader"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, "collide off\n%s", cases[i][0]);
        char *frame = printed(text, CHARSET_ASCII, 1);
        assert_true(strstr(frame, "Leader") < strchr(frame, '\n') && strstr(frame, "Leader"));
        free(frame);
    }
}

TEST(a_name_stays_with_its_own_ball_through_twins_additions_and_undo)
{
    User *user =
        user_start_file("", "wall 0 90 160 90 split=1\nball 81 50 0 40 name=\"Ana Lima\"\n");
    user_click(user, RIGHT_PRESS, 40, 12);
    assert_int_equal(user_count(user, "name="), 0);
    user_type(user, "u");
    user_wait(user, 1.2);
    user_type(user, "+");
    assert_int_equal(user_count(user, "ball "), 3);
    assert_int_equal(user_count(user, "name=\"Ana Lima\""), 1);
    assert_true(user_shows(user, "Ana Lima"));
    free(user_quit(user));
}

TEST(finishers_are_listed_by_name_and_the_winner_is_in_large_letters_if_the_font_has_them)
{
    for (int large = 0; large < 2; large++) {
        char text[200];
        snprintf(text, sizeof text,
                 "stop empty\nwall 0 90 160 90 goal=on\nball 9 48 0 20\nball 30 48 0 40 name=%s",
                 large ? "Bo" : "Bo\u674e");
        User *user = user_start_file("", text);
        user_wait(user, 1.5);
        assert_true(user_shows(user, " 1 Bo") && !user_shows(user, " 2 Ball 1"));
        user_wait(user, 9);
        assert_true(user_shows(user, " 2 Ball 1") && user_shows(user, " wins, by 1.00 s"));
        assert_int_equal(user_shows(user, "######"), large);
        char *result = printed_by(&OUTPUT_RESULT, (Run *)user->run, false, false);
        assert_string_equal(result, large ? "Bo\n1\n" : "Bo\u674e\n1\n");
        free(result);
        free(user_quit(user));
    }
}

RUN_TESTS(
    CASE(a_name_is_read_as_people_type_it_and_is_written_back),
    CASE(a_name_that_is_not_plain_text_is_refused_with_the_cause),
    CASE(a_name_shows_beside_its_ball_as_well_as_the_screen_can),
    CASE(where_names_crowd_the_leader_keeps_its_own),
    AT_HOME(a_name_stays_with_its_own_ball_through_twins_additions_and_undo),
    AT_HOME(finishers_are_listed_by_name_and_the_winner_is_in_large_letters_if_the_font_has_them))
