/* Options applied to scenes, generated scenes, added balls, and abandoning that work. */
#include "base/interrupt.h"
#include "scene/place/overlap.h"
#include "scene/place/populate.h"
#include "support.h"

static Problem refusal(const char *text, SceneWishes wishes)
{
    Source source = source_of(text);
    Scene scene;
    Problem problem;
    assert_false(scene_setup(&scene, &source, &wishes, &problem));
    assert_true(problem.in_options);
    return problem;
}

static double last_number(Problem problem)
{
    return strtod(strrchr(problem.text, ' '), NULL);
}

TEST(options_override_the_file)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.speed = 10;
    wishes.radius = 3;
    wishes.balls = 2;
    *scene_wishes_override(&wishes, "trail") = 0;
    *scene_wishes_override(&wishes, "gravity") = -5;
    Scene scene = scene_with(
        "gravity 9\nball 9 9 3 4 trail=5\nball 30 9 1 0 mass=7\nball 60 9 100 0", wishes);
    const Ball *balls = scene.world.balls;
    assert_int_equal(scene.world.ball_count, 2);
    assert_near(balls[0].vel.y, 8, 1e-14);
    assert_near(balls[1].vel.x, 2, 1e-14);
    assert_true(balls[0].mass == 9 && balls[1].mass == 7 && balls[1].radius == 3);
    assert_true(scene.world.law.gravity == -5 && scene.trail == 0 && isnan(scene.styles[0].trail));
    scene_free(&scene);
}

TEST(a_radius_that_does_not_fit_is_refused_with_the_largest_that_does)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.radius = 70;
    assert_string_equal(refusal("classic", wishes).text,
                        "--radius 70: too large for this scene; the largest that fits is 47");
    assert_true(last_number(refusal("ball 30 12.5 1 0", wishes)) == 12.5);
    assert_true(last_number(refusal("ball 30 40 1 0\nball 40 50 0 0", wishes)) == (double)7.071);
    assert_true(last_number(refusal("size 50 30", wishes)) == 15);
}

TEST(options_that_make_no_sense_for_a_scene_say_so)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.speed = 5;
    assert_contains(refusal("ball 9 9 0 0", wishes).text, "no ball moves");
    *scene_wishes_override(&wishes, "collide") = true;
    assert_contains(refusal("fan", wishes).text, "--collide");
}

TEST(classic_works_for_every_seed_with_gaps_wider_than_the_ball)
{
    const double radii[] = {NAN, 0.001, 10, 20, 47}, aspects[] = {0.01, 160.0 / 96, 2, 100};
    for (uint64_t seed = 0; seed < 200; seed++) {
        SceneWishes wishes = scene_wishes_new();
        wishes.seed = seed;
        wishes.radius = radii[seed % COUNT_OF(radii)];
        wishes.aspect = aspects[seed % COUNT_OF(aspects)];
        *scene_wishes_override(&wishes, "gravity") = seed % 3 ? 0 : 30;
        Scene scene = scene_with("classic", wishes);
        World *world = &scene.world;
        Ball ball = world->balls[0];
        assert_true(world->size.y == 96);
        assert_near(vec_length(ball.vel), 40, 1e-12);
        assert_between(ball.pos.y - ball.radius, 0, world->law.gravity > 0 ? 7 : 96);
        if (isnan(wishes.radius) && wishes.aspect > 1)
            assert_true(world->shape_count >= 3);
        for (uint32_t i = 0; i < 2 * world->shape_count; i++) {
            Vec end = i % 2 ? world->shapes[i / 2].segment.a : world->shapes[i / 2].segment.b;
            for (uint32_t k = 0; k < EDGE_COUNT + world->shape_count; k++) {
                Segment other =
                    k < EDGE_COUNT ? world_edge(world, k) : world->shapes[k - EDGE_COUNT].segment;
                if (k != EDGE_COUNT + i / 2)
                    assert_between(segment_distance(other, end), 2 * ball.radius + 1, INFINITY);
            }
        }
        scene_free(&scene);
    }
}

