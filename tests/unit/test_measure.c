/* The measurements against theory. Each is right, or is left out. */
#include "explain/chart.h"
#include "stage.h"

#define THIN " radius=0.3 mass=1"
#define TWO_CHAMBERS                                                                               \
    "wall 40 0 40 96\nfill 300 0 0 40 96 group=a" THIN "\nfill 300 40 0 160 96 group=b" THIN
#define AIR "gravity 30\nfill 1000 0 60 160 96 speed=30 group=air" THIN

/* The run that was last measured. */
static Run run;
static Measures found;

static void measure_at(double time)
{
    assert_int_equal(run_advance(&run, instant_at(time), SIZE_MAX, NULL, NULL), SIM_ARRIVED);
    measure(&found, &run.scene, &run.tally, run.sim.now);
}

/* Returns the figures of all the balls. The seed is 1. */
static Figures measured(const char *text, double time)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.seed = 1;
    name_case("%s", text);
    run_free(&run);
    measures_free(&found);
    run_until(&run, scene_with(text, wishes), CHARSET_ASCII, 0);
    measure_at(time);
    return found.figures[0];
}

static bool writes(const Output *output, const char *part)
{
    picture_draw(&run.picture, run.sim.now);
    char *text = printed_by(output, &run, false, true);
    bool has = strstr(text, part);
    free(text);
    return has;
}

static int laws_in(PlotKind kind)
{
    Chart chart = chart_make(kind, &found, &run.tally, 16);
    int count = 0;
    for (int i = 0; i < chart.count; i++)
        count += chart.series[i].kind == SERIES_DASHES;
    chart_free(&chart);
    return count;
}

/* Henderson's formula, for the gas in the first vessel. */
static double hard_disc_pressure(void)
{
    const Vessel *vessel = &found.survey.vessels[0];
    double cover =
        found.gases[0].cover / (vessel->area + vessel->perimeter * run.scene.world.balls[0].radius);
    return (1 + cover * cover / 8) / pow(1 - cover, 2) * found.gases[0].kinetic / vessel->area;
}

TEST(energy_and_momentum_are_those_of_mechanics_and_outlast_a_stop)
{
    measured("gravity 10\nball 80 46 3 -4 mass=2\nball 20 46 0 0 mass=5", 0);
    assert_near(found.groups[0].kinetic, 25, 1e-12);
    assert_near(found.groups[0].potential, 7 * 10 * 50, 1e-9);
    assert_true(vec_equal(found.groups[0].momentum, (Vec){6, -8}));
    measured("pi", 30);
    assert_near(found.groups[0].kinetic, 2e6, 1e-3);
    assert_true(writes(&OUTPUT_PRINT, "energy 2000000") &&
                writes(&OUTPUT_FIGURE, "2 balls at 22 s"));
    Chart chart = chart_make(PLOT_ENERGY, &found, &run.tally, 0);
    for (uint32_t i = 0; i < chart.series[0].count; i++)
        assert_true(fabs(chart.series[0].points[i].y - 2e6) < 1 &&
                    chart.series[0].points[i].x <= 22);
    chart_free(&chart);
}

TEST(a_few_balls_have_no_pressure_and_only_those_that_never_meet_open_on_a_portrait)
{
    const char *scenes[] = {"cradle", "pi", "pool", "blank", "classic", "stadium"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        measured(scenes[i], 5);
        assert_false(writes(&OUTPUT_PRINT, "pressure"));
        assert_int_equal(writes(&OUTPUT_PRINT, "sine of its angle"), i >= 4);
    }
}

TEST(the_compressibility_is_1_for_an_ideal_gas_and_hendersons_for_hard_discs)
{
    const char *scenes[] = {"collide off\nfill 130 0 0 160 96", "fill 130 0 0 160 96",
                            "fill 2073 0 0 160 96 radius=0.5"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        double ratio = measured(scenes[i], i < 2 ? 200 : 15).compressibility;
        double cover = i > 0 ? 0.106 : 0, theory = (1 + cover * cover / 8) / pow(1 - cover, 2);
        print_message("# PA/NkT %.3f, against %.3f\n", ratio, theory);
        assert_near(ratio, theory, 0.025);
    }
}

