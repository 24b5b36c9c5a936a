/* Coming to rest, and going on from a snapshot. */
#include "sim/contact.h"
#include "support.h"

static Scene pile(uint64_t seed)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.seed = seed;
    wishes.balls = 100;
    wishes.radius = 4;
    *scene_wishes_override(&wishes, "gravity") = 30;
    *scene_wishes_override(&wishes, "restitution") = 0.8;
    return scene_with("gas", wishes);
}

TEST(a_pile_rests_and_then_costs_nothing)
{
    Scene scene = pile(1);
    Sim sim;
    sim_start(&sim, &scene.world, instant_at(0));
    sim_advance(&sim, instant_at(30), SIZE_MAX, NULL, NULL);
    assert_true(scene.world.at_rest);
    size_t work = sim.work;
    assert_int_equal(sim_advance(&sim, instant_at(1e6), 1, NULL, NULL), SIM_ARRIVED);
    assert_int_equal(sim.work, work);
    assert_true(world_top_speed(&scene.world, sim.now) == 0);
    assert_int_equal(sim_foresee(&sim, 0, SIZE_MAX, (Collision[2]){0}), SIM_ARRIVED);
    world_rebase(&scene.world, sim.now);
    assert_false(scene.world.at_rest);
    assert_all_fit(&scene.world);
    sim_free(&sim);
    scene_free(&scene);
}

TEST(a_ball_that_slides_into_a_narrow_wedge_settles_in_few_collisions)
{
    const char *scenes[] = {
        "restitution 0.5\nwall 0 40 160 80\nwall 40 30 160 80\nball 20 40 0 0",
        "restitution 0.5\nwall 0 70 160 71\nwall 40 50 160 71\nball 20 60 0 0",
        "restitution 0\ndrag 1\npeg 40 19 16\nwall 32 51 82 32\nball 66 20 0 0 radius=6",
        "restitution 0.5\ncircle 80 48 40\ncircle 80 58 30\nball 85 15 0 0",
        "drag 1\ncircle 80 48 40\ncircle 80 58 30\nball 112 62 0 0",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        name_case("%s", scenes[i]);
        Scene scene = scene_from("gravity 30\n%s", scenes[i]);
        assert_in_range(run_world(&scene.world, 100, NULL), 1, 10000);
        assert_true(world_top_speed(&scene.world, instant_at(0)) == 0);
        assert_all_fit(&scene.world);
        scene_free(&scene);
    }
}

TEST(a_ball_that_glides_into_a_wedge_with_no_bounce_stays_there)
{
    const Vec tops[] = {{0, 90}, {20, 80}, {70, 70}, {90, 50}};
    for (size_t i = 0; i < COUNT_OF(tops); i++) {
        name_case("%g", tops[i].x);
        Scene scene = scene_from("gravity 30\nrestitution 0\nwall %g %g 100 96\nball 10 94 20 0",
                                 tops[i].x, tops[i].y);
        double angle = atan2(96 - tops[i].y, 100 - tops[i].x);
        assert_between(time_of_rest(&scene.world, 60), 0, 10);
        assert_near(scene.world.balls[0].pos.x, 100 - 2 / tan(angle / 2), 0.02);
        scene_free(&scene);
    }
}

TEST(under_strong_drag_a_ball_creeps_to_the_foot_of_its_slope)
{
    for (int drag = 25; drag <= 100; drag *= 2) {
        name_case("%d", drag);
        Scene scene = scene_from("gravity 30\ndrag %d\nrestitution 0.9\nwall 68 88 109 95\n"
                                 "ball 72 85 0 0\nball 111 94 0 0",
                                 drag);
        assert_between(time_of_rest(&scene.world, 3000), 100, 3000);
        assert_near(scene.world.balls[0].pos.y, 94, 0.05);
        scene_free(&scene);
    }
}

