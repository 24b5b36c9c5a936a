/* Walls that move, break, absorb and heat, and taps that pour. */
#include "app/run.h"
#include "support.h"
#include "user.h"

#define HEXAGON "polygon 120 48 100 82.641016 60 82.641016 40 48 60 13.358984 100 13.358984 "

static Scene played(const char *text, double time)
{
    Run run;
    run_start(&run, scene_of(text));
    assert_int_equal(run_advance(&run, instant_at(time), SIZE_MAX, NULL, NULL), SIM_ARRIVED);
    world_rebase(&run.scene.world, run.sim.now);
    Scene scene = scene_copy(&run.scene);
    world_index(&scene.world);
    run_free(&run);
    return scene;
}

static double jacobi_integral(const World *world)
{
    const Ball *ball = &world->balls[0];
    return vec_dot(ball->vel, ball->vel) / 2 -
           motion_rate(&world->bodies[0].motion) *
               vec_cross(vec_sub(ball->pos, world->bodies[0].motion.pivot), ball->vel);
}

TEST(in_a_spinning_hexagon_energy_less_spin_times_angular_momentum_is_kept)
{
    const char *text = HEXAGON "spin=40\nball 85 40 31 17";
    Scene start = scene_of(text), end = played(text, 2000);
    assert_near(jacobi_integral(&end.world) / jacobi_integral(&start.world), 1, 1e-7);
    assert_true(vec_distance(end.world.balls[0].pos, (Vec){80, 48}) < 40);
    scene_free(&start);
    scene_free(&end);
}

TEST(a_slow_piston_that_halves_a_thin_gas_doubles_its_energy)
{
    const char *text = "wall 160 0 160 96 swing-x=-80 period=400\nfill 200 0 0 160 96 radius=0.25";
    Scene start = scene_of(text), end = played(text, 200);
    assert_near(energy_of(&end.world) / energy_of(&start.world), 2, 0.08);
    scene_free(&start);
    scene_free(&end);
}

TEST(a_hot_wall_brings_a_gas_to_its_temperature_in_maxwells_distribution)
{
    Scene scene =
        played("wall 0 96 160 96 heat=5000\nfill 2000 0 0 160 96 radius=0.05 mass=2", 100);
    double above = 0;
    for (uint32_t i = 0; i < 2000; i++)
        above += vec_dot(scene.world.balls[i].vel, scene.world.balls[i].vel) > 5000;
    assert_near(energy_of(&scene.world) / 2000, 5000, 350);
    assert_near(above / 2000, exp(-1), 0.035);
    scene_free(&scene);
}

TEST(the_hard_cases_end_with_the_balls_that_they_should)
{
    const struct {
        const char *text;
        double time;
        uint32_t balls;
        Box within;
    } cases[] = {
        {HEXAGON "spin=40\ngravity 30\nrestitution 0\nfill 12 60 30 100 60",
         20,
         12,
         {{40, 8}, {120, 88}}},
        {"gravity 30\nrestitution 0\nwall 0 90 160 90 swing-y=-40 period=8\nball 80 88 0 0",
         4,
         1,
         {{80, 47.9}, {80, 48}}},
        {"wall 80 48 120 48 spin=700 pivot-x=80 pivot-y=48\nball 120 60 -5 -3",
         20,
         1,
         {{2, 2}, {158, 94}}},
        {"wall 100 0 100 96 swing-x=70\nball 130 48 0 0", 3, 0, BOX_EMPTY},
        {"restitution 0.5\npeg 130 48 5\nwall 100 0 100 96 swing-x=30\nball 110 48 0 0", 3, 0,
         BOX_EMPTY},
        {"restitution 0.5\nwall 100 0 100 96 swing-x=55\nball 130 48 0 0\nball 140 48 0 0",
         3,
         1,
         {{100, 48}, {158, 48}}},
        {"gravity 30\nrestitution 0.3\nwall 0 50 160 50 hits=150\nfill 3 0 40 160 50 speed=0",
         60,
         3,
         {{2, 47.9}, {158, 48}}},
        {"wall 100 0 104 96 swing-x=70 heat=5000\nball 130 48 0 0", 3, 0, BOX_EMPTY},
        {"restitution 0\nwall 100 0 110 96 swing-x=70 heat=5000\nball 130 48 0 0", 3, 0, BOX_EMPTY},
        {"gravity 30\nrestitution 0\nwall 0 90 160 90 swing-y=-1 period=1e6\nball 80 88 0 0",
         2000,
         1,
         {{80, 87}, {80, 88}}},
        {"gravity -20\nrestitution 0\nwall 13 73 155.86 70 spin=280\ncircle 87 18 18\nball 90 10 "
         "30 20",
         4, 0, BOX_EMPTY},
        {"fill inf 80 48 80 48 every=0.1 speed=0", 1000, 1, {{80, 48}, {80, 48}}},
        {"fill inf 80 9 80 9 every=1 angle=90\nwall 0 96 160 96 absorb=on",
         86400.5,
         2,
         {{79, 9}, {81, 94}}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i].text);
        Scene scene = played(cases[i].text, cases[i].time);
        assert_int_equal(scene.world.ball_count, cases[i].balls);
        for (uint32_t k = 0; k < cases[i].balls; k++)
            assert_true(box_holds(cases[i].within, scene.world.balls[k].pos));
        scene_free(&scene);
    }
}

