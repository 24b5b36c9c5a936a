#include "scene/result.h"

#include <stdlib.h>

#include "base/memory.h"
#include "scene/label.h"

void result_note_finisher(Scene *scene, const Collision *end)
{
    if (scene->arrivals++ >= MOST_BALLS)
        return;
    Color color = scene->styles[end->ball].color;
    APPEND(scene->finishers, scene->finisher_count,
           (Finisher){scene->world.numbers[end->ball], scene->styles[end->ball].label,
                      color == COLOR_SPEED ? COLOR_UNSET : color, end->after.since.seconds});
}

static int best_first(const void *left, const void *right)
{
    const Score *a = left, *b = right;
    return (a->shapes != b->shapes ? a->shapes > b->shapes : a->group < b->group) ? -1 : 1;
}

uint32_t result_scores(const Scene *scene, Score scores[MOST_GROUPS])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < scene->group_count; i++)
        scores[i] = (Score){i + 1, 0, COLOR_UNSET};
    for (uint32_t i = 0; i < scene->world.body_count && scene->group_count > 0; i++) {
        const Body *body = &scene->world.bodies[i];
        count = body->claims ? scene->group_count : count;
        if (body->claims && body->group && !body->gone && scores[body->group - 1].shapes++ == 0)
            scores[body->group - 1].color = scene->body_styles[i].color;
    }
    qsort(scores, count, sizeof *scores, best_first);
    return count;
}

void result_write(FILE *out, const Scene *scene)
{
    Score scores[MOST_GROUPS];
    if (world_is_puzzle(&scene->world)) {
        fputs(scene->world.puzzle.state == PUZZLE_WON ? "won\n" : "lost\n", out);
        return;
    }
    for (uint32_t i = 0; i < scene->finisher_count; i++) {
        if (scene->finishers[i].label)
            fprintf(out, "%s\n", label_text(scene, scene->finishers[i].label));
        else
            fprintf(out, "%u\n", scene->finishers[i].number);
    }
    for (uint32_t i = 0, count = scene->finisher_count ? 0 : result_scores(scene, scores);
         i < count; i++)
        fprintf(out, "%s\n", scene_group_name(scene, scores[i].group));
}
