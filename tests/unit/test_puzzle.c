/* Puzzles: their rules, the twelve levels, what a shot is told, and how one is played. */
#include "explain/overlay.h"
#include "sim/puzzle.h"
#include "stage.h"
#include "support.h"
#include "user.h"

/* The top edge turns the centre at y = 2, so the goal's image is at (120, -56). */
#define BANK "puzzle 1\nball 30 60 80 0\nwall 70 40 70 96\npeg 120 60 4 goal=on\n"
#define BANK_AIM "307.8"

static Scene level_of(uint32_t level, uint64_t seed, double aspect)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.level = level;
    wishes.seed = seed;
    wishes.aspect = aspect;
    return scene_with("puzzle", wishes);
}

static bool wins(const World *world, double degrees)
{
    Shot shot = puzzle_try(world, degrees, false);
    free(shot.legs);
    return shot.won;
}

static bool is_whole(Vec point)
{
    return point.x == round(point.x) && point.y == round(point.y);
}

TEST(every_level_has_whole_numbers_and_a_fair_window)
{
    for (uint32_t i = 0; i < 3 * LEVELS; i++) {
        name_case("level %u, seed %u", i % LEVELS + 1, i);
        Scene scene = level_of(i % LEVELS + 1, i, 0.5 + i);
        const World *world = &scene.world;
        int run = 0, longest = 0, winning = 0;
        for (int fifths = 0; fifths < 5 * 362; fifths++) {
            run = wins(world, fifths / 5.0 + 0.013) ? run + 1 : 0;
            longest = int_max(longest, run);
            winning += run > 0;
        }
        assert_true(longest > 5 && winning < 0.08 * 5 * 360);
        assert_true(vec_equal(world->size, (Vec){160, 96}) && is_whole(world->balls->pos));
        for (const Shape *shape = world->shapes; shape < world->shapes + world->shape_count;
             shape++)
            assert_true(shape->kind == SHAPE_SEGMENT
                            ? is_whole(shape->segment.a) && is_whole(shape->segment.b)
                            : is_whole(shape_outline(shape).centre));
        scene_free(&scene);
    }
}

TEST(only_the_first_level_is_won_by_aiming_at_the_goal)
{
    for (uint32_t i = 0; i < 24; i++) {
        name_case("level %u, seed %u", i % 4 + 1, i);
        Scene scene = level_of(i % 4 + 1, i, 2);
        const Body *goal = scene.world.bodies;
        while (!goal->is_goal)
            goal++;
        Vec way = vec_sub(world_body_centre(&scene.world, goal), scene.world.balls->pos);
        assert_int_equal(wins(&scene.world, atan2(way.y, way.x) * 180 / PI), i % 4 == 0);
        scene_free(&scene);
    }
}

