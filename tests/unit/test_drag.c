/* Drag: flights, hits, and coming to rest. */
#include "sim/geometry/circle.h"
#include "support.h"

static Flight random_flight(Random *random, int round)
{
    return (Flight){
        random_point(random, (Box){{-20, -20}, {20, 20}}),
        random_heading(random, pow(10, random_between(random, -1, 2.5))),
        {round % 4 ? random_between(random, -60, 60) : 0, pow(10, random_between(random, -4, 2))}};
}

TEST(a_flight_obeys_its_law_before_and_after_its_start)
{
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        Flight flight = random_flight(&random, i);
        long double drag = flight.law.drag, gravity = flight.law.gravity;
        double time = random_between(&random, -0.01, i % 2 ? 0.01 : 5);
        long double glide = -expm1l(-drag * time) / drag;
        Vec pos = {(double)(flight.pos.x + flight.vel.x * glide),
                   (double)(flight.pos.y + flight.vel.y * glide + gravity * (time - glide) / drag)};
        Vec vel = {(double)(flight.vel.x * expl(-drag * time)),
                   (double)(flight.vel.y * expl(-drag * time) + gravity * glide)};
        Vec accel = vec_step((Vec){0, flight.law.gravity}, vel, -flight.law.drag);
        assert_between(vec_distance(flight_pos(&flight, time), pos), 0, 1e-9);
        assert_between(vec_distance(flight_vel(&flight, time), vel), 0, 1e-12);
        assert_between(vec_distance(flight_acceleration(&flight, time), accel), 0, 1e-10);

        Vec control = flight_control_point(&flight, 0, time);
        assert_near(vec_cross(vec_sub(control, flight.pos), flight.vel), 0, 1e-8);
        assert_near(vec_cross(vec_sub(control, pos), vel), 0, 1e-6);
    }
}

TEST(chords_are_true_in_time_and_few_even_if_the_flight_is_endless)
{
    Random random = {2};
    for (int i = 0; i < 400; i++) {
        Flight flight = random_flight(&random, i);
        double first = random_between(&random, -0.01, i % 2 ? 0 : 2), reached = first;
        double last = flight.law.drag > 0.1 ? 1e6 : 5;
        Chords chords = flight_chords(&flight, first, last, 0.05);
        int count = 0;
        for (Chord chord; chords_take(&chords, &chord); count++) {
            assert_near(chord.first, reached, 1e-9);
            reached = chord.last;
            for (int k = 0; k <= 8; k++) {
                double time = chord.first + (chord.last - chord.first) * k / 8;
                Vec place = vec_step(chord.origin, chord.vel, time - chord.start);
                assert_between(vec_distance(place, flight_pos(&flight, time)), 0, 0.0501);
            }
        }
        assert_true(reached == last);
        assert_between(count, 1, 500);
    }
}

/* Both answers are held to a march in small steps. */
TEST(the_first_contact_with_a_line_and_with_a_disc_is_found)
{
    Random random = {3};
    int lines = 0, discs = 0;
    for (int i = 0; i < 3000; i++) {
        Flight flight = random_flight(&random, 1);
        Vec outward = random_heading(&random, 1);
        Vec centre = vec_add(flight_pos(&flight, random_between(&random, 0, 5)),
                             random_heading(&random, random_between(&random, 0, 5)));
        if (vec_distance(centre, flight.pos) < 3)
            continue;
        double gap = i % 5 ? random_between(&random, 0, 9) : 0;
        double line = flight_time_to_line(&flight, gap, outward);
        double disc = circle_time_to_disc(&flight, centre, 3, 1e-12, 5);
        for (int step = 0; step < 500; step++) {
            Vec place = flight_pos(&flight, step / 100.0);
            assert_true(step / 100.0 >= line ||
                        gap + vec_dot(vec_sub(place, flight.pos), outward) > -1e-11);
            assert_true(step / 100.0 >= disc || vec_distance(place, centre) > 3 - 1e-11);
        }
        if (line < 100)
            assert_near(vec_dot(vec_sub(flight.pos, flight_pos(&flight, line)), outward), gap,
                        1e-10);
        if (disc < INFINITY)
            assert_near(vec_distance(flight_pos(&flight, disc), centre), 3, 1e-11);
        lines += line < 100;
        discs += disc < INFINITY;
    }
    assert_true(lines > 500 && discs > 500);
}

TEST(with_no_gravity_drag_only_slows_the_clock)
{
    static const double drags[] = {1e-4, 0.3, 100};
    for (size_t i = 0; i < COUNT_OF(drags); i++) {
        double drag = drags[i], speed = 200 * drag;
        const char *format =
            "drag %g\nsize 60 40\nwall 5 30 20 36\npeg 45 10 3\narc 30 20 18 0 90\n"
            "ball 10 10 %.17g %.17g\nball 25 14 0 0\nball 40 22 %.17g 0";
        Scene slowed = scene_from(format, drag, speed, speed / 3, -speed);
        Scene plain = scene_from(format, 0.0, speed, speed / 3, -speed);
        Log log = {0}, expected = {0};
        run_world(&slowed.world, 100 / drag, &log);
        assert_true(run_world(&plain.world, 1 / drag, &expected) > 10);
        assert_int_equal(log.count, expected.count);
        for (size_t k = 0; k < log.count; k++)
            assert_near(-expm1(-drag * log.items[k].after.since.seconds),
                        drag * expected.items[k].after.since.seconds, 1e-8);
        for (uint32_t k = 0; k < 3; k++)
            assert_between(vec_distance(slowed.world.balls[k].pos, plain.world.balls[k].pos), 0,
                           1e-7);
        free(log.items);
        free(expected.items);
        scene_free(&slowed);
        scene_free(&plain);
    }
}

