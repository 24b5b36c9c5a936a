/* Circles, arcs and ellipses. */
#include "scene/parse.h"
#include "sim/settle/hop.h"
#include "support.h"

#define STADIUM "wall 50 18 110 18\nwall 50 78 110 78\narc 110 48 30 270 90\narc 50 48 30 90 270\n"

static double distance_at(Outline curve, double angle, Vec point)
{
    return hypot(curve.centre.x + curve.half_axes.x * cos(angle) - point.x,
                 curve.centre.y + curve.half_axes.y * sin(angle) - point.y);
}

/* By search along the outline, which shares nothing with the simulation's own method. */
static double distance_to(const Shape *shape, Vec point)
{
    enum { PIECES = 16 };
    Outline curve = shape_outline(shape);
    double least = INFINITY;
    for (int piece = 0; piece < PIECES; piece++) {
        double low = curve.from + curve.sweep * piece / PIECES, high = low + curve.sweep / PIECES;
        for (int i = 0; i < 64; i++) {
            double step = 0.382 * (high - low);
            if (distance_at(curve, low + step, point) < distance_at(curve, high - step, point))
                high -= step;
            else
                low += step;
        }
        least = lesser(least, distance_at(curve, low, point));
    }
    return least;
}

static bool encloses(const Shape *shape, Vec point)
{
    Outline curve = shape_outline(shape);
    Vec offset = vec_sub(point, curve.centre);
    return curve.sweep == 2 * PI &&
           hypot(offset.x / curve.half_axes.x, offset.y / curve.half_axes.y) < 1;
}

/* Runs the first ball of a world of one curve, for that many collisions at most. */
static size_t check_flights(World *world, double time, size_t most)
{
    const Shape *curve = &world->shapes[0];
    double radius = world->balls[0].radius;
    double hop = fabs(world->law.gravity) * hop_height_of(world, radius);
    bool inside = encloses(curve, world->balls[0].pos);
    Log log = {0};
    Sim sim;
    SimStatus status = SIM_BUSY;
    sim_start(&sim, world, instant_at(0));
    /* A ball that lies on something makes no collisions, however long it glides. */
    while (log.count < most && status == SIM_BUSY &&
           (world->balls->held == 0 || sim.work < 1000 * most))
        status = sim_advance(&sim, instant_at(time), 1, log_collision, &log);
    assert_int_not_equal(status, SIM_JAMMED);
    size_t hits = 0;
    for (size_t k = 0; k < log.count; k++) {
        const Collision *hit = &log.items[k];
        Flight flight = ball_flight(&hit->before, world->law);
        double span = instant_span(hit->before.since, hit->after.since);
        for (int i = 1; i <= 20; i++) {
            Vec place = flight_pos(&flight, span * i / 20);
            assert_between(shape_nearest(curve, place).distance, radius - 1e-9, INFINITY);
            assert_int_equal(encloses(curve, place), inside);
        }
        Vec before = flight_vel(&flight, span), after = hit->after.vel;
        assert_between(vec_dot(after, after), 0, (vec_dot(before, before) + 2 * hop) * (1 + 1e-12));
        if (hit->target.kind != HIT_EDGE && hits++ < 8)
            assert_near(distance_to(curve, hit->after.pos), radius, 1e-9);
    }
    free(log.items);
    sim_free(&sim);
    return hits;
}

TEST(under_any_laws_a_ball_meets_a_curve_at_its_radius_and_keeps_to_its_side)
{
    Random random = {1};
    size_t hits = 0;
    for (int round = 0; round < 800; round++) {
        World world = scene_new().world;
        world_add_shape(&world, random_curve(&random));
        world_index(&world);
        world.law = (Law){round & 1 ? random_between(&random, -60, 60) : 0,
                          round & 2 ? pow(10, random_between(&random, -4, 2)) : 0};
        world.restitution = round & 4 ? random_between(&random, 0, 1) : 1;
        double speed = round & 8 ? pow(10, random_between(&random, -3, 6)) : 40;
        Ball ball = {.vel = random_heading(&random, speed), .mass = 1};
        do {
            ball.radius = pow(10, random_between(&random, -3, 0.8));
            ball.pos = random_point(&random, (Box){{40, 20}, {120, 76}});
            if (round & 16) { /* touching, and moving along it */
                bool on_shape;
                Vec foot = shape_foot(&world.shapes[0], ball.pos, &on_shape);
                Vec normal = vec_unit(vec_sub(ball.pos, foot));
                ball.pos = vec_step(foot, normal, ball.radius);
                ball.vel = vec_scale(vec_turn(normal), speed);
            }
        } while (world_blocker(&world, &ball).kind != HIT_NONE);
        world_add_ball(&world, ball);
        hits += check_flights(&world, 5000 / speed, 100);
        world_free(&world);
    }
    assert_true(hits > 15000);
}

