#include "scene/save.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "scene/parse.h"
#include "scene/setup.h"
#include "scene/write.h"

typedef struct {
    FILE *out;
    const Scene *stated, *made; /* what the text says, and what it must say */
    bool painted, keeps_fills;
    const char *newline;
    uint32_t stated_ball, ball, body, tap; /* of each, the first that has yet to be passed */
} Saver;

static bool states_changed_setting(const Saver *saver, Span line)
{
    char *clean = memory_zeroed(line.length + 1, 1);
    const char *rest = clean;
    lexer_clean_line(line, 0, clean, &(Problem){0});
    Span word = lexer_take(&rest);
    const Setting *setting = setting_find(word);
    bool is_seed = lexer_match(word, "seed");
    free(clean);
    if (is_seed)
        return saver->stated->world.seed != saver->made->world.seed;
    return setting && setting_differs(setting, saver->stated, saver->made);
}

static BallStyle style_to_write(const Saver *saver, uint32_t ball)
{
    BallStyle style = saver->made->styles[ball];
    if (!saver->painted && style.own_color == COLOR_UNSET && style.line != 0)
        style.color = COLOR_UNSET;
    return style;
}

/* Whether a ball of the made scene is the text's ball `index`, or an earlier one. */
static bool comes_by(const Saver *saver, uint32_t ball, uint32_t index)
{
    if (ball >= saver->made->world.ball_count)
        return false;
    Name name = saver->made->styles[ball].name;
    return name.origin == NAMED_BY_SCENE && name.number <= index + 1;
}

static bool ball_is_as_stated(const Saver *saver, uint32_t ball, uint32_t index)
{
    if (!comes_by(saver, ball, index))
        return false;
    const Ball *a = &saver->stated->world.balls[index], *b = &saver->made->world.balls[ball];
    BallStyle stated = saver->stated->styles[index], made = style_to_write(saver, ball);
    bool flies_alike = stated.filled
                           ? saver->keeps_fills && fabs(vec_length(b->vel) - vec_length(a->vel)) <=
                                                       1e-12 * vec_length(a->vel)
                           : vec_equal(a->pos, b->pos) && vec_equal(a->vel, b->vel);
    return flies_alike && a->radius == b->radius && a->mass == b->mass &&
           stated.color == made.color && number_same(stated.trail, made.trail);
}

static bool tap_is_as_stated(const Saver *saver, uint32_t index)
{
    const Tap *a = &saver->stated->world.taps[index], *b = &saver->made->world.taps[index];
    return a->radius == b->radius && a->speed == b->speed &&
           scene_painted_color(saver->made) == COLOR_UNSET &&
           number_same(saver->stated->tap_styles[index].trail,
                       saver->made->tap_styles[index].trail);
}

static void write_next_ball(Saver *saver)
{
    BallStyle style = style_to_write(saver, saver->ball);
    scene_write_ball(saver->out, saver->made, &saver->made->world.balls[saver->ball++], &style);
    fputs(saver->newline, saver->out);
}

static void save_line(Saver *saver, Span line, uint32_t number)
{
    const Scene *stated = saver->stated;
    bool overruled = states_changed_setting(saver, line);
    uint32_t balls = 0;
    for (; saver->stated_ball < stated->world.ball_count &&
           stated->styles[saver->stated_ball].line == number;
         saver->stated_ball++)
        overruled |= !ball_is_as_stated(saver, saver->ball + balls++, saver->stated_ball);
    bool has_body =
        saver->body < stated->world.body_count && stated->body_styles[saver->body].line == number;
    const Body *body = has_body ? &saver->made->world.bodies[saver->body] : NULL;
    overruled |=
        body && (body->gone || body->motion.spin != stated->world.bodies[saver->body].motion.spin);

    bool has_tap =
        saver->tap < stated->world.tap_count && stated->tap_styles[saver->tap].line == number;
    overruled |= has_tap && !tap_is_as_stated(saver, saver->tap);

    fputs(overruled ? "# was: " : "", saver->out);
    fwrite(line.start, 1, line.length, saver->out);
    fputs(saver->newline, saver->out);
    while (overruled && balls > 0 && comes_by(saver, saver->ball, saver->stated_ball - 1))
        write_next_ball(saver);
    if (overruled && has_body)
        scene_write_body(saver->out, saver->made, saver->body, instant_at(0), saver->newline);
    if (overruled && has_tap) {
        scene_write_tap(saver->out, saver->made, saver->tap, instant_at(0));
        fputs(saver->newline, saver->out);
    }
    saver->tap += has_tap;
    saver->ball += overruled ? 0 : balls;
    saver->body += has_body;
}