TEST(added_balls_stay_on_the_scenes_side_of_a_polygon_and_shrink_to_a_gas)
{
    Random random = {1};
    for (int i = 0; i < 12; i++) {
        bool inside = i % 2;
        Scene scene = scene_of(inside ? "ball 80 48 6 8" : "ball 5 5 6 8");
        World *world = &scene.world;
        add_random_polygon(world, &random);
        populate(&scene, 400, true);
        assert_int_equal(world->ball_count, 400);
        assert_all_fit(world);
        double area = 0, cover = 0;
        for (uint32_t k = 0; k < world->shape_count; k++)
            area += vec_cross(world->shapes[k].segment.a, world->shapes[k].segment.b) / 2;
        for (uint32_t k = 0; k < world->ball_count; k++) {
            assert_int_equal(inside_walls(world, world->balls[k].pos), inside);
            assert_near(vec_length(world->balls[k].vel), 10, 1e-12);
            cover += PI * pow(world->balls[k].radius, 2);
        }
        assert_between(cover / (inside ? area : 160 * 96 - area), 0.08, 0.15);
        scene_free(&scene);
    }
}

TEST(a_few_added_balls_keep_their_size)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.balls = 20;
    Scene scene = scene_with("ball 9 9 0 0", wishes);
    assert_true(scene.world.balls[0].radius == 2 && scene.world.balls[19].radius == 2);
    assert_near(vec_length(scene.world.balls[19].vel), 40, 1e-12);
    scene_free(&scene);
}

TEST(too_many_balls_are_refused_with_a_number_that_fits_for_any_seed)
{
    const char *scenes[] = {"classic", "gas", "triangle"};
    for (size_t i = 0; i < 2 * COUNT_OF(scenes); i++) {
        name_case("%zu", i);
        SceneWishes wishes = scene_wishes_new();
        wishes.radius = i < 3 ? 2 : i < 5 ? 30 : 8;
        wishes.balls = 5000;
        uint32_t most = (uint32_t)last_number(refusal(scenes[i % 3], wishes));
        for (wishes.seed = 1; wishes.seed < 4; wishes.seed++) {
            wishes.balls = most;
            Scene scene = scene_with(scenes[i % 3], wishes);
            assert_int_equal(scene.world.ball_count, most);
            assert_all_fit(&scene.world);
            scene_free(&scene);
            wishes.balls = most + 1;
            assert_true(last_number(refusal(scenes[i % 3], wishes)) == most);
        }
    }
}

TEST(a_scene_with_no_ball_gets_one_at_a_free_place)
{
    const char *scenes[] = {"", "peg 80 48 45", "size 3 3", "wall 0 48 160 48"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        name_case("%s", scenes[i]);
        Scene scene = scene_of(scenes[i]);
        assert_int_equal(scene.world.ball_count, 1);
        assert_true(run_world(&scene.world, 10, NULL) > 0);
        assert_all_fit(&scene.world);
        scene_free(&scene);
    }
}

TEST(a_palette_colours_the_balls_and_moves_none)
{
    SceneWishes wishes = scene_wishes_new();
    Scene plain = scene_with("gas", wishes);
    wishes.palette = (Palette){PALETTE_LIST, {0x112233, 0x445566}, 2};
    Scene painted = scene_with("gas", wishes);
    assert_memory_equal(plain.world.balls, painted.world.balls,
                        plain.world.ball_count * sizeof(Ball));
    assert_int_equal(painted.styles[2].color, 0x112233);
    assert_int_equal(painted.styles[3].color, 0x445566);
    assert_int_not_equal(plain.styles[2].color, plain.styles[3].color);
    scene_free(&plain);
    scene_free(&painted);
}

