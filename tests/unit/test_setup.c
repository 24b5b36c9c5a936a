/* Options applied to scenes, generated scenes, and added balls. */
#include "scene/crowd.h"
#include "support.h"

static Problem refusal(const char *text, Settings settings)
{
    Source source = source_of(text);
    Scene scene;
    Problem problem;
    assert_false(scene_setup(&scene, &source, &settings, &problem));
    assert_true(problem.in_options);
    return problem;
}

static double last_number(Problem problem)
{
    return strtod(strrchr(problem.text, ' '), NULL);
}

TEST(options_override_the_file)
{
    Settings settings = settings_new();
    settings.speed = 10;
    settings.radius = 3;
    settings.balls = 2;
    settings.trail = 0;
    settings.gravity = -5;
    Scene scene = scene_with(
        "gravity 9\nball 9 9 3 4 trail=5\nball 30 9 1 0 mass=7\nball 60 9 100 0", settings);
    const Ball *balls = scene.world.balls;
    assert_int_equal(scene.world.ball_count, 2);
    assert_near(balls[0].vel.y, 8, 1e-14);
    assert_near(balls[1].vel.x, 2, 1e-14);
    assert_true(balls[0].mass == 9 && balls[1].mass == 7 && balls[1].radius == 3);
    assert_true(scene.world.gravity == -5 && scene.trail == 0 && isnan(scene.looks[0].trail));
    scene_free(&scene);
}

TEST(a_radius_that_does_not_fit_is_refused_with_the_largest_that_does)
{
    Settings settings = settings_new();
    settings.radius = 70;
    assert_string_equal(refusal("classic", settings).text,
                        "--radius 70: too large for this scene; the largest that fits is 47");
    assert_true(last_number(refusal("ball 30 12.5 1 0", settings)) == 12.5);
    assert_true(last_number(refusal("ball 30 40 1 0\nball 40 50 0 0", settings)) == 7.071);
    assert_true(last_number(refusal("size 50 30", settings)) == 15);
}

TEST(options_that_make_no_sense_for_a_scene_say_so)
{
    Settings settings = settings_new();
    settings.speed = 5;
    assert_contains(refusal("ball 9 9 0 0", settings).text, "no ball moves");
    settings.collide = COLLIDE_ON;
    assert_contains(refusal("fan", settings).text, "--collide");
}

TEST(classic_works_for_every_seed_with_gaps_wider_than_the_ball)
{
    const double radii[] = {NAN, 0.001, 10, 20, 47}, aspects[] = {0.01, 160.0 / 96, 2, 100};
    for (uint64_t seed = 0; seed < 200; seed++) {
        Settings settings = settings_new();
        settings.seed = seed;
        settings.radius = radii[seed % COUNT_OF(radii)];
        settings.aspect = aspects[seed % COUNT_OF(aspects)];
        settings.gravity = seed % 3 ? 0 : 30;
        Scene scene = scene_with("classic", settings);
        World *world = &scene.world;
        Ball ball = world->balls[0];
        assert_true(world->size.y == 96);
        assert_near(vec_length(ball.vel), 40, 1e-12);
        assert_between(ball.pos.y - ball.radius, 0, world->gravity > 0 ? 7 : 96);
        if (isnan(settings.radius) && settings.aspect > 1)
            assert_true(world->wall_count >= 3);
        for (uint32_t i = 0; i < 2 * world->wall_count; i++) {
            Vec end = i % 2 ? world->walls[i / 2].a : world->walls[i / 2].b;
            for (uint32_t k = 0; k < EDGE_COUNT + world->wall_count; k++) {
                Wall other = k < EDGE_COUNT ? world_edge(world, k) : world->walls[k - EDGE_COUNT];
                if (k != EDGE_COUNT + i / 2)
                    assert_between(wall_distance(other, end), 2 * ball.radius + 1, INFINITY);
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
        crowd_fill(&scene, 400, true);
        assert_int_equal(world->ball_count, 400);
        assert_all_fit(world);
        double area = 0, cover = 0;
        for (uint32_t k = 0; k < world->wall_count; k++)
            area += vec_cross(world->walls[k].a, world->walls[k].b) / 2;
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
    Settings settings = settings_new();
    settings.balls = 20;
    Scene scene = scene_with("ball 9 9 0 0", settings);
    assert_true(scene.world.balls[0].radius == 2 && scene.world.balls[19].radius == 2);
    assert_near(vec_length(scene.world.balls[19].vel), 40, 1e-12);
    scene_free(&scene);
}

TEST(too_many_balls_are_refused_with_a_number_that_fits_for_any_seed)
{
    const char *scenes[] = {"classic", "gas", "triangle"};
    for (size_t i = 0; i < 2 * COUNT_OF(scenes); i++) {
        Settings settings = settings_new();
        settings.radius = i < 3 ? 2 : i < 5 ? 30 : 8;
        settings.balls = 5000;
        uint32_t most = (uint32_t)last_number(refusal(scenes[i % 3], settings));
        for (settings.seed = 1; settings.seed < 4; settings.seed++) {
            settings.balls = most;
            Scene scene = scene_with(scenes[i % 3], settings);
            assert_int_equal(scene.world.ball_count, most);
            assert_all_fit(&scene.world);
            scene_free(&scene);
            settings.balls = most + 1;
            assert_true(last_number(refusal(scenes[i % 3], settings)) == most);
        }
    }
}

TEST(a_scene_with_no_ball_gets_one_at_a_free_place)
{
    const char *scenes[] = {"", "peg 80 48 45", "size 3 3", "wall 0 48 160 48"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Scene scene = scene_of(scenes[i]);
        assert_int_equal(scene.world.ball_count, 1);
        assert_true(run_world(&scene.world, 10, NULL) > 0);
        assert_all_fit(&scene.world);
        scene_free(&scene);
    }
}

TEST(a_palette_colours_the_balls_and_moves_none)
{
    Settings settings = settings_new();
    Scene plain = scene_with("gas", settings);
    settings.palette = (Palette){PALETTE_LIST, {0x112233, 0x445566}, 2};
    Scene painted = scene_with("gas", settings);
    assert_memory_equal(plain.world.balls, painted.world.balls,
                        plain.world.ball_count * sizeof(Ball));
    assert_int_equal(painted.looks[2].color, 0x112233);
    assert_int_equal(painted.looks[3].color, 0x445566);
    assert_int_not_equal(plain.looks[2].color, plain.looks[3].color);
    scene_free(&plain);
    scene_free(&painted);
}

RUN_TESTS(CASE(options_override_the_file),
          CASE(a_radius_that_does_not_fit_is_refused_with_the_largest_that_does),
          CASE(options_that_make_no_sense_for_a_scene_say_so),
          CASE(classic_works_for_every_seed_with_gaps_wider_than_the_ball),
          CASE(added_balls_stay_on_the_scenes_side_of_a_polygon_and_shrink_to_a_gas),
          CASE(a_few_added_balls_keep_their_size),
          CASE(too_many_balls_are_refused_with_a_number_that_fits_for_any_seed),
          CASE(a_scene_with_no_ball_gets_one_at_a_free_place),
          CASE(a_palette_colours_the_balls_and_moves_none))