TEST(a_glide_rests_soon_after_it_looks_still_and_yet_ends_where_theory_says)
{
    static const struct {
        const char *text;
        double x, rests_by;
    } glides[] = {
        {"drag 0.5\nball 100 48 28.9999 0", 157.9998, 16}, /* just short of the edge */
        {"drag 0.5\nball 100 48 29.01 0", 157.98, 17},
        {"drag 0.5\nwall 120 0 120 96\nball 100 48 8.9999 0", 117.9998, 14},
        {"drag 0.5\nball 100 48 10 0\nball 124.001 48 0 0", 120, 14},
        {"drag 100\nball 100 48 1000 0", 110, 0.1},
        {"drag 1e-4\nball 100 48 1e-3 0", 110, 6e4},
        {"drag 0.5\ngravity 30\nball 100 48 20 0", 140, 26},
        {"drag 0.5\ngravity 30\nrestitution 0.5\nwall 0 60 160 60\nball 100 48 20 0", 140, 17},
        {"drag 100\ngravity 30\nball 100 93 20 0", 100.2, 9},
    };
    for (size_t i = 0; i < COUNT_OF(glides); i++) {
        name_case("%s", glides[i].text);
        Scene scene = scene_of(glides[i].text);
        assert_between(time_of_rest(&scene.world, 1e6), 0, glides[i].rests_by);
        Ball ball = world_ball_at(&scene.world, 0, instant_at(1e6));
        assert_near(ball.pos.x, glides[i].x, 1e-10);
        assert_true(vec_equal(ball.vel, (Vec){0, 0}));
        scene_free(&scene);
    }
}

TEST(a_ball_that_creeps_down_is_not_at_rest)
{
    static const char *const scenes[] = {"ball 80 5 0 0", "wall 0 50 160 52\nball 20 48 0 0"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Scene scene = scene_from("drag 100\ngravity 30\n%s", scenes[i]);
        assert_true(time_of_rest(&scene.world, 200) == INFINITY);
        scene_free(&scene);
    }
}

TEST(lossless_balls_under_gravity_and_drag_pile_up_and_rest)
{
    static const char *const scenes[] = {
        "drag 0.1\nball 3 27 1 0\nball 8 26 0 0\nball 5 20 0 0\nball 8 12 -1 0\nball 3 8 0 0",
        "drag 100\nball 3 27 1 0\nball 8 26 0 0\nball 5 23 0 0\nball 8 20 -1 0",
        "drag 1\nball 5 28 0 0 mass=1\nball 5 23 0 0 mass=1e7",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        name_case("%zu", i);
        Scene scene = scene_from("size 11 30\ngravity 30\n%s", scenes[i]);
        assert_between(time_of_rest(&scene.world, 200), 1, 100);
        assert_all_fit(&scene.world);
        scene_free(&scene);
    }
}

typedef struct {
    const World *world;
    int ends;
} Hearing;

static bool hear_end(void *context, const Collision *collision)
{
    Hearing *hearing = context;
    assert_false(hearing->world->at_rest);
    assert_int_equal(collision->target.kind, HIT_NONE);
    assert_int_equal(collision->ball, hearing->ends++);
    assert_true(collision->before.since.seconds == 0 && collision->after.since.seconds > 1);
    return true;
}

TEST(the_flights_that_rest_ends_are_heard_but_are_no_collisions)
{
    Scene scene = scene_of("drag 1\nball 20 20 30 0\nball 20 60 10 10");
    Hearing hearing = {&scene.world, 0};
    Sim sim;
    sim_start(&sim, &scene.world, instant_at(0));
    assert_int_equal(sim_foresee(&sim, 0, SIZE_MAX, (Collision[2]){0}), SIM_ARRIVED);
    assert_int_equal(sim_advance(&sim, instant_at(100), SIZE_MAX, hear_end, &hearing), SIM_ARRIVED);
    assert_true(scene.world.at_rest);
    assert_int_equal(hearing.ends, 2);
    assert_int_equal(sim.collisions, 0);
    sim_free(&sim);
    scene_free(&scene);
}

RUN_TESTS(CASE(a_flight_obeys_its_law_before_and_after_its_start),
          CASE(chords_are_true_in_time_and_few_even_if_the_flight_is_endless),
          CASE(the_first_contact_with_a_line_and_with_a_disc_is_found),
          CASE(with_no_gravity_drag_only_slows_the_clock),
          CASE(a_glide_rests_soon_after_it_looks_still_and_yet_ends_where_theory_says),
          CASE(a_ball_that_creeps_down_is_not_at_rest),
          CASE(lossless_balls_under_gravity_and_drag_pile_up_and_rest),
          CASE(the_flights_that_rest_ends_are_heard_but_are_no_collisions))
