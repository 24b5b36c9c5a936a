#include "view/labels.h"

#include <stdlib.h>

#include "base/memory.h"
#include "scene/letters/font.h"
#include "view/text.h"

/* What shows of a long name that has no room. */
enum { CROWDED_COLUMNS = 8 };

typedef struct {
    uint32_t ball;
    Vec pos;
    double progress;
} Runner;

Phrase label_shown(const Canvas *canvas, const Scene *scene, uint32_t label, int columns)
{
    Phrase shown;
    char *end = shown.text;
    for (const char *text = label_text(scene, label); *text;) {
        wchar_t character = text_take_character(&text);
        FontGlyph plain;
        if (wcwidth(character) == 0 && !text_is_accent(canvas, character))
            continue;
        if (wcwidth(character) != 0 && !text_can_show(canvas, (uint32_t)character))
            character =
                font_find(character, &plain) && plain.shape <= '~' - ' ' ? ' ' + plain.shape : '?';
        if ((columns -= wcwidth(character)) < 0)
            break;
        end += wcrtomb(end, character, &(mbstate_t){0});
    }
    *end = '\0';
    return shown;
}

static int leader_first(const void *left, const void *right)
{
    const Runner *a = left, *b = right;
    return (a->progress != b->progress ? a->progress > b->progress : a->ball < b->ball) ? -1 : 1;
}

static bool put_label(Canvas *canvas, const Scene *scene, Runner runner, int columns)
{
    const BallStyle *style = &scene->styles[runner.ball];
    Phrase label = label_shown(canvas, scene, style->label, int_min(columns, canvas->view.columns));
    return text_put_beside(canvas, box_around(runner.pos, scene->world.balls[runner.ball].radius),
                           label.text, style->color == COLOR_SPEED ? COLOR_UNSET : style->color,
                           false);
}

/* The leader has been through the most warps, and then fallen the furthest. */
void labels_draw(Canvas *canvas, const Scene *scene, Instant now)
{
    const World *world = &scene->world;
    if (scene->label_bytes == 0)
        return;
    Runner *runners = memory_zeroed(world->ball_count, sizeof *runners);
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Vec pos = world_ball_at(world, i, now).pos;
        if (scene->styles[i].label)
            runners[count++] = (Runner){i, pos,
                                        scene->styles[i].warps +
                                            copysign(pos.y / world->size.y, world->law.gravity)};
    }
    qsort(runners, count, sizeof *runners, leader_first);
    for (uint32_t i = 0; i < count; i++)
        if (!put_label(canvas, scene, runners[i], LABEL_COLUMNS))
            put_label(canvas, scene, runners[i], CROWDED_COLUMNS);
    free(runners);
}
