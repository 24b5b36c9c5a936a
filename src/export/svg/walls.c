#include "export/svg/walls.h"

#include <wchar.h>

#include "base/glyph.h"
#include "base/memory.h"
#include "export/svg/animation.h"
#include "sim/contact.h"
#include "sim/tap.h"

/* A swing is played as so many even steps, which stray by a thousandth of it. */
enum { STEPS_IN_PERIOD = 48, MOST_STEPS = 4096 };

/* Seconds in which a letter falls the height of the world. */
#define FALL_TIME 1.6

/* Seconds for which a bumper flashes. Past so many flashes, the file would grow too large. */
#define FLASH_TIME 0.15
enum { MOST_FLASHES = 2000 };

static void write_outline(const Svg *svg, Outline outline, Color ink, double dash)
{
    svg_open_outline(svg, outline);
    if (ink != COLOR_UNSET)
        fprintf(svg->out, " stroke=\"%s\"", svg_color(svg, ink).text);
    if (outline.filled)
        fprintf(svg->out, " fill=\"%s\"", svg_color(svg, ink).text);
    if (dash > 0)
        fprintf(svg->out, " stroke-dasharray=\"%.3g %.3g\"", dash * svg->pixel, 7 * svg->pixel);
    fputs("/>\n", svg->out);
}

static void open_walls(const Svg *svg, bool with_border)
{
    Vec size = svg->scene->world.size;
    fprintf(svg->out,
            "<g stroke=\"%s\" stroke-width=\"%.4g\" fill=\"none\" fill-opacity=\"0.15\">\n",
            svg_color(svg, COLOR_UNSET).text, 2.5 * svg->pixel);
    if (with_border && svg->scene->border)
        fprintf(svg->out, "<rect width=\"%.10g\" height=\"%.10g\" stroke=\"%s\"/>\n", size.x,
                size.y, svg_color(svg, COLOR_QUIET).text);
    for (uint32_t i = 0; with_border && i < svg->scene->world.tap_count; i++)
        if (tap_has_hood(&svg->scene->world.taps[i]))
            write_outline(svg, tap_hood(&svg->scene->world.taps[i]), TAP_INK, 0);
}

static void write_letter(const Svg *svg, uint32_t index)
{
    Letter letter = svg->scene->smash.letters[index];
    Vec cell = svg->scene->smash.cell, centre = svg->scene->world.shapes[index].peg.centre;
    ColorText colors[] = {letter.ink == COLOR_UNSET ? svg_color(svg, COLOR_UNSET)
                                                    : color_format(style_exact_rgb(letter.ink)),
                          color_format(letter.paper == COLOR_UNSET
                                           ? svg->theme.paper
                                           : style_exact_rgb(letter.paper))};
    if (letter.paper != COLOR_UNSET || letter.reversed)
        fprintf(svg->out,
                "<rect x=\"%.6g\" y=\"%.6g\" width=\"%.6g\" height=\"%.6g\" fill=\"%s\"/>\n",
                centre.x - letter.width * cell.x / 2, centre.y - cell.y / 2, letter.width * cell.x,
                cell.y, colors[!letter.reversed].text);
    svg_text(svg, (Vec){centre.x, centre.y + 0.3 * cell.y},
             wcwidth((wchar_t)glyph_character(letter.glyph)) > 0 ? glyph_text(letter.glyph).text
                                                                 : "?",
             colors[letter.reversed]);
}

/* Those that stand in `scene`; or with `guises`, all of them, each to fall at its time. */
static void write_letters(const Svg *svg, const Scene *scene, const Guise *guises)
{
    if (scene->smash.count == 0)
        return;
    fprintf(svg->out, "<g font-family=\"monospace\" font-size=\"%.4g\" text-anchor=\"middle\">\n",
            1.6 * scene->smash.cell.x / svg->pixel);
    for (uint32_t i = 0; i < scene->smash.count; i++) {
        bool falls = guises && guises[i].until < svg->duration;
        if (falls) {
            double end = lesser(guises[i].until + FALL_TIME, svg->duration),
                   share = (end - guises[i].until) / FALL_TIME;
            fprintf(svg->out,
                    "<g class=\"flying\"><animateTransform attributeName=\"transform\" "
                    "type=\"translate\" values=\"0;0;%.3g %.3g;0 %.3g\" "
                    "keyTimes=\"0;%.4g;%.4g;1\" calcMode=\"spline\" keySplines=\"0 0 1 1;.4 0 .7 "
                    ".3;0 0 1 1",
                    (dither_at((int)i, 0) - 0.5) * share * USUAL_HEIGHT / 2,
                    share * share * USUAL_HEIGHT, USUAL_HEIGHT, guises[i].until / svg->duration,
                    end / svg->duration);
            svg_end_loop(svg);
        }
        if (!scene->world.bodies[i].gone)
            write_letter(svg, i);
        fputs(falls ? "</g>\n" : "", svg->out);
    }
    fputs("</g>\n", svg->out);
}

/* Where it is at `now`, or with NULL where it was stated. What a ball may pass is dashed, a warp's
 * exit is dotted, and a brick that can be claimed is filled. */