static bool needs_seed(const Saver *saver)
{
    const Scene *stated = saver->stated;
    if (stated->states_seed)
        return stated->world.seed != saver->made->world.seed;
    bool by_chance = stated->by_chance;
    for (uint32_t i = 0; i < saver->made->world.ball_count; i++)
        by_chance |= style_to_write(saver, i).color == COLOR_UNSET;
    return by_chance;
}

static void save_new_things(Saver *saver)
{
    const World *world = &saver->made->world;
    if (needs_seed(saver))
        fprintf(saver->out, "seed %" PRIu64 "%s", saver->made->world.seed, saver->newline);
    scene_write_settings(saver->out, saver->made, saver->stated, saver->newline);
    while (saver->ball < world->ball_count)
        write_next_ball(saver);
    if (world->ball_count + world->tap_count == 0 &&
        (saver->stated->world.ball_count > 0 || saver->stated->fill_count == 0))
        fprintf(saver->out, NO_BALLS "%s", saver->newline);
    for (; saver->body < world->body_count; saver->body++)
        scene_write_body(saver->out, saver->made, saver->body, instant_at(0), saver->newline);
}

static void save_lines(Saver *saver, Span rest)
{
    saver->newline = memchr(rest.start, '\r', rest.length) ? "\r\n" : "\n";
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (rest.length >= mark && memcmp(rest.start, BYTE_ORDER_MARK, mark) == 0) {
        fputs(BYTE_ORDER_MARK,
              saver->out); /* it must stay first, even if its line becomes a comment */
        rest = (Span){rest.start + mark, rest.length - mark};
    }
    uint32_t number = 0;
    for (Span line; lexer_take_line(&rest, &line);)
        save_line(saver, line, ++number);
    save_new_things(saver);
}

static Span text_of(const Scene *made, const Source *source, bool painted, bool keeps_fills)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = memory_checked(open_memstream(&text, &length));
    Scene stated = scene_new();
    if (source->builtin || !scene_parse(&stated, source->text, &(Problem){0}))
        scene_write(out, made, instant_at(0));
    else
        save_lines(&(Saver){.out = out,
                            .stated = &stated,
                            .made = made,
                            .painted = painted,
                            .keeps_fills = keeps_fills},
                   source->text);
    scene_free(&stated);
    fclose(out);
    return (Span){memory_checked(text), length};
}

/* The balls that the scene would open with if its fills were saved as fills, or NULL if it would
 * not. The caller frees them. */
static Ball *balls_with_fills_kept(const Scene *made, const Source *source, bool painted)
{
    if (source->builtin || made->fill_count == 0)
        return NULL;
    Source saved = {.text = text_of(made, source, painted, true)};
    SceneWishes none = scene_wishes_new();
    Scene opened;
    Ball *balls = NULL;
    if (scene_setup(&opened, &saved, &none, &(Problem){0}) &&
        opened.world.ball_count == made->world.ball_count)
        balls = memory_copy(opened.world.balls, made->world.ball_count, sizeof(Ball));
    scene_free(&opened);
    source_free(&saved);
    return balls;
}

void scene_refill(Scene *made, const Source *source)
{
    Ball *balls = balls_with_fills_kept(made, source, false);
    if (balls)
        memcpy(made->world.balls, balls, made->world.ball_count * sizeof(Ball));
    free(balls);
}

Span scene_save(const Scene *made, const Source *source, bool painted)
{
    Ball *balls = balls_with_fills_kept(made, source, painted);
    bool keeps_fills = balls != NULL;
    for (uint32_t i = 0; keeps_fills && i < made->world.ball_count; i++)
        keeps_fills = vec_equal(balls[i].pos, made->world.balls[i].pos) &&
                      vec_equal(balls[i].vel, made->world.balls[i].vel);
    free(balls);
    return text_of(made, source, painted, keeps_fills);
}
