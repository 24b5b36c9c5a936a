/* What a hit does: bumpers, growth, twins, groups, claims, escapes, warps and goals. */
#include "app/run.h"
#include "export/output.h"
#include "scene/parse.h"
#include "stage.h"
#include "support.h"
#include "user.h"

#define FLOOR "wall 0 90 160 90 "
#define LYING_ON(effects) "gravity 30\nwall 0 90 160 90 " effects "\nball 80 88 0 0\n"

static Run run;
static const World *const world = &run.scene.world;

/* Plays a scene with little work, and leaves its balls stated at that time. */
static void play(const char *text, double time)
{
    name_case("%s", text);
    if (run.sim.world)
        run_free(&run);
    run_start(&run, scene_of(text));
    assert_int_equal(run_advance(&run, instant_at(time), 60000000, NULL, NULL), SIM_ARRIVED);
    world_rebase(&run.scene.world, run.sim.now);
    if (world->ball_count < 1000 && !world_settles(world))
        assert_all_fit(world);
}

static void assert_ball(uint32_t index, Vec pos, Vec vel)
{
    assert_between(vec_distance(world->balls[index].pos, pos), 0, 1e-9);
    assert_between(vec_distance(world->balls[index].vel, vel), 0, 1e-9);
}

TEST(a_bumper_gives_at_least_its_speed_as_seen_from_its_surface)
{
    play(FLOOR "kick=10\nball 20 48 0 40", 2);
    assert_ball(0, (Vec){20, 48}, (Vec){0, -40});
    play("restitution 0\ngravity 30\n" FLOOR "kick=60\nball 20 73 5 0", 10);
    assert_ball(0, (Vec){70, 43}, (Vec){5, -30});
    play("size 160 900\nwall 0 890 160 890 kick=60 swing-y=-20\nball 20 868 0 10", 1.5);
    assert_ball(0, (Vec){20, 878 - 30 - 2.5 * PI}, (Vec){0, -60 - 5 * PI});
}

TEST(weight_is_enough_to_kick_warp_or_finish_and_does_nothing_else)
{
    static const char *const laws[] = {"", "restitution 0.5", "restitution 0\ndrag 1"};
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        char text[200];
        snprintf(text, sizeof text, "%s%s",
                 "gravity 30\n" FLOOR "grow=1 split=3 hits=2 claim=on\nball 80 88 3 0 group=a\n",
                 laws[i]);
        play(text, 5);
        const Body *body = world->bodies;
        assert_true(body->hits == 2 && body->twins == 3 && !body->group &&
                    world->balls->radius == 2);
        snprintf(text, sizeof text, "%s%s", LYING_ON("kick=60"), laws[i]);
        play(text, 1);
        assert_between(world->balls->pos.y, 40, 65);
        snprintf(text, sizeof text, "%s%s", LYING_ON("warp-y=-60"), laws[i]);
        play(text, 0.5);
        assert_between(world->balls->pos.y, 28, 32);
        snprintf(text, sizeof text, "%s%s", LYING_ON("goal=on"), laws[i]);
        play(text, 0.5);
        assert_int_equal(world->ball_count, 0);
    }
    play("restitution 0.5\n" LYING_ON("heat=3000 hits=4"), 60);
    assert_true(world->bodies->broken);
}

TEST(a_ball_grows_while_twice_the_gain_would_fit_and_its_mass_follows)
{
    play("circle 80 48 45 grow=1\nball 70 40 300 170", 20);
    assert_true(world->balls->radius == 44 && world->balls->mass == 44 * 44);
    play(FLOOR "grow=1\nball 80 48 0 40 mass=7", 2);
    assert_true(world->balls->radius == 3 && world->balls->mass == 7);
    play(FLOOR "grow=1\nball 3.9 48 0 40", 2);
    assert_true(world->balls->radius == 2);
    play(FLOOR "grow=1\nball 80 48 0 40\nball 85.5 86 0 0", 2);
    assert_true(world->balls->radius == 2);
    play("polygon 0 0 160 0 160 96 0 96 grow=0.1\nfill 60 0 0 160 96", 20);
    assert_between(energy_of(world), 1.5 * 60 * 2 * 1600, INFINITY);
}

TEST(a_twin_is_like_its_ball_and_on_its_side_of_every_wall)
{
    play(FLOOR "split=2\nball 80 48 30 40 radius=3 mass=5 group=a trail=2 color=red", 1);
    assert_int_equal(world->ball_count, 2);
    Ball twin = world->balls[1];
    assert_true(twin.radius == 3 && twin.mass == 5 && twin.group == 1 && twin.vel.y < 0);
    assert_near(vec_length(twin.vel), 50, 1e-12);
    assert_true(run.scene.styles[1].trail == 2 && world->bodies->twins == 1);
    assert_int_not_equal(run.scene.styles[1].color, run.scene.styles[0].color);
    play("circle 80 48 3 split=9\nball 80 48 30 40", 5);
    assert_int_equal(world->ball_count, 1);
    play("collide off\n" FLOOR "split=9\nwall 77.9 0 77.9 96\nwall 82.1 0 82.1 96\nball 80 48 0 90",
         9);
    assert_int_equal(world->ball_count, 10);
    for (uint32_t i = 0; i < 10; i++)
        assert_near(world->balls[i].pos.x, 80, 0.1);
}