TEST(nonsense_is_named_with_its_line)
{
    const char *lines[][2] = {{"wall 1 1 9 9 hits=0", "hits"},
                              {"wall 1 1 9 9 hits=1.5", "hits"},
                              {"wall 1 1 9 9 swing-x=3 period=0", "period"},
                              {"ellipse 50 50 9 5 spin=3", "ellipse"},
                              {"fill inf 1 1 9 9", "every"},
                              {"fill 3 1 1 9 9 every=0", "every"},
                              {"peg 9 9 2 heat=-1", "heat"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char text[80];
        snprintf(text, sizeof text, "# one\n%s", lines[i][0]);
        Source source = source_of(text);
        SceneWishes wishes = scene_wishes_new();
        Scene scene;
        Problem problem;
        assert_false(scene_setup(&scene, &source, &wishes, &problem));
        assert_int_equal(problem.line, 2);
        assert_contains(problem.text, lines[i][1]);
    }
}

#define MACHINE                                                                                    \
    "seed 2\ngravity 20\nwall 60 40 100 40 spin=50 swing-y=9 period=3\npolygon 10 80 60 80 60 85 " \
    "hits=3\n"                                                                                     \
    "peg 120 80 9 absorb=on\nfill 5 70 9 70 9 every=1.1 angle=70\n"

TEST(a_dump_carries_on_from_where_it_was_written)
{
    const char *scenes[] = {MACHINE, "gravity 40\nfill inf 20 2 140 20 every=1 speed=90\nfill 2 9 "
                                     "9 30 30 every=2.7\nwall 0 96 160 96 heat=5000"};
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        Scene first = played(scenes[k], 2.5), whole = played(scenes[k], 4.9);
        char *dump = dump_of(&first, 2.5);
        Scene second = played(dump, 2.4);
        assert_int_equal(second.world.ball_count, whole.world.ball_count);
        assert_true(whole.world.ball_count >= 3);
        for (uint32_t i = 0; i < whole.world.ball_count; i++)
            assert_near(vec_distance(second.world.balls[i].pos, whole.world.balls[i].pos), 0, 1e-6);
        free(dump);
        scene_free(&first);
        scene_free(&second);
        scene_free(&whole);
    }
}

static int count_cells(User *user, Role role, Box area)
{
    Run *run = &user->session.playback.run;
    const Canvas *frame = &run->picture.frame;
    picture_draw(&run->picture, run->sim.now);
    int count = 0;
    for (int i = 0; i < 80 * 24; i++)
        count += frame->cells[i].ink.role == role &&
                 box_holds(area, viewport_cell_centre(&frame->view, (Spot){i % 80, i / 80}));
    return count;
}

TEST(a_wall_is_drawn_where_it_has_turned_to_and_what_goes_bursts)
{
    write_file("a.scene",
               "trail 0\nwall 20 48 60 48 spin=90\npolygon 100 40 110 40 110 50 100 50 hits=1\n"
               "ball 140 45 -20 0\nwall 150 30 150 60 absorb=on");
    const char *commands[] = {"--charset blocks a.scene", "--charset braille a.scene",
                              "--charset ascii a.scene"};
    const Box level = {{18, 42}, {32, 54}}, upright = {{34, 26}, {46, 38}},
              brick = {{98, 38}, {112, 52}}, drain = {{125, 9}, {158, 90}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        User *user = user_start(commands[i]);
        assert_true(count_cells(user, ROLE_WALL, level) > 3 &&
                    count_cells(user, ROLE_WALL, upright) == 0);
        user_wait(user, 1);
        assert_true(count_cells(user, ROLE_WALL, level) == 0 &&
                    count_cells(user, ROLE_WALL, upright) > 1);
        assert_true(count_cells(user, ROLE_WALL, brick) > 5 &&
                    count_cells(user, ROLE_TRAIL, brick) == 0);
        user_wait(user, 0.5);
        assert_true(count_cells(user, ROLE_WALL, brick) == 0 &&
                    count_cells(user, ROLE_TRAIL, brick) > 3);
        user_wait(user, 2);
        assert_true(count_cells(user, ROLE_BALL, drain) == 0 &&
                    count_cells(user, ROLE_TRAIL, drain) > 3);
        user_type(user, LEFT LEFT LEFT);
        user_wait(user, 0.1);
        assert_true(count_cells(user, ROLE_WALL, brick) > 5 &&
                    count_cells(user, ROLE_BALL, drain) > 0);
        free(user_quit(user));
    }
}

