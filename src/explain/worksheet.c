/* The sheets of a puzzle: its question, the aim, and what came of a shot. */
#include <inttypes.h>
#include <stdlib.h>

#include "explain/sheet.h"
#include "sim/puzzle.h"

/* With more shapes, labels would hide the puzzle, and only the goals get them. */
enum { MOST_LABELLED = 12, MISS_SAMPLES = 20000 };

/* In usual dots: how far a label stands from its point, each way. */
#define LABEL_OFFSET ((Vec){11, 4.5})

/* Likewise: what an image of the goal and its label need. */
#define IMAGE_ROOM ((Vec){36, 14})

static void label_point(Sheet *sheet, const World *world, Vec point, Vec way, double radius,
                        const char *name)
{
    double dot = sheet->dot;
    Vec at = {point.x + way.x * LABEL_OFFSET.x * dot,
              point.y + way.y * (LABEL_OFFSET.y * dot + radius)};
    if (!box_holds(box_grow(world_box(world), -dot / 2), point) && !name[0])
        return;
    sheet_label(
        sheet, at, STEP_NONE,
        phrase(radius > 0 ? "%s(%g, %g) r=%g" : "%s(%g, %g)", name, point.x, point.y, radius).text);
    Box subject = box_around(point, radius + dot);
    sheet->marks[sheet->mark_count - 1].outline.line = (Segment){subject.low, subject.high};
}

static Vec above_or_below(const World *world, Vec point)
{
    return (Vec){0, point.y > 0.8 * world->size.y ? -1 : 1};
}

static void label_shape(Sheet *sheet, const World *world, uint32_t index)
{
    const Body *body = world_body_of(world, index);
    Outline outline = world_outline_at(world, index, instant_at(0));
    const char *name = body->is_goal ? "G " : "";
    Vec along = vec_unit(vec_sub(outline.line.b, outline.line.a)),
        way = fabs(along.y) > 0.3 ? (Vec){0, copysign(1, along.y)} : along;
    Box inside = box_grow(world_box(world), -sheet->dot / 2);
    /* A wall that starts at an edge may end at a gap, which a label beyond its end would fill. */
    if (!box_holds(inside, outline.line.a) || !box_holds(inside, outline.line.b))
        way = way.x != 0 ? (Vec){-0.8 * way.x, 1} : (Vec){1, 0};
    if (outline.filled) {
        label_point(sheet, world, outline.centre, above_or_below(world, outline.centre),
                    outline.half_axes.x, name);
    } else if (outline.curved) {
        sheet_label(sheet, outline.centre, STEP_NONE, "+");
        sheet_label(sheet, vec_step(outline.centre, (Vec){0, -LABEL_OFFSET.y}, sheet->dot),
                    STEP_NONE,
                    phrase(outline.half_axes.x == outline.half_axes.y ? "%s(%g, %g) r=%g"
                                                                      : "%s(%g, %g) %g by %g",
                           name, outline.centre.x, outline.centre.y, outline.half_axes.x,
                           outline.half_axes.y)
                        .text);
    } else {
        if (index == body->first && (body->count == 1 || !world_chain_is_closed(world, body)))
            label_point(sheet, world, outline.line.a, vec_scale(way, -1), 0, name);
        label_point(sheet, world, outline.line.b, way, 0, name);
    }
}

static Sheet begin_sheet(const Scene *scene)
{
    const World *world = &scene->world;
    const Level *level = &scene->level;
    Sheet sheet = {.dot = usual_dot(world->size), .bounds = world_box(world)};
    uint32_t allowed = world->puzzle.allowed;
    Phrase title = level->number ? phrase("Level %u, seed %" PRIu64 ". %s. ", level->number,
                                          world->seed, level->title)
                                 : (Phrase){""};
    sheet_say(&sheet, true, allowed ? "%sReach G in at most %s." : "%sReach G with no bounce.",
              title.text, counted(allowed, "bounce").text);
    return sheet;
}

static void label_points(Sheet *sheet, const World *world, bool has_room)
{
    label_point(sheet, world, world->balls->pos, above_or_below(world, world->balls->pos),
                world->balls->radius, "B ");
    for (uint32_t i = 0, goals = 0; i < world->shape_count && goals < MOST_LABELLED; i++) {
        goals += world_body_of(world, i)->is_goal;
        if ((has_room && world->shape_count <= MOST_LABELLED) || world_body_of(world, i)->is_goal)
            label_shape(sheet, world, i);
    }
}

Sheet sheet_of_question(const Scene *scene)
{
    Sheet sheet = begin_sheet(scene);
    label_points(&sheet, &scene->world, true);
    sheet_add_axes(&sheet, scene->world.size, true);
    sheet_say(&sheet, true, "Headings run clockwise from +x, in degrees, since y points down.");
    return sheet;
}

static void add_legs(Sheet *sheet, Shot shot, MarkKind kind, Step step)
{
    for (uint32_t i = 0; i < shot.count; i++)
        sheet_flight(sheet, kind, step, shot.legs[i].leg.flight, shot.legs[i].leg.span);
}

Sheet sheet_of_aim(const World *world, double degrees)
{
    Sheet sheet = {.dot = usual_dot(world->size), .bounds = world_box(world)};
    Shot shot = puzzle_try(world, degrees, true);
    add_legs(&sheet, shot, MARK_PERPENDICULAR, STEP_LINE);
    free(shot.legs);
    return sheet;
}

