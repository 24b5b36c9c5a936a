/* What must hold in any scene, tried on seeded random ones. */
#include "all_pairs.h"
#include "scene/place/overlap.h"
#include "sim/contact.h"
#include "sim/effects.h"
#include "sim/impact.h"
#include "sim/settle/hop.h"
#include "support.h"

static World random_table(Random *random, double speed, double radius)
{
    World world = scene_new().world;
    add_random_polygon(&world, random);
    world_add_ball(&world, (Ball){{80, 48}, random_heading(random, speed), {0, 0}, radius, 1, 0});
    return world;
}

/* Balls of very mixed sizes and masses, in a polygon with a peg, and half of the time a curve. */
static World random_crowd(Random *random, int tries)
{
    World world = random_table(random, 40, 2);
    world_add_shape(&world, shape_peg((Vec){88, 52}, 2));
    Shape curve = random_curve(random);
    if (random_below(random, 2) && shape_nearest(&curve, world.balls[0].pos).distance > 2)
        world_add_shape(&world, curve);
    world_index(&world);
    for (int i = 0; i < tries; i++) {
        double radius = 0.1 * pow(80, random_between(random, 0, 1));
        Ball ball = {.pos = random_point(random, (Box){{0, 0}, world.size}), .radius = radius};
        ball.vel = random_heading(random, i % 5 ? 40 : 0);
        ball.mass = random_between(random, 1, 8);
        bool clear = world_blocker(&world, &ball).kind == HIT_NONE;
        for (uint32_t k = 0; k < world.ball_count; k++)
            clear &= vec_distance(ball.pos, world.balls[k].pos) > radius + world.balls[k].radius;
        if (clear)
            world_add_ball(&world, ball);
    }
    return world;
}

static void assert_mirrored(const World *world, const Collision *hit)
{
    Segment wall = world->shapes[hit->target.index].segment;
    Vec surface = hit->target.kind == HIT_WALL
                      ? vec_sub(wall.b, wall.a)
                      : vec_turn(vec_sub(hit->after.pos, segment_nearer_end(wall, hit->after.pos)));
    double theta = atan2(surface.y, surface.x), alpha = atan2(hit->before.vel.y, hit->before.vel.x);
    double heading = atan2(hit->after.vel.y, hit->after.vel.x);
    assert_near(remainder(heading - (2 * theta - alpha), 2 * PI), 0, 1e-12);
    assert_near(segment_distance(wall, hit->after.pos), hit->after.radius, 1e-11);
}

TEST(a_ball_stays_in_a_polygon_and_bounces_as_the_angle_form_says)
{
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        double speed = pow(10, random_between(&random, -1, 6));
        World world = random_table(&random, speed, pow(10, random_between(&random, -3, 0.9)));
        Log log = {0};
        assert_true(run_world(&world, 20000 / speed, &log) > 100);
        for (size_t k = 0; k < log.count; k++) {
            assert_true(inside_walls(&world, log.items[k].after.pos));
            assert_mirrored(&world, &log.items[k]);
        }
        assert_near(vec_length(world.balls[0].vel) / speed, 1, 1e-12);
        free(log.items);
        world_free(&world);
    }
}

/* Every other scene has gravity, every third loss, and two in five drag. */
static void vary_laws(World *world, int round, Random *random)
{
    world->law.gravity = round % 2 ? random_between(random, -60, 60) : 0;
    world->law.drag = round % 5 >= 3 ? random_between(random, 0, 0.4) : 0;
    world->restitution = round % 3 == 2 ? random_between(random, 0, 1) : 1;
}

TEST(cutting_the_time_into_frames_changes_nothing)
{
    Random random = {2};
    for (int i = 0; i < 24; i++) {
        World world = random_crowd(&random, i < 6 ? 0 : 60);
        vary_laws(&world, i, &random);
        World copy = copy_of(&world);
        Log whole = {0}, cut = {0};
        run_world(&copy, 8, &whole);
        Sim sim;
        sim_start(&sim, &world, instant_at(0));
        while (sim.now.seconds < 8) {
            double until = lesser(sim.now.seconds + random_between(&random, 0, 0.1), 8);
            sim_advance(&sim, instant_at(until), 1 + random_below(&random, 400), log_collision,
                        &cut);
        }
        assert_true(whole.count > 0);
        assert_same_log(whole, cut);
        free(whole.items);
        free(cut.items);
        sim_free(&sim);
        world_free(&world);
        world_free(&copy);
    }
}

