#include "scene/palette.h"

#include "base/random.h"
#include "scene/lexer.h"

/* Most palettes are an arc of the colour wheel, in twelfths of a turn from red. */
static const struct {
    const char *name;
    double from, to;
} kinds[PALETTE_KINDS] = {
    [PALETTE_SCENE] = {"the scene's own", 0, 0}, [PALETTE_LIST] = {"your list", 0, 0},
    [PALETTE_RAINBOW] = {"rainbow", 0, 12},      [PALETTE_FIRE] = {"fire", 0, 2.2},
    [PALETTE_OCEAN] = {"ocean", 5, 8.3},         [PALETTE_FOREST] = {"forest", 2.3, 5.3},
    [PALETTE_NEON] = {"neon", 11, 5.5},          [PALETTE_SUNSET] = {"sunset", 13.8, 8.8},
    [PALETTE_SPEED] = {"speed", 0, 0},           [PALETTE_TERMINAL] = {"terminal", 0, 0},
    [PALETTE_RANDOM] = {"random", 0, 12},
};

#define PALETTE_NAMES "rainbow, fire, ocean, forest, neon, sunset, speed, terminal or random"

/* Turns of the colour wheel between the balls of one tap, so that a stream shows as a rainbow. */
#define STREAM_HUE_STEP 0.045

/* In twelfths of a turn: what rounding to a colour may move a hue by. */
#define HUE_SLACK 0.05

bool palette_parse(Palette *palette, const char *text, const char *word_for_it, Problem *problem)
{
    *palette = (Palette){.kind = PALETTE_LIST};
    const char *rest = text;
    Span first = lexer_take(&rest);
    bool alone = lexer_take(&rest).length == 0;
    for (PaletteKind kind = PALETTE_RAINBOW; kind < PALETTE_KINDS; kind++)
        if (alone && lexer_match(first, kinds[kind].name))
            palette->kind = kind;
    for (Span word; palette->kind == PALETTE_LIST && (word = lexer_take(&text)).length > 0;) {
        if (palette->count == PALETTE_MOST)
            return problem_in_options(problem, "%s: give at most 256 colours", word_for_it);
        if (!color_parse(word.start, word.length, &palette->colors[palette->count++]))
            return problem_in_options(problem,
                                      "%s: '%.*s' is not a colour; use " COLOR_SPELLINGS
                                      "; or just one of " PALETTE_NAMES,
                                      word_for_it, QUOTED(word));
    }
    return palette->kind != PALETTE_LIST || palette->count > 0 ||
           problem_in_options(problem, "%s '': give colours with commas between, or " PALETTE_NAMES,
                              word_for_it);
}

bool palette_equal(const Palette *a, const Palette *b)
{
    return a->kind == b->kind &&
           (a->kind != PALETTE_LIST ||
            (a->count == b->count && memcmp(a->colors, b->colors, a->count * sizeof(Color)) == 0));
}

void palette_write(FILE *out, const Palette *palette, const char *newline)
{
    fprintf(out, "palette %s", palette->kind == PALETTE_LIST ? "" : kinds[palette->kind].name);
    for (uint32_t i = 0; palette->kind == PALETTE_LIST && i < palette->count; i++)
        fprintf(out, "%s%s", i ? ", " : "", color_format(palette->colors[i]).text);
    fputs(newline, out);
}

const char *palette_next(Palette *palette)
{
    do
        palette->kind = (palette->kind + 1) % PALETTE_KINDS;
    while (palette->kind == PALETTE_LIST && palette->count == 0);
    return kinds[palette->kind].name;
}

static Color color_in(PaletteKind arc, double share)
{
    return color_wheel((kinds[arc].from + (kinds[arc].to - kinds[arc].from) * share) / WHEEL_HUES);
}

/* Of item `index` in a list or in the terminal's hues, or else so far along an arc. */
static Color color_in_order(const Palette *palette, uint32_t index, double share)
{
    static const uint8_t terminal_hues[] = {2, 5, 3, 4, 1, 6};
    if (palette->kind == PALETTE_LIST)
        return palette->colors[index % palette->count];
    if (palette->kind == PALETTE_TERMINAL)
        return color_numbered(terminal_hues[index % sizeof terminal_hues]);
    return color_in(palette->kind, share);
}

