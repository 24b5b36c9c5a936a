/* The marble race. It is fair because its course is laid out and rehearsed with marbles that are
 * all alike and have no names. Only then does the seed deal the names out to them. */
#include "base/memory.h"
#include "scene/builtin/course.h"
#include "scene/label.h"
#include "scene/lexer.h"

enum { LEAST_MARBLES = 2, USUAL_MARBLES = 8, FEW_MARBLES = 12, MOST_MARBLES = 64 };

typedef struct {
    Span items[MOST_MARBLES];
    uint32_t count;
} Entrants;

/* Takes off what a spreadsheet or a web page leaves round a name: spaces of any kind, the commas of
 * empty cells, and the quotes round a name that holds a comma. */
static Span trimmed(Span name)
{
    static const char *const litter[] = {" ", "\t", ",", "\xc2\xa0", BYTE_ORDER_MARK};
    for (size_t before = SIZE_MAX; name.length < before;) {
        before = name.length;
        for (size_t i = 0; i < COUNT_OF(litter); i++) {
            size_t bytes = strlen(litter[i]);
            name = span_after(name, span_starts_with(name, litter[i]) ? bytes : 0);
            if (name.length >= bytes &&
                span_starts_with(span_after(name, name.length - bytes), litter[i]))
                name.length -= bytes;
        }
    }
    bool quoted = span_starts_with(name, "\"") && name.start[name.length - 1] == '"' &&
                  memchr(name.start, ',', name.length);
    return quoted ? (Span){name.start + 1, name.length - 2} : name;
}

/* One a line or, if the text has no line end, between commas. */
static bool read_entrants(Entrants *entrants, Span text, Problem *problem)
{
    bool by_line = memchr(text.start, '\n', text.length) || memchr(text.start, '\r', text.length);
    for (Span name; text.length > 0;) {
        const char *comma = by_line ? NULL : memchr(text.start, ',', text.length);
        if (comma) {
            name = (Span){text.start, (size_t)(comma - text.start)};
            text = span_after(text, name.length + 1);
        } else {
            lexer_take_line(&text, &name);
        }
        if ((name = trimmed(name)).length == 0)
            continue;
        if (label_fault(name))
            return problem_in_options(problem, "--race: name %u %s", entrants->count + 1,
                                      label_fault(name));
        if (comma && name.start[0] == '"' && name.start[name.length - 1] != '"')
            return problem_in_options(
                problem,
                "--race: a comma ends a name, even in quotes; give them one a line to --race -");
        if (entrants->count == MOST_MARBLES)
            return problem_in_options(problem, "--race: too many names; give from 2 to 64");
        entrants->items[entrants->count++] = name;
    }
    return entrants->count >= LEAST_MARBLES ||
           problem_in_options(problem, "--race: too few names; give from 2 to 64, %s",
                              by_line ? "one a line"
                                      : "with commas between, or a file as --race - <FILE");
}

/* They wait in the first plot, spread out so that their names have room. */
static void line_up(Scene *scene, Course course, Random *random, uint32_t count, double radius)
{
    uint32_t across = (uint32_t)ceil(count / floor(course.plot.y / (2.2 * radius))),
             down = (count + across - 1) / across;
    Vec slot = {course.plot.x / across, course.plot.y / down};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / across;
        Vec pos = {slot.x * (i % across) +
                       random_between(random, 1.05 * radius, slot.x - 1.05 * radius),
                   slot.y * (row + 0.5)};
        scene_add_ball(scene, (Ball){pos, .radius = radius}, PLAIN_STYLE);
    }
}

/* The first plot is the start, and the last is left for the list of finishers. The floor of each
 * column warps to the top of the next. */
static void lay_out_race(Scene *scene, Layout layout)
{
    double plots = clamp(sqrt(layout.columns * layout.rows) / 3.6, 12, 22);
    Course course = course_begin(scene, plots, layout.pace * plots / 12);
    int last = course.columns * course.tiers - 2;
    double radius = course.radius * lesser(pow((double)FEW_MARBLES / layout.balls, 0.28), 1);
    course_add_parts(scene, course, layout.random, 1, last + 1, false);
    for (int plot = course.tiers - 1; plot < last; plot += course.tiers)
        course_add_floor(scene, course, plot)->warp =
            (Vec){course.plot.x, 2.2 * course.radius - scene->world.size.y};
    course_add_floor(scene, course, last)->is_goal = true;
    line_up(scene, course, layout.random, layout.balls,
            layout.radius < radius ? layout.radius : radius);
    scene->world.stop = STOP_EMPTY;
    scene->trail = 0.25;
}

/* The nth name goes to a marble that has none yet, each as likely as any other. */
static void deal_names(Scene *scene, const Entrants *entrants)
{
    Random random = random_stream(scene->world.seed, STREAM_PLACES);
    uint32_t count = scene->world.ball_count, unnamed[MOST_MARBLES];
    for (uint32_t i = 0; i < count; i++)
        unnamed[i] = i;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t pick = random_below(&random, count - i),
                 hue = count < WHEEL_HUES ? i * WHEEL_HUES / count : i;
        BallStyle *style = &scene->styles[unnamed[pick]];
        Phrase name =
            phrase(i < WHEEL_HUES ? "%s" : "%s %u", color_hue_name(hue), 1 + i / WHEEL_HUES);
        style->label = label_add(scene, entrants->count ? entrants->items[i] : span_of(name.text));
        style->color = style->own_color = color_wheel((double)hue / WHEEL_HUES);
        unnamed[pick] = unnamed[count - i - 1];
    }
}

void generate_race(Scene *scene, Layout layout)
{
    Entrants entrants = {0};
    if (layout.text.start && !read_entrants(&entrants, layout.text, layout.problem))
        return;
    if (entrants.count ? layout.balls && layout.balls != entrants.count
                       : layout.balls > MOST_MARBLES) {
        problem_in_options(layout.problem,
                           "--balls %u: a race has a marble for each name, and at most 64",
                           layout.balls);
        return;
    }
    layout.balls = entrants.count ? entrants.count : layout.balls ? layout.balls : USUAL_MARBLES;
    /* Neither the font's shape nor a window that is too long to hold parts may have a say. */
    scene->world.size =
        (Vec){USUAL_HEIGHT * clamp(layout.columns / (2.0 * layout.rows), 0.25, 8), USUAL_HEIGHT};
    Timing timing = {entrants.count ? 20.5 : 16,
                     layout.balls > FEW_MARBLES ? 90
                     : entrants.count           ? 41
                                                : 31,
                     1000000000};
    layout_rehearse(scene, layout, lay_out_race, timing);

    /* A larger marble could stick in a part, and then the draw would have no result. */
    double largest = floor(1000 * scene->world.balls->radius) / 1000;
    if (entrants.count && layout.radius > scene->world.balls->radius)
        scene_refuse_radius(layout.problem, layout.radius, largest);
    else
        deal_names(scene, &entrants);
}