TEST(a_dump_of_a_resting_pile_loads_and_stays_put)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Scene scene = pile(seed);
        assert_between(time_of_rest(&scene.world, 60), 3, 60);
        char *text = dump_of(&scene, 1000);
        Scene loaded = scene_of(text);
        assert_between(time_of_rest(&loaded.world, 60), 0, 10);
        for (uint32_t i = 0; i < scene.world.ball_count; i++)
            assert_between(vec_distance(loaded.world.balls[i].pos, scene.world.balls[i].pos), 0,
                           0.5);
        free(text);
        scene_free(&scene);
        scene_free(&loaded);
    }
}

TEST(settled_scenes_rest_within_seconds_in_any_units)
{
    static const char *const scenes[] = {
        "gravity 30\nrestitution 0.5\nball 80 80 0 0",
        "gravity -30\nrestitution 0\ncollide off\nball 80 10 0 0\nball 80 12 0 0",
        "gravity 30\nrestitution 0.5\nwall 60 60 80 90 100 60\nball 78 70 0 0",
        "gravity 30\nrestitution 0.5\npeg 75 50 4\npeg 85 50 4\nball 80.5 45 0 0",
        "restitution 0\nball 150 90 10 10",
        "restitution 0.5\nball 80 48 0 0",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        name_case("%zu", i);
        for (int power = -3; power <= 3; power += 3) {
            double time = pow(10, power);
            Scene scene = scene_of(scenes[i]);
            rescale(&scene.world, 1 / time, time);
            assert_between(time_of_rest(&scene.world, 100 * time) / time, 0, 8);
            scene_free(&scene);
        }
    }
}

TEST(a_slow_ball_that_is_getting_somewhere_is_not_at_rest)
{
    static const char *const scenes[] = {
        "restitution 0.5\nball 80 48 1e-6 0",
        "restitution 0\nball 150 20 10 0\nball 80 48 1e-6 0",
        "gravity 30\nrestitution 0.5\nball 80 94 1e-4 0",
        "gravity 30\nrestitution 0.5\nsize 8 20\nball 3 18 1e-3 0",
        "gravity 30\nrestitution 0.5\nball 80 94 1e-3 0\nball 2 94 0 0\nball 9 94 0 0",
        "gravity 30\nrestitution 0.5\nwall 0 50 160 50.001\nball 20 48 0 0",
        "gravity 1e-3\nrestitution 0.5\nball 80 10 0 0",
        "gravity 30\nball 80 94 0 0",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        name_case("%zu", i);
        Scene scene = scene_of(scenes[i]);
        assert_true(time_of_rest(&scene.world, 200) == INFINITY);
        scene_free(&scene);
    }
}

TEST(a_ball_that_loses_little_rests_only_once_it_is_down)
{
    Scene scene = scene_of("gravity 30\nrestitution 0.99\nball 80 93 0 0");
    assert_between(time_of_rest(&scene.world, 100), 30, 60);
    assert_near(scene.world.balls[0].pos.y, 94, 0.03);
    scene_free(&scene);
}

TEST(a_light_ball_is_not_kept_flying_by_the_hops_of_heavy_ones)
{
    for (int percent = 87; percent <= 99; percent += 4) {
        Scene scene = scene_from("gravity 30\nrestitution 0.%d\nball 80 94 0 0 mass=1e3\n"
                                 "ball 80 90 0 0 mass=1\nball 80 85 0 0 mass=1e-6",
                                 percent);
        assert_between(time_of_rest(&scene.world, 1000), 0, 600.0 / (100 - percent));
        assert_near(scene.world.balls[2].pos.y, 86, 0.5);
        scene_free(&scene);
    }
}

static Log run_to_rest(Sim *sim)
{
    Log log = {0};
    assert_int_equal(sim_advance(sim, instant_at(100), SIZE_MAX, log_collision, &log), SIM_ARRIVED);
    assert_true(sim->world->at_rest);
    return log;
}