TEST(a_machine_is_the_same_after_rewinding_and_v_runs_it_back)
{
    User *user = user_start("--explain --stats marbles");
    user_wait(user, 12);
    user_type(user, " ");
    char *before = user_scene(user);
    user_type(user, LEFT LEFT LEFT RIGHT RIGHT RIGHT);
    user_wait(user, 0.1);
    char *after = user_scene(user);
    assert_string_equal(before, after);
    free(before);
    free(after);
    free(user_quit(user));

    write_file("a.scene", HEXAGON "spin=40\nball 85 40 31 17");
    user = user_start("a.scene");
    user_wait(user, 4);
    user_type(user, "v");
    user_wait(user, 4);
    assert_near(vec_distance(world_ball_at(&user->run->scene.world, 0, user->run->sim.now).pos,
                             (Vec){85, 40}),
                0, 1e-6);
    free(user_quit(user));
}

TEST(small_piles_rest_on_the_floor_or_jam_and_cost_little)
{
    const struct {
        const char *name;
        SimStatus status;
        bool rests;
    } cases[] = {{"mid-hop", SIM_ARRIVED, true},
                 {"never-rests", SIM_ARRIVED, true},
                 {"dear-pair", SIM_ARRIVED, false},
                 {"plug", SIM_JAMMED, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char path[64];
        snprintf(path, sizeof path, "tests/cases/piles/%s.scene", cases[i].name);
        name_case("%s", path);
        char *text = read_file(source_path(path));
        Run run;
        run_start(&run, scene_of(text));
        assert_int_equal(run_advance(&run, instant_at(60), SIZE_MAX, NULL, NULL), cases[i].status);
        assert_int_equal(run.scene.world.at_rest, cases[i].rests);
        assert_in_range(run.sim.collisions, 0, cases[i].status == SIM_JAMMED ? 9000000 : 10000);
        assert_true(i > 0 || run.scene.world.balls[0].pos.y == 94);
        run_free(&run);
        free(text);
    }
}

TEST(plinko_ends_in_a_bell_curve_an_eighth_of_the_board_wide)
{
    double squares = 0, fourths = 0, count = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        SceneWishes wishes = scene_wishes_new();
        wishes.seed = seed;
        Scene scene = scene_with("plinko", wishes);
        assert_between(time_of_rest(&scene.world, 25), 5, 25);
        for (uint32_t i = 0; i < scene.world.ball_count; i++, count++) {
            squares += pow(scene.world.balls[i].pos.x - 80, 2);
            fourths += pow(scene.world.balls[i].pos.x - 80, 4);
            assert_true(scene.world.balls[i].pos.y > 70);
        }
        scene_free(&scene);
    }
    assert_near(sqrt(squares / count), 20, 3);
    assert_near(fourths * count / (squares * squares), 3, 0.6);
}

TEST(a_ball_keeps_its_looks_as_others_come_and_go_and_debris_is_remembered)
{
    write_file("a.scene", "wall 150 0 150 96 absorb=on\nball 140 20 40 0 color=1\nball 9 40 0 0 "
                          "color=2\nfill 1 20 80 20 80 every=1 delay=0.1 angle=0");
    User *user = user_start("a.scene");
    user_wait(user, 0.6);
    assert_int_equal(user_count(user, "ball 9 40 0 0 radius=2 color=2"), 1);
    assert_int_equal(user_count(user, "color=1"), 0);
    assert_true(count_cells(user, ROLE_TRAIL, (Box){{18, 72}, {34, 88}}) > 2);
    Picture *picture = &user->session.playback.run.picture;
    int pieces = count_cells(user, ROLE_TRAIL, (Box){{110, 0}, {160, 60}});
    Past memory = past_copy(&picture->past);
    picture_recall(picture, &memory);
    assert_true(pieces > 0 && count_cells(user, ROLE_TRAIL, (Box){{110, 0}, {160, 60}}) == pieces);
    past_free(&memory);
    free(user_quit(user));
}

