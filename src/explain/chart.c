#include "explain/chart.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "explain/geometry.h"

/* The speeds reach to this many times the lightest balls' root mean square, past all but 1 ball in
 * 2,500. A curve of theory peaks at this share of the height, since bars may rise above it. */
#define SPEED_RANGE 2.8
#define CURVE_HEIGHT 0.72

/* So many balls stand for the mixture of masses in a law; and fewer than the last make no
 * histogram. */
enum { THEORY_BALLS = 128, CURVE_POINTS = 160, LEAST_COUNTED = 10 };

typedef struct {
    Chart chart;
    PlotKind kind;
    const Scene *scene;
    const Measures *found;
    Instant now;
} Maker;

Color chart_group_color(uint32_t group)
{
    static const Color colors[TALLY_PLOTTED_GROUPS] = {0xf3512f, 0x10c828, 0xc550e8, 0x437bfd};
    return group <= TALLY_PLOTTED_GROUPS ? colors[group - 1] : COLOR_UNSET;
}

int chart_kinds(const Scene *scene, PlotKind kinds[PLOT_KINDS])
{
    int count = 0;
    if (tally_suits_portrait(&scene->world))
        kinds[count++] = PLOT_PORTRAIT;
    for (PlotKind kind = PLOT_SPEEDS; kind <= PLOT_Y && scene->world.ball_count >= LEAST_COUNTED;
         kind++)
        kinds[count++] = kind;
    kinds[count++] = PLOT_ENERGY;
    return count;
}

static Series *add_series(Chart *chart, SeriesKind kind, const char *name, Color color,
                          uint32_t count)
{
    Series *series = &chart->series[chart->count++];
    *series = (Series){kind, "", color, memory_zeroed(count, sizeof(Vec)), NULL, count};
    snprintf(series->name, sizeof series->name, "%s", name);
    return series;
}

void chart_free(Chart *chart)
{
    for (int i = 0; i < chart->count; i++) {
        free(chart->series[i].points);
        free(chart->series[i].colors);
    }
}

static double peak_of(const Series *series)
{
    double peak = 0;
    for (uint32_t i = 0; i < series->count; i++)
        peak = greater(peak, series->points[i].y);
    return peak;
}

static double value_of(const Maker *maker, uint32_t index)
{
    Ball ball = world_ball_at(&maker->scene->world, index, maker->now);
    return maker->kind == PLOT_SPEEDS ? vec_length(ball.vel)
           : maker->kind == PLOT_X    ? ball.pos.x
                                      : ball.pos.y;
}

static double top_speed(const Maker *maker)
{
    const World *world = &maker->scene->world;
    double lightest = INFINITY, fastest = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        lightest = lesser(lightest, world->balls[i].mass);
        fastest = greater(fastest, value_of(maker, i));
    }
    double thermal = SPEED_RANGE * sqrt(2 * sums_temperature(maker->found->groups[0]) / lightest);
    return fastest == 0               ? 1
           : maker->found->is_thermal ? lesser(thermal, SPEED_RANGE * fastest)
                                      : 1.2 * fastest;
}

/* The share of the balls of one mass for each unit, at a value: Maxwell's law for speeds, and
 * Boltzmann's for places. */
static double thermal_density(const Maker *maker, double mass, double value)
{
    double steepness = mass / sums_temperature(maker->found->groups[0]);
    if (maker->kind == PLOT_SPEEDS)
        return steepness * value * exp(-steepness * value * value / 2);
    Box bounds = maker->found->vessel.bounds;
    double low = maker->kind == PLOT_X ? bounds.low.x : bounds.low.y,
           high = maker->kind == PLOT_X ? bounds.high.x : bounds.high.y;
    double gravity = maker->kind == PLOT_X ? 0 : maker->scene->world.law.gravity,
           rate = steepness * fabs(gravity);
    if (value < low || value > high)
        return 0;
    return rate == 0 ? 1 / (high - low)
                     : rate * exp(-rate * (gravity > 0 ? high - value : value - low)) /
                           -expm1(-rate * (high - low));
}