TEST(the_hard_shapes_hold_their_ball)
{
    static const char *const scenes[] = {
        "ellipse 80 48 70 8\nball 80 48 40 0 radius=4",
        "ellipse 80 48 8 45\nball 80 45 0 0 radius=4\ngravity 30\nrestitution 0.5",
        "ellipse 80 48 70 0.01\nball 80 48 40 0 radius=0.001",
        "ellipse 80 48 70 0.001\nball 80 20 1 0\ngravity 30",
        "arc 80 48 1.5 0 180\nball 80 30 0 0\ngravity 30",
        "arc 80 48 2 0 180\nball 80 30 0 0\ngravity 30",
        "arc 80 48 2 180 270\nball 80 48 -0.02 0.02\ngravity -120\ndrag 1e-4",
        "arc 80 -99920 1e5 89.9 90.1\nball 80 30 5 0\ngravity 30\nrestitution 0.5\ndrag 0.1",
        "arc 80 100080 1e5 269.9 270.1\nball 80 30 5 20",
        "arc 80 -99920 1e5 89.9 90.1\nball 80 78 50 0",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        name_case("%s", scenes[i]);
        Scene scene = scene_of(scenes[i]);
        assert_true(check_flights(&scene.world, 30, 2000) > 0);
        scene_free(&scene);
    }
}

TEST(a_circle_keeps_angular_momentum)
{
    Scene scene = scene_of("circle 80 48 42\nball 100 40 13 37");
    const Ball *ball = &scene.world.balls[0];
    double before = vec_cross(vec_sub(ball->pos, (Vec){80, 48}), ball->vel);
    assert_true(run_world(&scene.world, 100000, NULL) > 50000);
    double drift = vec_cross(vec_sub(ball->pos, (Vec){80, 48}), ball->vel) / before - 1;
    print_message("# angular momentum drift %.2g\n", drift);
    assert_near(drift, 0, 1e-11);
    scene_free(&scene);
}

TEST(the_stadium_has_its_mean_free_path)
{
    Scene scene = scene_of(STADIUM "ball 70 40 32 24");
    double path = 40 * 200000.0 / (double)run_world(&scene.world, 200000, NULL);
    double theory = PI * (PI * 28 * 28 + 60 * 56) / (2 * PI * 28 + 120);
    print_message("# mean free path %.3f, in theory %.3f\n", path, theory);
    assert_near(path / theory, 1, 0.01);
    scene_free(&scene);
}

TEST(the_stadium_is_chaotic)
{
    Scene scene = scene_of(STADIUM "collide off\nball 70 40 31 17\nball 70 40.000000001 31 17");
    int seconds = 0;
    for (; seconds < 150 && vec_distance(scene.world.balls[0].pos, scene.world.balls[1].pos) < 1;
         seconds++)
        run_world(&scene.world, 1, NULL);
    print_message("# a unit apart after %d s\n", seconds);
    assert_between(seconds, 10, 149);
    scene_free(&scene);
}

TEST(a_ball_that_starts_along_the_inside_goes_round)
{
    Random random = {2};
    for (int i = 0; i < 40; i++) {
        Scene scene = scene_from("circle 80 48 42\nball 80 48 0 0\nrestitution %g", i % 3 / 2.0);
        Ball *ball = &scene.world.balls[0];
        Vec spoke = random_heading(&random, 1), start = vec_step(ball->pos, spoke, 40);
        double speed = pow(10, random_between(&random, -3, 6));
        ball->pos = start;
        ball->vel = vec_scale(vec_turn(spoke), speed);
        assert_between((double)run_world(&scene.world, 2 * PI * 40 / speed, NULL), 3000, 3300);
        assert_between(vec_distance(ball->pos, start), 0, 1e-3);
        assert_between(vec_length(ball->vel) / speed, 1 - 1e-9, 1 + 1e-12);
        scene_free(&scene);
    }
}