TEST(the_pressure_is_the_push_that_the_walls_have_had)
{
    const char *scenes[] = {
        "fill 130 0 0 160 96 radius=3", "circle 80 48 45\nfill 100 50 20 110 76",
        "peg 80 48 20\nfill 200 0 0 160 96 radius=1\nfill 30 0 0 160 96 radius=1 mass=9"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Figures all = measured(scenes[i], 300);
        assert_near(run.tally.impulse[0] / 300 / all.rim / all.pressure, 1, 0.03);
    }
}

TEST(pressure_obeys_boyle_in_any_vessel)
{
    assert_near(measured("fill 300 0 0 160 96" THIN, 60).pressure, 16, 0.3);
    assert_near(measured("wall 80 0 80 96\nfill 300 0 0 80 96" THIN, 60).pressure, 32.4, 0.6);
    assert_near(measured("circle 80 48 45\nfill 300 50 20 110 76" THIN, 60).compressibility, 1.027,
                0.02);
    Figures squeezed = measured(
        "fill 1000 0 0 160 96 radius=0.1 mass=1\nwall 160 0 160 96 swing-x=-80 period=200", 100);
    assert_near(squeezed.pressure / (1000 * 800 / 15360.0), 4, 0.3);
    assert_near(squeezed.compressibility, 1, 0.06);
    Figures heated = measured("wall 0 0 0 96 heat=3000\nfill 300 0 0 160 96" THIN, 500);
    assert_near(heated.pressure / hard_disc_pressure(), 1, 0.02);
    assert_near(heated.pressure, 60, 10); /* the energy of 300 balls in a bath varies by 6% */
    assert_near(heated.compressibility, 1.01, 0.025);
}

TEST(pressure_does_not_lag_behind_a_piston_or_a_gas_that_cools)
{
    measured("piston", 0);
    run.scene.world.bodies[2].heat = 0; /* the figures below are for a gas that keeps its heat */
    for (int time = 2; time < 40; time += 2) {
        measure_at(time);
        assert_near(found.figures[0].pressure / hard_disc_pressure(), 1, 0.12);
        if (time == 6 || time == 12)
            assert_near(found.figures[0].pressure, 130, 13);
    }
    const char *laws[] = {"drag 0.5\nfill 85 0 0 160 96", "restitution 0.9\nfill 85 0 0 160 96"};
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        Figures cooled = measured(laws[i], 5);
        assert_near(cooled.pressure / hard_disc_pressure(), 1, 0.05);
        assert_true(isnan(cooled.compressibility));
    }
}

TEST(each_vessel_has_its_own_pressure_and_its_own_law)
{
    Figures all = measured(TWO_CHAMBERS, 10);
    assert_true(isnan(all.pressure) && isnan(all.compressibility) && isnan(all.rim));
    assert_near(found.figures[1].pressure, 66.8, 1);
    assert_near(found.figures[2].pressure, 21.4, 0.3);
    assert_near(found.figures[1].compressibility, 1.05, 0.02);
    assert_true(writes(&OUTPUT_PRINT, "pressure 66.") && writes(&OUTPUT_PRINT, "pressure 21."));
    assert_int_equal(laws_in(PLOT_SPEEDS), 2);
    Chart chart = chart_make(PLOT_X, &found, &run.tally, 16);
    const Series *left = &chart.series[3], *right = &chart.series[4];
    assert_true(left->points[100].y == 0 && right->points[20].y == 0);
    assert_near(left->points[20].y, 300 * 10 / 39.4, 0.1);
    assert_near(right->points[100].y, 300 * 10 / 119.4, 0.1);
    chart_free(&chart);
}

