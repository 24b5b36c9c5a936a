#include "explain/chart.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "explain/geometry.h"

/* The speeds reach to this many times the lightest balls' root mean square, past all but 1 ball in
 * 2,500. A curve of theory peaks at this share of the height, since bars may rise above it. */
#define SPEED_RANGE 2.8
#define CURVE_HEIGHT 0.72

/* The barometric law is for a thin gas: one whose balls cover under this share of its lowest layer.
 */
#define THIN_COVER 0.15

/* A law is drawn over the bars if it holds for this share of the balls. */
#define LAWFUL_SHARE 0.95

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

Color chart_group_color(const Measures *found, uint32_t group)
{
    static const Color colors[TALLY_PLOTTED_GROUPS] = {0xf3512f, 0x10c828, 0xc550e8, 0x437bfd};
    Color own = found->groups[group].color;
    if (found->groups[group].count > 0 && own != COLOR_UNSET && own != COLOR_SPEED)
        return own;
    return group <= TALLY_PLOTTED_GROUPS ? colors[group - 1] : COLOR_UNSET;
}

/* A portrait shows orbits, which only balls that never meet keep to. */
int chart_kinds(const Scene *scene, PlotKind kinds[PLOT_KINDS])
{
    const World *world = &scene->world;
    bool has_orbits = world->ball_count > 0 && !world_balls_meet(world);
    bool few = !has_orbits && world->ball_count <= FEW_BALLS;
    int count = 0;
    if (has_orbits || few)
        kinds[count++] = has_orbits ? PLOT_PORTRAIT : PLOT_ENERGY;
    for (PlotKind kind = PLOT_SPEEDS; kind <= PLOT_Y && world->ball_count >= LEAST_COUNTED; kind++)
        kinds[count++] = kind;
    kinds[count++] = few ? PLOT_PORTRAIT : PLOT_ENERGY;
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
    double top = 0, fastest = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        const Gas *gas = &maker->found->gases[maker->found->survey.vessel_of[i]];
        fastest = greater(fastest, value_of(maker, i));
        top = greater(top, gas->is_thermal ? SPEED_RANGE * sqrt(2 * gas->kinetic / gas->count /
                                                                world->balls[i].mass)
                                           : 1.2 * value_of(maker, i));
    }
    return fastest == 0 ? 1 : lesser(top, SPEED_RANGE * fastest);
}

/* The share of a gas's balls of one mass for each unit, at a value: Maxwell's law for speeds, and
 * Boltzmann's for places. */