TEST(the_fast_search_matches_all_pairs_bit_for_bit)
{
    Random random = {3};
    for (int i = 0; i < 18; i++) {
        World world = random_crowd(&random, i < 6 ? 8 : 90);
        vary_laws(&world, i, &random);
        assert_matches_all_pairs(&world, i < 6 ? 6000 : 1000);
        world_free(&world);
    }
}

TEST(so_it_does_when_one_ball_is_far_from_the_rest)
{
    Random random = {7};
    for (int i = 0; i < 6; i++) {
        World world = random_crowd(&random, 90);
        vary_laws(&world, i, &random);
        world.size = (Vec){1e5, 1e5};
        world_add_ball(&world, (Ball){{9e4, 9e4}, {3, 4}, {0, 0}, 500, 1, 0});
        world_index(&world);
        assert_true(spread_measure(&world, instant_at(0)).buckets > 0);
        assert_matches_all_pairs(&world, 600);
        world_free(&world);
    }
}

TEST(so_it_does_through_collapses_and_to_rest)
{
    static const char *const scenes[] = {
        COLLAPSING_HEAP,
        "drag 0.5\nellipse 80 48 20 9\nball 75 48 60 7\nball 85 47 0 0\nball 80 52 -9 30",
        "drag 1\ngravity 30\narc 80 48 9 0 180\nball 77 48 6 7\nball 83 47 0 0\nball 80 40 0 0",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Scene scene = scene_of(scenes[i]);
        assert_matches_all_pairs(&scene.world, 1000000);
        assert_true(scene.world.at_rest);
        scene_free(&scene);
    }
}

TEST(simultaneous_hits_go_in_the_fixed_order)
{
    World world = scene_new().world;
    world.size = (Vec){32, 32};
    for (int row = 0; row < 6; row++)
        for (int column = 0; column < 6; column++)
            world_add_ball(&world, (Ball){{6 + 4 * column, 6 + 4 * row},
                                          {column % 2 ? -1 : 1, row % 3 - 1},
                                          {0, 0},
                                          1,
                                          1,
                                          0});
    world_index(&world);
    assert_matches_all_pairs(&world, 2000);
    world_free(&world);
}

TEST(under_any_laws_balls_stay_on_their_side_and_apart)
{
    Random random = {4};
    for (int i = 0; i < 36; i++) {
        World world = random_crowd(&random, 40);
        vary_laws(&world, i, &random);
        World start = copy_of(&world);
        for (int step = 0; step < 30; step++) {
            run_world(&world, 0.5, NULL);
            assert_all_fit(&world);
        }
        for (uint32_t k = 0; k < world.ball_count; k++)
            assert_int_equal(inside_walls(&world, world.balls[k].pos),
                             inside_walls(&world, start.balls[k].pos));
        world_free(&world);
        world_free(&start);
    }
}

static double kinetic_gain(const World *world, const Collision *hit)
{
    Vec before = ball_at(&hit->before, world->law, hit->after.since).vel;
    return hit->after.mass * (vec_dot(hit->after.vel, hit->after.vel) - vec_dot(before, before)) /
           2;
}

TEST(no_bounce_gains_more_energy_than_a_least_hop)
{
    Random random = {5};
    for (int i = 0; i < 24; i++) {
        World world = random_crowd(&random, 30);
        vary_laws(&world, i, &random);
        Log log = {0};
        run_world(&world, 10, &log);
        /* The rows of one instant go together, since a solved cluster shares out its energy. */
        for (size_t k = 0; k < log.count;) {
            Instant time = log.items[k].after.since;
            double gain = 0, hop = 0;
            for (; k < log.count && !instant_before(time, log.items[k].after.since); k++) {
                const Ball *ball = &log.items[k].after;
                gain += kinetic_gain(&world, &log.items[k]);
                hop += ball->mass * fabs(world.law.gravity) * hop_height_of(&world, ball->radius);
            }
            bool lossy = world.restitution < 1 || (world.law.drag > 0 && world.law.gravity != 0);
            assert_between(gain, lossy ? -INFINITY : -1e-8, 1e-8 + (lossy ? hop : 0));
        }
        free(log.items);
        world_free(&world);
    }
}