/* The least gap between the ball's rim and a goal. */
static double miss_of(const World *world, Shot shot)
{
    double least = INFINITY;
    uint32_t steps = 1 + MISS_SAMPLES / (shot.count + 1);
    for (uint32_t goal = 0; goal < world->shape_count; goal++) {
        for (uint32_t i = 0; world_body_of(world, goal)->is_goal && i < shot.count * (steps + 1);
             i++) {
            const Leg *leg = &shot.legs[i / (steps + 1)].leg;
            double time = leg->span * (i % (steps + 1)) / steps;
            Shape shape = world_shape_at(world, goal, instant_at(leg->start + time));
            least = lesser(least, shape_nearest(&shape, flight_pos(&leg->flight, time)).distance -
                                      leg->radius);
        }
    }
    return least;
}

static double tenths(double value)
{
    return round(10 * value) / 10 + 0.0;
}

/* Reflects the goal in each wall, the last first. A mirror stands where the ball's centre turned.
 */
static Vec add_images(Sheet *sheet, const World *world, Shot shot)
{
    Vec image =
        world_body_centre(world, world_body_of(world, shot.legs[shot.count - 1].target.index));
    double dot = sheet->dot;
    for (uint32_t i = shot.count - 1; i-- > 0;) {
        Vec normal = shot.legs[i].normal, turn = shot.legs[i + 1].leg.flight.pos, before = image,
            foot = vec_step(image, normal, -vec_dot(vec_sub(image, turn), normal));
        image = vec_sub(vec_scale(foot, 2), before);
        sheet_line(sheet, MARK_EXTENSION, STEP_FOOT, before, image);
        sheet_mark(sheet, MARK_SOLID, STEP_FOOT, outline_circle(image, 3 * dot));
        sheet_line(sheet, MARK_EXTENSION, STEP_LINE, turn, foot);
        sheet_label(sheet, vec_step(image, (Vec){0, 8}, dot), STEP_FOOT,
                    phrase("G%.*s (%g, %g)", (int)(shot.count - 1 - i), "''''''''", tenths(image.x),
                           tenths(image.y))
                        .text);
        if (!box_holds(box_grow(world_box(world), -4 * dot), image))
            sheet->bounds = box_join(sheet->bounds, box_centred(image, vec_scale(IMAGE_ROOM, dot)));
        if (i + 2 < shot.count)
            continue;
        sheet_label(sheet, foot, STEP_FOOT, "F");
        sheet_say(sheet, false, "G's foot on the %smirror is F (%g, %g). G' = 2F - G = (%g, %g).",
                  i ? "last " : "", tenths(foot.x), tenths(foot.y), tenths(image.x),
                  tenths(image.y));
    }
    return image;
}

static void unfold(Sheet *sheet, const World *world, Shot shot, double degrees)
{
    Vec start = world->balls->pos, image = add_images(sheet, world, shot),
        way = vec_sub(image, start);
    sheet_line(sheet, MARK_NORMAL, STEP_LINE, start, image);
    double heading = tenths(fmod(vec_degrees(way) + 360, 360));
    Shot exact = puzzle_try(world, heading, false);
    free(exact.legs);
    sheet_say(sheet, false, "%s is (%g - %g, %g - %g) = (%g, %g) from B.",
              shot.count > 2   ? "The last image"
              : shot.count > 1 ? "G'"
                               : "G",
              tenths(image.x), start.x, tenths(image.y), start.y, tenths(way.x), tenths(way.y));
    sheet_say(sheet, false,
              exact.won ? "The heading to it is atan2(%g, %g) = %.1f."
                        : "The heading to it is atan2(%g, %g) = %.1f. That is blocked; %g gets by.",
              tenths(way.y), tenths(way.x), heading, degrees);
}

Sheet sheet_of_answer(const Scene *scene, double degrees)
{
    const World *world = &scene->world;
    Sheet sheet = begin_sheet(scene);
    Shot shot = puzzle_try(world, degrees, false);
    bool unfolds =
        shot.won && world->law.gravity == 0 &&
        !motion_moves(&world_body_of(world, shot.legs[shot.count - 1].target.index)->motion);
    for (uint32_t i = 0; i < shot.count; i++) {
        unfolds &= shot.legs[i].mirrored || i + 1 == shot.count;
        sheet.seconds = shot.legs[i].leg.start + shot.legs[i].leg.span;
    }
    double miss = shot.won ? 0 : miss_of(world, shot);
    if (shot.won)
        sheet_say(&sheet, true, "%g degrees won, with %s.", degrees,
                  counted(shot.bounces, "bounce").text);
    else
        sheet_say(&sheet, true,
                  miss < INFINITY ? "%g degrees missed by %.*f units." : "%g degrees missed.",
                  degrees, 1 + (miss < 0.1), miss);
    add_legs(&sheet, shot, MARK_SOLID, STEP_BOUNCE);
    sheet.path_marks = sheet.mark_count;
    if (unfolds)
        unfold(&sheet, world, shot, degrees);
    /* At a smaller scale, the diagram must stand for the whole picture. */
    bool is_wide =
        box_size(sheet.bounds).x + box_size(sheet.bounds).y > world->size.x + world->size.y;
    for (uint32_t i = 0; is_wide && i < EDGE_COUNT; i++)
        sheet_mark(&sheet, MARK_SOLID, STEP_AXES, (Outline){.line = world_edge(world, i)});
    for (uint32_t i = 0; is_wide && i < world->shape_count; i++)
        sheet_mark(&sheet, MARK_SOLID, STEP_NONE, world_outline_at(world, i, instant_at(0)));
    sheet_mark(&sheet, MARK_SOLID, STEP_BOUNCE,
               outline_circle(world->balls->pos, world->balls->radius));
    label_points(&sheet, world, !is_wide || shot.count == 2);
    if (!is_wide)
        sheet_add_axes(&sheet, world->size, true);
    free(shot.legs);
    return sheet;
}
