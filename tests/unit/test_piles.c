/* Lasting contact: piles that flow, are stirred and are pressed, and what their weight does. */
#include "app/run.h"
#include "support.h"
#include "user.h"

typedef struct {
    int crushed, worn;           /* the second are the hits that bricks have lost */
    double first_crush, deepest; /* the second in radii */
    size_t work;
} Watched;

static bool count(void *context, const Collision *collision)
{
    Watched *watched = context;

    if (collision->fate == FATE_CRUSHED && watched->crushed++ == 0)
        watched->first_crush = collision->after.since.seconds;
    return true;
}

/* Also checks that no ball is in a wall. */
static double deepest_overlap(const World *world, Instant now)
{
    double deepest = 0;
    Ball *balls = memory_zeroed(world->ball_count, sizeof *balls);
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = balls[i] = world_ball_at(world, i, now);
        assert_int_equal(world_blocker(world, &ball).kind, HIT_NONE);
        for (const Ball *other = balls; other < balls + i; other++)
            if (vec_is_within(ball.pos, other->pos, ball.radius + other->radius))
                deepest = greater(
                    deepest, (ball.radius + other->radius - vec_distance(ball.pos, other->pos)) /
                                 lesser(ball.radius, other->radius));
    }
    free(balls);
    return deepest;
}

/* Plays a scene and frees it. Its dump must open at each second. */
static Watched watch(Scene scene, double seconds)
{
    Watched watched = {0};
    Run run;
    run_start(&run, scene);
    for (uint32_t i = 0; i < scene.world.body_count; i++)
        watched.worn += (int)scene.world.bodies[i].hits;
    for (int step = 1; step <= 10 * seconds; step++) {
        assert_int_equal(run_advance(&run, instant_at(step * 0.1), SIZE_MAX, count, &watched),
                         SIM_ARRIVED);
        watched.deepest = greater(watched.deepest, deepest_overlap(&run.scene.world, run.sim.now));
        if (step % 10 == 7 && run.scene.world.ball_count > 0) {
            char *dump = dump_of(&run.scene, run.sim.now.seconds);
            Scene loaded = scene_of(dump);
            scene_free(&loaded);
            free(dump);
        }
    }
    for (uint32_t i = 0; i < scene.world.body_count; i++)
        watched.worn -= (int)run.scene.world.bodies[i].hits;
    watched.work = run.sim.work;
    run_free(&run);
    return watched;
}

static Scene stirred_case(const char *name)
{
    char path[100];
    snprintf(path, sizeof path, "tests/cases/piles/%s.scene", name);
    char *text = read_file(source_path(path));
    SceneWishes wishes = scene_wishes_new();
    wishes.seed = 1;
    Scene scene = scene_with(text, wishes);
    free(text);
    return scene;
}

/* The work is in tests of a pair, which unlike seconds are the same on any machine. */
TEST(each_stirred_case_crushes_what_it_must_and_costs_little)
{
    static const struct {
        const char *name;
        double seconds, first_crush, deepest;
        int least_crushed, most_crushed;
    } cases[] = {{"lossy-press", 10, 7.0, 0.48, 300, 300},
                 {"press", 2, 1.5, 1e-9, 100, 100},
                 {"row", 2, 1.5, 1e-9, 5, 5},
                 {"vee", 5, 0, MOST_OVERLAP, 1, 40},
                 {"open-heap", 10, 0, 0.2, 0, 0},
                 {"shaken", 12, 0, 0.2, 0, 0},
                 {"spun-circle", 20, 0, 0.2, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i].name);
        Watched watched = watch(stirred_case(cases[i].name), cases[i].seconds);
        assert_in_range(watched.crushed, cases[i].least_crushed, cases[i].most_crushed);
        assert_between(watched.first_crush, cases[i].first_crush, INFINITY);
        assert_between(watched.deepest, 0, cases[i].deepest);
        assert_between((double)watched.work, 1, 1.5e8);
    }
}

