/* The built-in scenes do what they promise, and so does `fill`. */
#include <glob.h>

#include "support.h"

static Scene generated(const char *name, uint64_t seed, double aspect, uint32_t balls)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.seed = seed;
    wishes.aspect = aspect;
    wishes.balls = balls;
    return scene_with(name, wishes);
}

TEST(every_generated_scene_fits_any_pane_and_varies_with_the_seed)
{
    const double aspects[] = {0.01, 0.4, 0.9, 1.1, 160.0 / 96, 2, 4.2, 100};
    for (const Builtin *builtin = BUILTINS; builtin < BUILTINS + BUILTIN_COUNT; builtin++) {
        for (size_t i = 0; i < COUNT_OF(aspects) && builtin->generate; i++) {
            name_case("%s at %g", builtin->name, aspects[i]);
            Vec last = {0, 0};
            for (uint64_t seed = 0; seed < 6; seed++) {
                Scene scene = generated(builtin->name, seed, aspects[i], 0);
                const World *world = &scene.world;
                const Ball *ball = builtin->generate == generate_blank
                                       ? &(Ball){.pos = {1, (double)seed}}
                                       : &world->balls[world->ball_count - 1];
                /* A race goes by the columns and the rows alone, and a puzzle has one size. */
                assert_near(world->size.x / world->size.y,
                            builtin->is_race || world_is_puzzle(world)
                                ? 160.0 / 96
                                : clamp(aspects[i], 0.25, 40),
                            1e-9);
                assert_false(vec_equal(vec_add(ball->pos, ball->vel), last));
                last = vec_add(ball->pos, ball->vel);
                scene_free(&scene);
            }
        }
    }
}

TEST(plinko_starts_any_number_of_balls_above_its_funnel)
{
    const uint32_t counts[] = {0, 1, 300, 5000};
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        name_case("%u", counts[i / 2]);
        Scene scene = generated("plinko", i, i % 2 ? 0.5 : 160.0 / 96, counts[i / 2]);
        World *world = &scene.world;
        Segment side = world->shapes[0].segment;
        assert_true(counts[i / 2] == 0 || world->ball_count == counts[i / 2]);
        for (uint32_t k = 0; k < world->ball_count; k++) {
            Vec pos = world->balls[k].pos;
            pos.x = lesser(pos.x, world->size.x - pos.x);
            assert_true(pos.y < side.b.y &&
                        vec_cross(vec_sub(side.b, side.a), vec_sub(pos, side.a)) < 0);
        }
        scene_free(&scene);
    }
}

static double spread_of(const World *world)
{
    Box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < world->ball_count; i++)
        bounds = box_with(bounds, world->balls[i].pos);
    return vec_length(box_size(bounds));
}

TEST(the_bundles_fly_as_one_and_then_burst)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        Scene scene = generated(seed % 2 ? "chaos" : "stadium", seed, 160.0 / 96, 0);
        run_world(&scene.world, 1, NULL);
        assert_between(spread_of(&scene.world), 0, 2);
        run_world(&scene.world, 29, NULL);
        assert_between(spread_of(&scene.world), 40, 200);
        scene_free(&scene);
    }
}

TEST(the_mushrooms_cool_balls_never_enter_its_stem_and_the_warm_ones_leave_it)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        Scene scene = generated("mushroom", seed, seed % 2 ? 0.5 : 2, 0);
        double rim = scene.world.shapes[2].segment.a.y;
        int below[13] = {0}, above[13] = {0};
        Log log = {0};
        assert_int_equal(scene.world.ball_count, COUNT_OF(below));
        run_world(&scene.world, 200, &log);
        for (size_t i = 0; i < log.count; i++)
            (log.items[i].after.pos.y > rim ? below : above)[log.items[i].ball]++;
        for (size_t ball = 0; ball < COUNT_OF(below); ball++)
            assert_true(above[ball] > 0 && (below[ball] > 0) == (ball >= 8));
        free(log.items);
        scene_free(&scene);
    }
}

TEST(pool_comes_to_rest_and_pi_holds_its_answer_at_any_speed)
{
    Scene scene = scene_of("pool");
    assert_true(run_world(&scene.world, 25, NULL) > 30);
    assert_true(world_top_speed(&scene.world, instant_at(0)) < 0.1);
    scene_free(&scene);
    const double speeds[] = {NAN, 0.5, 400};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        name_case("%g", speeds[i]);
        SceneWishes wishes = scene_wishes_new();
        wishes.speed = speeds[i];
        scene = scene_with("pi", wishes);
        assert_int_equal(run_world(&scene.world, 2000, NULL), 3141);
        scene_free(&scene);
    }
}