TEST(twins_stop_at_the_limit_on_balls)
{
    play("collide off\ncircle 80 48 40 split=100000\nball 70 48 300 400 radius=0.01", 2.6);
    assert_int_equal(world->ball_count, MOST_BALLS);
    assert_int_equal(world->bodies->twins, 1);
}

TEST(a_claim_gives_group_and_colour_unless_it_would_catch_a_ball)
{
    static const char *const shapes[] = {"polygon 70 30 90 30 90 60 70 60", "circle 80 48 10",
                                         "ellipse 80 48 10 20", "peg 80 48 10"};
    for (size_t i = 0; i < 3 * COUNT_OF(shapes); i++) {
        char text[200];
        snprintf(text, sizeof text,
                 "%s group=night claim=on\nball 58 48 40 0 group=day color=red\nball %d 48 0 0 "
                 "group=night",
                 shapes[i / 3], (int[]){80, 91, 93}[i % 3]);
        play(text, 1);
        assert_string_equal(scene_group_name(&run.scene, world->bodies->group),
                            i % 3 == 2 ? "day" : "night");
        assert_int_equal(scene_shape_ink(&run.scene, 0), run.scene.styles[i % 3 != 2].color);
    }
    play("wall 80 0 80 96 group=night claim=on\nball 58 48 40 0", 1);
    assert_int_equal(world->bodies->group, 1);
}

TEST(a_claimed_wall_stops_its_old_group_only_from_then_on)
{
    play("wall 80 0 80 96 group=night claim=on\nball 38 48 40 0 group=day\n"
         "ball 70 20 40 0 group=night\nball 22 70 40 0 group=night",
         1.5);
    assert_ball(1, (Vec){130, 20}, (Vec){40, 0});
    assert_ball(2, (Vec){74, 70}, (Vec){-40, 0});
}

TEST(an_arc_breaks_just_as_a_ball_comes_wholly_outside)
{
    static const struct {
        const char *text;
        double time;
    } cases[] = {
        {"arc 80 48 20 30 330 escape=on\nball 80 48 20 0", 1.1},
        {"arc 80 48 20 30 330 escape=on spin=5\nball 80 48 20 0", 1.1},
        {"arc 80 48 20 90 270 escape=on swing-x=-8 period=2\nball 80 48 14 0", 1},
        {"gravity 44\narc 80 48 20 120 60 escape=on\nball 80 48 0 0", 1},
        {"drag 1\narc 80 48 20 30 330 escape=on\nball 80 48 44 0", 0.6931471805599453},
        {"arc 80 48 20 170 190 escape=on\nball 80 6 0 32", 2},
        {"arc 80 48 20 30 330 escape=on\nball 20 48 20 0", INFINITY},
        {"gravity 30\nrestitution 0.3\narc 80 48 20 120 60 escape=on spin=9\nball 80 9 0 0",
         INFINITY}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        play(cases[i].text, lesser(cases[i].time - 1e-8, 3));
        assert_false(world->bodies->gone);
        play(cases[i].text, lesser(cases[i].time + 1e-8, 3));
        assert_int_equal(world->bodies->broken, cases[i].time < 3);
    }
}

TEST(a_warp_with_no_room_or_no_end_is_a_plain_wall)
{
    play(FLOOR "warp-y=-80 grow=1\nball 80 48 0 40\nball 80 9 0 0", 1.5);
    assert_ball(0, (Vec){80, 67}, (Vec){0, -40});
    play(FLOOR "warp-y=-40\nwall 0 50 160 50 warp-y=40\nball 80 68 0 40", 1);
    assert_ball(0, (Vec){80, 68}, (Vec){0, -40});
    play(FLOOR "warp-x=1e-9\nball 80 68 0 40", 1);
    assert_ball(0, (Vec){80, 68}, (Vec){0, -40});
    play("restitution 0.5\n" LYING_ON("warp-y=50"), 100);
    assert_in_range(run.sim.collisions, 1, 5);
}

TEST(warps_on_the_edges_make_a_torus_and_take_the_place_of_other_effects)
{
    play("wall 160 0 160 96 warp-x=-156 kick=900 grow=1 split=1 hits=9\nwall 0 0 0 96 warp-x=156\n"
         "wall 0 96 160 96 warp-y=-92\nwall 0 0 160 0 warp-y=92\nball 138 74 20 20",
         2);
    assert_ball(0, (Vec){22, 22}, (Vec){20, 20});
    assert_true(world->ball_count == 1 && world->balls->radius == 2 && world->bodies->hits == 8);
}