TEST(a_paddle_that_is_clear_of_the_walls_bursts_no_ball)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        name_case("%d", (int)seed);
        Random random = {seed};
        double radius = random_between(&random, 2, 3), arm = random_between(&random, 8, 18);
        double height = 70 - arm - 2 * radius * random_between(&random, 1.2, 2.5);
        Scene scene =
            scene_from("seed %d\nsize 90 70\ngravity 60\nrestitution %g\nwall %g %g %g %g spin=%g\n"
                       "fill %d 0 0 90 70 radius=%g speed=5",
                       (int)seed, random_between(&random, 0, 0.8), 45 - arm, height, 45 + arm,
                       height, random_between(&random, -360, 360), (int)(200 / radius), radius);
        Watched watched = watch(scene, 3);
        assert_int_equal(watched.crushed, 0);
        assert_between(watched.deepest, 0, MOST_OVERLAP);
    }
}

/* Every other pile has two sizes, and every third a ball of great mass. */
TEST(a_deep_pile_overlaps_little_while_it_falls_and_not_at_all_at_rest)
{
    for (int seed = 0; seed < 6; seed++) {
        name_case("%d", seed);
        Scene scene = scene_from(
            "seed %d\nsize 40 96\ngravity 30\nrestitution 0.%d\nball 20 5 0 0 radius=3 mass=%g\n"
            "fill 80 0 9 40 96 radius=1.5\nfill 80 0 9 40 96 radius=%g",
            seed, seed, seed % 3 ? 9 : 1e4, seed % 2 ? 1 : 1.5);
        Scene copy = scene_copy(&scene);
        world_index(&copy.world);
        assert_between(watch(copy, 5).deepest, 0, MOST_OVERLAP);
        assert_between(time_of_rest(&scene.world, 60), 2, 60);
        assert_between(deepest_overlap(&scene.world, instant_at(60)), 0, 1e-8);
        scene_free(&scene);
    }
}

TEST(a_file_may_have_the_overlaps_of_a_flow_only_if_it_has_loss)
{
    const char *texts[] = {"restitution 0.5\nball 20 20 0 0\nball 23.1 20 0 0",
                           "restitution 0.5\nball 20 20 0 0\nball 22.9 20 0 0",
                           "ball 20 20 0 0\nball 23.9 20 0 0"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Source source = source_of(texts[i]);
        SceneWishes wishes = scene_wishes_new();
        *scene_wishes_override(&wishes, "restitution") = 1;
        Scene scene;
        assert_int_equal(scene_setup(&scene, &source, &wishes, &(Problem){0}), i == 0);
        if (i == 0) {
            assert_all_fit(&scene.world);
            scene_free(&scene);
        }
    }
}

TEST(weight_wears_no_brick)
{
    assert_int_equal(watch(stirred_case("shelf"), 60).worn, 0);
    /* This ball rolls over the joints of a row of bricks, and the next swings in a bowl. */
    assert_int_equal(
        watch(scene_of(
                  "gravity 30\nrestitution 0.5\nwall 0 50 50 50 hits=1\nwall 50 50 90 50 hits=1\n"
                  "wall 90 50 160 50 hits=1\nball 10 48 40 0"),
              20)
            .worn,
        0);
    assert_int_equal(
        watch(scene_of("gravity 30\nrestitution 0.5\narc 80 45 45 0 180 hits=1\nball 80 88 30 0"),
              20)
            .worn,
        0);

    Scene pile = scene_of("size 30 96\ngravity 30\nrestitution 0.3\nwall 0 80 30 80 "
                          "hits=10000\nfill 90 0 0 30 79 radius=1.5");
    assert_between(time_of_rest(&pile.world, 60), 2, 60);
    uint32_t left = pile.world.bodies->hits;
    assert_in_range(left, 5000, 9999);
    run_world(&pile.world, 100, NULL); /* it wakes, as after an edit */
    assert_int_equal(pile.world.bodies->hits, left);
    scene_free(&pile);
}

TEST(a_lying_ball_wears_a_brick_that_it_glides_into_however_slowly)
{
    Watched watched = watch(
        scene_of("gravity 30\nrestitution 0.5\nwall 50 80 50 96 hits=5\nball 47 94 0.5 0"), 5);
    assert_int_equal(watched.worn, 1);
}