/* The last ones start at rest where the wall is upright. */
TEST(a_sliding_ball_keeps_to_the_wall_and_gains_nothing)
{
    static const char *const scenes[] = {
        "ellipse 80 48 70 40\nball 80 10 40 0",
        "ellipse 80 48 70 40\nball 80 86 100 0\ngravity 30",
        "circle 80 48 42\nball 80 88 100 0\ngravity 30",
        "circle 80 48 42\ncircle 80 48 37.99\nball 120 48 0 40",
        "arc 80 45 45 0 90\narc 80 45 45 90 180\nball 80 88 40 0\ngravity 30",
        "arc 80 40 40 0 90\narc 80 60 20 90 180\nball 80 78 25 0\ngravity 30",
        (STADIUM "ball 80 20 40 0"),
        (STADIUM "ball 138 48 0 0\ngravity 30"),
        "circle 80 45 45\nball 37 45 0 0\ngravity 30",
        "ellipse 80 45 45 40\nball 37 45 0 0\ngravity 30",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(scenes); i++) {
        name_case("%zu", i);
        Scene scene = scene_from("%s\nrestitution %g", scenes[i / 2], i % 2 ? 0.5 : 1);
        World *world = &scene.world;
        double energy = energy_of(world), hop = 4 * world->law.gravity * 0.02;
        Log log = {0};
        for (int step = 0; step < 50; step++) {
            run_world(world, 0.2, &log);
            double nearest = INFINITY;
            for (uint32_t k = 0; k < world->shape_count; k++)
                nearest =
                    lesser(nearest, shape_nearest(&world->shapes[k], world->balls[0].pos).distance);
            assert_between(nearest, 2 - 1e-9, 2.1);
            assert_between(energy_of(world), energy * (i % 2 ? 0.995 : 1 - 1e-9),
                           energy * (1 + 1e-11) + (i % 2 ? hop : 0));
        }
        assert_between((double)log.count, 50, 60000);
        for (size_t k = 0; k < log.count; k++)
            assert_int_equal(log.items[k].target.kind, HIT_WALL);
        free(log.items);
        scene_free(&scene);
    }
}

TEST(a_ball_slides_round_the_stadium_lap_after_lap)
{
    Scene scene = scene_of(STADIUM "ball 80 20 40 0");
    run_world(&scene.world, 20 * (2 * PI * 28 + 120) / 40, NULL);
    assert_between(vec_distance(scene.world.balls[0].pos, (Vec){80, 20}), 0, 2e-3);
    assert_between(vec_distance(scene.world.balls[0].vel, (Vec){40, 0}), 0, 1e-9);
    scene_free(&scene);
}

TEST(a_smooth_joint_mirrors_a_ball_as_one_wall_would)
{
    for (int i = -20; i <= 20; i++) {
        double aside = i * fabs((double)i) * 1e-14;
        Scene scene = scene_from(STADIUM "ball %.17g 66 10 10", 100 + aside);
        assert_int_equal(run_world(&scene.world, 1.5, NULL), 1);
        assert_between(vec_distance(scene.world.balls[0].vel, (Vec){10, -10}), 0, 1e-9);
        scene_free(&scene);
    }
}

TEST(a_ball_comes_to_rest_at_the_bottom)
{
    static const struct {
        const char *text;
        double y;
    } bowls[] = {
        {"arc 80 45 45 0 180\nball 60 60 3 0", 88},
        {"arc 80 45 45 0 90\narc 80 45 45 90 180\nball 37 45 0 0", 88},
        {"ellipse 80 48 70 40\nball 37 45 0 0", 86},
        {"ellipse 80 48 8 45\nball 80 45 0 0 radius=4", 86.35}, /* wider than the tip */
        {"arc 80 48 2 0 180\nball 80 30 0 0", 48},
        {"arc 80 48 1.6 0 180\nball 80 46.7 0 0", 46.8}, /* on both ends */
    };
    for (size_t i = 0; i < 3 * COUNT_OF(bowls); i++) {
        name_case("%zu", i);
        Scene scene = scene_from("gravity 30\ndrag 0.5\nrestitution %g\n%s", (double)(i % 3) / 2,
                                 bowls[i / 3].text);
        assert_between(time_of_rest(&scene.world, 100), 1, 45);
        assert_between(vec_distance(scene.world.balls[0].pos, (Vec){80, bowls[i / 3].y}), 0, 0.06);
        assert_all_fit(&scene.world);
        scene_free(&scene);
    }
}