/* NULL where no law holds. */
static const char *law_of(const Maker *maker)
{
    const World *world = &maker->scene->world;
    Vessel vessel = maker->found->vessel;
    Vec size = box_size(vessel.bounds);
    if (maker->kind == PLOT_SPEEDS)
        return maker->found->is_thermal ? "Maxwell's curve" : NULL;
    if (maker->found->is_thermal && vessel.area > 0.98 * size.x * size.y)
        return maker->kind == PLOT_Y && world->law.gravity != 0 ? "barometric law" : "even spread";
    uint32_t pegs = 0;
    for (uint32_t i = 0; i < world->shape_count; i++)
        pegs += world->shapes[i].kind == SHAPE_PEG;
    bool is_galton_board = pegs >= LEAST_COUNTED && world->ball_count >= LEAST_COUNTED &&
                           world->law.gravity != 0 && world_can_rest(world);
    return maker->kind == PLOT_X && is_galton_board ? "normal curve" : NULL;
}

/* In balls for each bin of that width. */
static double add_theory(Maker *maker, const char *law, double width)
{
    const World *world = &maker->scene->world;
    uint32_t count = world->ball_count, sampled = count < THEORY_BALLS ? count : THEORY_BALLS;
    double mean = maker->found->groups[0].places.x / count, variance = DBL_MIN;
    for (uint32_t i = 0; i < count && !maker->found->is_thermal; i++)
        variance += pow(value_of(maker, i) - mean, 2) / count;
    Series *curve =
        add_series(&maker->chart, SERIES_DASHES, law, step_color(STEP_LINE), CURVE_POINTS + 1);
    for (int i = 0; i <= CURVE_POINTS; i++) {
        double value = maker->chart.range.high.x * i / CURVE_POINTS, density = 0;
        for (uint32_t k = 0; k < sampled && maker->found->is_thermal; k++)
            density += thermal_density(
                           maker, world->balls[(2 * k + 1) * count / (2 * sampled)].mass, value) /
                       sampled;
        if (!maker->found->is_thermal)
            density = exp(-pow(value - mean, 2) / (2 * variance)) / sqrt(2 * PI * variance);
        curve->points[i] = (Vec){value, lesser(density * width, 1) * count};
    }
    return peak_of(curve);
}

static void make_histogram(Maker *maker, uint32_t bins)
{
    const Scene *scene = maker->scene;
    Chart *chart = &maker->chart;
    bool speeds = maker->kind == PLOT_SPEEDS;
    double end = speeds                  ? top_speed(maker)
                 : maker->kind == PLOT_X ? scene->world.size.x
                                         : scene->world.size.y;
    *chart = (Chart){speeds                  ? "speed"
                     : maker->kind == PLOT_X ? "x"
                                             : "y, which grows downward",
                     "balls", .range.high.x = end};
    uint32_t groups = maker->found->groups[1].count == scene->world.ball_count
                          ? 0
                          : (uint32_t)lesser(scene->group_count, TALLY_PLOTTED_GROUPS);
    add_series(chart, SERIES_BARS, speeds ? "Speeds" : "Places", step_color(STEP_FOOT), bins);
    for (uint32_t group = 1; group <= groups; group++)
        add_series(chart, SERIES_LINE, scene->groups[group], chart_group_color(group), bins);
    for (uint32_t i = 0; i < (groups + 1) * bins; i++)
        chart->series[i / bins].points[i % bins].x = (i % bins + 0.5) * end / bins;
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        double bin = value_of(maker, i) / end * bins;
        uint32_t group = scene->styles[i].group;
        if (!(bin < bins))
            continue;
        chart->series[0].points[(int)bin].y++;
        if (group > 0 && group <= groups)
            chart->series[group].points[(int)bin].y++;
    }
    const char *law = law_of(maker);
    double tallest = peak_of(&chart->series[0]),
           curve = law ? add_theory(maker, law, end / bins) / CURVE_HEIGHT : 0;
    /* A scale that follows the theory stands still while the bars dance. */
    chart->range.high.y = greater(tallest <= curve ? curve : 1.05 * tallest, 1);
}

