/* The overlay's words and its panel. */
#include "stage.h"

TEST(the_overlay_says_what_is_true_of_each_kind_of_collision)
{
    static const struct {
        const char *scene, *says[4], *not_said;
    } cases[] = {
        {"ball 20 48 30 0 mass=1\nball 80 48 0 0 mass=2",
         {"ball 1 has mass 1", "(30.0, 0.0) → (-10.0, 0.0)", "ball 2 has mass 2",
          "(0.0, 0.0) → (20.0, 0.0)"},
         "2θ"},
        {"ball 80 48 0 0\nball 20 48 30 0",
         {"(0.0, 0.0) → (30.0, 0.0)", "Momentum stays (120, 0)"},
         "in α"},
        {"ball 80 48 30 10", {"from 2 × 90.0 − 18.4"}, "+ 360"},
        {"restitution 0.5\nball 80 48 30 0",
         {"2θ − α = 180.0°", "becomes 15, by restitution 0.5"},
         "differ"},
        {"restitution 0\nball 80 48 30 0", {"out: it stops"}, "reflection"},
        {"gravity 30\nrestitution 0.5\nball 80 93.999 0 0",
         {"becomes 0.122, by restitution"},
         "least"},
        {"size 2 1\nball 0.982 0.777 0 1 radius=0.03",
         {"P (0.982, 1.000)", "distance 0.2230"},
         "(1.0,"},
        {"arc 80 48 30 270 90\nball 90 30 20 0",
         {"Circle (80.0, 48.0), radius 30", "distance 9.41", "is on the arc", "tangent θ 50.0°"},
         "Line"},
        {"wall 100 0 100 96 swing-x=-40\nball 78 48 0 0",
         {"The wall moves along N at 31.4", "out 180.0°, from rest"},
         "reflection"},
        {"wall 100 0 100 96 heat=50\nball 78 48 9 0",
         {"It leaves by chance, at kT 50"},
         "restitution"},
        {"peg 100 48 5 absorb=on\nball 78 48 9 0", {"out: it is absorbed"}, "out "},
        {"restitution 0.5\nball 20 48 30 0\nball 80 48 0 0",
         {"The closing speed along N, 30", "becomes 15"},
         "2θ"},
        {"gravity 30\ndrag 100\nwall 9 9 19 9 spin=720\nball 80 84 0 0",
         {"distance 12.00", "F (80.0, 96.0)"},
         "nan"},
        {"ball 20 48 0 0", {"Ball 1 has no collision in sight"}, "hits"},
        {"fill 0", {"There is no ball"}, "hits"},
        {"arc 80 48 30 270 90\nball 60 30 20 0", {"is not yet on the arc"}, "use its end"},
        {"ellipse 80 48 70 40\nball 80 38 0 -9",
         {"Ellipse (80.0, 48.0), half-axes 70, 40", "F (80.0, 8.0)", "distance 30.00"},
         "Line"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i].scene);
        Run run;
        run_until(&run, scene_of(cases[i].scene), CHARSET_BRAILLE, 0);
        char *text = printed_by(&OUTPUT_PRINT, &run, true, false);
        for (size_t k = 0; k < COUNT_OF(cases[i].says) && cases[i].says[k]; k++)
            assert_non_null(strstr(text, cases[i].says[k]));
        assert_null(strstr(text, cases[i].not_said));
        free(text);
        run_free(&run);
    }
}

TEST(a_touch_that_only_leans_is_not_put_down_to_restitution)
{
    Run run;
    run_until(&run,
              scene_of("gravity 30\nrestitution 0.5\nwall 0 50 50 50 90 49.5\nball 48 48 10 0"),
              CHARSET_BRAILLE, 0.02);
    char *text = printed_by(&OUTPUT_PRINT, &run, true, false);
    assert_contains(text, "becomes 0, since it only leans");
    free(text);
    run_free(&run);
}

static bool is_hidden(const Run *run, Vec point)
{
    const Canvas *frame = &run->picture.frame;
    Spot at = viewport_cell_at(&frame->view, point);
    const Cell *cell = &frame->cells[at.y * frame->view.columns + at.x];
    return cell[-1].ink.role == ROLE_TEXT && cell[0].ink.role == ROLE_TEXT &&
           cell[1].ink.role == ROLE_TEXT && cell[2].ink.role == ROLE_TEXT;
}

TEST(the_panel_goes_where_there_is_room)
{
    Run run;
    run_until(&run, scene_of("cradle"), CHARSET_BRAILLE, 0.8);
    free(printed_by(&OUTPUT_PRINT, &run, true, false));
    for (uint32_t i = 0; i < run.scene.world.ball_count; i++)
        assert_false(is_hidden(&run, world_ball_at(&run.scene.world, i, run.sim.now).pos));
    run_free(&run);

    char *lesson = read_file(source_path("docs/lesson.scene"));
    for (int tenths = 0; tenths < 20; tenths += 3) {
        run_until(&run, scene_of(lesson), CHARSET_BRAILLE, tenths / 10.0);
        free(printed_by(&OUTPUT_PRINT, &run, true, false));
        assert_false(is_hidden(&run, (Vec){90, 37})); /* on the outgoing ray */
        assert_false(is_hidden(&run, world_ball_at(&run.scene.world, 0, run.sim.now).pos));
        run_free(&run);
    }
    free(lesson);
}

TEST(the_overlay_leaves_the_measurements_whole)
{
    for (int tenths = 10; tenths < 50; tenths++) {
        name_case("%d", tenths);
        Run run;
        run_until(&run, scene_of("gas"), CHARSET_ASCII, tenths / 10.0);
        char *text = printed_by(&OUTPUT_PRINT, &run, true, true);
        const char *words[] = {"time ",       "energy ", "pressure ",
                               "collisions ", "Speeds",  "Ball 1 hits"};
        for (size_t k = 0; k < COUNT_OF(words); k++)
            assert_contains(text, words[k]);
        free(text);
        run_free(&run);
    }
}

RUN_TESTS(CASE(a_touch_that_only_leans_is_not_put_down_to_restitution),
          CASE(the_overlay_says_what_is_true_of_each_kind_of_collision),
          CASE(the_panel_goes_where_there_is_room), CASE(the_overlay_leaves_the_measurements_whole))