TEST(a_ball_that_rolls_onto_a_drain_goes_and_a_hot_floor_throws_it_up)
{
    const char *floors[] = {
        "wall 60 96 70 96 absorb=on\nball 10 94 20 0",
        "wall 0 50 60 50\nwall 60 50 70 50 absorb=on\nwall 70 50 160 50\nball 10 48 20 0"};
    for (size_t i = 0; i < COUNT_OF(floors); i++) {
        Scene scene = scene_from("gravity 30\nrestitution 0.5\n%s", floors[i]);
        run_world(&scene.world, 2.8, NULL);
        assert_int_equal(scene.world.ball_count, 0);
        scene_free(&scene);
    }
    Scene hot =
        scene_of("seed 1\ngravity 30\nrestitution 0.5\nwall 60 96 70 96 heat=1e4\nball 10 94 20 0");
    run_world(&hot.world, 2.7, NULL);
    assert_between(hot.world.balls->pos.y, 0, 93);
    scene_free(&hot);
}

TEST(a_glider_meets_things_exactly_and_a_track_of_its_width_takes_no_energy)
{
    Scene scene = scene_of("gravity 30\nrestitution 0.5\nball 157 94 0.1 0");
    run_world(&scene.world, 20, NULL);
    assert_near(scene.world.balls->pos.x, 157.5, 1e-9);
    assert_near(scene.world.balls->vel.x, -0.05, 1e-15);
    assert_true(scene.world.balls->pos.y == 94 && scene.world.balls->vel.y == 0);
    scene_free(&scene);

    scene =
        scene_of("gravity 30\nrestitution 0.5\nwall 0 10 120 100\nwall 0 5 120 95\nball 10 15 0 0");
    run_world(&scene.world, 3, NULL);
    assert_near(vec_distance(scene.world.balls->pos, (Vec){10, 15}), 81, 0.01);
    scene_free(&scene);
}

TEST(a_glider_gains_nothing_at_the_joints_of_a_floor)
{
    Scene scene = scene_of("gravity 30\nrestitution 0.5\nball 5 78 2 0");
    for (int x = 0; x < 160; x += 2)
        add_wall(&scene.world, (Segment){{x, 80}, {x + 2, 80}});
    world_index(&scene.world);
    run_world(&scene.world, 50, NULL);
    assert_between(vec_distance(scene.world.balls->pos, (Vec){105, 78}), 0, 1e-6);
    scene_free(&scene);
}

TEST(a_pyramid_that_just_fills_its_box_rests_where_it_was_put)
{
    for (int rows = 2; rows <= 10; rows++) {
        Scene scene =
            scene_from("gravity 30\nrestitution 0.5\nsize %d 96\nball 2 94 0 0", 4 * rows);
        for (int row = 0; row < rows; row++)
            for (int i = row == 0; i < rows - row; i++)
                world_add_ball(&scene.world,
                               (Ball){.pos = {2 + 2 * row + 4 * i, 94 - row * sqrt(12)},
                                      .radius = 2,
                                      .mass = 4});
        assert_between(time_of_rest(&scene.world, 10), 0, 10);
        assert_between(deepest_overlap(&scene.world, instant_at(10)), 0, 5e-7);
        assert_near(scene.world.balls[scene.world.ball_count - 1].pos.y, 94 - (rows - 1) * sqrt(12),
                    0.04 * rows);
        scene_free(&scene);
    }
}

TEST(a_wall_pushes_a_ball_through_drag_with_few_hits)
{
    Scene scene =
        scene_of("restitution 0\ndrag 2\nwall 20 0 20 96 swing-x=100 period=8\nball 22 48 0 0");
    assert_in_range(run_world(&scene.world, 3, NULL), 1, 100);
    assert_between(scene.world.balls->pos.x, 107, 109);
    scene_free(&scene);
}

TEST(a_ball_between_a_curve_and_a_slope_rests_under_drag_alone)
{
    Scene scene = scene_of("gravity 100\ndrag 0.5\nwall 139 82.5 87.949 71.493\nellipse 96 81 8.2 "
                           "21\nball 103.2649465559475 74.2837497214052 -0.2989 0.1546 radius=0.5");
    assert_between(time_of_rest(&scene.world, 100), 0, 60);
    scene_free(&scene);
}

