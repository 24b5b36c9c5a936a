/* Scenes to text and back. */
#include "app/run.h"
#include "support.h"

static char *read_and_dump(const char *text)
{
    Scene scene = scene_of(text);
    char *dump = dump_of(&scene, 0);
    scene_free(&scene);
    return dump;
}

static Problem problem_with(Span text)
{
    Source source = {.name = "test", .text = text};
    SceneWishes wishes = scene_wishes_new();
    Scene scene;
    Problem problem;
    if (scene_setup(&scene, &source, &wishes, &problem))
        fail_msg("accepted: %.60s", text.start);
    assert_false(problem.in_options);
    return problem;
}

TEST(a_file_as_people_type_it_reads_as_the_clean_one)
{
    const char *forms[] = {
        "WALL 20 20 50 35\nBall 100 5 -3 0.5 RADIUS=2 Color=#00FF00",
        "\xef\xbb\xbfwall\t20 20\t50 35\r\n\r\n  ball 100 5 -3 0.5 color=#00ff00  \r\n",
        "wall 20 20 50 35\rball 100 5 -3 0.5 color=#0f0\r",
        "ball 1e2 +5 -3. .5 colour = #00ff00 # green, 1,5\nwall 20, 20, 50, 35 #note",
        "wall (20,20) (50, 35)# note\nball (100,5), ( -3,0.5 ), color= #00ff00",
        "# caf\351\nwall 20\302\24020 50 35\nball 100 5 \342\210\2223 0.5 color=#00ff00",
        "size 160 96\nsize 160 96\nwall 20 20 50 35\nball 100 5 -3 .5 color=#0f0",
        "gravity = 0\ncollide ON\nwall 20 20 50 35\nball 100 5 -3 .5 color=#0f0",
    };
    char *clean = read_and_dump("wall 20 20 50 35\nball 100 5 -3 0.5 color=#00ff00\n");
    assert_contains(clean,
                    "\nsize 160 96\nwall 20 20 50 35\nball 100 5 -3 0.5 radius=2 color=#00ff00\n");
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        name_case("%s", forms[i]);
        char *dump = read_and_dump(forms[i]);
        assert_string_equal(dump, clean);
        free(dump);
    }
    free(clean);
}

TEST(shapes_keep_their_own_colours)
{
    char *dump = read_and_dump("Wall-Colour #123 # navy\nwall 1 1 2 2\npeg 9 9 1 COLOUR = 208\n"
                               "wall 3 3 4 4 (5, 3) color=#f00\nwall 6 6 7 7\n");
    assert_contains(dump, "\nwall-color #112233\nwall 1 1 2 2\npeg 9 9 1 color=208\n"
                          "wall 3 3 4 4 color=#ff0000\nwall 4 4 5 3 color=#ff0000\nwall 6 6 7 7\n");
    free(dump);
}

