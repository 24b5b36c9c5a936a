#include "explain/chart.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "explain/sheet.h"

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

typedef enum { KINETIC, POTENTIAL, TOTAL } Energy;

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

static double coordinate(PlotKind kind, Vec place)
{
    return kind == PLOT_X ? place.x : place.y;
}

static double value_of(const Measures *found, PlotKind kind, uint32_t index)
{
    Ball ball = world_ball_at(&found->scene.world, index, found->now);
    return kind == PLOT_SPEEDS ? vec_length(ball.vel) : coordinate(kind, ball.pos);
}

static double top_speed(const Measures *found)
{
    const World *world = &found->scene.world;
    double top = 0, fastest = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        const Gas *gas = &found->gases[found->survey.vessel_of[i]];
        double speed = value_of(found, PLOT_SPEEDS, i);
        double typical = sqrt(2 * gas->kinetic / gas->count / world->balls[i].mass);
        fastest = greater(fastest, speed);
        top = greater(top, gas->is_thermal ? SPEED_RANGE * typical : 1.2 * speed);
    }
    return fastest == 0 ? 1 : lesser(top, SPEED_RANGE * fastest);
}

/* The share of a gas's balls of one mass for each unit, at a value: Maxwell's law for speeds, and
 * Boltzmann's for places. */
static double thermal_density(const Measures *found, PlotKind kind, uint32_t vessel, double mass,
                              double value)
{
    const Gas *gas = &found->gases[vessel];
    double steepness = mass * gas->count / gas->kinetic;
    if (kind == PLOT_SPEEDS)
        return steepness * value * exp(-steepness * value * value / 2);
    Box bounds = found->survey.vessels[vessel].bounds;
    double low = coordinate(kind, bounds.low), high = coordinate(kind, bounds.high);
    double gravity = kind == PLOT_X ? 0 : found->scene.world.law.gravity,
           rate = steepness * fabs(gravity);
    if (value < low || value > high)
        return 0;
    return rate == 0 ? 1 / (high - low)
                     : rate * exp(-rate * (gravity > 0 ? high - value : value - low)) /
                           -expm1(-rate * (high - low));
}

/* The same for the gas's mixture of masses. */
static double mixture_density(const Measures *found, PlotKind kind, uint32_t vessel, double value)
{
    const World *world = &found->scene.world;
    double density = 0, count = 0;
    for (uint32_t i = 0; i < world->ball_count;
         i += 1 + found->gases[vessel].count / THEORY_BALLS) {
        if (found->survey.vessel_of[i] == vessel) {
            density += thermal_density(found, kind, vessel, world->balls[i].mass, value);
            count++;
        }
    }
    return density / greater(count, 1);
}

/* NULL where no law holds. */
static const char *law_in(const Measures *found, PlotKind kind, uint32_t vessel)
{
    const Gas *gas = &found->gases[vessel];
    const Vessel *own = &found->survey.vessels[vessel];
    const World *world = &found->scene.world;
    bool spreads = vessel_is_box(own) || (vessel_is_rectangle(own) && gas->is_even);
    if (!gas->is_thermal || (kind != PLOT_SPEEDS && !spreads))
        return NULL;
    if (kind != PLOT_Y || world->law.gravity == 0)
        return kind == PLOT_SPEEDS ? "Maxwell's curve" : "even spread";
    double floor = world->law.gravity > 0 ? own->bounds.high.y : own->bounds.low.y;
    double cover =
        gas->cover * mixture_density(found, kind, vessel, floor) / box_size(own->bounds).x;
    return cover < THIN_COVER || !world->collide ? "barometric law" : NULL;
}

static Series *add_curve(Chart *chart, const char *law)
{
    Series *curve = add_series(chart, SERIES_DASHES, law, step_color(STEP_LINE), CURVE_POINTS + 1);
    for (int i = 0; i <= CURVE_POINTS; i++)
        curve->points[i].x = chart->range.high.x * i / CURVE_POINTS;
    return curve;
}

/* Each vessel's gas has a law of its own, in balls for each bin of that width. Bars count all the
 * balls, so without lines for the groups the laws are added up, and must hold for all but a
 * few, such as those that start inside a closed obstacle. */
