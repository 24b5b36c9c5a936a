#include "explain/score.h"

#include <inttypes.h>
#include <stdio.h>

#include "scene/result.h"
#include "view/debris.h"
#include "view/labels.h"
#include "view/text.h"

/* The groups keep their places in the line, so that it is easy to follow. */
static void draw_groups(Canvas *canvas, const Scene *scene, double now, int row)
{
    Score scores[MOST_GROUPS];
    char parts[MOST_GROUPS + 1][GROUP_NAME_SIZE + 16] = {""};
    Color colors[MOST_GROUPS + 1] = {COLOR_UNSET};
    uint32_t count = result_scores(scene, scores);
    if (count > 0 && now < scene->world.stop && scene->world.stop < 1e6)
        snprintf(parts[0], sizeof parts[0], " %2.0f s ", ceil(scene->world.stop - now));
    int width = text_width(canvas, parts[0]);
    for (const Score *score = scores; score < scores + count; score++) {
        snprintf(parts[score->group], sizeof parts[0], " %s %-3u ",
                 scene_group_name(scene, score->group), score->shapes);
        colors[score->group] = score->color;
        width += text_width(canvas, parts[score->group]);
    }
    Spot at = {int_max((canvas->view.columns - width) / 2, 0), row};
    for (uint32_t i = 0; i <= count; at.x += text_width(canvas, parts[i++]))
        text_put(canvas, at, parts[i], colors[i]);
}

static Phrase name_of(const Canvas *canvas, const Scene *scene, const Finisher *finisher,
                      int columns)
{
    return finisher->label ? label_shown(canvas, scene, finisher->label, columns)
                           : phrase("Ball %u", finisher->number);
}

/* In the lowest third of the right side, which a race's course leaves free. Once all are home it
 * may take the whole side. A list that is too long has a gap: after the first three while the
 * latest still come in, and in the end at its foot. */
static void draw_finishers(Canvas *canvas, const Scene *scene)
{
    enum { PLACE_COLUMNS = 3, PODIUM = 3 };
    const Viewport *view = &canvas->view;
    int width = int_clamp(view->columns / 5, 10, LABEL_COLUMNS + PLACE_COLUMNS),
        count = (int)scene->finisher_count,
        top = view->rows - int_clamp(scene->world.ball_count ? 0 : count,
                                     int_clamp(view->rows / 3, 1, 12), view->rows),
        rows = int_min(view->rows - top, count), gap = scene->world.ball_count ? PODIUM : rows - 1;
    for (int row = 0; row < rows; row++) {
        int place = row < gap ? row : count - rows + row;
        Phrase line =
            phrase(row == gap && rows < count ? "   ..." : "%2d %s", place + 1,
                   name_of(canvas, scene, &scene->finishers[place], width - PLACE_COLUMNS).text);
        Spot at = {view->last.x / CELL_DOTS_X + 1 - width, top + row};
        text_put_if_free(canvas, at, line.text, scene->finishers[place].color, false);
    }
}

static void put_before(Canvas *canvas, Spot *at, const char *text, Color color)
{
    at->x -= text_width(canvas, text);
    text_put(canvas, *at, text, color);
}

/* In the top right corner, or in the first row under the world if that is kept for text. While the
 * arrivals are few, a marble for each shows their order. Returns their first column. */
static int draw_counts(Canvas *canvas, const Scene *scene, bool counts_shots)
{
    enum { MOST_MARBLES = 6 };
    const World *world = &scene->world;
    const Viewport *view = &canvas->view;
    bool has_goal = false;
    for (uint32_t i = 0; i < world->body_count && world->has_effects; i++)
        has_goal |= world->bodies[i].is_goal && !world->bodies[i].gone;
    has_goal &= !world_is_puzzle(world) && scene->label_bytes == 0;
    Spot at = {view->columns, view->rows_kept ? view->rows - view->rows_kept : 0};
    if (has_goal)
        put_before(canvas, &at, phrase(" Arrived: %u ", scene->arrivals).text,
                   EFFECTS[EFFECT_GOAL].ink);
    bool has_marbles = has_goal && !view->colorless && scene->arrivals <= MOST_MARBLES;
    for (uint32_t i = has_marbles ? scene->arrivals : 0; i-- > 0;)
        put_before(canvas, &at, view->symbols ? " \u25cf" : " o", scene->finishers[i].color);
    if (counts_shots)
        put_before(canvas, &at, phrase(" Shots: %u ", scene->shots).text, COLOR_UNSET);
    return at.x;
}

int score_draw(Canvas *canvas, const Scene *scene, const Sim *sim, bool counts_shots)
{
    int row = canvas->view.first.y / CELL_DOTS_Y;
    if (scene->counter)
        text_put_centred(canvas, row++, phrase(" Collisions: %" PRIu64 " ", sim->collisions).text,
                         COLOR_UNSET);
    draw_groups(canvas, scene, sim->now.seconds, row);
    int counts_start = draw_counts(canvas, scene, counts_shots);
    if (scene->label_bytes > 0)
        draw_finishers(canvas, scene);
    labels_draw(canvas, scene, sim->now);
    return counts_start;
}

/* `color` is set to the winner's, if there is one. */
static Phrase verdict_of(const Canvas *canvas, const Scene *scene, uint64_t collisions,
                         Color *color)
{
    const World *world = &scene->world;
    Score scores[MOST_GROUPS] = {{0}};
    if (scene->finisher_count > 0) {
        const Finisher *first = scene->finishers;
        bool has_second = scene->finisher_count > 1;
        double seconds = has_second ? first[1].time - first->time : first->time;
        *color = first->color;
        return phrase("%s wins, %s %.*f s", name_of(canvas, scene, first, LABEL_COLUMNS).text,
                      has_second ? "by" : "in", seconds < 0.01 ? 4 : 1 + has_second, seconds);
    }
    if (result_scores(scene, scores) > 0 && scores[0].shapes > scores[1].shapes) {
        *color = scores->color;
        return phrase("%s wins, %u to %u", scene_group_name(scene, scores->group), scores[0].shapes,
                      scores[1].shapes);
    }
    if (scores->shapes > 0)
        return phrase("A draw, at %u each", scores->shapes);
    if (world->stop == STOP_CLEARED && world->ended == 0)
        return phrase("Cleared at once, since no shape has hits=, escape= or split=");
    if (world->stop < 0 && scene->shots > 0)
        return phrase("Cleared in %s", counted(scene->shots, "shot").text);
    return phrase("%s after %.1f s and %s",
                  world->stop == STOP_CLEARED ? "Cleared"
                  : world->stop < 0 ? (world->ball_count ? "One ball is left" : "No ball is left")
                                    : "Time is up",
                  world->ended, counted(collisions, "hit").text);
}

void score_draw_ending(Canvas *canvas, const Scene *scene, const Sim *sim, const char *advice)
{
    uint32_t label = scene->finisher_count > 0 ? scene->finishers->label : 0;
    Color color = COLOR_UNSET;
    Phrase verdict = verdict_of(canvas, scene, sim->collisions, &color);
    int width = int_max(text_width(canvas, verdict.text), text_width(canvas, advice)) + 4,
        row = canvas->view.rows / (label ? 2 : 4);
    debris_draw_fireworks(scene, sim->now.seconds, color, canvas);
    text_put_large(canvas, row - 1, label_text(scene, label), color);
    text_clear(canvas, (Spot){(canvas->view.columns - width) / 2, row - 1},
               (Size){width, advice[0] ? 4 : 3});
    text_put_centred(canvas, row, verdict.text, color);
    text_put_centred(canvas, row + 1, advice, COLOR_UNSET);
}