TEST(an_error_names_its_line_and_cause)
{
    static const struct {
        const char *text;
        uint32_t line;
        const char *cause;
    } errors[] = {
        {"\r\n\nwal 1 2 3 4", 3, "unknown word 'wal'"},
        {"wall 1 2 3", 1, "too few numbers"},
        {"wall 1 2 3 4 5", 1, "too few numbers"},
        {"polygon 1 2 3 4", 1, "too few numbers"},
        {"peg 1 2 3 4", 1, "too many"},
        {"ball 9 9 1 radius=2", 1, "too few numbers"},
        {"ball 9 9 1 1 2", 1, "too many numbers"},
        {"ball 9 9 1 1 size=2", 1, "unknown word 'size'"},
        {"ball 9 9 1 1 color=mauve", 1, "'mauve' is not a colour"},
        {"ball 9 9 1 1 color=#12345", 1, "not a colour"},
        {"wall 1 2 3 color=red", 1, "too few numbers"},
        {"wall 1 2 3 4 color red", 1, "no = after 'color'"},
        {"wall 1 2 3 4 mass=2", 1, "unknown word 'mass'"},
        {"peg 1 2 3 color=speed", 1, "a wall has no speed"},
        {"peg 1 2 3 color=red color=4", 1, "another colour"},
        {"wall-color 256", 1, "'256' is not a colour"},
        {"ball 9 9 1,5 1", 1, "write 1.5 for one number, or 1, 5 for two"},
        {"ball 9 9 1 1 radius=1,5", 1, "1,5 is ambiguous"},
        {"gravity ,5", 1, ",5 is ambiguous; write .5 for a fraction"},
        {"ball 9 9 ,5 1", 1, ",5 is ambiguous"},
        {"ball 9 9 1 1 radius=,25", 1, ",25 is ambiguous"},
        {"peg (,5 9) 3", 1, ",5 is ambiguous"},
        {"fill 1,000 0 0 9 9", 1, "write 1000 for thousands"},
        {"wall (1,5, 2) (3, 4)", 1, "ambiguous"},
        {"wall (1 2 3) 4", 1, "brackets"},
        {"wall 1 2 3 4#5", 1, "'4#5' is not a number"},
        {"size 0x10 9", 1, "not a number"},
        {"ball nan 9 1 1", 1, "not finite"},
        {"gravity 1e999", 1, "not finite"},
        {"wall 0 0 1000001 0", 1, "out of range"},
        {"ball 9 9 2e12 0", 1, "velocity 2e12 is out of range"},
        {"ball 9 9 0 0 mass=0", 1, "mass 0"},
        {"ball 9 9 0 0 radius=0.0009", 1, "radius"},
        {"restitution 1.1", 1, "from 0 to 1"},
        {"trail -1", 1, "out of range"},
        {"collide maybe", 1, "neither on nor off"},
        {"gravity 1\ngravity 2", 2, "line 1 gives another gravity"},
        {"\nball 1 9 0 0", 2, "outside the world"},
        {"ball 9 9 0 0\nwall 0 8 20 8", 1, "in wall 1"},
        {"peg 9 9 5\nball 9 9 0 0", 2, "in peg 1"},
        {"ball 9 9 0 0\nball 12 9 0 0", 2, "ball 2 starts in ball 1"},
        {"peg 80 48 500", 0, "no free place"},
    };
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        name_case("%zu", i);
        Problem problem = problem_with((Span){errors[i].text, strlen(errors[i].text)});
        assert_contains(problem.text, errors[i].cause);
        assert_int_equal(problem.line, errors[i].line);
    }
    assert_contains(problem_with((Span){"\xff\xfes\0i\0", 6}).text, "UTF-16");
}

TEST(too_many_of_a_thing_are_refused_by_name)
{
    const char *lines[] = {"ball 9 9 0 0\n", "peg 20 20 1 \n"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        name_case("%s", lines[i]);
        size_t length = strlen(lines[i]);
        char *text = memory_zeroed(100001, length);
        for (size_t k = 0; k < 100001; k++)
            memcpy(text + k * length, lines[i], length);
        Problem problem = problem_with((Span){text, 100001 * length});
        assert_int_equal(problem.line, 100001);
        assert_contains(problem.text, i == 0 ? "balls; the limit is 100,000" : "walls and pegs");
        free(text);
    }
}

TEST(every_built_in_dumps_to_text_that_reads_back_exactly)
{
    for (size_t i = 0; i < BUILTIN_COUNT; i++) {
        name_case("%s", BUILTINS[i].name);
        Run run;
        run_start(&run, scene_of(BUILTINS[i].name));
        run_advance(&run, instant_at(12), SIZE_MAX, NULL, NULL);
        world_rebase(&run.scene.world, run.sim.now);
        Scene scene = run.scene;
        uint32_t *order = world_order_balls(&scene.world);
        char *text = dump_of(&scene, 12);
        Scene again = scene_of(text);
        char *text_again = dump_of(&again, 0);
        assert_string_equal(strchr(text, '\n'), strchr(text_again, '\n'));
        for (uint32_t k = 0; k < scene.world.ball_count; k++) {
            assert_true(vec_equal(again.world.balls[k].pos, scene.world.balls[order[k]].pos));
            assert_true(vec_equal(again.world.balls[k].vel, scene.world.balls[order[k]].vel));
            assert_true(again.world.balls[k].mass == scene.world.balls[order[k]].mass);
        }
        free(text);
        free(text_again);
        free(order);
        run_free(&run);
        scene_free(&again);
    }
}

RUN_TESTS(CASE(a_file_as_people_type_it_reads_as_the_clean_one),
          CASE(shapes_keep_their_own_colours), CASE(an_error_names_its_line_and_cause),
          CASE(too_many_of_a_thing_are_refused_by_name),
          CASE(every_built_in_dumps_to_text_that_reads_back_exactly))