static void add_laws_of_gases(Chart *chart, const Measures *found, double width, bool apart)
{
    uint32_t lawful = 0;
    for (uint32_t vessel = 0; vessel < found->survey.count; vessel++)
        lawful += law_in(found, chart->kind, vessel) ? found->gases[vessel].count : 0;
    if (!apart && lawful < LAWFUL_SHARE * found->groups[0].count)
        return;
    Series *curve = NULL;
    for (uint32_t vessel = 0; vessel < found->survey.count; vessel++) {
        const char *law = law_in(found, chart->kind, vessel);
        if (law && (apart || !curve))
            curve = add_curve(chart, curve ? "" : law);
        for (int i = 0; law && i <= CURVE_POINTS; i++) {
            double density = mixture_density(found, chart->kind, vessel, curve->points[i].x);
            curve->points[i].y += found->gases[vessel].count * lesser(density * width, 1);
        }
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

static void add_normal_curve(Chart *chart, const Measures *found, double width)
{
    uint32_t count = found->scene.world.ball_count;
    double mean = found->groups[0].places.x / count, variance = 0;
    for (uint32_t i = 0; i < count; i++)
        variance += pow(value_of(found, PLOT_X, i) - mean, 2) / count;
    if (2 * sqrt(variance) < width) /* one bar is no bell */
        return;
    Vec *points = add_curve(chart, "normal curve")->points;
    for (int i = 0; i <= CURVE_POINTS; i++)
        points[i].y = count * width * exp(-pow(points[i].x - mean, 2) / (2 * variance)) /
                      sqrt(2 * PI * variance);
}

static void make_histogram(Chart *chart, const Measures *found, uint32_t bins)
{
    const Scene *scene = &found->scene;
    bool speeds = chart->kind == PLOT_SPEEDS;
    double end = speeds ? top_speed(found) : coordinate(chart->kind, scene->world.size);
    chart->range.high.x = end;
    uint32_t groups = found->groups[1].count == scene->world.ball_count
                          ? 0
                          : (uint32_t)lesser(scene->group_count, TALLY_PLOTTED_GROUPS);
    add_series(chart, SERIES_BARS, speeds ? "Speeds" : "Places", step_color(STEP_FOOT), bins);
    for (uint32_t group = 1; group <= groups; group++)
        add_series(chart, SERIES_LINE, scene_group_name(scene, group),
                   chart_group_color(found, group), bins);
    for (uint32_t i = 0; i < (groups + 1) * bins; i++)
        chart->series[i / bins].points[i % bins].x = (i % bins + 0.5) * end / bins;
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        double bin = value_of(found, chart->kind, i) / end * bins;
        uint32_t group = scene->world.balls[i].group;
        if (!(bin < bins))
            continue;
        chart->series[0].points[(int)bin].y++;
        if (group > 0 && group <= groups)
            chart->series[group].points[(int)bin].y++;
    }
    if (chart->kind == PLOT_X && have_passed_pegs(&scene->world, &found->groups[0]))
        add_normal_curve(chart, found, end / bins);
    else
        add_laws_of_gases(chart, found, end / bins, groups > 0);
    double tallest = peak_of(&chart->series[0]), curve = 0;
    for (int i = 1 + (int)groups; i < chart->count; i++)
        curve = greater(curve, peak_of(&chart->series[i]) / CURVE_HEIGHT);
    /* A scale that follows the theory stands still while the bars dance. */
    chart->range.high.y = greater(tallest <= curve ? curve : 1.05 * tallest, 1);
}

static void add_energy(Chart *chart, const Measures *found, const Tally *tally, uint32_t group,
                       Energy energy)
{
    static const char *const names[] = {"kinetic", "potential", "total"};
    static const Color colors[] = {0x10b4d8, 0xdcb000, COLOR_UNSET};
    char name[sizeof chart->series[0].name];
    snprintf(name, sizeof name, "%s%s%s", scene_group_name(&found->scene, group), group ? " " : "",
             names[energy]);
    uint32_t past = tally->reading_count;
    while (past > 0 && tally->readings[past - 1].time > found->now.seconds)
        past--; /* a stop has ended the run before that reading */
    Series *series = add_series(chart, energy == POTENTIAL ? SERIES_DASHES : SERIES_LINE, name,
                                group ? chart_group_color(found, group) : colors[energy], past + 1);
    for (uint32_t i = 0; i <= past; i++) {
        Reading reading =
            i < past ? tally->readings[i] : tally_read(tally, &found->scene, found->now);
        double kinetic = reading.kinetic[group], potential = reading.potential[group];
        double energies[] = {kinetic, potential, kinetic + potential};
        series->points[i] = (Vec){reading.time, energies[energy]};
    }
    chart->range.high.y = greater(chart->range.high.y, 1.1 * peak_of(series));
}

static void make_energy(Chart *chart, const Measures *found, const Tally *tally)
{
    uint32_t groups = (uint32_t)lesser(found->scene.group_count, TALLY_PLOTTED_GROUPS);
    bool falls = found->scene.world.law.gravity != 0;
    chart->range.high.x = found->now.seconds;
    if (falls)
        add_energy(chart, found, tally, 0, TOTAL);
    for (uint32_t group = 0; group <= groups; group++) {
        add_energy(chart, found, tally, group, KINETIC);
        if (falls)
            add_energy(chart, found, tally, group, POTENTIAL);
    }
}

/* The boundaries that have been hit lie end to end along the axis, in the scene's order. */
static void make_portrait(Chart *chart, const World *world, const Tally *tally)
{
    uint32_t count = world->shape_count + EDGE_COUNT;
    double *starts = memory_zeroed(count + 1, sizeof *starts);
    const PhasePoint *points = tally->points;
    for (uint32_t i = 0; i < tally->point_count; i++) {
        Outline outline = tally_boundary(world, points[i].boundary, instant_at(0));
        starts[points[i].boundary + 1] = outline_length(&outline);
    }
    for (uint32_t i = 0; i < count; i++)
        starts[i + 1] += starts[i];
    chart->range = (Box){{0, -1}, {starts[count], 1}};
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
    static const char *const labels[][2] = {
        [PLOT_SPEEDS] = {"speed", "balls"},
        [PLOT_X] = {"x", "balls"},
        [PLOT_Y] = {"y, which grows downward", "balls"},
        [PLOT_ENERGY] = {"time in seconds", "energy"},
        [PLOT_PORTRAIT] = {"place along the walls", "sine of the angle"}};
    PlotKind kinds[PLOT_KINDS];
    chart_kinds(&found->scene, kinds);
    kind = kind == PLOT_NONE ? kinds[0] : kind;
    Chart chart = {kind, .x_label = labels[kind][0], .y_label = labels[kind][1]};
    if (kind == PLOT_PORTRAIT)
        make_portrait(&chart, &found->scene.world, tally);
    else if (kind == PLOT_ENERGY)
        make_energy(&chart, found, tally);
    else
        make_histogram(&chart, found, (uint32_t)bins);
    /* An axis with nothing on it still needs a scale. */
    Vec high = chart.range.high;
    chart.range.high = (Vec){high.x > 0 ? high.x : 1, high.y > 0 ? high.y : 1};
    return chart;
}
