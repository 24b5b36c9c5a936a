#include "scene/save.h"

#include <stdlib.h>
#include <string.h>

#include "scene/parse.h"
#include "scene/write.h"
#include "sim/memory.h"

enum { LAW_COUNT = 4 };

typedef struct {
    const char *word;
    NumberText value;
} Law;

typedef struct {
    FILE *out;
    const Scene *stated, *made; /* what the text says, and what it must say */
    bool painted;
    const char *newline;
    Law laws[LAW_COUNT]; /* those that differ */
    int law_count;
    uint32_t ball; /* the first that has yet to be written */
} Saver;

static void find_changed_laws(Saver *saver)
{
    Law laws[2][LAW_COUNT];
    for (int i = 0; i < 2; i++) {
        const Scene *scene = i ? saver->made : saver->stated;
        laws[i][0] = (Law){"gravity", number_format(scene->world.gravity)};
        laws[i][1] = (Law){"restitution", number_format(scene->world.restitution)};
        laws[i][2] = (Law){"trail", number_format(scene->trail)};
        laws[i][3] = scene->world.collide ? (Law){"collide", {"on"}} : (Law){"collide", {"off"}};
    }
    for (int i = 0; i < LAW_COUNT; i++)
        if (strcmp(laws[0][i].value.text, laws[1][i].value.text) != 0)
            saver->laws[saver->law_count++] = laws[1][i];
}

static bool states_changed_law(const Saver *saver, Span line)
{
    char *clean = memory_zeroed(line.length + 1, 1);
    const char *rest = clean;
    words_clean_line(line, 0, clean, &(Problem){0});
    Span word = words_take(&rest);
    bool changed = false;
    for (int i = 0; i < saver->law_count; i++)
        changed |= words_match(word, saver->laws[i].word);
    free(clean);
    return changed;
}

static Look look_to_write(const Saver *saver, uint32_t ball)
{
    Look look = saver->made->looks[ball];
    if (!saver->painted && ball < saver->stated->world.ball_count &&
        saver->stated->looks[ball].color == COLOR_UNSET)
        look.color = COLOR_UNSET;
    return look;
}

static bool ball_is_as_stated(const Saver *saver, uint32_t index)
{
    if (index >= saver->made->world.ball_count)
        return false;
    const Ball *a = &saver->stated->world.balls[index], *b = &saver->made->world.balls[index];
    Look stated = saver->stated->looks[index], made = look_to_write(saver, index);
    return vec_equal(a->pos, b->pos) && vec_equal(a->vel, b->vel) && a->radius == b->radius &&
           a->mass == b->mass && stated.color == made.color &&
           (stated.trail == made.trail || (isnan(stated.trail) && isnan(made.trail)));
}

static void write_balls_up_to(Saver *saver, uint32_t end)
{
    for (; saver->ball < end && saver->ball < saver->made->world.ball_count; saver->ball++) {
        Look look = look_to_write(saver, saver->ball);
        scene_write_ball(saver->out, &saver->made->world.balls[saver->ball], &look);
        fputs(saver->newline, saver->out);
    }
}

static void save_line(Saver *saver, Span line, uint32_t number)
{
    const Scene *stated = saver->stated;
    bool overruled = saver->law_count > 0 && states_changed_law(saver, line);
    uint32_t end = saver->ball;
    for (; end < stated->world.ball_count && stated->looks[end].line == number; end++)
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
    for (int i = 0; i < saver->law_count; i++)
        fprintf(saver->out, "%s %s%s", saver->laws[i].word, saver->laws[i].value.text,
                saver->newline);
    write_balls_up_to(saver, world->ball_count);
    for (uint32_t i = saver->stated->world.wall_count; i < world->wall_count; i++) {
        scene_write_wall(saver->out, world->walls[i]);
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
    find_changed_laws(&saver);
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (rest.length >= mark && memcmp(rest.start, BYTE_ORDER_MARK, mark) == 0) {
        fputs(BYTE_ORDER_MARK, out); /* it must stay first, even if its line becomes a comment */
        rest = (Span){rest.start + mark, rest.length - mark};
    }
    uint32_t number = 0;
    for (Span line; words_take_line(&rest, &line);)
        save_line(&saver, line, ++number);
    save_new_things(&saver);
    scene_free(&stated);
}
