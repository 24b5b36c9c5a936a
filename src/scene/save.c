#include "scene/save.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "scene/parse.h"
#include "scene/write.h"

typedef struct {
    FILE *out;
    const Scene *stated, *made; /* what the text says, and what it must say */
    bool painted;
    const char *newline;
    uint32_t ball; /* the first that has yet to be written */
} Saver;

static bool states_changed_setting(const Saver *saver, Span line)
{
    char *clean = memory_zeroed(line.length + 1, 1);
    const char *rest = clean;
    lexer_clean_line(line, 0, clean, &(Problem){0});
    const Setting *setting = setting_find(lexer_take(&rest));
    free(clean);
    return setting && setting_differs(setting, saver->stated, saver->made);
}

static BallStyle style_to_write(const Saver *saver, uint32_t ball)
{
    BallStyle style = saver->made->styles[ball];
    if (!saver->painted && ball < saver->stated->world.ball_count &&
        saver->stated->styles[ball].color == COLOR_UNSET)
        style.color = COLOR_UNSET;
    return style;
}

static bool ball_is_as_stated(const Saver *saver, uint32_t index)
{
    if (index >= saver->made->world.ball_count)
        return false;
    const Ball *a = &saver->stated->world.balls[index], *b = &saver->made->world.balls[index];
    BallStyle stated = saver->stated->styles[index], made = style_to_write(saver, index);
    bool flies_alike =
        stated.filled ? fabs(vec_length(b->vel) - vec_length(a->vel)) <= 1e-12 * vec_length(a->vel)
                      : vec_equal(a->pos, b->pos) && vec_equal(a->vel, b->vel);
    return flies_alike && a->radius == b->radius && a->mass == b->mass &&
           stated.color == made.color && number_same(stated.trail, made.trail);
}

static void write_balls_up_to(Saver *saver, uint32_t end)
{
    for (; saver->ball < end && saver->ball < saver->made->world.ball_count; saver->ball++) {
        BallStyle style = style_to_write(saver, saver->ball);
        scene_write_ball(saver->out, &saver->made->world.balls[saver->ball], &style);
        fputs(saver->newline, saver->out);
    }
}

static void save_line(Saver *saver, Span line, uint32_t number)
{
    const Scene *stated = saver->stated;
    bool overruled = states_changed_setting(saver, line);
    uint32_t end = saver->ball;
    for (; end < stated->world.ball_count && stated->styles[end].line == number; end++)
        overruled |= !ball_is_as_stated(saver, end);

    fputs(overruled ? "# was: " : "", saver->out);
    fwrite(line.start, 1, line.length, saver->out);
    fputs(saver->newline, saver->out);
    if (overruled)
        write_balls_up_to(saver, end);
    saver->ball = end;
}

static void save_new_things(Saver *saver)
{
    const World *world = &saver->made->world;
    scene_write_settings(saver->out, saver->made, saver->stated, saver->newline);
    write_balls_up_to(saver, world->ball_count);
    for (uint32_t i = saver->stated->world.shape_count; i < world->shape_count; i++) {
        scene_write_shape(saver->out, world->shapes[i]);
        scene_write_color(saver->out, scene_shape_color(saver->made, i));
        fputs(saver->newline, saver->out);
    }
}

void scene_save(FILE *out, const Scene *made, const Source *source, bool painted)
{
    Scene stated = scene_new();
    Span rest = source->text;
    if (source->builtin || !scene_parse(&stated, rest, &(Problem){0})) {
        scene_write(out, made, instant_at(0));
        scene_free(&stated);
        return;
    }
    Saver saver = {.out = out, .stated = &stated, .made = made, .painted = painted};
    saver.newline = memchr(rest.start, '\r', rest.length) ? "\r\n" : "\n";
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (rest.length >= mark && memcmp(rest.start, BYTE_ORDER_MARK, mark) == 0) {
        fputs(BYTE_ORDER_MARK, out); /* it must stay first, even if its line becomes a comment */
        rest = (Span){rest.start + mark, rest.length - mark};
    }
    uint32_t number = 0;
    for (Span line; lexer_take_line(&rest, &line);)
        save_line(&saver, line, ++number);
    save_new_things(&saver);
    scene_free(&stated);
}