TEST(added_balls_have_the_last_ones_mass_and_trail_but_not_its_colour)
{
    const char *text = "ball 9 9 1 0\nball 30 30 1 0 radius=5 mass=7 trail=3 color=#123456";
    SceneWishes wishes = scene_wishes_new();
    wishes.balls = 300;
    Scene scene = scene_with(text, wishes);
    const Ball *balls = scene.world.balls;
    assert_true(balls[299].radius < 5 && balls[299].radius == balls[1].radius);
    assert_true(balls[0].mass == (double)(balls[0].radius * balls[0].radius));
    assert_true(balls[1].mass == 7 && balls[299].mass == 7 && scene.world.balls[299].own_mass);
    assert_true(scene.styles[299].trail == 3);
    assert_int_not_equal(scene.styles[299].color, 0x123456);
    scene_free(&scene);

    *scene_wishes_override(&wishes, "trail") = 1;
    scene = scene_with(text, wishes);
    assert_true(scene.trail == 1 && isnan(scene.styles[299].trail));
    scene_free(&scene);
}

TEST(brownian_moves_and_has_one_heavy_ball_whatever_the_number_and_radius)
{
    const struct {
        uint32_t balls;
        double radius;
    } cases[] = {{1, NAN}, {2, NAN}, {1, 20}, {20, 9}, {3, 20}, {2, 38}, {50, 21}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%zu", i);
        SceneWishes wishes = scene_wishes_new();
        wishes.balls = cases[i].balls;
        wishes.radius = cases[i].radius;
        *scene_wishes_override(&wishes, "collide") = cases[i].balls == 50 ? 0 : NAN;
        Scene scene = scene_with("brownian", wishes);
        assert_int_equal(scene.world.ball_count, cases[i].balls);
        assert_all_fit(&scene.world);
        assert_true(vec_length(scene.world.balls[cases[i].balls - 1].vel) > 39);
        for (uint32_t k = 0; k < scene.world.ball_count; k++) {
            assert_int_equal(scene.world.balls[k].own_mass, k == 0);
            assert_int_equal(scene.styles[k].trail == 40, k == 0);
        }
        scene_free(&scene);
    }
    SceneWishes wishes = scene_wishes_new();
    wishes.balls = 2;
    wishes.radius = 47;
    assert_contains(refusal("brownian", wishes).text, "the most that fit is 1");
}

/* Says yes once it has been asked so many times, and counts on below zero. */
static bool counted_down(void *context)
{
    long *asks_left = context;
    return --*asks_left < 0;
}

TEST(setting_up_can_be_abandoned_at_any_point)
{
    char blank_lines[5000] = {0};
    memset(blank_lines, '\n', sizeof blank_lines - 1);
    const struct {
        const char *text;
        uint32_t balls;
        double radius;
    } cases[] = {{blank_lines, 0, NAN},
                 {"classic", 900, NAN},
                 {"gas", 5000, 4},
                 {"peg 80 48 45", 2, 40},
                 {"cradle", 0, 9}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%zu", i);
        SceneWishes wishes = scene_wishes_new();
        wishes.balls = cases[i].balls;
        wishes.radius = cases[i].radius;
        Source source = source_of(cases[i].text);
        Scene scene;
        Problem problem;
        long asks_left = 0;
        interrupt_set_check(counted_down, &asks_left);
        for (long allowed = 0;; allowed += allowed / 2 + 1) {
            asks_left = allowed;
            bool ready = scene_setup(&scene, &source, &wishes, &problem);
            if (asks_left >= 0) {
                scene_free(&scene);
                assert_true(allowed > 10);
                break;
            }
            assert_false(ready);
            assert_string_equal(problem.text, INTERRUPTED);
            assert_between((double)-asks_left, 1, 20); /* it went straight out */
        }
        interrupt_set_check(NULL, NULL);
    }
}