TEST(a_ball_between_two_bumpers_goes_on)
{
    static const char *const scenes[] = {
        "wall 78 0 78 96 kick=90\nwall 82 0 82 96 kick=90\nball 80 9 1 20",
        "wall 77.99 0 77.99 96 kick=90\nwall 82.01 0 82.01 96 kick=90\nball 80 9 1 20",
        "gravity 30\nrestitution 0.5\nwall 78 0 78 96 kick=90\nwall 82 0 82 96 kick=90\nball 80 9 "
        "1 0",
        "peg 73 9 5 kick=90\npeg 87 9 5 kick=90\nball 80 9 1 20"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        play(scenes[i], 2);
        assert_between(world->balls->pos.y, 15, 94);
    }
    play("restitution 0.5\nwall 60 0 60 96 kick=100\nwall 64.1 0 64.1 96 kick=100\nball 62 48 1 3",
         2);
    assert_near(fabs(world->balls->vel.x), 100, 1e-9);
    assert_int_equal(run.sim.collisions, 1900 + (world->balls->vel.x < 0));
}

TEST(a_dump_states_every_effect_and_goes_on_from_there)
{
    const char *text =
        "seed 4\npalette fire\narc 80 48 30 30 330 spin=50 escape=on kick=50 grow=0.1 split=5 "
        "hits=90\n"
        "peg 20 20 9 group=a claim=on heat=900\nwall 0 96 160 96 warp-x=3 warp-y=-80\n"
        "peg 150 9 3 goal=on absorb=on\nball 80 48 -30 9 group=b";
    play(text, 1.5);
    char *dump = dump_of(&run.scene, 1.5);
    Scene loaded = scene_of(dump);
    for (EffectId id = 0; id < EFFECT_COUNT; id++) {
        char word[20];
        snprintf(word, sizeof word, " %s=", EFFECTS[id].word);
        assert_contains(dump, word);
        for (uint32_t i = 0; i < world->body_count; i++)
            assert_true(effect_of(&loaded.world.bodies[i], id) == effect_of(&world->bodies[i], id));
    }
    assert_int_equal(loaded.styles[1].color, run.scene.styles[1].color);
    run_world(&loaded.world, 2, NULL);
    play(text, 3.5);
    assert_in_range(world->ball_count, 3, 6);
    assert_int_equal(loaded.world.ball_count, world->ball_count);
    for (uint32_t i = 0; i < world->ball_count; i++)
        assert_ball(i, loaded.world.balls[i].pos, loaded.world.balls[i].vel);
    scene_free(&loaded);
    free(dump);
}

TEST(nonsense_is_named_with_its_line)
{
    static const char *const cases[][2] = {{"kick=-1", "kick -1 is out of range"},
                                           {"grow=0", "from 0.001"},
                                           {"split=1.5", "split takes a whole number"},
                                           {"claim=yes", "neither on nor off"},
                                           {"escape=on", "only an arc"},
                                           {"warp-x=nan", "not finite"},
                                           {"group=all", "cannot name a group"},
                                           {"gaol=on", "did you mean goal=?"}};
    for (size_t i = 0; i < COUNT_OF(cases) + EFFECT_COUNT; i++) {
        bool is_case = i < COUNT_OF(cases);
        char text[80];
        snprintf(text, sizeof text, "\ncircle 80 48 9 %s", is_case ? cases[i][0] : "nonsense=1");
        Scene scene = scene_new();
        Problem problem;
        assert_false(scene_parse(&scene, span_of(text), &problem));
        assert_int_equal(problem.line, 2);
        assert_contains(problem.text, is_case ? cases[i][1] : EFFECTS[i - COUNT_OF(cases)].word);
        scene_free(&scene);
    }
}

TEST(a_twin_has_the_same_colour_whenever_the_palette_was_changed)
{
    const char *text = "seed 3\nwall 0 90 160 90 split=1\nball 80 48 0 40\n";
    Color colors[2];
    for (int early = 0; early < 2; early++) {
        User *user = user_start_file("", text);
        user_type(user, early ? "cc" : "");
        user_wait(user, 1.5);
        user_type(user, early ? "" : "cc");
        assert_int_equal(user->run->scene.world.ball_count, 2);
        colors[early] = user->run->scene.styles[1].color;
        free(user_quit(user));
    }
    assert_int_equal(colors[0], colors[1]);
}