TEST(a_wall_that_is_drawn_through_a_pile_holds_no_ball_and_sends_none_out_of_its_box)
{
    for (int row = 19; row < 23; row++) {
        User *user = user_start_file("", "gravity 30\nrestitution 0.3\nwall 40 0 40 96\nwall 120 0 "
                                         "120 96\nfill 100 40 0 120 96");
        user_wait(user, 8);
        user_drag(user, (Spot){10, row}, (Spot){70, 41 - row});
        const World *world = &user->run->scene.world;
        assert_int_equal(world->body_count, 3);
        assert_between(deepest_overlap(world, user->run->sim.now), 0, MOST_OVERLAP);
        for (uint32_t i = 0; i < world->ball_count; i++)
            assert_between(world->balls[i].pos.x, 42 - 1e-9, 118 + 1e-9);
        free(user_quit(user));
    }
}

TEST(a_touch_that_bears_weight_makes_no_glow)
{
    Scene scene = scene_of("ball 80 94 0 50");
    for (int bears = 0; bears <= 1; bears++) {
        Glows glows = {0};
        Ball ball = *scene.world.balls;
        glows_hear(&glows, &scene,
                   &(Collision){0,
                                {HIT_EDGE, EDGE_BOTTOM},
                                bears,
                                .before = ball,
                                .after = ball,
                                .normal = {0, -1}});
        assert_int_equal(glows.ring->strength > 0, !bears);
    }
    scene_free(&scene);
}

TEST(a_ball_in_a_wedge_with_a_hot_wall_costs_little)
{
    Scene scene =
        scene_of("seed 1\ngravity -20\nrestitution 0.95\nellipse 87 55.844 31 26.005\npeg 91.143 "
                 "90.3 9 spin=500 heat=200\nball 85 82.45 30 0 radius=0.5 mass=1e6");
    assert_between((double)watch(scene, 10).work, 1, 5e6);
}

TEST(a_meeting_that_never_comes_has_no_time_even_with_no_drag)
{
    assert_true(drag_time_of_glide(0, INFINITY) == INFINITY);
}

TEST(balls_that_start_with_an_overlap_part_before_they_rest)
{
    Scene scene =
        scene_of("restitution 0.5\ngravity 30\nsize 7.9 4\nball 2 2 0 0\nball 5.9 2 0.1 0");
    assert_true(time_of_rest(&scene.world, 20) == INFINITY); /* these have no room to */
    scene_free(&scene);
    scene = scene_of("restitution 0.5\ngravity 30\nball 80 94 0 0\nball 80 90.5 0 0");
    assert_between(time_of_rest(&scene.world, 20), 0, 5);
    assert_all_fit(&scene.world);
    scene_free(&scene);
}

TEST(a_press_soon_bursts_a_ball_that_only_drag_slows)
{
    char *text = read_file(source_path("tests/cases/piles/dragged-crush.scene"));
    Watched seen = watch(scene_of(text), 1);
    assert_int_equal(seen.crushed, 1);
    assert_between((double)seen.work, 1, 2e7);
    free(text);
}

RUN_TESTS(CASE(a_press_soon_bursts_a_ball_that_only_drag_slows),
          CASE(each_stirred_case_crushes_what_it_must_and_costs_little),
          CASE(a_paddle_that_is_clear_of_the_walls_bursts_no_ball),
          CASE(a_deep_pile_overlaps_little_while_it_falls_and_not_at_all_at_rest),
          CASE(a_file_may_have_the_overlaps_of_a_flow_only_if_it_has_loss),
          CASE(weight_wears_no_brick),
          CASE(a_lying_ball_wears_a_brick_that_it_glides_into_however_slowly),
          CASE(a_ball_that_rolls_onto_a_drain_goes_and_a_hot_floor_throws_it_up),
          CASE(a_glider_meets_things_exactly_and_a_track_of_its_width_takes_no_energy),
          CASE(a_glider_gains_nothing_at_the_joints_of_a_floor),
          CASE(a_pyramid_that_just_fills_its_box_rests_where_it_was_put),
          CASE(a_wall_pushes_a_ball_through_drag_with_few_hits),
          CASE(a_ball_between_a_curve_and_a_slope_rests_under_drag_alone),
          AT_HOME(a_wall_that_is_drawn_through_a_pile_holds_no_ball_and_sends_none_out_of_its_box),
          CASE(a_touch_that_bears_weight_makes_no_glow),
          CASE(a_ball_in_a_wedge_with_a_hot_wall_costs_little),
          CASE(a_meeting_that_never_comes_has_no_time_even_with_no_drag),
          CASE(balls_that_start_with_an_overlap_part_before_they_rest))