TEST(one_bounce_too_many_loses_and_so_does_a_ball_that_stops_or_goes)
{
    static const struct {
        const char *text;
        bool won;
    } cases[] = {{"puzzle 1\n", true},
                 {"puzzle 0\n", false},
                 {"puzzle 1\ndrag 1\n", false},
                 {"puzzle 5\nwall 10 0 10 96 absorb=on\n", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[200];
        name_case("%s", cases[i].text);
        snprintf(text, sizeof text, "%sball 30 60 80 0\npeg 120 60 4 goal=on\n", cases[i].text);
        Scene scene = scene_of(text);
        assert_int_equal(wins(&scene.world, 180), cases[i].won);
        scene_free(&scene);
    }
}

TEST(a_win_is_unfolded_and_a_miss_is_measured)
{
    Scene scene = scene_of(BANK);
    Sheet won = sheet_of_answer(&scene, 307);
    assert_contains(won.lines[2], "F (120, 2). G' = 2F - G = (120, -56)");
    assert_contains(won.lines[3], "(120 - 30, -56 - 60) = (90, -116)");
    assert_contains(won.lines[4], "atan2(-116, 90) = " BANK_AIM);
    /* The centre turns at x = 68, which is 52 from the goal's, less the two radii. */
    Sheet missed = sheet_of_answer(&scene, 0);
    assert_string_equal(missed.lines[1], "0 degrees missed by 46.0 units.");
    free(won.marks);
    free(missed.marks);
    scene_free(&scene);
}

TEST(labels_keep_off_the_walls_in_all_but_the_most_crowded_levels)
{
    int spoiled = 0;
    for (uint32_t i = 0; i < 5 * LEVELS; i++) {
        Run run;
        bool covers = false;
        run_until(&run, level_of(1 + i % LEVELS, i / LEVELS, 1), CHARSET_BLOCKS, 0);
        Canvas *frame = &run.picture.frame;
        Sheet sheet = sheet_of_question(&run.scene);
        sheet_draw(frame, &sheet, 0);
        for (uint32_t k = 0; k < canvas_size(frame); k++) {
            Ink wall = run.picture.walls.cells[k].ink;
            bool is_inside = k >= 80 && k < 21 * 80 && wall.color != COLOR_QUIET;
            covers |= is_inside && wall.role == ROLE_WALL && frame->cells[k].ink.role == ROLE_TEXT;
        }
        spoiled += covers;
        free(sheet.marks);
        run_free(&run);
    }
    assert_in_range(spoiled, 0, 10);
}

static void shoot(User *user, const char *aim)
{
    user_type(user, aim);
    user_type(user, "\r");
    user_wait(user, 12);
}

TEST(the_aim_is_typed_turned_or_pointed_and_nothing_else_changes)
{
    User *user = user_start_file("", BANK);
    char *start = user_scene(user);
    user_type(user, "50\177\177?");
    assert_true(user_shows(user, "Aim 0 ") && user_shows(user, "turn by 1 with Left"));
    user_type(user, "-1,5.,9\177");
    assert_true(user_shows(user, "Aim -1.5_") && user_shows(user, "G (120, 60) r=4"));
    user_type(user, RIGHT RIGHT "\033[B");
    assert_true(user_shows(user, "Aim 10.5 "));
    user_mouse(user, WHEEL_UP, 9, 9);
    assert_true(user_shows(user, "Aim 10.4 "));
    user_drag(user, (Spot){50, 3}, (Spot){17, 21});
    assert_near(user->session.game.aim, 90, 8);
    user_type(user, "gbv+d n");
    user_wait(user, 5);
    assert_true(user->run->sim.now.seconds == 0);
    assert_scene_is(user, start);
    assert_quits_in_silence(user);
}

TEST(three_misses_bring_a_hint_and_a_win_shows_its_sum)
{
    User *user = user_start_file("", BANK);
    for (int i = 0; i < 3; i++) {
        assert_false(user_shows(user, "Hint"));
        shoot(user, "0");
        assert_true(user_shows(user, "missed by 46.0"));
    }
    assert_true(user_shows(user, "Hint"));
    shoot(user, BANK_AIM);
    assert_true(user_shows(user, "G' (120, -56)") && user_shows(user, "atan2(-116, 90)") &&
                user_shows(user, "Done in 4 shots"));
    assert_quits_in_silence(user);
}

static bool is_marked(User *user, Vec place)
{
    const Canvas *frame = &user_look(user)->frame;
    Spot at = viewport_cell_at(&frame->view, place);
    const Cell *cell = &frame->cells[at.y * frame->view.columns + at.x];
    return cell->ink.role > ROLE_WALL;
}

static int marks_along(User *user, Vec from, Vec to)
{
    int count = 0;
    for (int i = 0; i <= 10; i++)
        count += is_marked(user, segment_point((Segment){from, to}, i / 10.0));
    return count;
}

TEST(the_aim_shows_up_to_the_first_contact_and_a_miss_stays)
{
    User *user = user_start_file("", "puzzle 1\nball 85 25 80 0\npeg 20 80 4 goal=on\n");
    Vec right[] = {{110, 25}, {150, 25}}, left[] = {{15, 25}, {55, 25}};
    assert_true(marks_along(user, right[0], right[1]) > 3);
    assert_int_equal(marks_along(user, left[0], left[1]), 0);
    shoot(user, "0");
    user_type(user, "90");
    assert_true(marks_along(user, left[0], left[1]) > 3);
    assert_quits_in_silence(user);
    user = user_start("puzzle");
    user_type(user, "12");
    session_resize(&user->session, display_of(120, 24, CHARSET_BLOCKS));
    assert_true(user_shows(user, "Aim 12_"));
    assert_quits_in_silence(user);
}

TEST(a_win_leads_to_the_next_level_and_the_last_counts_the_shots)
{
    User *user = user_start("puzzle --level 10 --seed 2");
    for (uint32_t level = 10; level <= LEVELS; level++) {
        assert_int_equal(user->run->scene.level.number, level);
        assert_int_equal(user->run->scene.world.seed, 2);
        int degrees = 0;
        while (!wins(&user->run->scene.world, degrees))
            degrees++;
        char aim[16];
        snprintf(aim, sizeof aim, "%d", degrees);
        name_case("level %u, aim %s", level, aim);
        shoot(user, aim);
        assert_int_equal(user->session.game.shots, level - 9);
        assert_true(user_shows(user, level < LEVELS ? "Enter: level" : "Done in 3 shots"));
        user_type(user, "\r");
    }
    assert_true(user_shows(user, "Level 1,"));
    assert_quits_in_silence(user);
}

TEST(an_aim_on_the_command_line_shoots_at_once)
{
    User *user = user_start_file("--aim " BANK_AIM " ", BANK);
    user_wait(user, 3);
    assert_true(user_shows(user, "won, with 1 bounce"));
    assert_quits_in_silence(user);
}

RUN_TESTS(CASE(every_level_has_whole_numbers_and_a_fair_window),
          CASE(only_the_first_level_is_won_by_aiming_at_the_goal),
          CASE(one_bounce_too_many_loses_and_so_does_a_ball_that_stops_or_goes),
          CASE(a_win_is_unfolded_and_a_miss_is_measured),
          CASE(labels_keep_off_the_walls_in_all_but_the_most_crowded_levels),
          AT_HOME(the_aim_is_typed_turned_or_pointed_and_nothing_else_changes),
          AT_HOME(three_misses_bring_a_hint_and_a_win_shows_its_sum),
          AT_HOME(the_aim_shows_up_to_the_first_contact_and_a_miss_stays),
          AT_HOME(a_win_leads_to_the_next_level_and_the_last_counts_the_shots),
          AT_HOME(an_aim_on_the_command_line_shoots_at_once))