static bool palette_has(const Palette *palette, Color color)
{
    for (uint32_t i = 0; palette->kind == PALETTE_LIST && i < palette->count; i++)
        if (palette->colors[i] == color)
            return true;
    if (palette->kind == PALETTE_TERMINAL)
        return color_number(color) >= 1 && color_number(color) <= 6;
    double turns, from = lesser(kinds[palette->kind].from, kinds[palette->kind].to),
                  sweep = fabs(kinds[palette->kind].to - kinds[palette->kind].from);
    return sweep > 0 && color_find_hue(color, &turns) &&
           fmod(turns * WHEEL_HUES - from + WHEEL_HUES + HUE_SLACK, WHEEL_HUES) <=
               sweep + 2 * HUE_SLACK;
}

/* The colour that a ball has when no palette is in force. */
static Color own_color_of(const Scene *scene, const BallStyle *style)
{
    double chance = (style->poured ? 0 : scene->coloring.own_first_hue) + style->hue;
    return style->own_color != COLOR_UNSET ? style->own_color
           : scene->hues && !style->poured ? color_in(scene->hues, chance - floor(chance))
                                           : color_wheel(chance);
}

/* Groups go by the alphabet, since their numbers change when a scene is written and read. */
static Color color_of_group(const Scene *scene, uint32_t group)
{
    const Palette *palette = &scene->coloring.palette;
    uint32_t order = 0;
    for (uint32_t i = 1; i <= scene->group_count; i++)
        order += strcmp(scene_group_name(scene, i), scene_group_name(scene, group)) < 0;
    double share = (double)order / scene->group_count;
    return palette->kind == PALETTE_RANDOM || palette->kind == PALETTE_SPEED
               ? color_wheel(scene->coloring.first_hue + share)
               : color_in_order(palette, order, share);
}

static Color color_for(const Scene *scene, uint32_t ball)
{
    const Palette *palette = &scene->coloring.palette;
    const BallStyle *style = &scene->styles[ball];
    double chance = (style->poured ? 0 : scene->coloring.first_hue) + style->hue;
    uint32_t order = style->lot ? style->lot : scene->world.numbers[ball] - 1,
             group = scene->world.balls[ball].group;
    if (palette->kind == PALETTE_SCENE)
        return own_color_of(scene, style);
    if (palette->kind == PALETTE_SPEED)
        return COLOR_SPEED;
    if (group && scene->coloring.by_group)
        return color_of_group(scene, group);
    /* A dump with balls to come states its palette, and its balls must still go on in their
     * colours. Those of a built-in scene come from no dump. */
    if (scene->coloring.had_more && !style->poured && style->name.statement != NAME_BALLS &&
        palette_has(palette, style->own_color))
        return style->own_color;
    return palette->kind == PALETTE_RANDOM
               ? color_wheel(chance)
               : color_in_order(palette, order,
                                !style->poured && order < scene->coloring.ball_count
                                    ? (double)order / scene->coloring.ball_count
                                    : chance - floor(chance));
}

/* A palette that has an order sweeps once across letters, from left to right. */
static void tint_letters(Scene *scene, const Palette *palette)
{
    static const uint8_t spectrum[] = {1, 3, 2, 6, 4, 5};
    PaletteKind kind = palette->kind;
    bool own = kind == PALETTE_SCENE;
    scene->stencil.tint_count =
        (own && isnan(scene->stencil.hue)) || kind == PALETTE_RANDOM || kind == PALETTE_SPEED ? 0
        : kind == PALETTE_TERMINAL ? sizeof spectrum
        : kind == PALETTE_LIST     ? (uint32_t)int_min((int)palette->count, MOST_TINTS)
                                   : MOST_TINTS;
    for (uint32_t i = 0; i < scene->stencil.tint_count; i++) {
        Color tint = own ? color_wheel(scene->stencil.hue + LETTER_SWEEP * i / MOST_TINTS)
                     : kind == PALETTE_TERMINAL
                         ? color_numbered(spectrum[i])
                         : color_in_order(palette, i, (double)i / MOST_TINTS);
        scene->stencil.tints[i] =
            tint == COLOR_SPEED ? COLOR_UNSET : tint; /* a wall has no speed */
    }
}