TEST(a_gas_that_presses_unevenly_has_no_pressure)
{
    const char *scenes[] = {
        "wall 80 0 80 46\nwall 80 49 80 96\nfill 300 0 0 80 96" THIN,
        "wall 80 0 80 47\nwall 80 49 80 96\nfill 40 0 0 80 96" THIN,
        "wall 140 0 140 47\nwall 140 49 140 96\nfill 300 0 0 140 96" THIN,
        "arc 80 48 45 1 359\nfill 40 55 23 105 73" THIN,
        "gravity 30\nwall 40 20 40 80 120 80 120 20\nfill 300 40 70 120 80 speed=10" THIN,
        "arc 80 48 30 3 357\nfill 300 60 30 100 66" THIN,
        "collide off\nfill 300 0 0 160 96 angle=0" THIN,
        "wall 160 0 160 96 swing-x=-80\nfill 300 0 0 160 96" THIN,
        "wall 40 0 40 96\nfill 300 0 0 160 96 group=both" THIN,
        "gravity 30\ncircle 80 48 45\nfill 300 50 20 110 76" THIN};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Figures all = measured(scenes[i], 9);
        assert_true(isnan(all.rim) && !writes(&OUTPUT_PRINT, "pressure") &&
                    !writes(&OUTPUT_PRINT, "PA/NkT"));
        assert_true(i > 4 || laws_in(PLOT_X) + laws_in(PLOT_Y) == 0);
    }
    assert_true(
        isnan(measured(scenes[0], 400).pressure)); /* one side still has half as much again */
    measure_at(800);
    assert_near(found.figures[0].pressure, 16, 0.3);
    assert_true(measured("wall 0 0 0 96 heat=4000\nwall 160 0 160 96 heat=400\nfill 600 0 0 160 96 "
                         "radius=0.8 mass=1",
                         60)
                    .pressure > 0);
}

TEST(under_gravity_the_floor_bears_the_weight)
{
    assert_true(isnan(measured(AIR, 1).pressure));
    measure_at(20);
    assert_near(found.figures[0].pressure, 1000 * 30 / 159.4, 4);
    assert_true(writes(&OUTPUT_PRINT, "floor pressure 18") && !writes(&OUTPUT_PRINT, "PA/NkT"));
    Figures pile = measured("gravity 30\nrestitution 0.5\ndrag 0.5\nfill 50 0 0 160 96", 100);
    assert_true(run.scene.world.at_rest);
    assert_near(pile.pressure, 50 * 4 * 30 / 156.0, 1e-9);
    Figures gliding = measured("gravity 30\nrestitution 0.5\nfill 30 0 0 160 96 radius=1", 30);
    assert_false(run.scene.world.at_rest);
    assert_near(gliding.pressure, 30 * 30 / 158.0, 0.05);
}

TEST(no_temperature_is_claimed_where_there_is_none)
{
    const char *scenes[] = {"fill 50 0 0 160 96\nwall 0 0 0 96 heat=9\nwall 160 0 160 96 heat=99",
                            "collide off\nfill 25 0 0 160 96",
                            "fill 100 0 0 160 96 radius=1\nball 80 48 1 0 mass=1e12"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        measured(scenes[i], 5);
        assert_int_equal(laws_in(PLOT_SPEEDS), 0);
    }
    Chart chart = chart_make(PLOT_NONE, &found, &run.tally, 10);
    assert_true(isnan(found.figures[0].compressibility) && chart.range.high.x < 200);
    chart_free(&chart);
}

TEST(rotation_and_drift_are_no_heat)
{
    Figures spun = measured(
        "circle 80 48 45 spin=180 heat=100\nfill 200 50 20 110 76 radius=0.5 mass=1 group=g", 30);
    assert_near(found.figures[1].temperature, 100, 20);
    assert_true(found.groups[1].kinetic / 200 > 9000 && isnan(spun.pressure));
    assert_int_equal(laws_in(PLOT_SPEEDS), 0);
    assert_near(
        measured("circle 80 48 45 spin=180 heat=100\nfill 20 50 20 110 76" THIN, 60).temperature,
        100, 60);
    assert_near(measured("fill 200 0 0 80 96 angle=20" THIN, 0).temperature, 0, 1e-9);
    assert_near(measured("fill 200 0 0 160 96" THIN, 3).temperature, 800, 1e-9);
}

static void assert_bars_follow(PlotKind kind, int bins, const char *law, double slack)
{
    Chart chart = chart_make(kind, &found, &run.tally, bins);
    const Series *bars = &chart.series[0], *curve = &chart.series[chart.count - 1];
    assert_string_equal(curve->name, law);
    /* A bar stands for the curve's mean over its width, which at a peak is less than its middle. */
    for (uint32_t i = 0; i < bars->count; i++) {
        double mean = 0;
        for (int k = 0; k < 10; k++)
            mean +=
                curve->points[(int)round((i + (k + 0.5) / 10) / bins * (curve->count - 1))].y / 10;
        assert_near(bars->points[i].y, mean, slack);
    }
    chart_free(&chart);
}