TEST(a_ball_is_added_among_thousands_of_nested_curves_in_few_steps)
{
    Scene scene = scene_of("size 1000 1000\nball 500 500 5 5");
    for (int i = 0; i < 3000; i++)
        scene_add_shape(&scene, shape_arc((Vec){500, 500}, 100 + i / 10.0, 0, 360), COLOR_UNSET);
    world_index(&scene.world);
    long asks_left = 500;
    interrupt_set_check(counted_down, &asks_left);
    populate(&scene, 2, true);
    interrupt_set_check(NULL, NULL);
    assert_int_equal(scene.world.ball_count, 2);
    assert_between(vec_distance(scene.world.balls[1].pos, (Vec){500, 500}), 0, 98);
    assert_true(scene.world.balls[1].radius == 2);
    scene_free(&scene);
}

TEST(abandoned_placing_leaves_a_valid_scene)
{
    Scene scene = scene_of("ball 20 20 6 8\npeg 80 48 10");
    long asks_left = 2000; /* enough for the survey and some of the balls */
    interrupt_set_check(counted_down, &asks_left);
    populate(&scene, 5000, true);
    bool freed = overlap_move_balls_clear(&scene.world, false);
    interrupt_set_check(NULL, NULL);
    assert_false(freed);
    assert_between(scene.world.ball_count, 2, 4999);
    assert_all_fit(&scene.world);
    scene_free(&scene);
}

TEST(every_built_in_opens_or_names_the_option_with_any_radius_number_and_speed)
{
    const double radii[] = {NAN, 0.5, 5, 30}, speeds[] = {NAN, 0, 9};
    for (size_t i = 0; i < BUILTIN_COUNT * COUNT_OF(radii) * 3; i++) {
        Source source = source_of_builtin(&BUILTINS[i % BUILTIN_COUNT]);
        SceneWishes wishes = scene_wishes_new();
        size_t variant = i / BUILTIN_COUNT;
        wishes.radius = radii[variant % COUNT_OF(radii)];
        wishes.balls = (uint32_t[]){0, 1, 7}[variant / COUNT_OF(radii)];
        wishes.speed = speeds[variant % COUNT_OF(speeds)];
        name_case("%s %zu", source.name, variant);
        Scene scene;
        Problem problem;
        if (scene_setup(&scene, &source, &wishes, &problem))
            assert_all_fit(&scene.world);
        else
            assert_true(problem.in_options &&
                        (strstr(problem.text, "--") || strstr(problem.text, "most that fit")));
        scene_free(&scene);
    }
}

TEST(a_tap_at_an_edge_moves_in_for_larger_balls)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.radius = 9;
    Scene scene = scene_with("fill 1 2 2 4 4 every=1 speed=0", wishes);
    run_world(&scene.world, 1, NULL);
    assert_true(scene.world.ball_count == 1 && vec_equal(scene.world.balls[0].pos, (Vec){9, 9}));
    scene_free(&scene);
    wishes.radius = 50;
    assert_true(last_number(refusal("fill 1 2 2 4 4 every=1", wishes)) == 48);
}

RUN_TESTS(CASE(options_override_the_file),
          CASE(a_radius_that_does_not_fit_is_refused_with_the_largest_that_does),
          CASE(options_that_make_no_sense_for_a_scene_say_so),
          CASE(classic_works_for_every_seed_with_gaps_wider_than_the_ball),
          CASE(added_balls_stay_on_the_scenes_side_of_a_polygon_and_shrink_to_a_gas),
          CASE(a_few_added_balls_keep_their_size),
          CASE(too_many_balls_are_refused_with_a_number_that_fits_for_any_seed),
          CASE(a_scene_with_no_ball_gets_one_at_a_free_place),
          CASE(a_palette_colours_the_balls_and_moves_none),
          CASE(added_balls_have_the_last_ones_mass_and_trail_but_not_its_colour),
          CASE(brownian_moves_and_has_one_heavy_ball_whatever_the_number_and_radius),
          CASE(setting_up_can_be_abandoned_at_any_point),
          CASE(a_ball_is_added_among_thousands_of_nested_curves_in_few_steps),
          CASE(abandoned_placing_leaves_a_valid_scene),
          CASE(every_built_in_opens_or_names_the_option_with_any_radius_number_and_speed),
          CASE(a_tap_at_an_edge_moves_in_for_larger_balls))
