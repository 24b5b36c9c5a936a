#include "view/lesson.h"

#include <stdarg.h>
#include <stdio.h>

#include "scene/problem.h"

static double degrees(double radians)
{
    return radians * 180 / PI;
}

/* From 0 up to `turn`, even once it is shown to one decimal. */
static double wrapped(double angle, double turn)
{
    angle -= turn * floor(angle / turn);
    return angle >= turn - 0.05 ? 0 : angle + 0.0;
}

static double heading_of(Vec direction)
{
    return wrapped(degrees(atan2(direction.y, direction.x)), 360);
}

static double angle_between(Vec a, Vec b)
{
    return degrees(atan2(fabs(vec_cross(a, b)), vec_dot(a, b)));
}

static void find_target(Lesson *lesson, Instant now)
{
    const World *world = lesson->world;
    Target target = lesson->hit.target;
    if (target.kind == HIT_PEG) {
        lesson->round = world->pegs[target.index];
    } else if (target.kind == HIT_BALL) {
        Ball other = world_ball_at(world, target.index, now);
        lesson->round = (Peg){other.pos, other.radius};
    } else {
        lesson->wall =
            target.kind == HIT_EDGE ? world_edge(world, target.index) : world->walls[target.index];
        lesson->has_line = !vec_equal(lesson->wall.a, lesson->wall.b);
        lesson->foot = wall_foot(lesson->wall, lesson->centre);
        lesson->round = (Peg){wall_nearer_end(lesson->wall, lesson->hit.after.pos), 0};
    }
}

Lesson lesson_work_out(const World *world, const Collision *hit, Instant now)
{
    Lesson lesson = {.world = world,
                     .hit = *hit,
                     .wait = instant_span(now, hit->after.since),
                     .centre = ball_at(&hit->before, world->gravity, now).pos,
                     .normal = vec_unit(hit->normal),
                     .incoming = ball_at(&hit->before, world->gravity, hit->after.since).vel,
                     .outgoing = hit->after.vel};
    find_target(&lesson, now);
    lesson.contact = vec_step(hit->after.pos, lesson.normal, -hit->after.radius);
    lesson.incidence = angle_between(vec_scale(lesson.incoming, -1), lesson.normal);
    lesson.reflection = angle_between(lesson.outgoing, lesson.normal);
    lesson.theta = wrapped(heading_of(lesson.normal) + 90, 180);
    lesson.alpha = heading_of(lesson.incoming);
    lesson.heading = heading_of(lesson.outgoing);
    return lesson;
}

typedef struct {
    LessonText *text;
    Color color;
    const char *degree, *theta, *alpha;
} Writer;

static void say(Writer *writer, bool vital, const char *format, ...) PRINTF_LIKE(3);
static void say(Writer *writer, bool vital, const char *format, ...)
{
    LessonText *text = writer->text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->lines[text->count].text, sizeof text->lines[0].text, format, arguments);
    va_end(arguments);
    text->lines[text->count].color = writer->color;
    text->lines[text->count++].vital = vital;
}

static void say_title(Writer *writer, const Lesson *lesson)
{
    static const char *const edges[EDGE_COUNT] = {"top", "right", "bottom", "left"};
    Target target = lesson->hit.target;
    char what[32], when[32] = "now";
    if (target.kind == HIT_EDGE)
        snprintf(what, sizeof what, "the %s edge", edges[target.index]);
    else
        snprintf(what, sizeof what, target.kind == HIT_END ? "%s of wall %u" : "%s %u",
                 hit_name(target.kind), target.index + 1);
    if (lesson->wait > 0)
        snprintf(when, sizeof when, "in %.2f s", lesson->wait);
    say(writer, true, "Ball %u hits %s %s", lesson->hit.ball + 1, what, when);
}

static void say_distance(Writer *writer, double distance, const char *name, double reach)
{
    int decimals = reach < 0.1 ? 4 : 2;
    const char *relation = fabs(distance - reach) < 1e-6 * reach ? "="
                           : distance > reach                    ? ">"
                                                                 : "<";
    say(writer, false, "  distance %.*f %s %s %g", decimals, distance, relation, name, reach);
}

