/* The overlay's words, and the measurements against theory. */
#include "app/run.h"
#include "explain/chart.h"
#include "export/output.h"
#include "support.h"
#include "term/charset.h"

static void run_until(Run *run, Scene scene, Charset charset, double time)
{
    charset_choose(CHARSET_AUTO);
    run_start(run, scene);
    run_show(run, display_of(80, 24, charset));
    assert_int_equal(run_advance(run, instant_at(time), SIZE_MAX, NULL, NULL), SIM_ARRIVED);
    picture_draw(&run->picture, run->sim.now);
}

static char *printed_by(const Output *output, Run *run, bool explain, bool stats)
{
    char *text = NULL;
    size_t length = 0;
    Export export = {.out = open_memstream(&text, &length),
                     .scene = &run->scene,
                     .sim = &run->sim,
                     .picture = &run->picture,
                     .tally = &run->tally,
                     .explain = explain,
                     .stats = stats};
    assert_true(output->finish(&export, &(Problem){0}));
    fclose(export.out);
    return text;
}

TEST(the_overlay_says_what_is_true_of_each_kind_of_collision)
{
    static const struct {
        const char *scene, *says[4], *not_said;
    } cases[] = {
        {"ball 20 48 30 0 mass=1\nball 80 48 0 0 mass=2",
         {"ball 1 has mass 1", "(30.0, 0.0) → (-10.0, 0.0)", "ball 2 has mass 2",
          "(0.0, 0.0) → (20.0, 0.0)"},
         "2θ"},
        {"ball 80 48 0 0\nball 20 48 30 0", {"(0.0, 0.0) → (30.0, 0.0)"}, "in α"},
        {"restitution 0.5\nball 80 48 30 0",
         {"2θ − α = 180.0°", "becomes 15, by restitution 0.5"},
         "differ"},
        {"restitution 0\nball 80 48 30 0", {"out: it stops"}, "reflection"},
        {"size 2 1\nball 0.982 0.777 0 1 radius=0.03",
         {"C (0.982, 1.000)", "distance 0.2230"},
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

    run_until(&run, scene_of("triangle"), CHARSET_BRAILLE, 2);
    free(printed_by(&OUTPUT_PRINT, &run, true, false));
    for (uint32_t i = 0; i < 3; i++)
        assert_false(is_hidden(&run, run.scene.world.shapes[i].segment.a));
    run_free(&run);
}

TEST(energy_momentum_and_pressure_are_those_of_mechanics)
{
    Run run;
    run_until(&run, scene_of("gravity 10\nball 80 46 3 -4 mass=2\nball 20 46 0 0 mass=5"),
              CHARSET_ASCII, 0);
    Measures found = measure(&run.scene, &run.tally, run.sim.now);
    assert_near(found.groups[0].kinetic, 25, 1e-12);
    assert_near(found.groups[0].potential, 7 * 10 * 50, 1e-9);
    assert_true(vec_equal(found.momentum, (Vec){6, -8}));
    run_free(&run);

    /* Each second it gives 2mv to an edge, and the centre's box is 100 by 50. */
    run_until(&run, scene_of("size 104 54\nball 52 9 100 0 mass=3"), CHARSET_ASCII, 10);
    assert_near(measure(&run.scene, &run.tally, run.sim.now).pressure, 600.0 / 300, 1e-12);
    run_free(&run);
}

TEST(a_resting_ball_still_weighs_on_the_floor)
{
    Run run;
    run_until(&run, scene_of("gravity 30\nrestitution 0.5\nball 80 94 0 0 mass=1"), CHARSET_ASCII,
              100);
    assert_true(run.scene.world.at_rest);
    assert_near(measure(&run.scene, &run.tally, run.sim.now).pressure, 30.0 / 496, 0.002);
    run_free(&run);
    run_until(&run, scene_of("gravity 30\nstop 5\nfill 99 0 0 160 96"), CHARSET_ASCII, 9);
    assert_near(measure(&run.scene, &run.tally, run.sim.now).pressure, 0, 0);
    run_free(&run);
}

TEST(a_cooling_gas_has_no_compressibility)
{
    const char *laws[] = {"drag 0.5", "restitution 0.9"};
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        Run run;
        run_until(&run, scene_from("%s\nfill 50 0 0 160 96", laws[i]), CHARSET_ASCII, 5);
        assert_true(isnan(measure(&run.scene, &run.tally, run.sim.now).compressibility));
        run_free(&run);
    }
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

TEST(the_compressibility_is_1_for_an_ideal_gas_and_hendersons_for_hard_discs)
{
    const char *scenes[] = {"collide off\nfill 130 0 0 160 96", "fill 130 0 0 160 96",
                            "fill 2073 0 0 160 96 radius=0.5"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        name_case("%s", scenes[i]);
        Run run;
        run_until(&run, scene_of(scenes[i]), CHARSET_ASCII, i < 2 ? 200 : 15);
        double cover = i > 0 ? 0.106 : 0, theory = (1 + cover * cover / 8) / pow(1 - cover, 2);
        double found = measure(&run.scene, &run.tally, run.sim.now).compressibility;
        print_message("# PA/NkT %.3f, against %.3f\n", found, theory);
        assert_near(found, theory, 0.025);
        run_free(&run);
    }
}

static void assert_bars_follow(const Run *run, PlotKind kind, int bins, const char *law,
                               double slack)
{
    Measures found = measure(&run->scene, &run->tally, run->sim.now);
    Chart chart = chart_make(kind, &run->scene, &run->tally, &found, run->sim.now, bins);
    const Series *bars = &chart.series[0], *curve = &chart.series[chart.count - 1];
    assert_string_equal(curve->name, law);
    for (uint32_t i = 0; i < bars->count; i++)
        assert_near(bars->points[i].y,
                    curve->points[(int)round((i + 0.5) / bins * (curve->count - 1))].y, slack);
    chart_free(&chart);
}

TEST(the_speeds_of_a_mixture_come_to_follow_maxwells_curve)
{
    enum { BINS = 12 };
    Run run;
    run_until(
        &run,
        scene_of("fill 2000 0 0 160 96 radius=0.4 mass=1\nfill 2000 0 0 160 96 radius=0.4 mass=4"),
        CHARSET_ASCII, 2);
    Measures found = measure(&run.scene, &run.tally, run.sim.now);
    assert_near(sums_temperature(found.groups[0]), 2.5 * 40 * 40 / 2, 1e-6);
    assert_bars_follow(&run, PLOT_SPEEDS, BINS, "Maxwell's curve", 0.02 * 4000);
    run_free(&run);
}

TEST(in_a_circle_every_bounce_has_the_same_sine)
{
    Run run;
    run_until(&run, scene_of("circle 80 48 42\nball 80 28 30 0"), CHARSET_ASCII, 100);
    assert_true(run.tally.point_count > 30);
    for (uint32_t i = 0; i < run.tally.point_count; i++) {
        const PhasePoint *point = &run.tally.points[i];
        assert_near(point->sine, 0.5, 1e-6);
        assert_near(remainder(point->along - run.tally.points[0].along - i / 3.0, 1), 0, 1e-6);
    }
    run_free(&run);
}

TEST(the_measurements_read_at_80_by_24_in_ascii)
{
    const char *cases[][3] = {{"fill 130 0 0 160 96", "Maxwell's curve", "PA/NkT 1."},
                              {"stadium", "sine of its angle", "along the walls"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i][0]);
        Run run;
        run_until(&run, scene_of(cases[i][0]), CHARSET_ASCII, 10);
        char *text = printed_by(&OUTPUT_PRINT, &run, false, true);
        const char *words[] = {"time 10.0 s", "collisions ", "energy ",  "momentum ",
                               "pressure ",   cases[i][1],   cases[i][2]};
        for (size_t k = 0; k < COUNT_OF(words); k++)
            assert_contains(text, words[k]);
        for (const char *at = text; *at; at++)
            assert_true(*at == '\n' || (*at >= ' ' && *at <= '~' && *at != '?'));
        free(text);
        run_free(&run);
    }
}

static Measures measured(const char *text, double time)
{
    Run run;
    name_case("%s", text);
    run_start(&run, scene_of(text));
    run_measure(&run);
    assert_int_equal(run_advance(&run, instant_at(time), SIZE_MAX, NULL, NULL), SIM_ARRIVED);
    Measures found = measure(&run.scene, &run.tally, run.sim.now);
    run_free(&run);
    return found;
}

TEST(a_vessel_has_the_area_and_the_perimeter_that_the_centres_can_reach)
{
    const struct {
        const char *text;
        double area, perimeter;
    } cases[] = {{"wall 80 0 80 96", 78 * 94, 2 * (78 + 94)},
                 {"circle 40 48 30", PI * 29 * 29, 2 * PI * 29},
                 {"peg 100 48 20", 158 * 94 - PI * 21 * 21, 504 + 2 * PI * 21},
                 {"polygon 40 18 70 48 40 78 10 48", 40.426 * 40.426, 4 * 40.426},
                 {"wall 150 0 150 96 swing-x=-70 period=2", 78 * 94, 2 * (78 + 94)},
                 {"wall 80 0 80 96\nball 99 9 0 0 radius=1", 2 * 78 * 94, 4 * (78 + 94)},
                 {"size 9000 9000\ncircle 40 48 9", PI * 64, 2 * PI * 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[100];
        snprintf(text, sizeof text, "%s\nball 40 48 0 0 radius=1", cases[i].text);
        Vessel vessel = measured(text, 1).vessel;
        assert_near(vessel.area / cases[i].area, 1, 0.01);
        assert_near(vessel.perimeter / cases[i].perimeter, 1, 0.012);
    }
}

#define THIN " radius=0.3 mass=1\n"

TEST(pressure_obeys_boyle_in_any_vessel_and_follows_a_gas_that_changes)
{
    assert_near(measured("fill 300 0 0 160 96" THIN, 60).pressure, 16, 0.3);
    assert_near(measured("fill 300 0 0 80 96" THIN "wall 80 0 80 96", 60).pressure, 32.4, 0.6);
    assert_near(measured("fill 300 50 20 110 76" THIN "circle 80 48 45", 60).compressibility, 1.027,
                0.02);
    Measures squeezed = measured(
        "fill 1000 0 0 160 96 radius=0.1 mass=1\nwall 160 0 160 96 swing-x=-80 period=200", 100);
    assert_near(squeezed.pressure / (1000 * 800 / 15360.0), 4, 0.3);
    assert_near(squeezed.compressibility, 1, 0.06);
    assert_between(measured("fill 300 0 0 160 96" THIN "drag 0.2", 30).pressure, 0, 0.001);
    Measures heated = measured("fill 300 0 0 160 96" THIN "wall 0 0 0 96 heat=3000", 500);
    assert_near(heated.pressure, 60, 3);
    assert_near(heated.compressibility, 1.01, 0.025);
    assert_true(isnan(
        measured("fill 300 0 0 160 96" THIN "wall 160 0 160 96 swing-x=-80", 9).compressibility));
}

TEST(no_temperature_is_claimed_where_there_is_none)
{
    Measures heavy = measured("fill 100 0 0 160 96 radius=1\nball 80 48 1 0 mass=1e12", 5);
    assert_true(!heavy.is_thermal && isnan(heavy.compressibility));
    assert_false(measured("fill 50 0 0 160 96\nwall 0 0 0 96 heat=9\nwall 160 0 160 96 heat=99", 1)
                     .is_thermal);
    assert_false(measured("collide off\nfill 25 0 0 160 96", 1).is_thermal);
    Run run;
    run_until(&run, scene_of("fill 100 0 0 160 96 radius=1\nball 80 48 1 0 mass=1e12"),
              CHARSET_ASCII, 5);
    Chart chart = chart_make(PLOT_NONE, &run.scene, &run.tally, &heavy, run.sim.now, 10);
    assert_true(chart.count == 1 && chart.range.high.x < 200);
    chart_free(&chart);
    run_free(&run);
}

TEST(groups_share_their_energy_and_heights_follow_the_barometric_law)
{
    Run run;
    run_until(&run,
              scene_of("gravity 30\nfill 1500 0 0 160 96 radius=0.15 mass=1 group=light\nfill 1500 "
                       "0 0 160 96 radius=0.15 mass=3 group=Heavy"),
              CHARSET_ASCII, 40);
    Measures found = measure(&run.scene, &run.tally, run.sim.now);
    assert_near(sums_temperature(found.groups[1]) / sums_temperature(found.groups[2]), 1, 0.1);
    assert_bars_follow(&run, PLOT_Y, 16, "barometric law", 55);
    assert_bars_follow(&run, PLOT_X, 16, "even spread", 45);
    Chart chart = chart_make(PLOT_ENERGY, &run.scene, &run.tally, &found, run.sim.now, 0);
    assert_string_equal(chart.series[5].name, "Heavy kinetic");
    assert_near(chart.series[5].points[0].y, 1500 * 3 * 800, 1);
    for (uint32_t i = 0; i < chart.series[0].count; i++)
        assert_near(chart.series[0].points[i].y /
                        (found.groups[0].kinetic + found.groups[0].potential),
                    1, 1e-6);
    chart_free(&chart);
    char *text = printed_by(&OUTPUT_PRINT, &run, false, true);
    assert_contains(text, "Heavy: 1500 balls, kT ");
    free(text);
    run_free(&run);
}

TEST(the_even_spread_ends_where_the_vessel_does)
{
    Run run;
    run_until(&run, scene_of("fill 400 0 0 80 96 radius=0.3\nwall 80 0 80 96"), CHARSET_ASCII, 5);
    Measures found = measure(&run.scene, &run.tally, run.sim.now);
    Chart chart = chart_make(PLOT_X, &run.scene, &run.tally, &found, run.sim.now, 16);
    assert_string_equal(chart.series[1].name, "even spread");
    for (uint32_t i = 1; i < chart.series[1].count; i++)
        assert_near(chart.series[1].points[i].y, chart.series[1].points[i].x < 80 ? 50 : 0, 0.5);
    chart_free(&chart);
    run_free(&run);
}

RUN_TESTS(CASE(the_overlay_says_what_is_true_of_each_kind_of_collision),
          CASE(the_panel_goes_where_there_is_room),
          CASE(energy_momentum_and_pressure_are_those_of_mechanics),
          CASE(a_resting_ball_still_weighs_on_the_floor),
          CASE(a_cooling_gas_has_no_compressibility),
          CASE(the_overlay_leaves_the_measurements_whole),
          CASE(the_compressibility_is_1_for_an_ideal_gas_and_hendersons_for_hard_discs),
          CASE(the_speeds_of_a_mixture_come_to_follow_maxwells_curve),
          CASE(in_a_circle_every_bounce_has_the_same_sine),
          CASE(the_measurements_read_at_80_by_24_in_ascii),
          CASE(a_vessel_has_the_area_and_the_perimeter_that_the_centres_can_reach),
          CASE(pressure_obeys_boyle_in_any_vessel_and_follows_a_gas_that_changes),
          CASE(no_temperature_is_claimed_where_there_is_none),
          CASE(groups_share_their_energy_and_heights_follow_the_barometric_law),
          CASE(the_even_spread_ends_where_the_vessel_does))