static double thermal_density(const Maker *maker, uint32_t vessel, double mass, double value)
{
    const Gas *gas = &maker->found->gases[vessel];
    double steepness = mass * gas->count / gas->kinetic;
    if (maker->kind == PLOT_SPEEDS)
        return steepness * value * exp(-steepness * value * value / 2);
    Box bounds = maker->found->survey.vessels[vessel].bounds;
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

/* The same for the gas's mixture of masses. */
static double mixture_density(const Maker *maker, uint32_t vessel, double value)
{
    const World *world = &maker->scene->world;
    double density = 0, count = 0;
    for (uint32_t i = 0; i < world->ball_count;
         i += 1 + maker->found->gases[vessel].count / THEORY_BALLS) {
        if (maker->found->survey.vessel_of[i] == vessel) {
            density += thermal_density(maker, vessel, world->balls[i].mass, value);
            count++;
        }
    }
    return density / greater(count, 1);
}

/* NULL where no law holds. */
static const char *law_in(const Maker *maker, uint32_t vessel)
{
    const Gas *gas = &maker->found->gases[vessel];
    const Vessel *own = &maker->found->survey.vessels[vessel];
    const World *world = &maker->scene->world;
    bool spreads = vessel_is_box(own) || (vessel_is_rectangle(own) && gas->is_even);
    if (!gas->is_thermal || (maker->kind != PLOT_SPEEDS && !spreads))
        return NULL;
    if (maker->kind != PLOT_Y || world->law.gravity == 0)
        return maker->kind == PLOT_SPEEDS ? "Maxwell's curve" : "even spread";
    double floor = world->law.gravity > 0 ? own->bounds.high.y : own->bounds.low.y;
    double cover = gas->cover * mixture_density(maker, vessel, floor) / box_size(own->bounds).x;
    return cover < THIN_COVER || !world->collide ? "barometric law" : NULL;
}

static Series *add_curve(Maker *maker, const char *law)
{
    Series *curve =
        add_series(&maker->chart, SERIES_DASHES, law, step_color(STEP_LINE), CURVE_POINTS + 1);
    for (int i = 0; i <= CURVE_POINTS; i++)
        curve->points[i].x = maker->chart.range.high.x * i / CURVE_POINTS;
    return curve;
}

/* Each vessel's gas has a law of its own, in balls for each bin of that width. Bars count all the
 * balls, so without lines for the groups the laws are added up, and must hold for all but a
 * few, such as those that start inside a closed obstacle. */
static void add_laws_of_gases(Maker *maker, double width, bool apart)
{
    const Measures *found = maker->found;
    uint32_t lawful = 0;
    for (uint32_t vessel = 0; vessel < found->survey.count; vessel++)
        lawful += law_in(maker, vessel) ? found->gases[vessel].count : 0;
    Series *curve = NULL;
    for (uint32_t vessel = 0; vessel < found->survey.count; vessel++) {
        const char *law =
            apart || lawful >= LAWFUL_SHARE * found->groups[0].count ? law_in(maker, vessel) : NULL;
        if (law && (apart || !curve))
            curve = add_curve(maker, curve ? "" : law);
        for (int i = 0; law && i <= CURVE_POINTS; i++)
            curve->points[i].y +=
                found->gases[vessel].count *
                lesser(mixture_density(maker, vessel, curve->points[i].x) * width, 1);
    }
}

/* Whether the balls have on average fallen past the middle of a field of pegs, as Galton's do. */
static bool have_passed_pegs(const World *world, const Sums *balls)
{
    double pegs = 0, lead = 0;
    for (uint32_t i = 0; i < world->shape_count; i++) {
        if (world->shapes[i].kind == SHAPE_PEG) {
            pegs++;
            lead += balls->places.y / balls->count - world->shapes[i].peg.centre.y;
        }
    }
    return pegs >= LEAST_COUNTED && balls->count >= LEAST_COUNTED &&
           lead * world->law.gravity > 0 && world_can_rest(world);
}

static void add_normal_curve(Maker *maker, double width)
{
    uint32_t count = maker->scene->world.ball_count;
    double mean = maker->found->groups[0].places.x / count, variance = 0;
    for (uint32_t i = 0; i < count; i++)
        variance += pow(value_of(maker, i) - mean, 2) / count;
    if (2 * sqrt(variance) < width) /* one bar is no bell */
        return;
    Vec *points = add_curve(maker, "normal curve")->points;
    for (int i = 0; i <= CURVE_POINTS; i++)
        points[i].y = count * width * exp(-pow(points[i].x - mean, 2) / (2 * variance)) /
                      sqrt(2 * PI * variance);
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
        add_series(chart, SERIES_LINE, scene_group_name(scene, group),
                   chart_group_color(maker->found, group), bins);
    for (uint32_t i = 0; i < (groups + 1) * bins; i++)
        chart->series[i / bins].points[i % bins].x = (i % bins + 0.5) * end / bins;
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        double bin = value_of(maker, i) / end * bins;
        uint32_t group = scene->world.balls[i].group;
        if (!(bin < bins))
            continue;
        chart->series[0].points[(int)bin].y++;
        if (group > 0 && group <= groups)
            chart->series[group].points[(int)bin].y++;
    }
    if (maker->kind == PLOT_X && have_passed_pegs(&scene->world, &maker->found->groups[0]))
        add_normal_curve(maker, end / bins);
    else
        add_laws_of_gases(maker, end / bins, groups > 0);
    double tallest = peak_of(&chart->series[0]), curve = 0;
    for (int i = 1 + (int)groups; i < chart->count; i++)
        curve = greater(curve, peak_of(&chart->series[i]) / CURVE_HEIGHT);
    /* A scale that follows the theory stands still while the bars dance. */
    chart->range.high.y = greater(tallest <= curve ? curve : 1.05 * tallest, 1);
}

static void add_energy(Maker *maker, const Tally *tally, uint32_t group, bool kinetic,
                       bool potential)
{
    static const Color own_colors[] = {0x10b4d8, 0xdcb000, COLOR_UNSET};
    Chart *chart = &maker->chart;
    char name[sizeof chart->series[0].name];
    snprintf(name, sizeof name, "%s%s%s", scene_group_name(maker->scene, group), group ? " " : "",
             !potential ? "kinetic"
             : kinetic  ? "total"
                        : "potential");
    Series *series = add_series(chart, kinetic ? SERIES_LINE : SERIES_DASHES, name,
                                group ? chart_group_color(maker->found, group)
                                      : own_colors[potential + (kinetic && potential)],
                                tally->reading_count + 1);
    while (series->count > 1 && tally->readings[series->count - 2].time > maker->now.seconds)
        series->count--; /* a stop has ended the run before that reading */
    for (uint32_t i = 0; i < series->count; i++) {
        Reading reading = i + 1 < series->count ? tally->readings[i]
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

Chart chart_make(PlotKind kind, const Measures *found, const Tally *tally, int bins)
{
    const Scene *scene = &found->scene;
    PlotKind kinds[PLOT_KINDS];
    chart_kinds(scene, kinds);
    Maker maker = {.kind = kind == PLOT_NONE ? kinds[0] : kind,
                   .scene = scene,
                   .found = found,
                   .now = found->now};
    if (maker.kind == PLOT_PORTRAIT)
        make_portrait(&maker.chart, &scene->world, tally);
    else if (maker.kind == PLOT_ENERGY)
        make_energy(&maker, tally);
    else
        make_histogram(&maker, (uint32_t)bins);
    return maker.chart;
}