TEST(a_show_that_is_saved_under_a_palette_opens_with_the_same_twins)
{
    User *user = user_start("--palette fire split");
    user_type(user, "s\025a.scene\r");
    User *other = user_start("a.scene");
    user_wait(user, 8);
    user_wait(other, 8);
    assert_true(user->run->scene.world.ball_count > 4);
    for (uint32_t i = 0; i < 5; i++)
        assert_int_equal(user->run->scene.styles[i].color, other->run->scene.styles[i].color);
    free(user_quit(other));
    free(user_quit(user));
}

TEST(a_removed_twin_comes_back_in_the_run_and_is_never_saved)
{
    User *user = user_start_file("", "wall 0 90 160 90 split=1\nball 80 48 0 40\n");
    user_wait(user, 1.5);
    user_type(user, " ");
    const Run *live = user->run;
    Spot at = viewport_cell_at(&live->picture.frame.view,
                               world_ball_at(&live->scene.world, 1, live->sim.now).pos);
    user_click(user, RIGHT_PRESS, at.x, at.y);
    assert_int_equal(user_count(user, "ball "), 1);
    user_type(user, "u");
    assert_int_equal(user_count(user, "ball "), 2);
    user_type(user, "U");
    assert_quits_in_silence(user);
}

static char *printed(const char *text, Charset charset, double time, bool explain)
{
    Run shown;
    run_until(&shown, scene_of(text), charset, time);
    char *frame = printed_by(&OUTPUT_PRINT, &shown, explain, false);
    run_free(&shown);
    return frame;
}

TEST(each_effect_has_its_look_and_its_line_in_the_overlay)
{
    static const char *const cases[][3] = {
        {"kick=90", "****", "kicked along N to 90"}, {"grow=1", "++++", "it grows"},
        {"split=1", "%%%%", "A twin starts"},        {"absorb=on", "xxxx", "absorbed"},
        {"claim=on group=night", "nnnn", "claims"},  {"claim=on", "^^^^", "claims the wall"},
        {"goal=on", "====", "has finished"},         {"warp-y=-50", ".  .  .", "it warps"},
        {"group=b", "::::", "hits wall 1"},          {"warp-y=50", "~~~~", "reflection"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[200];
        snprintf(text, sizeof text, FLOOR "%s\nball 80 48 0 40 group=a", cases[i][0]);
        for (int explain = 0; explain < 2; explain++) {
            char *frame = printed(text, CHARSET_ASCII, 0.5, explain);
            assert_contains(frame, cases[i][1 + explain]);
            free(frame);
        }
    }
}

TEST(a_shape_is_seen_to_act)
{
    static const struct {
        const char *text;
        Role role;
        Color color;
    } cases[] = {
        {FLOOR "kick=9\nball 80 48 0 40", ROLE_GLOW, COLOR_UNSET},
        {FLOOR "split=1\nball 80 48 0 40", ROLE_WALL, COLOR_UNSET},
        {FLOOR "claim=on\nball 80 48 0 40 group=a color=#123456", ROLE_WALL, 0x123456},
        {"arc 80 48 20 30 330 escape=on color=#123456\nball 80 48 22 0", ROLE_TRAIL, 0x123456}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Run shown;
        name_case("%s", cases[i].text);
        open_scene(&shown, cases[i].text);
        assert_int_equal(cells_in(&shown, cases[i].role, cases[i].color), 0);
        show_at(&shown, 1.1);
        assert_true(cells_in(&shown, cases[i].role, cases[i].color) > 3);
        run_free(&shown);
    }
}

RUN_TESTS(CASE(each_effect_has_its_look_and_its_line_in_the_overlay), CASE(a_shape_is_seen_to_act),
          CASE(a_bumper_gives_at_least_its_speed_as_seen_from_its_surface),
          CASE(weight_is_enough_to_kick_warp_or_finish_and_does_nothing_else),
          CASE(a_ball_grows_while_twice_the_gain_would_fit_and_its_mass_follows),
          CASE(a_twin_is_like_its_ball_and_on_its_side_of_every_wall),
          CASE(twins_stop_at_the_limit_on_balls),
          CASE(a_claim_gives_group_and_colour_unless_it_would_catch_a_ball),
          CASE(a_claimed_wall_stops_its_old_group_only_from_then_on),
          CASE(an_arc_breaks_just_as_a_ball_comes_wholly_outside),
          CASE(a_warp_with_no_room_or_no_end_is_a_plain_wall),
          CASE(warps_on_the_edges_make_a_torus_and_take_the_place_of_other_effects),
          CASE(a_ball_between_two_bumpers_goes_on),
          CASE(a_dump_states_every_effect_and_goes_on_from_there),
          CASE(nonsense_is_named_with_its_line),
          AT_HOME(a_twin_has_the_same_colour_whenever_the_palette_was_changed),
          AT_HOME(a_show_that_is_saved_under_a_palette_opens_with_the_same_twins),
          AT_HOME(a_removed_twin_comes_back_in_the_run_and_is_never_saved))