TEST(so_do_balls_that_swing_as_one)
{
    for (int speed = 0; speed < 8; speed++) {
        Scene scene = scene_from("gravity 30\ndrag 0.1\nrestitution 0.5\narc 80 45 45 0 180\n"
                                 "ball 70 85 %d 0\nball 75 86 0 0",
                                 speed);
        assert_between(time_of_rest(&scene.world, 200), 10, 150);
        assert_near((scene.world.balls[0].pos.x + scene.world.balls[1].pos.x) / 2, 80, 0.15);
        scene_free(&scene);
    }
}

TEST(without_drag_a_ball_in_a_bowl_swings_on)
{
    for (int radius = 10; radius <= 45; radius++) {
        Scene scene = scene_from("gravity 30\nrestitution 0.5\narc 80 45 %d 0 180\nball 80 %d 2 0",
                                 radius, 43 + radius);
        assert_true(time_of_rest(&scene.world, 100) == INFINITY);
        scene_free(&scene);
    }
}

TEST(a_lossy_ball_gets_on_in_a_track_of_its_width_and_stops_in_a_narrowing_one)
{
    Scene track = scene_of("gravity 30\nrestitution 0.5\ncircle 80 48 24\ncircle 80 48 20\n"
                           "ball 58 48 0 -30");
    double energy = energy_of(&track.world);
    assert_between((double)run_world(&track.world, 0.6, NULL), 1, 200000);
    assert_near(energy_of(&track.world) / energy, 1, 1e-4);
    assert_all_fit(&track.world);
    scene_free(&track);

    Scene wedge = scene_of("gravity -50\nrestitution 0.57\nellipse 66.5 50.9 11.4 26.1\n"
                           "circle 52.4 40.4 23.7\nball 76.2 38.5 0 0 radius=0.01");
    assert_true(run_world(&wedge.world, 0.7, NULL) > 100);
    assert_between(world_top_speed(&wedge.world, instant_at(0)), 0, 0.1);
    assert_all_fit(&wedge.world);
    scene_free(&wedge);
}

TEST(a_ball_that_has_all_but_stopped_stands_still)
{
    for (int power = 100; power < 320; power += 2) {
        Scene scene =
            scene_from("ellipse 80 48 30 20\ncircle 80 48 40\nball 112 48 -1e-%d 0", power);
        assert_between((double)run_world(&scene.world, 10, NULL), 0, 1);
        scene_free(&scene);
    }
}

TEST(a_ball_with_no_room_in_a_curve_is_a_jam)
{
    static const char *const scenes[] = {"circle 80 48 2", "ellipse 80 48 20 2"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Scene scene = scene_from("%s\nball 80 48 30 0", scenes[i]);
        Sim sim;
        sim_start(&sim, &scene.world, instant_at(0));
        assert_int_equal(sim_advance(&sim, instant_at(1), 10000000, NULL, NULL), SIM_JAMMED);
        sim_free(&sim);
        scene_free(&scene);
    }
}

TEST(a_ball_passes_out_of_a_curve_that_is_drawn_through_it)
{
    Shape curves[] = {shape_arc((Vec){80, 48}, 30, 0, 0),
                      shape_ellipse((Vec){80, 48}, (Vec){30, 20})};
    for (int i = 0; i < 8; i++) {
        Scene scene = scene_from("gravity %d\nball 110.5 48 %d 0", i & 2, i & 4 ? 40 : -40);
        world_add_shape(&scene.world, curves[i & 1]);
        world_index(&scene.world);
        assert_int_equal(run_world(&scene.world, 1, NULL), 0);
        assert_true(run_world(&scene.world, 20, NULL) > 5);
        assert_int_equal(encloses(&curves[i & 1], scene.world.balls[0].pos), !(i & 4));
        scene_free(&scene);
    }
}

TEST(added_balls_stay_within_the_curve_of_the_first)
{
    static const char *const scenes[] = {"circle 80 48 30", "ellipse 80 48 70 20"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        SceneWishes wishes = scene_wishes_new();
        wishes.balls = 60;
        Scene scene = scene_with(scenes[i], wishes);
        run_world(&scene.world, 5, NULL);
        assert_int_equal(scene.world.ball_count, 60);
        assert_all_fit(&scene.world);
        for (uint32_t k = 0; k < 60; k++)
            assert_true(encloses(&scene.world.shapes[0], scene.world.balls[k].pos));
        scene_free(&scene);
    }
}