TEST(the_speeds_of_a_mixture_come_to_follow_maxwells_curve)
{
    Figures all = measured(
        "fill 2000 0 0 160 96 radius=0.4 mass=1\nfill 2000 0 0 160 96 radius=0.4 mass=4", 2);
    assert_near(all.temperature, 2.5 * 40 * 40 / 2, 1e-6);
    assert_bars_follow(PLOT_SPEEDS, 12, "Maxwell's curve", 0.02 * 4000);
}

TEST(groups_share_their_energy_and_only_a_thin_gas_follows_the_barometric_law)
{
    measured("gravity 30\nfill 1500 0 0 160 96 radius=0.15 mass=1 group=light\nfill 1500 "
             "0 0 160 96 radius=0.15 mass=3 group=Heavy",
             40);
    assert_near(found.figures[1].temperature / found.figures[2].temperature, 1, 0.1);
    assert_bars_follow(PLOT_Y, 16, "barometric law", 55);
    assert_bars_follow(PLOT_X, 16, "even spread", 45);
    Chart chart = chart_make(PLOT_ENERGY, &found, &run.tally, 0);
    assert_string_equal(chart.series[5].name, "Heavy kinetic");
    assert_near(chart.series[5].points[0].y, 1500 * 3 * 800, 1);
    for (uint32_t i = 0; i < chart.series[0].count; i++)
        assert_near(chart.series[0].points[i].y /
                        (found.groups[0].kinetic + found.groups[0].potential),
                    1, 1e-6);
    chart_free(&chart);
    assert_true(writes(&OUTPUT_PRINT, "Heavy: 1500 balls, kT "));
    assert_true(writes(&OUTPUT_PRINT, "light: 1500 balls, kT "));
    measured(AIR, 10);
    assert_int_equal(laws_in(PLOT_Y), 1);
    measured("gravity 30\nfill 400 0 0 160 96", 10);
    assert_int_equal(laws_in(PLOT_Y), 0);
}

TEST(the_even_spread_ends_where_the_vessel_does)
{
    measured("fill 400 0 0 80 96 radius=0.3\nwall 80 0 80 96", 5);
    Chart chart = chart_make(PLOT_X, &found, &run.tally, 16);
    assert_string_equal(chart.series[1].name, "even spread");
    for (uint32_t i = 1; i < chart.series[1].count; i++)
        assert_near(chart.series[1].points[i].y, chart.series[1].points[i].x < 80 ? 50 : 0, 0.5);
    chart_free(&chart);
}

TEST(a_legend_has_the_colours_of_its_balls_and_a_figure_says_what_it_shows)
{
    measured("mixing", 3);
    Chart chart = chart_make(PLOT_X, &found, &run.tally, 16);
    assert_string_equal(chart.series[1].name, "orange");
    assert_int_equal(chart.series[1].color, run.scene.styles[0].color);
    assert_int_equal(chart.series[2].color, run.scene.styles[run.scene.world.ball_count - 1].color);
    chart_free(&chart);
    assert_true(writes(&OUTPUT_FIGURE, ">142 balls at 3 s<"));
}