/* A wall has no speed, so in its place the group chooses a hue. */
static void repaint_body(Scene *scene, uint32_t body)
{
    BodyStyle *style = &scene->body_styles[body];
    uint32_t group = scene->world.bodies[body].group;
    style->color = scene->coloring.palette.kind == PALETTE_SCENE ? style->claimed
                                                                 : color_of_group(scene, group);
    if (style->color == COLOR_SPEED)
        style->color = color_wheel(GOLDEN_HUE_STEP * group);
}

void scene_paint_body(Scene *scene, uint32_t body, uint32_t ball)
{
    scene->body_styles[body].claimed = own_color_of(scene, &scene->styles[ball]);
    scene->body_styles[body].is_claimed = true;
    repaint_body(scene, body);
}

void scene_repaint(Scene *scene, const Palette *palette)
{
    palette = palette->kind == PALETTE_SCENE ? &scene->palette : palette;
    scene->coloring.palette = *palette;
    for (uint32_t i = 0; i < scene->world.ball_count; i++)
        scene->styles[i].color = color_for(scene, i);
    for (uint32_t i = 0; i < scene->world.body_count; i++)
        if (scene->body_styles[i].is_claimed)
            repaint_body(scene, i);
    tint_letters(scene, palette);
}

/* Steps of about the golden ratio keep the first few random hues far apart. */
void scene_paint(Scene *scene, const Palette *palette)
{
    Random random = random_stream(scene->world.seed, STREAM_COLORS);
    Coloring *coloring = &scene->coloring;
    coloring->own_first_hue = coloring->first_hue = random_between(&random, 0, 1);
    /* The balls that are added to the first should differ from it. */
    if (scene->world.ball_count > 0)
        color_find_hue(scene->styles->own_color, &coloring->own_first_hue);
    double hue = 0;
    uint32_t firsts[MOST_GROUPS + 1] = {0}; /* each group's first ball, from 1 */
    for (uint32_t i = 0; i < scene->world.ball_count; i++) {
        uint32_t group = scene->world.balls[i].group;
        firsts[group] = firsts[group] || !group ? firsts[group] : i + 1;
        scene->styles[i].hue = hue;
        hue += random_between(&random, 0.58, 0.65);
    }
    coloring->by_group = false;
    for (uint32_t i = 0; i < scene->world.body_count; i++) {
        const Body *body = &scene->world.bodies[i];
        const BodyStyle *style = &scene->body_styles[i];
        coloring->by_group |= !body->gone && (body->group || body->claims);
        if (firsts[body->group] && (style->color == COLOR_UNSET || style->is_claimed))
            scene_paint_body(scene, i, firsts[body->group] - 1);
    }
    coloring->ball_count = scene->world.ball_count;
    coloring->had_more = scene_has_balls_to_come(scene);
    scene_repaint(scene, palette);
}

void scene_paint_newcomer(Scene *scene, uint32_t ball)
{
    scene->styles[ball].hue = GOLDEN_HUE_STEP * (scene->world.numbers[ball] - 1);
    scene->styles[ball].color = color_for(scene, ball);
}

/* A twin is a little further round the wheel, both in its own colour and in a palette. Neither
 * depends on the other, so a rewind or a saved file gives the same colours whatever the palette. */
void scene_paint_twin(Scene *scene, uint32_t twin, uint32_t ball)
{
    BallStyle *style = &scene->styles[twin];
    const BallStyle *own = &scene->styles[ball];
    double step = STREAM_HUE_STEP * (1 + 2 * fmod(GOLDEN_HUE_STEP * style->name.member, 1)),
           hue = own->hue;
    color_find_hue(own_color_of(scene, own), &hue);
    style->hue = own->hue + step;
    style->own_color = own->own_color == COLOR_SPEED ? COLOR_SPEED : color_wheel(hue + step);
    style->color = color_for(scene, twin);
}

/* The colour follows from the tap's place, so that it is the same whenever the tap has its turn. */
void scene_paint_poured(Scene *scene, uint32_t ball, const Tap *tap)
{
    BallStyle *style = &scene->styles[ball];
    Vec place = box_centre(tap->area);
    double start = GOLDEN_HUE_STEP * (place.x + PI * place.y);
    style->hue = start + STREAM_HUE_STEP * style->name.member;
    bool dropped = tap->speed == 0 && style->name.member + tap->owed == 1;
    style->lot = dropped ? 1 + (uint32_t)((start - floor(start)) * UINT16_MAX) : 0;
    scene->styles[ball].color = color_for(scene, ball);
}