/* Stops at odd moments, amid collapses too, and each time goes on from a copy. */
static void check_snapshots(const char *text)
{
    Scene whole = scene_of(text), cut = scene_of(text);
    Random random = {1};
    Sim sim;
    sim_start(&sim, &whole.world, instant_at(0));
    Log expected = run_to_rest(&sim), log = {0};
    sim_free(&sim);

    sim_start(&sim, &cut.world, instant_at(0));
    while (sim.now.seconds < 100 && !cut.world.at_rest) {
        Instant until = instant_after(sim.now, random_between(&random, 0, 0.1));
        sim_advance(&sim, until, 1 + random_below(&random, 5000), log_collision, &log);
        Settling settling = settling_copy(&sim.settling);
        Instant now = sim.now;
        sim_free(&sim);
        sim_resume(&sim, &cut.world, now, &settling);
        settling_free(&settling);
    }
    assert_same_log(expected, log);
    assert_memory_equal(whole.world.balls, cut.world.balls, cut.world.ball_count * sizeof(Ball));
    free(expected.items);
    free(log.items);
    sim_free(&sim);
    scene_free(&whole);
    scene_free(&cut);
}

TEST(snapshots_and_frames_change_neither_a_collapse_nor_the_rest)
{
    check_snapshots(COLLAPSING_HEAP);
    check_snapshots("drag 0.4\nellipse 80 48 20 9\nball 75 48 60 7\nball 85 47 0 0");
    check_snapshots("drag 1\ngravity 30\narc 80 48 9 0 180\nball 77 48 6 7\nball 83 47 0 0");
}

static bool log_first_ball(void *log, const Collision *collision)
{
    return collision->ball != 0 || log_collision(log, collision);
}

TEST(the_look_ahead_foresees_collapses_and_the_rest)
{
    for (int collide = 0; collide <= 1; collide++) {
        Scene scene = scene_of(
            collide ? COLLAPSING_HEAP
                    : "gravity 30\nrestitution 0.5\ncollide off\nball 9 90 0 0\nball 9 9 0 0");
        Sim sim;
        sim_start(&sim, &scene.world, instant_at(0));
        Collision next[2];
        while (sim_foresee(&sim, 0, SIZE_MAX, next) == SIM_STOPPED) {
            Log log = {0};
            while (log.count == 0)
                assert_int_equal(sim_advance(&sim, INSTANT_NEVER, 1, log_first_ball, &log),
                                 SIM_BUSY);
            assert_same_log((Log){next, 1}, (Log){log.items, 1});
            bool meeting = next[0].target.kind == HIT_BALL;
            assert_int_equal(next[1].target.kind, meeting ? HIT_BALL : HIT_NONE);
            free(log.items);
        }
        Log last = run_to_rest(&sim);
        for (size_t i = 0; i < last.count; i++)
            assert_int_not_equal(last.items[i].ball, 0);
        free(last.items);
        sim_free(&sim);
        scene_free(&scene);
    }
}

TEST(a_scene_stops_at_its_time_and_a_later_run_goes_on)
{
    Scene scene = scene_of("stop 2.5\ndrag 1e-9\nball 20 48 10 0\nball 60 48 0 0");
    char *early = dump_of(&scene, 1);
    assert_contains(early, "stop 1.5\n");
    assert_true(time_of_rest(&scene.world, 100) == 2.5);
    assert_near(world_ball_at(&scene.world, 0, instant_at(100)).pos.x, 45, 1e-7);
    char *late = dump_of(&scene, 2.5);
    assert_null(strstr(late, "stop"));

    Sim sim;
    Collision next[2];
    world_rebase(&scene.world, instant_at(3));
    scene.world.balls[1].vel.x = -10;
    sim_start(&sim, &scene.world, instant_at(3));
    assert_int_equal(sim_foresee(&sim, 1, SIZE_MAX, next), SIM_STOPPED);
    assert_int_equal(next[1].ball, 0);
    assert_near(next[1].after.vel.x, -10, 1e-7);
    sim_free(&sim);
    free(early);
    free(late);
    scene_free(&scene);
}

/* The work is in tests of a pair, which unlike seconds are the same on any machine. */
static void assert_ends(const char *text, double time, size_t most_work, SimStatus expected)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.seed = 1;
    Scene scene = scene_with(text, wishes);
    Sim sim;
    sim_start(&sim, &scene.world, instant_at(0));
    SimStatus status = sim_advance(&sim, instant_at(time), most_work, NULL, NULL);
    print_message("# work %zu\n", sim.work);
    assert_int_equal(status, expected);
    sim_free(&sim);
    scene_free(&scene);
}