static void write_body(const Svg *svg, const Scene *scene, uint32_t index, const Instant *now,
                       Color ink)
{
    const Body *body = &scene->world.bodies[index];
    const Shape *stated = &scene->world.shapes[body->first];
    bool filled = body->claims && body->count > 2 && world_chain_is_closed(&scene->world, body);
    if (filled)
        fprintf(svg->out, "<path stroke=\"none\" fill-opacity=\"0.45\" fill=\"%s\" d=\"",
                svg_color(svg, ink).text);
    for (uint32_t i = 0; i < body->count; i++) {
        Outline outline = now ? world_outline_at(&scene->world, body->first + i, *now)
                              : shape_outline(&stated[i]);
        if (filled)
            svg_point(svg, i ? 'L' : 'M', outline.line.a);
        else
            write_outline(svg, outline, ink, body->group || body_warps(body) ? 7 : 0);
        if (!filled && body_warps(body))
            write_outline(svg, outline_shifted(outline, body->warp), ink, 0.01);
    }
    fputs(filled ? "\"/>\n" : "", svg->out);
}

static bool may_change(const Body *body)
{
    return motion_moves(&body->motion) || body->claims || body->twins > 0;
}

void svg_walls(const Svg *svg, const Scene *scene, Instant now, bool only_changing)
{
    if (!only_changing)
        write_letters(svg, scene, NULL);
    open_walls(svg, !only_changing);
    for (uint32_t i = scene->smash.count; i < scene->world.body_count; i++)
        if (!scene->world.bodies[i].gone &&
            (!only_changing || may_change(&svg->scene->world.bodies[i])))
            write_body(svg, scene, i, &now, scene_shape_ink(scene, scene->world.bodies[i].first));
    fputs("</g>\n", svg->out);
}

/* The body's shift, or else its turn. Both hold still from the world's `stop` on. */
static void write_transform(const Svg *svg, const Motion *motion, bool shift)
{
    double until = lesser(svg->duration, svg->scene->world.ended);
    int steps = shift && motion->period != 0
                    ? (int)clamp(STEPS_IN_PERIOD * until / motion->period, 1, MOST_STEPS)
                    : 1;
    fprintf(svg->out,
            "<animateTransform attributeName=\"transform\" additive=\"sum\" type=\"%s\" values=\"",
            shift ? "translate" : "rotate");
    for (int i = 0; i <= steps + 1; i++) {
        double time = until * int_min(i, steps) / steps;
        Vec point =
            shift ? motion_shift(motion, motion_pose(motion, instant_at(time))) : motion->pivot;
        fputs(i ? ";" : "", svg->out);
        if (!shift)
            fprintf(svg->out, "%.9g ", motion->turned + motion->spin * time);
        fprintf(svg->out, "%.6g %.6g", point.x, point.y);
    }
    fputs("\" keyTimes=\"", svg->out);
    for (int i = 0; i <= steps; i++)
        fprintf(svg->out, "%.6g;", until / svg->duration * i / steps);
    fputc('1', svg->out);
    svg_end_loop(svg);
}

void guises_begin(Guises *guises, const Scene *scene)
{
    for (uint32_t i = 0; i < scene->world.body_count; i++)
        APPEND(
            guises->items, guises->count,
            (Guise){i, scene_shape_ink(scene, scene->world.bodies[i].first), 0, INFINITY, false});
}

void guises_hear(Guises *guises, const Scene *scene, const Collision *collision)
{
    if (!contact_is_shape(collision->target) && collision->fate != FATE_BREAKS_TARGET)
        return;
    uint32_t body = scene->world.shapes[collision->target.index].body;
    double now = collision->after.since.seconds;
    Guise last = guises->items[body];
    Color color = scene_shape_ink(scene, scene->world.bodies[body].first);
    last.until = now;
    if (collision->fate == FATE_BREAKS_TARGET) {
        last.breaks = true;
        guises->items[body] = last;
    } else if (color != last.color) {
        APPEND(guises->items, guises->count, last);
        guises->items[body] = (Guise){body, color, now, INFINITY, false};
    } else if (scene->world.bodies[body].kick != 0 && guises->count < MOST_FLASHES) {
        APPEND(guises->items, guises->count,
               (Guise){body, COLOR_UNSET, now, now + FLASH_TIME, false});
    }
}

void svg_animate_walls(const Svg *svg, const Guises *guises)
{
    const World *world = &svg->scene->world;
    write_letters(svg, svg->scene, guises->items);
    open_walls(svg, true);
    for (uint32_t i = svg->scene->smash.count; i < guises->count; i++) {
        Guise guise = guises->items[i];
        const Body *body = &world->bodies[guise.body];
        bool moves = motion_moves(&body->motion),
             changes = may_change(body) || guise.until < INFINITY;
        if (changes)
            fprintf(svg->out, "<g class=\"flying\"%s>\n",
                    guise.from > 0 ? " visibility=\"hidden\"" : "");
        if (moves) {
            write_transform(svg, &body->motion, true);
            write_transform(svg, &body->motion, false);
        }
        svg_animate_life(svg, guise.from, guise.until);
        write_body(svg, svg->scene, guise.body, moves ? NULL : &(Instant){0}, guise.color);
        if (guise.breaks)
            svg_animate_burst(svg, world_body_centre(world, body), svg_color(svg, guise.color),
                              guise.until);
        fputs(changes ? "</g>\n" : "", svg->out);
    }
    fputs("</g>\n", svg->out);
}