TEST(a_vessel_has_the_area_and_the_perimeter_that_the_centres_can_reach)
{
    const struct {
        const char *text;
        double area, perimeter;
        uint32_t vessels;
    } cases[] = {
        {"wall 80 0 80 96", 78 * 94, 2 * (78 + 94), 1},
        {"circle 40 48 30", PI * 29 * 29, 2 * PI * 29, 1},
        {"peg 100 48 20", 158 * 94 - PI * 21 * 21, 504 + 2 * PI * 21, 1},
        {"polygon 40 18 70 48 40 78 10 48", 40.426 * 40.426, 4 * 40.426, 1},
        {"wall 150 0 150 96 swing-x=-70 period=2", 78 * 94, 2 * (78 + 94), 1},
        {"wall 80 0 80 96\nball 99 9 0 0 radius=1", 78 * 94, 2 * (78 + 94), 2},
        {"ball 99 9 0 0 radius=5", 154 * 90, 2 * (154 + 90), 1},
        {"wall 80 0 80 96\nwall 80 96 79.5 60\nball 1 1 0 0 radius=1", 78 * 94, 2 * (78 + 94), 1},
        {"size 9000 9000\ncircle 40 48 9", PI * 64, 2 * PI * 8, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[120];
        snprintf(text, sizeof text, "%s\nball 40 48 0 0 radius=1", cases[i].text);
        measured(text, 1);
        assert_int_equal(found.survey.count, cases[i].vessels);
        assert_near(found.survey.vessels[0].area / cases[i].area, 1, 0.01);
        assert_near(found.survey.vessels[0].perimeter / cases[i].perimeter, 1, 0.012);
    }
    measured("polygon 5 48 150 40 150 56\nball 140 48 0 0 radius=0.01\nball 5.4 48 0 0 radius=0.01",
             0);
    assert_int_equal(found.survey.count, 1);
}

TEST(in_a_circle_every_bounce_has_the_same_sine_and_so_it_is_in_the_mushrooms_cap)
{
    measured("circle 80 48 42\nball 80 28 30 0", 100);
    assert_true(run.tally.point_count > 30);
    for (uint32_t i = 0; i < run.tally.point_count; i++) {
        const PhasePoint *point = &run.tally.points[i];
        assert_near(point->sine, 0.5, 1e-6);
        assert_near(remainder(point->along - run.tally.points[0].along - i / 3.0, 1), 0, 1e-6);
    }
    measured("mushroom", 200);
    float sine = 0;
    int hits = 0;
    for (const PhasePoint *point = run.tally.points;
         point < run.tally.points + run.tally.point_count; point++) {
        if (point->color != run.scene.styles[0].color || point->boundary != 0)
            continue;
        sine = hits++ ? sine : fabsf(point->sine);
        assert_near(fabsf(point->sine), sine, 1e-6);
    }
    assert_true(hits > 50);
}

TEST(the_measurements_read_at_80_by_24_in_ascii)
{
    const char *cases[][4] = {{"fill 130 0 0 160 96", "Maxwell's curve", "PA/NkT 1.", "pressure "},
                              {"stadium", "sine of its angle", "along the walls", "momentum "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        measured(cases[i][0], 10);
        char *text = printed_by(&OUTPUT_PRINT, &run, false, true);
        const char *words[] = {"time 10.0 s", "collisions ", "energy ",
                               cases[i][1],   cases[i][2],   cases[i][3]};
        for (size_t k = 0; k < COUNT_OF(words); k++)
            assert_contains(text, words[k]);
        for (const char *at = text; *at; at++)
            assert_true(*at == '\n' || (*at >= ' ' && *at <= '~' && *at != '?'));
        free(text);
    }
}

TEST(the_walls_of_one_vessel_have_no_say_in_another)
{
    measured(TWO_CHAMBERS "\nwall 0 0 0 96 heat=200\nwall 160 0 160 96 heat=2000", 40);
    assert_int_equal(laws_in(PLOT_SPEEDS), 2);
    measured(TWO_CHAMBERS "\nwall 160 0 160 96 swing-x=-1 period=0.01", 1);
    assert_near(found.figures[1].pressure, 66.8, 2);
    assert_true(isnan(found.figures[2].pressure));
}

TEST(a_gas_in_balance_is_hardly_ever_taken_for_an_uneven_one)
{
    const char *scenes[] = {"gas", "mixing", "brownian", "circle 80 48 45\nfill 30 50 20 110 76",
                            "fill 500 0 0 160 96"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        int missing = 0;
        measured(scenes[i], 5);
        for (int look = 0; look < 200; look++) {
            measure_at(5 + 0.25 * look);
            missing += isnan(found.figures[0].pressure);
        }
        assert_in_range(missing, 0, 1);
    }
}

TEST(sides_that_differ_across_a_leak_or_a_membrane_never_show_one_pressure)
{
    const char *scenes[] = {
        "wall 80 0 80 47\nwall 80 49 80 96\nfill 300 0 0 80 96 speed=35" THIN
        "\nfill 300 80 0 160 96 speed=45" THIN,
        "wall 0 48 78.5 48\nwall 81.5 48 160 48\nfill 300 0 0 160 48 speed=35" THIN
        "\nfill 300 0 48 160 96 speed=45" THIN,
        "wall 80 0 80 47\nwall 80 49 80 96\nball 40 48 9 9 radius=9 mass=1\n"
        "fill 112 0 0 80 96" THIN "\nfill 68 80 0 160 96" THIN,
        "wall 150 0 150 47\nwall 150 49 150 96\nfill 400 0 0 150 96" THIN,
        "wall 80 0 80 46.5\nwall 80 49.5 80 96\nfill 60 0 0 78 96 mass=1\n"
        "fill 80 0 0 80 96" THIN "\nfill 120 80 0 160 96" THIN};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        measured(scenes[i], 0);
        for (int time = 1; time <= 10; time++) {
            measure_at(time);
            assert_true(isnan(found.figures[0].rim) && laws_in(PLOT_X) == 0);
        }
    }
}

TEST(a_channel_has_a_pressure_only_if_it_is_wide_enough_for_that_to_be_the_push_on_its_walls)
{
    assert_true(isnan(measured("size 160 6\nfill 30 0 0 160 6", 200).pressure));
    assert_true(isnan(measured("size 160 10\nfill 40 0 0 160 10", 200).pressure));
    Figures all = measured("size 160 14\nfill 40 0 0 160 14", 300);
    assert_near(run.tally.impulse[0] / 300 / all.rim / all.pressure, 1, 0.05);
}

TEST(the_normal_curve_waits_for_the_balls_to_fall_and_needs_them_spread)
{
    measured("plinko", 0);
    assert_int_equal(laws_in(PLOT_X), 0);
    measure_at(15);
    assert_int_equal(laws_in(PLOT_X), 1);
    char text[600] = "gravity 30\nrestitution 0.5\ncollide off\nfill 12 5 50 5 50 speed=0\n";
    for (int x = 20; x < 140; x += 10)
        snprintf(text + strlen(text), 20, "peg %d 30 1\n", x);
    measured(text, 15);
    assert_int_equal(laws_in(PLOT_X), 0);
}

TEST(a_few_balls_inside_an_obstacle_leave_the_gas_its_curve)
{
    measured("circle 20 20 8\nball 20 20 9 9" THIN "\nfill 300 30 0 160 96" THIN, 10);
    assert_true(found.survey.count == 2 && laws_in(PLOT_SPEEDS) == 1);
}

RUN_TESTS(
    CASE(sides_that_differ_across_a_leak_or_a_membrane_never_show_one_pressure),
    CASE(a_channel_has_a_pressure_only_if_it_is_wide_enough_for_that_to_be_the_push_on_its_walls),
    CASE(the_normal_curve_waits_for_the_balls_to_fall_and_needs_them_spread),
    CASE(a_few_balls_inside_an_obstacle_leave_the_gas_its_curve),
    CASE(energy_and_momentum_are_those_of_mechanics_and_outlast_a_stop),
    CASE(a_few_balls_have_no_pressure_and_only_those_that_never_meet_open_on_a_portrait),
    CASE(the_compressibility_is_1_for_an_ideal_gas_and_hendersons_for_hard_discs),
    CASE(the_pressure_is_the_push_that_the_walls_have_had),
    CASE(pressure_obeys_boyle_in_any_vessel),
    CASE(pressure_does_not_lag_behind_a_piston_or_a_gas_that_cools),
    CASE(each_vessel_has_its_own_pressure_and_its_own_law),
    CASE(a_gas_that_presses_unevenly_has_no_pressure),
    CASE(under_gravity_the_floor_bears_the_weight),
    CASE(no_temperature_is_claimed_where_there_is_none), CASE(rotation_and_drift_are_no_heat),
    CASE(the_speeds_of_a_mixture_come_to_follow_maxwells_curve),
    CASE(groups_share_their_energy_and_only_a_thin_gas_follows_the_barometric_law),
    CASE(the_even_spread_ends_where_the_vessel_does),
    CASE(a_legend_has_the_colours_of_its_balls_and_a_figure_says_what_it_shows),
    CASE(a_vessel_has_the_area_and_the_perimeter_that_the_centres_can_reach),
    CASE(in_a_circle_every_bounce_has_the_same_sine_and_so_it_is_in_the_mushrooms_cap),
    CASE(the_measurements_read_at_80_by_24_in_ascii),
    CASE(the_walls_of_one_vessel_have_no_say_in_another),
    CASE(a_gas_in_balance_is_hardly_ever_taken_for_an_uneven_one))