TEST(a_shape_knows_its_foot_its_ends_and_its_bounds)
{
    Shape half = shape_arc((Vec){110, 48}, 30, -90, 450),
          wall = shape_segment((Vec){0}, (Vec){4, 0});
    Shape oval = shape_ellipse((Vec){0, 0}, (Vec){5, 3}), peg = shape_peg((Vec){0, 0}, 5);
    Vec ends[2];
    bool on;
    assert_int_equal(shape_ends(&half, ends), 2);
    assert_true(vec_equal(ends[0], (Vec){110, 18}) && vec_equal(ends[1], (Vec){110, 78}));
    assert_true(vec_equal(shape_foot(&half, (Vec){120, 48}, &on), (Vec){140, 48}) && on);
    assert_true(vec_equal(shape_foot(&half, (Vec){100, 48}, &on), (Vec){80, 48}) && !on);
    assert_true(vec_equal(shape_foot(&wall, (Vec){6, 1}, &on), (Vec){6, 0}) && !on);
    assert_true(vec_equal(shape_foot(&peg, (Vec){0, 9}, &on), (Vec){0, 5}) && on);
    assert_near(shape_foot(&oval, (Vec){1.6, 0}, &on).x, 2.5, 1e-15);
    assert_near(shape_outline(&half).from, 1.5 * PI, 1e-15);
    assert_near(shape_outline(&half).sweep, PI, 1e-15);

    Shape whole = shape_arc((Vec){0, 0}, 1, 0.1, 360.1),
          flat = shape_arc((Vec){0}, 1e5, 89.9, 90.1);
    assert_int_equal(shape_ends(&whole, ends) + shape_ends(&oval, ends), 0);
    assert_between(shape_bounds(&flat).radius, 0.07, 0.08);
}

TEST(curves_and_drag_are_written_back_as_they_were_read)
{
    static const char *const lines[] = {
        "circle 20 20 9\n", "arc 110 48 30 -90 90.5 color=", "ellipse 80 48 7 40\n", "drag 0.3\n"};
    Scene scene = scene_from("%s%sred\n%s%s", lines[0], lines[1], lines[2], lines[3]);
    char *text = dump_of(&scene, 0);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(text, lines[i]);
    free(text);
    scene_free(&scene);
}

TEST(bad_numbers_are_named_with_their_line)
{
    static const char *const rows[][2] = {
        {"\ncircle 80 48 0", "radius 0 is out of range"},
        {"\narc 80 48 -3 0 90", "radius -3 is out of range"},
        {"\nellipse 80 48 7 0", "half-axis 0 is out of range"},
        {"\narc 80 48 3 0 inf", "angle inf is not finite"},
        {"\narc 80 48 3 0", "too few numbers; write arc X Y RADIUS FROM TO"},
        {"\nellipse 80 48 7 color=red", "too few numbers; write ellipse"},
        {"\ncircle 80 48 7 7", "too many numbers; write circle X Y RADIUS"},
        {"\ndrag -1", "drag -1 is out of range; it goes from 0 to 100"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Scene scene = scene_new();
        Problem problem;
        assert_false(scene_parse(&scene, (Span){rows[i][0], strlen(rows[i][0])}, &problem));
        assert_int_equal(problem.line, 2);
        assert_contains(problem.text, rows[i][1]);
        scene_free(&scene);
    }
}

RUN_TESTS(CASE(under_any_laws_a_ball_meets_a_curve_at_its_radius_and_keeps_to_its_side),
          CASE(the_hard_shapes_hold_their_ball), CASE(a_circle_keeps_angular_momentum),
          CASE(the_stadium_has_its_mean_free_path), CASE(the_stadium_is_chaotic),
          CASE(a_ball_that_starts_along_the_inside_goes_round),
          CASE(a_sliding_ball_keeps_to_the_wall_and_gains_nothing),
          CASE(a_ball_slides_round_the_stadium_lap_after_lap),
          CASE(a_smooth_joint_mirrors_a_ball_as_one_wall_would),
          CASE(a_ball_comes_to_rest_at_the_bottom), CASE(so_do_balls_that_swing_as_one),
          CASE(without_drag_a_ball_in_a_bowl_swings_on),
          CASE(a_lossy_ball_gets_on_in_a_track_of_its_width_and_stops_in_a_narrowing_one),
          CASE(a_ball_that_has_all_but_stopped_stands_still),
          CASE(a_ball_with_no_room_in_a_curve_is_a_jam),
          CASE(a_ball_passes_out_of_a_curve_that_is_drawn_through_it),
          CASE(added_balls_stay_within_the_curve_of_the_first),
          CASE(a_shape_knows_its_foot_its_ends_and_its_bounds),
          CASE(curves_and_drag_are_written_back_as_they_were_read),
          CASE(bad_numbers_are_named_with_their_line))