TEST(foreseeing_gives_the_real_collision_and_changes_nothing)
{
    Random random = {6};
    for (int i = 0; i < 12; i++) {
        World world = random_crowd(&random, 60);
        world.collide = i % 4 != 0;
        vary_laws(&world, i, &random);
        Sim sim;
        Log log = {0};
        Collision next[2];
        sim_start(&sim, &world, instant_at(0));
        sim_advance(&sim, instant_at(1), SIZE_MAX, NULL, NULL);
        assert_int_equal(sim_foresee(&sim, 0, SIZE_MAX, next), SIM_STOPPED);
        sim_advance(&sim, next[0].after.since, SIZE_MAX, log_collision, &log);
        size_t first = 0;
        while (first + 1 < log.count && log.items[first].ball != 0)
            first++;
        assert_same_log((Log){next, 1}, (Log){&log.items[first], 1});
        if (next[0].target.kind == HIT_BALL)
            assert_same_log((Log){&next[1], 1}, (Log){&log.items[first + 1], 1});
        else
            assert_int_equal(next[1].target.kind, HIT_NONE);
        free(log.items);
        sim_free(&sim);
        world_free(&world);
    }
}

static void change_at_random(Sim *sim, Random *random)
{
    World *world = sim->world;
    Vec place = random_point(random, (Box){{0, 0}, world->size});
    Ball ball = {place, random_heading(random, 40), sim->now, random_between(random, 0.2, 9), 3, 0};
    uint32_t choice = random_below(random, 8);
    if (choice < 3 && overlap_find_room(world, &ball)) {
        world_add_ball(world, ball);
        sim_admit_ball(sim);
    } else if (choice < 6 && world->ball_count > 0) {
        sim_remove_ball(sim, random_below(random, world->ball_count));
    } else if (choice == 6) {
        world_rebase(world, sim->now);
        add_wall(world, (Segment){place, vec_add(place, ball.vel)});
        world_index(world);
        sim_restart(sim);
    } else {
        world_rebase(world, sim->now);
        world->bodies[random_below(random, world->body_count)].gone ^= true;
        world_index(world);
        sim_restart(sim);
    }
}

TEST(balls_and_walls_come_and_go_as_if_every_plan_were_made_afresh)
{
    Random random = {9};
    for (int round = 0; round < 24; round++) {
        name_case("%d", round);
        World world = random_crowd(&random, round % 3 * 30);
        world.law.gravity = round % 2 * 20;
        world.collide = round % 8 != 7;
        Sim sim, fresh;
        sim_start(&sim, &world, instant_at(0));
        for (int step = 1; step <= 60; step++) {
            change_at_random(&sim, &random);
            World copy = copy_of(&world);
            Log log = {0}, expected = {0};
            sim_resume(&fresh, &copy, sim.now, &sim.settling);
            sim_advance(&fresh, instant_at(step * 0.3), SIZE_MAX, log_collision, &expected);
            double start = sim.now.seconds;
            sim_advance(&sim, instant_at(step * 0.3), SIZE_MAX, log_collision, &log);
            assert_same_log(log, expected);
            assert_true(log.count == 0 || log.items[0].after.since.seconds >= start);
            for (uint32_t i = 0; i < world.ball_count; i++)
                assert_int_equal(world_find_ball(&world, world.numbers[i]), i);
            free(log.items);
            free(expected.items);
            sim_free(&fresh);
            world_free(&copy);
        }
        sim_free(&sim);
        world_free(&world);
    }
}