static void add_energy(Maker *maker, const Tally *tally, uint32_t group, bool kinetic,
                       bool potential)
{
    static const Color own_colors[] = {0x10b4d8, 0xdcb000, COLOR_UNSET};
    Chart *chart = &maker->chart;
    char name[sizeof chart->series[0].name];
    snprintf(name, sizeof name, "%s%s%s", maker->scene->groups[group], group ? " " : "",
             !potential ? "kinetic"
             : kinetic  ? "total"
                        : "potential");
    Series *series = add_series(chart, kinetic ? SERIES_LINE : SERIES_DASHES, name,
                                group ? chart_group_color(group)
                                      : own_colors[potential + (kinetic && potential)],
                                tally->reading_count + 1);
    for (uint32_t i = 0; i < series->count; i++) {
        Reading reading = i < tally->reading_count ? tally->readings[i]
                                                   : tally_read(tally, maker->scene, maker->now);
        series->points[i] =
            (Vec){reading.time, (kinetic ? reading.kinetic[group] : 0) +
                                    (double)(potential ? reading.potential[group] : 0)};
    }
    chart->range.high.y = greater(chart->range.high.y, 1.1 * peak_of(series));
}

static void make_energy(Maker *maker, const Tally *tally)
{
    Chart *chart = &maker->chart;
    uint32_t groups = (uint32_t)lesser(maker->scene->group_count, TALLY_PLOTTED_GROUPS);
    bool falls = maker->scene->world.law.gravity != 0;
    *chart = (Chart){"time in seconds", "energy",
                     .range.high.x = maker->now.seconds > 0 ? maker->now.seconds : 1};
    if (falls)
        add_energy(maker, tally, 0, true, true);
    for (uint32_t group = 0; group <= groups; group++) {
        add_energy(maker, tally, group, true, false);
        if (falls)
            add_energy(maker, tally, group, false, true);
    }
    chart->range.high.y = chart->range.high.y > 0 ? chart->range.high.y : 1;
}

/* The boundaries that have been hit lie end to end along the axis, in the scene's order. */
static void make_portrait(Chart *chart, const World *world, const Tally *tally)
{
    uint32_t count = world->shape_count + EDGE_COUNT;
    double *starts = memory_zeroed(count + 1, sizeof *starts);
    const PhasePoint *points = tally->points;
    for (uint32_t i = 0; i < tally->point_count; i++) {
        Outline outline = tally_boundary(world, points[i].boundary);
        starts[points[i].boundary + 1] = outline_length(&outline);
    }
    for (uint32_t i = 0; i < count; i++)
        starts[i + 1] += starts[i];
    *chart = (Chart){"place along the walls", "sine of the angle",
                     .range = {{0, -1}, {starts[count] > 0 ? starts[count] : 1, 1}}};
    Series *dots = add_series(chart, SERIES_DOTS, "Each bounce: the sine of its angle", COLOR_UNSET,
                              tally->point_count);
    dots->colors = memory_zeroed(dots->count, sizeof(Color));
    for (uint32_t i = 0; i < dots->count; i++) {
        const double *start = &starts[points[i].boundary];
        dots->points[i] = (Vec){start[0] + points[i].along * (start[1] - start[0]), points[i].sine};
        dots->colors[i] = points[i].color;
    }
    free(starts);
}

Chart chart_make(PlotKind kind, const Scene *scene, const Tally *tally, const Measures *found,
                 Instant now, int bins)
{
    PlotKind kinds[PLOT_KINDS];
    chart_kinds(scene, kinds);
    Maker maker = {
        .kind = kind == PLOT_NONE ? kinds[0] : kind, .scene = scene, .found = found, .now = now};
    if (maker.kind == PLOT_PORTRAIT)
        make_portrait(&maker.chart, &scene->world, tally);
    else if (maker.kind == PLOT_ENERGY)
        make_energy(&maker, tally);
    else
        make_histogram(&maker, (uint32_t)bins);
    return maker.chart;
}