TEST(a_ball_that_lies_against_something_round_that_spins_costs_next_to_nothing)
{
    const char *shapes[] = {"circle 80 48 10", "peg 80 48 10", "circle 80 48 14"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        name_case("%s", shapes[i]);
        Scene scene = scene_from("%s spin=200\nball 68 48 0 0", shapes[i]);
        Sim sim;
        sim_start(&sim, &scene.world, instant_at(0));
        assert_int_equal(sim_advance(&sim, instant_at(10), 1000000, NULL, NULL), SIM_ARRIVED);
        assert_between((double)sim.work, 0, 1e6);
        assert_near(vec_distance(world_ball_at(&scene.world, 0, sim.now).pos, (Vec){68, 48}), 0,
                    1e-6);
        sim_free(&sim);
        scene_free(&scene);
    }
}

TEST(a_stop_halts_walls_and_taps_where_they_are)
{
    Scene scene = played(
        "stop 1\nwall 60 40 100 40 spin=90 swing-y=20\nfill inf 9 90 9 90 every=0.3 angle=0", 9);
    Segment wall = world_shape_at(&scene.world, 0, instant_at(9)).segment;
    assert_between(vec_distance(wall.a, (Vec){80, 30}) + vec_distance(wall.b, (Vec){80, 70}), 0,
                   1e-9);
    assert_int_equal(scene.world.ball_count, 4);
    assert_false(world_is_driven(&scene.world));
    scene_free(&scene);
}

TEST(a_tap_wakes_a_world_that_has_come_to_rest)
{
    Scene scene = played(
        "gravity 30\nrestitution 0.2\nball 80 94 0 0\nfill 1 79 9 79 9 every=1 delay=20 speed=0",
        23);
    assert_int_equal(scene.world.ball_count, 2);
    assert_between(scene.world.balls[0].vel.x, 5, 70);
    scene_free(&scene);
}

TEST(v_takes_a_swinging_wall_back_the_way_that_it_came)
{
    write_file("a.scene", "wall 100 0 100 96 swing-x=40 period=7\nball 9 9 0 0");
    User *user = user_start("a.scene");
    user_type(user, RIGHT RIGHT "v" RIGHT RIGHT);
    assert_near(world_shape_at(&user->run->scene.world, 0, user->run->sim.now).segment.a.x, 100,
                1e-9);
    free(user_quit(user));
}

TEST(a_ball_that_lies_on_a_sliding_floor_never_sinks_into_it)
{
    const char *floors[] = {"wall -90 80 250 80 swing-x=60",
                            "wall 0 80 160 80 swing-y=1 period=1e6", "circle 80 40 40 spin=100"};
    for (size_t i = 0; i < COUNT_OF(floors); i++) {
        name_case("%s", floors[i]);
        Scene scene = scene_from("gravity 60\nrestitution 0.4\n%s\nball 80 77 0 0", floors[i]);
        Sim sim;
        sim_start(&sim, &scene.world, instant_at(0));
        for (int step = 100; step < 10000; step++) {
            sim_advance(&sim, instant_at(step * 0.01), SIZE_MAX, NULL, NULL);
            Shape floor = world_shape_at(&scene.world, 0, sim.now);
            assert_between(
                shape_nearest(&floor, world_ball_at(&scene.world, 0, sim.now).pos).distance,
                2 - 1e-9, 2.1);
        }
        sim_free(&sim);
        scene_free(&scene);
    }
}

RUN_TESTS(CASE(in_a_spinning_hexagon_energy_less_spin_times_angular_momentum_is_kept),
          CASE(a_slow_piston_that_halves_a_thin_gas_doubles_its_energy),
          CASE(a_hot_wall_brings_a_gas_to_its_temperature_in_maxwells_distribution),
          CASE(the_hard_cases_end_with_the_balls_that_they_should),
          CASE(nonsense_is_named_with_its_line), CASE(a_dump_carries_on_from_where_it_was_written),
          AT_HOME(a_wall_is_drawn_where_it_has_turned_to_and_what_goes_bursts),
          AT_HOME(a_machine_is_the_same_after_rewinding_and_v_runs_it_back),
          CASE(small_piles_rest_on_the_floor_or_jam_and_cost_little),
          CASE(plinko_ends_in_a_bell_curve_an_eighth_of_the_board_wide),
          AT_HOME(a_ball_keeps_its_looks_as_others_come_and_go_and_debris_is_remembered),

          CASE(a_ball_that_lies_against_something_round_that_spins_costs_next_to_nothing),
          CASE(a_stop_halts_walls_and_taps_where_they_are),
          CASE(a_tap_wakes_a_world_that_has_come_to_rest),
          AT_HOME(v_takes_a_swinging_wall_back_the_way_that_it_came),
          CASE(a_ball_that_lies_on_a_sliding_floor_never_sinks_into_it))