/* Small shapes of every kind that move, in a room with much space, so that nothing is crushed. */
static World random_machine(Random *random, int balls)
{
    World world = scene_new().world;
    for (int i = 0; i < 4; i++) {
        Vec centre = {i % 2 ? 115 : 45, i / 2 ? 68 : 28}, reach = random_heading(random, 9);
        double from = random_between(random, 0, 360), to = random_between(random, 0, 360);
        Shape shapes[] = {shape_segment(vec_sub(centre, reach), vec_add(centre, reach)),
                          shape_peg(vec_step(centre, reach, 0.5), 3),
                          shape_arc(centre, 10, from, to), shape_ellipse(centre, (Vec){12, 6})};
        world_add_shape(&world, shapes[random_below(random, COUNT_OF(shapes))]);
        Body *body = &world.bodies[i];
        body->motion.pivot = centre;
        if (world.shapes[i].kind != SHAPE_ELLIPSE && random_below(random, 3))
            body->motion.spin = random_between(random, -700, 700);
        if (body->motion.spin == 0 || random_below(random, 2)) {
            body->motion.swing = random_heading(random, 3);
            body->motion.period = random_between(random, 0.3, 3);
        }
        body->hits = random_below(random, 2) * 15;
    }
    world_index(&world);
    while (world.ball_count < (uint32_t)balls) {
        Ball ball = {
            .pos = random_point(random, (Box){{30, 15}, {130, 80}}), .radius = 1.2, .mass = 1};
        ball.vel = random_heading(random, world.ball_count % 4 ? 60 : 0);
        if (overlap_find_room(&world, &ball))
            world_add_ball(&world, ball);
    }
    return world;
}

TEST(among_moving_walls_the_fast_search_matches_all_pairs_bit_for_bit)
{
    Random random = {10};
    for (int round = 0; round < 20; round++) {
        name_case("%d", round);
        World world = random_machine(&random, 9);
        vary_laws(&world, round, &random);
        assert_matches_all_pairs(&world, 150);
        world_free(&world);
    }
}

static bool assert_contact_is_true(void *context, const Collision *collision)
{
    const World *world = context;
    assert_false(collision_ends_ball(collision));
    if (contact_is_shape(collision->target)) {
        Shape shape = world_shape_at(world, collision->target.index, collision->after.since);
        assert_near(shape_nearest(&shape, collision->after.pos).distance, collision->after.radius,
                    1e-9);
    }
    return true;
}

TEST(no_ball_is_ever_in_a_moving_wall_and_each_contact_is_at_its_radius)
{
    Random random = {11};
    for (int round = 0; round < 40; round++) {
        name_case("%d", round);
        World world = random_machine(&random, 10);
        vary_laws(&world, round, &random);
        Sim sim;
        sim_start(&sim, &world, instant_at(0));
        for (int step = 1; step <= 3000; step++) {
            assert_int_equal(sim_advance(&sim, instant_at(step * 0.002), SIZE_MAX,
                                         assert_contact_is_true, &world),
                             SIM_ARRIVED);
            for (uint32_t i = 0; i < world.ball_count; i++)
                assert_int_equal(
                    world_blocker(&world, (Ball[]){world_ball_at(&world, i, sim.now)}).kind,
                    HIT_NONE);
        }
        sim_free(&sim);
        world_free(&world);
    }
}

/* A machine whose shapes have some of every effect, with a field of bricks and three groups. */
static World random_drama(Random *random, int round)
{
    World world = random_machine(random, 0);
    world_add_shape(&world, shape_arc((Vec){80, 48}, 9, 50, 310));
    world.bodies[4].motion = (Motion){{80, 47 + round % 2}, round % 3 * 50};
    for (int i = 0; i < 6; i++) {
        Vec low = {8 + 26 * i, 4},
            corners[] = {low, {low.x + 12, 4}, {low.x + 12, 12}, {low.x, 12}, low};
        world_add_shape(&world, shape_segment(corners[0], corners[1]));
        for (int k = 1; k < 4; k++)
            world_extend_body(&world, shape_segment(corners[k], corners[k + 1]));
    }
    world_add_shape(&world, shape_segment((Vec){0, 96}, (Vec){160, 96}));
    for (Body *body = world.bodies; body < world.bodies + world.body_count; body++) {
        body->kick = random_below(random, 3) ? 0 : 50;
        body->grow = random_below(random, 3) ? 0 : 0.02;
        body->twins = random_below(random, 3) ? 0 : 3;
        body->warp = random_below(random, 4) ? (Vec){0, 0} : random_heading(random, 40);
        body->group = (uint8_t)random_below(random, 3);
        body->claims = random_below(random, 3);
        body->escapes = world.shapes[body->first].kind == SHAPE_ARC;
    }
    world_index(&world);
    while (world.ball_count < 9) {
        Ball ball = {random_point(random, world_box(&world)), random_heading(random, 60),
                     .radius = 1.2, 1, .group = world.ball_count % 3};
        if (overlap_find_room(&world, &ball))
            world_add_ball(&world, ball);
    }
    vary_laws(&world, round, random);
    world.collide = round % 7 != 6;
    return world;
}