static void say_line(Writer *writer, const Lesson *lesson)
{
    Vec from = lesson->wall.a, to = lesson->wall.b;
    double a = from.y - to.y + 0.0, b = to.x - from.x, c = from.x * to.y - to.x * from.y;
    writer->color = COLOR_LINE;
    say(writer, false, "1 Line %.5gx %c %.5gy %c %.6g = 0", a, b < 0 ? '-' : '+', fabs(b),
        c < 0 ? '-' : '+', fabs(c));
    Vec foot = wall_point(lesson->wall, lesson->foot);
    say_distance(writer, vec_distance(foot, lesson->centre), "radius", lesson->hit.after.radius);
    writer->color = COLOR_FOOT;
    say(writer, false, "2 Foot F (%.1f, %.1f)", foot.x, foot.y);
    bool between = lesson->foot >= 0 && lesson->foot <= 1;
    say(writer, false, "  is %s the segment%s", between ? "on" : "off",
        !between && lesson->hit.target.kind == HIT_END ? ": use its end" : "");
}

static void say_round(Writer *writer, const Lesson *lesson)
{
    Peg round = lesson->round;
    writer->color = COLOR_LINE;
    say(writer, false, "1 Centre (%.1f, %.1f)", round.centre.x, round.centre.y);
    say_distance(writer, vec_distance(round.centre, lesson->centre), "both radii",
                 round.radius + lesson->hit.after.radius);
    writer->color = COLOR_FOOT;
    say(writer, false, "2 No foot: N joins the centres");
}

static void say_bounce(Writer *writer, const Lesson *lesson)
{
    const char *degree = writer->degree, *theta = writer->theta, *alpha = writer->alpha;
    double before = -vec_dot(lesson->incoming, lesson->normal) + 0.0;
    double after = vec_dot(lesson->outgoing, lesson->normal) + 0.0;
    double mirrored = wrapped(2 * lesson->theta - lesson->alpha, 360);
    writer->color = COLOR_BOUNCE;
    say(writer, false, "3 Contact C (%.1f, %.1f)", lesson->contact.x, lesson->contact.y);
    say(writer, false, "  normal N %.1f%s", heading_of(lesson->normal), degree);
    say(writer, true, "  incidence %.1f%s, reflection %.1f%s", lesson->incidence, degree,
        lesson->reflection, degree);
    say(writer, false, "  surface %s %.1f%s, in %s %.1f%s", theta, lesson->theta, degree, alpha,
        lesson->alpha, degree);
    const char *formula = *degree ? "2θ − α" : "2theta - alpha";
    if (fabs(after - before) <= 1e-9 * fabs(before)) {
        say(writer, true, "  out %s = %.1f%s", formula, lesson->heading, degree);
        return;
    }
    say(writer, true, "  out %.1f%s; %s = %.1f%s", lesson->heading, degree, formula, mirrored,
        degree);
    say(writer, false, "  They differ: normal speed %.3g", before);
    if (lesson->hit.target.kind == HIT_BALL)
        say(writer, false, "  becomes %.3g, as both balls move", after);
    else if (after > lesson->world->restitution * before * (1 + 1e-9))
        say(writer, false, "  becomes %.3g, the least bounce", after);
    else
        say(writer, false, "  becomes %.3g, by restitution %.3g", after,
            lesson->world->restitution);
}

void lesson_describe(const Lesson *lesson, bool symbols, LessonText *text)
{
    Writer writer = {text, COLOR_UNSET, symbols ? "°" : "", symbols ? "θ" : "theta",
                     symbols ? "α" : "alpha"};
    text->count = 0;
    say_title(&writer, lesson);
    if (lesson->has_line)
        say_line(&writer, lesson);
    else
        say_round(&writer, lesson);
    say_bounce(&writer, lesson);
    writer.color = COLOR_UNSET;
    say(&writer, false,
        symbols ? "Headings: 0° to 360° from +x," : "Headings: 0 to 360 degrees from +x,");
    say(&writer, false, "clockwise, because y points down");
}