TEST(a_pile_under_drag_alone_stops_simmering)
{
    assert_ends("gravity 30\n"
                "drag 0.5\n"
                "restitution 1\n"
                "size 40 30\n"
                "ball 4 15 40 0 radius=4 mass=10000.0\n"
                "fill 40 10 0 40 30 radius=1.5 speed=5",
                90, 20000000, SIM_ARRIVED);
}

TEST(a_large_clump_with_no_gravity_does_not_collapse_for_ever)
{
    assert_ends("restitution 0\nsize 60 30\nball 4 15 40 0 radius=4 mass=1e4\nfill 150 10 0 60 30 "
                "radius=1.2 speed=5",
                5, 200000000, SIM_ARRIVED);
}

TEST(balls_with_no_room_between_them_lie_still_and_do_not_hang)
{
    assert_ends(
        "gravity 30\nrestitution 0.3\ncircle 80 48 3.999999999\nball 78 48 0 0\nball 82 48 0 0", 1,
        2000000, SIM_ARRIVED);
}

TEST(balls_slide_past_round_things_without_stopping_dead)
{
    assert_ends("gravity 30\n"
                "drag 1\n"
                "restitution 0.3\n"
                "size 40 30\n"
                "ball 4 15 40 0 radius=4 mass=10000.0\n"
                "fill 60 10 0 40 30 radius=1.5 speed=0",
                90, 15000000, SIM_ARRIVED);
}

TEST(no_world_rests_out_of_balance)
{
    int rested = 0;
    for (int seed = 0; seed < 60; seed++) {
        name_case("%d", seed);
        Random random = {(uint64_t)seed};
        double rise = pow(10, random_between(&random, -2, 1.5)),
               start = random_between(&random, 62, 98);
        Scene scene = scene_from("gravity 30\nrestitution 0.3\ndrag %d\nwall 60 %g 100 90\n"
                                 "ball %g 40 0 0\nball 104 94 0 0",
                                 seed % 3 * 20, 90 - rise, start);
        World *world = &scene.world;
        bool rests = time_of_rest(world, 400) < INFINITY;
        for (uint32_t i = 0; rests && i < world->ball_count; i++) {
            Contacts near = contacts_find(world, NULL, i, world->balls[i].since, 0.25);
            double leftmost = 1, rightmost = -1;
            for (uint32_t k = 0; k < near.count; k++) {
                leftmost = lesser(leftmost, near.items[k].normal.x);
                rightmost = greater(rightmost, near.items[k].normal.x);
            }
            assert_true(leftmost <= 1e-12 && rightmost >= -1e-12);
            free(near.items);
        }
        rested += rests;
        scene_free(&scene);
    }
    assert_in_range(rested, 5, 60);
}

RUN_TESTS(CASE(a_scene_stops_at_its_time_and_a_later_run_goes_on),
          CASE(a_pile_rests_and_then_costs_nothing),
          CASE(a_ball_that_slides_into_a_narrow_wedge_settles_in_few_collisions),
          CASE(a_ball_that_glides_into_a_wedge_with_no_bounce_stays_there),
          CASE(under_strong_drag_a_ball_creeps_to_the_foot_of_its_slope),
          CASE(a_dump_of_a_resting_pile_loads_and_stays_put),
          CASE(settled_scenes_rest_within_seconds_in_any_units),
          CASE(a_slow_ball_that_is_getting_somewhere_is_not_at_rest),
          CASE(a_ball_that_loses_little_rests_only_once_it_is_down),
          CASE(a_light_ball_is_not_kept_flying_by_the_hops_of_heavy_ones),
          CASE(snapshots_and_frames_change_neither_a_collapse_nor_the_rest),
          CASE(the_look_ahead_foresees_collapses_and_the_rest),
          CASE(a_pile_under_drag_alone_stops_simmering),
          CASE(a_large_clump_with_no_gravity_does_not_collapse_for_ever),
          CASE(balls_with_no_room_between_them_lie_still_and_do_not_hang),
          CASE(balls_slide_past_round_things_without_stopping_dead),
          CASE(no_world_rests_out_of_balance))