TEST(with_every_effect_the_fast_search_matches_all_pairs_bit_for_bit)
{
    Random random = {12};
    for (int round = 0; round < 30; round++) {
        name_case("%d", round);
        World world = random_drama(&random, round);
        assert_matches_all_pairs(&world, 300);
        world_free(&world);
    }
}

static bool note_effects(void *context, const Collision *collision)
{
    *(unsigned *)context |= collision->effects;
    if (collision->fate == FATE_BREAKS_TARGET && collision->target.kind == HIT_NONE)
        *(unsigned *)context |= 1U << EFFECT_ESCAPE;
    return true;
}

TEST(with_every_effect_nothing_overlaps_and_frames_and_snapshots_change_nothing)
{
    Random random = {13};
    unsigned seen = 0;
    for (int round = 0; round < 40; round++) {
        name_case("%d", round);
        World world = random_drama(&random, round), whole = copy_of(&world);
        Sim sim;
        sim_start(&sim, &world, instant_at(0));
        for (int step = 1; step <= 1000; step++) {
            while (sim_advance(&sim, instant_at(step / 100.0), 300, note_effects, &seen) ==
                   SIM_BUSY)
                continue;
            for (uint32_t i = 0; i < world.ball_count; i++) {
                Ball ball = world_ball_at(&world, i, sim.now);
                assert_int_equal(world_blocker(&world, &ball).kind, HIT_NONE);
                ball.radius -= world_settles(&world) ? MOST_OVERLAP * ball.radius : 1e-9;
                assert_true(contacts_leave_room(&world, NULL, &ball, i, &(size_t){0}));
            }
            if (step % 100 == 50) {
                Sim old = sim;
                world_index(&world);
                sim_resume(&sim, &world, old.now, &old.settling);
                sim_free(&old);
            }
        }
        world_rebase(&world, sim.now);
        run_world(&whole, 10, NULL);
        assert_int_equal(world.ball_count, whole.ball_count);
        for (uint32_t i = 0; i < world.ball_count; i++)
            assert_true(vec_equal(world.balls[i].pos, whole.balls[i].pos));
        sim_free(&sim);
        world_free(&world);
        world_free(&whole);
    }
    for (EffectId id = EFFECT_ESCAPE; id < EFFECT_WARP_Y; id++)
        assert_true(seen >> id & 1 || id == EFFECT_GROUP || id == EFFECT_HEAT ||
                    id == EFFECT_GOAL || id == EFFECT_ABSORB);
}

RUN_TESTS(CASE(with_every_effect_the_fast_search_matches_all_pairs_bit_for_bit),
          CASE(with_every_effect_nothing_overlaps_and_frames_and_snapshots_change_nothing),
          CASE(a_ball_stays_in_a_polygon_and_bounces_as_the_angle_form_says),
          CASE(cutting_the_time_into_frames_changes_nothing),
          CASE(the_fast_search_matches_all_pairs_bit_for_bit),
          CASE(so_it_does_when_one_ball_is_far_from_the_rest),
          CASE(so_it_does_through_collapses_and_to_rest),
          CASE(simultaneous_hits_go_in_the_fixed_order),
          CASE(under_any_laws_balls_stay_on_their_side_and_apart),
          CASE(no_bounce_gains_more_energy_than_a_least_hop),
          CASE(foreseeing_gives_the_real_collision_and_changes_nothing),
          CASE(balls_and_walls_come_and_go_as_if_every_plan_were_made_afresh),
          CASE(among_moving_walls_the_fast_search_matches_all_pairs_bit_for_bit),
          CASE(no_ball_is_ever_in_a_moving_wall_and_each_contact_is_at_its_radius))