TEST(a_fill_puts_its_balls_in_its_rectangle_and_numbers_them_where_it_stands)
{
    const char *text =
        "ball 150 9 1 0\nFILL 100 (80, 96) (0, 0) radius=1 speed = 30 mass=2 colour=red trail=0\n"
        "ball 40 48 0 0 radius=9\nwall 0 20 80 30\nfill 3 100 50 160 60";
    SceneWishes wishes = scene_wishes_new();
    Scene scene = scene_with(text, wishes), same = scene_with(text, wishes);
    wishes.seed = 1;
    Scene other = scene_with(text, wishes);
    const Ball *balls = scene.world.balls;
    assert_int_equal(scene.world.ball_count, 105);
    assert_all_fit(&scene.world);
    for (uint32_t i = 1; i <= 100; i++) {
        assert_true(box_holds((Box){{1, 1}, {79, 95}}, balls[i].pos));
        assert_near(vec_length(balls[i].vel), 30, 1e-12);
        assert_true(balls[i].mass == 2 && scene.styles[i].trail == 0);
        assert_int_equal(scene.styles[i].color, scene.styles[1].color);
        assert_false(vec_equal(balls[i].pos, other.world.balls[i].pos));
    }
    assert_true(balls[101].radius == 9 && box_holds((Box){{102, 52}, {158, 58}}, balls[104].pos));
    assert_near(vec_length(balls[104].vel), 40, 1e-12);
    assert_memory_equal(balls, same.world.balls, 105 * sizeof(Ball));
    scene_free(&scene);
    scene_free(&same);
    scene_free(&other);
}

TEST(too_full_a_fill_is_refused_with_a_number_that_fits_for_any_seed)
{
    const char *rests[] = {"0 0 80 96", "0 0 80 96 radius=7\npeg 40 40 20", "-50 40 500 42"};
    for (size_t i = 0; i < COUNT_OF(rests); i++) {
        name_case("%s", rests[i]);
        char text[100];
        snprintf(text, sizeof text, "\nfill 5000 %s", rests[i]);
        Source source = source_of(text);
        SceneWishes wishes = scene_wishes_new();
        Scene scene;
        Problem problem;
        assert_false(scene_setup(&scene, &source, &wishes, &problem));
        assert_int_equal(problem.line, 2);
        assert_contains(problem.text, "the most that fit is ");
        unsigned long most = strtoul(strrchr(problem.text, ' '), NULL, 10);
        snprintf(text, sizeof text, "fill %lu %s", most, rests[i]);
        for (wishes.seed = 1; wishes.seed < 5; wishes.seed++) {
            scene = scene_with(text, wishes);
            assert_int_equal(scene.world.ball_count, most);
            assert_all_fit(&scene.world);
            scene_free(&scene);
        }
    }
}

/* Each file was written by the version that names its folder, which also wrote the dump beside it.
 */
TEST(a_scene_saved_by_an_earlier_release_opens_whole)
{
    glob_t found;
    assert_int_equal(glob(source_path("tests/released/*/*.scene"), 0, NULL, &found), 0);
    assert_true(found.gl_pathc >= 9);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char path[4096];
        name_case("%s", found.gl_pathv[i]);
        snprintf(path, sizeof path, "%s.dump", found.gl_pathv[i]);
        char *text = read_file(found.gl_pathv[i]), *then = read_file(path);
        Scene scene = scene_of(text);
        char *now = dump_of(&scene, 0);
        assert_int_equal(strlen(now), strlen(then));
        for (const char *line = strtok(then, "\n"); line; line = strtok(NULL, "\n"))
            assert_contains(now, line);
        scene_free(&scene);
        free(text);
        free(then);
        free(now);
    }
    globfree(&found);
}

/* CI runs this under both gcc and clang. */
TEST(a_seed_gives_the_same_stadium_under_any_compiler)
{
    Scene scene = generated("stadium", 1, 160.0 / 96, 0);
    Ball first = scene.world.balls[0];
    assert_near(vec_distance(first.pos, (Vec){110.19307775, 53.39898868}), 0, 1e-7);
    assert_near(vec_distance(first.vel, (Vec){-58.63145646, -37.78114363}), 0, 1e-7);
    scene_free(&scene);
}

RUN_TESTS(CASE(every_generated_scene_fits_any_pane_and_varies_with_the_seed),
          CASE(plinko_starts_any_number_of_balls_above_its_funnel),
          CASE(the_bundles_fly_as_one_and_then_burst),
          CASE(the_mushrooms_cool_balls_never_enter_its_stem_and_the_warm_ones_leave_it),
          CASE(pool_comes_to_rest_and_pi_holds_its_answer_at_any_speed),
          CASE(a_fill_puts_its_balls_in_its_rectangle_and_numbers_them_where_it_stands),
          CASE(too_full_a_fill_is_refused_with_a_number_that_fits_for_any_seed),
          CASE(a_scene_saved_by_an_earlier_release_opens_whole),
          CASE(a_seed_gives_the_same_stadium_under_any_compiler))
