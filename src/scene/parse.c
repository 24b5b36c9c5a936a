#include "scene/parse.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "scene/place/fill.h"
#include "scene/setting.h"

/* Lines and words, between looks for an interruption. A look costs more than a blank line. */
enum { STEPS_PER_LOOK = 256 };

/* What a text may state only once, or again alike: statements come in any order, so a later one
 * cannot overrule an earlier one. */
typedef struct {
    double value;
    uint32_t line; /* 0 until it is stated */
} Stated;

typedef struct {
    Scene *scene;
    Problem *problem;
    Span raw;         /* the line as it was written */
    const char *rest; /* of the clean line */
    uint32_t line, steps;
    const char *usage; /* of the statement being read */
    Stated width, height, seed, settings[MOST_SETTINGS];
} Parser;

static bool may_go_on(Parser *parser)
{
    return ++parser->steps % STEPS_PER_LOOK != 0 || !interrupted() ||
           problem_at(parser->problem, 0, INTERRUPTED);
}

static Span peek(const Parser *parser)
{
    const char *rest = parser->rest;
    return lexer_take(&rest);
}

static bool accept(Parser *parser, const char *word)
{
    if (!lexer_match(peek(parser), word))
        return false;
    lexer_take(&parser->rest);
    return true;
}

static bool names_color(Span name)
{
    return lexer_match(name, "color") || lexer_match(name, "colour");
}

/* Whether the numbers have ended, and a named value comes next. */
static bool at_name(const Parser *parser)
{
    const char *rest = parser->rest;
    return names_color(lexer_take(&rest)) || lexer_match(lexer_take(&rest), "=");
}

static bool misuse(Parser *parser, const char *cause)
{
    return problem_at(parser->problem, parser->line, "%s; write %s", cause, parser->usage);
}

static bool read_number(Parser *parser, const char *name, Range range, double *value)
{
    Span word = lexer_take(&parser->rest);
    if (word.length == 0 || lexer_match(peek(parser), "="))
        return misuse(parser, "too few numbers");
    if (!number_parse(word.start, word.length, value))
        return problem_at(parser->problem, parser->line, "'%.*s' is not a number; write %s",
                          QUOTED(word), parser->usage);
    if (!range_holds(range, *value))
        return problem_at(parser->problem, parser->line, "%s %.*s is %s; it goes %s", name,
                          QUOTED(word), isfinite(*value) ? "out of range" : "not finite",
                          range.words);
    return true;
}

static bool read_point(Parser *parser, const char *name, Range range, Vec *point)
{
    bool bracketed = accept(parser, "(");
    if (!read_number(parser, name, range, &point->x) ||
        !read_number(parser, name, range, &point->y))
        return false;
    return !bracketed || accept(parser, ")") ||
           problem_at(parser->problem, parser->line, "brackets hold two numbers, as in (20, 35)");
}

static bool read_place(Parser *parser, Vec *point)
{
    return read_point(parser, "coordinate", RANGE_COORDINATE, point);
}

static bool state(Parser *parser, const char *name, Stated *stated, double value)
{
    if (stated->line && stated->value != value)
        return problem_at(parser->problem, parser->line,
                          "line %u gives another %s; keep one of the two", stated->line, name);
    *stated = (Stated){value, parser->line};
    return true;
}

static bool read_once(Parser *parser, const char *name, Range range, Stated *stated, double *value)
{
    return read_number(parser, name, range, value) && state(parser, name, stated, *value);
}

static bool read_switch(Parser *parser, double *on)
{
    *on = accept(parser, "on");
    return *on != 0 || accept(parser, "off") || misuse(parser, "neither on nor off");
}

/* In `wall-color #ff8800`, the lexer has taken the colour for a comment. */
static Span take_color(Parser *parser)
{
    Span word = lexer_take(&parser->rest), raw = parser->raw;
    const char *hash = word.length == 0 ? memchr(raw.start, '#', raw.length) : NULL;
    if (hash)
        word = (Span){hash, 1};
    while (hash && hash + word.length < raw.start + raw.length && hash[word.length] > ' ')
        word.length++;
    return word;
}

static bool read_color(Parser *parser, bool of_ball, Color *color)
{
    Span word = take_color(parser);
    if (!color_parse(word.start, word.length, color))
        return problem_at(parser->problem, parser->line,
                          "'%.*s' is not a colour; use " COLOR_SPELLINGS, QUOTED(word));
    return of_ball || *color != COLOR_SPEED ||
           problem_at(parser->problem, parser->line, "a wall has no speed; use " COLOR_SPELLINGS);
}

/* The `color=` that may follow any shape. */
static bool read_shape_color(Parser *parser)
{
    Stated stated = {0};
    Color color = COLOR_UNSET;
    while (at_name(parser)) {
        Span name = lexer_take(&parser->rest);
        if (!names_color(name))
            return problem_at(parser->problem, parser->line,
                              "unknown word '%.*s'; only color= may follow the numbers",
                              QUOTED(name));
        if (!accept(parser, "="))
            return misuse(parser, "no = after 'color'");
        if (!may_go_on(parser) || !read_color(parser, false, &color) ||
            !state(parser, "colour", &stated, color))
            return false;
    }
    parser->scene->body_styles[parser->scene->world.body_count - 1].color = color;
    return true;
}

static bool read_setting(Parser *parser, const Setting *setting)
{
    double value = 0;
    Color color = 0;
    bool read = setting->kind == SETTING_SWITCH ? read_switch(parser, &value)
                : setting->kind == SETTING_COLOR
                    ? read_color(parser, false, &color)
                    : read_number(parser, setting->word, *setting->range, &value);
    if (setting->kind == SETTING_COLOR)
        value = color;
    if (!read || !state(parser, setting->word, &parser->settings[setting - SETTINGS], value))
        return false;
    setting_put(setting, parser->scene, value);
    return true;
}

static bool add_shape(Parser *parser, Shape shape)
{
    if (!scene_has_room_for_obstacle(parser->scene, parser->line, parser->problem))
        return false;
    Scene *scene = parser->scene;
    uint32_t last = scene->world.body_count - 1;
    if (scene->world.body_count > 0 && scene->body_styles[last].line == parser->line) {
        world_extend_body(&scene->world, shape);
    } else {
        scene_add_shape(scene, shape, COLOR_UNSET);
        scene->body_styles[last + 1].line = parser->line;
    }
    return true;
}

static bool read_chain(Parser *parser, bool closed)
{
    Vec first = {0, 0}, next = {0, 0};
    if (!read_place(parser, &first))
        return false;
    Vec last = first;
    for (int points = 1; points < (closed ? 3 : 2) || (peek(parser).length > 0 && !at_name(parser));
         points++) {
        if (!may_go_on(parser) || !read_place(parser, &next) ||
            !add_shape(parser, shape_segment(last, next)))
            return false;
        last = next;
    }
    return !closed || add_shape(parser, shape_segment(last, first));
}

static bool read_wall(Parser *parser)
{
    return read_chain(parser, false);
}

static bool read_polygon(Parser *parser)
{
    return read_chain(parser, true);
}

static bool read_peg(Parser *parser)
{
    Disc peg;
    return read_place(parser, &peg.centre) &&
           read_number(parser, "radius", RANGE_LENGTH, &peg.radius) &&
           add_shape(parser, shape_peg(peg.centre, peg.radius));
}

static bool read_round(Parser *parser, bool whole)
{
    static const Range angles = {-1e6, 1e6, "from -1e6 to 1e6"};
    Disc disc;
    double from = 0, to = 360;
    if (!read_place(parser, &disc.centre) ||
        !read_number(parser, "radius", RANGE_LENGTH, &disc.radius))
        return false;
    if (!whole &&
        !(read_number(parser, "angle", angles, &from) && read_number(parser, "angle", angles, &to)))
        return false;
    return add_shape(parser, shape_arc(disc.centre, disc.radius, from, to));
}

static bool read_circle(Parser *parser)
{
    return read_round(parser, true);
}

static bool read_arc(Parser *parser)
{
    return read_round(parser, false);
}

static bool read_ellipse(Parser *parser)
{
    Vec centre, half_axes;
    return read_place(parser, &centre) &&
           read_point(parser, "half-axis", RANGE_LENGTH, &half_axes) &&
           add_shape(parser, shape_ellipse(centre, half_axes));
}

/* The NAME=VALUE pairs that end a ball or, if `speed` is not NULL, a fill. */
static bool read_properties(Parser *parser, Ball *ball, BallStyle *style, double *speed)
{
    static const Range speeds = {0, 1e12, "from 0 to 1e12"};
    Stated radius = {0}, mass = {0}, trail = {0}, color = {0}, pace = {0};
    for (Span name; (name = lexer_take(&parser->rest)).length > 0;) {
        bool named = accept(parser, "="), read;
        double stray;
        if (named && lexer_match(name, "radius"))
            read = read_once(parser, "radius", RANGE_LENGTH, &radius, &ball->radius);
        else if (named && lexer_match(name, "mass"))
            read = read_once(parser, "mass", RANGE_MASS, &mass, &ball->mass);
        else if (named && lexer_match(name, "trail"))
            read = read_once(parser, "trail", RANGE_TRAIL, &trail, &style->trail);
        else if (named && speed && lexer_match(name, "speed"))
            read = read_once(parser, "speed", speeds, &pace, speed);
        else if (named && names_color(name))
            read = read_color(parser, true, &style->color) &&
                   state(parser, "colour", &color, style->color);
        else if (number_parse(name.start, name.length, &stray))
            read = misuse(parser, "too many numbers");
        else
            read = problem_at(parser->problem, parser->line, "%s '%.*s'; write %s",
                              named ? "unknown word" : "no = after", QUOTED(name), parser->usage);
        if (!read || !may_go_on(parser))
            return false;
    }
    style->own_mass = mass.line != 0;
    style->line = parser->line;
    return true;
}

static bool has_room_for_balls(Parser *parser, double count)
{
    return parser->scene->world.ball_count + count <= MOST_BALLS ||
           problem_at(parser->problem, parser->line, "too many balls; the limit is 100,000");
}

static bool read_ball(Parser *parser)
{
    Ball ball = {.radius = USUAL_RADIUS};
    BallStyle style = PLAIN_STYLE;
    if (!read_place(parser, &ball.pos) ||
        !read_point(parser, "velocity", RANGE_VELOCITY, &ball.vel) ||
        !read_properties(parser, &ball, &style, NULL) || !has_room_for_balls(parser, 1))
        return false;
    scene_add_ball(parser->scene, ball, style);
    return true;
}

static bool read_fill(Parser *parser)
{
    static const Range counts = {0, MOST_BALLS, "from 0 to 100,000"};
    Ball ball = {.vel = {USUAL_SPEED, 0}, .radius = USUAL_RADIUS};
    BallStyle style = PLAIN_STYLE;
    double count = 0;
    Vec corner = {0, 0}, opposite = {0, 0};
    if (!read_number(parser, "number of balls", counts, &count) || !read_place(parser, &corner) ||
        !read_place(parser, &opposite) || !read_properties(parser, &ball, &style, &ball.vel.x) ||
        !has_room_for_balls(parser, count))
        return false;
    if (count != floor(count))
        return misuse(parser, "the number of balls is not whole");
    fill_add(parser->scene, (uint32_t)count, box_with(box_around(corner, 0), opposite), ball,
             style);
    return true;
}

static bool read_size(Parser *parser)
{
    Vec *size = &parser->scene->world.size;
    return read_point(parser, "size", RANGE_LENGTH, size) &&
           state(parser, "size", &parser->width, size->x) &&
           state(parser, "size", &parser->height, size->y);
}

static bool read_seed(Parser *parser)
{
    Scene *scene = parser->scene;
    Span word = lexer_take(&parser->rest);
    uint64_t seed;
    if (!number_parse_whole(word.start, word.length, &seed))
        return problem_at(parser->problem, parser->line,
                          "'%.*s' is not a seed; give a whole number " SEED_RANGE, QUOTED(word));
    if (!state(parser, "seed", &parser->seed, scene->states_seed && seed != scene->seed))
        return false;
    scene->seed = seed;
    scene->states_seed = true;
    return true;
}

typedef struct {
    const char *word, *usage;
    bool (*read)(Parser *);
} Statement;

/* Every statement but the settings, which have a table of their own. */
static const Statement statements[] = {
    {"size", "size WIDTH HEIGHT", read_size},
    {"wall", "wall X Y X Y, with more points for a chain", read_wall},
    {"polygon", "polygon X Y X Y X Y, with three points or more", read_polygon},
    {"circle", "circle X Y RADIUS", read_circle},
    {"arc", "arc X Y RADIUS FROM TO, in degrees clockwise from +x", read_arc},
    {"ellipse", "ellipse X Y HALF-WIDTH HALF-HEIGHT", read_ellipse},
    {"peg", "peg X Y RADIUS", read_peg},
    {"ball", "ball X Y VX VY, then any of radius= mass= color= trail=", read_ball},
    {"fill", "fill N X0 Y0 X1 Y1, then any of radius= speed= mass= color= trail=", read_fill},
    {"seed", "seed NUMBER", read_seed},
};

static const Statement *statement_find(Span word)
{
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (lexer_match(word, statements[i].word))
            return &statements[i];
    return NULL;
}

static bool refuse_word(Parser *parser, Span word)
{
    char known[400] = "";
    size_t own = COUNT_OF(statements), count = own + SETTING_COUNT;
    for (size_t i = 0; i < count; i++)
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s",
                 i == 0          ? ""
                 : i + 1 < count ? ", "
                                 : " or ",
                 i < own ? statements[i].word : SETTINGS[i - own].word);
    return problem_at(parser->problem, parser->line, "unknown word '%.*s'; a line starts with %s",
                      QUOTED(word), known);
}

static bool read_statement(Parser *parser)
{
    Span word = lexer_take(&parser->rest);
    const Statement *statement = statement_find(word);
    const Setting *setting = statement ? NULL : setting_find(word);
    if (!statement && !setting)
        return word.length == 0 || refuse_word(parser, word);
    parser->usage = statement ? statement->usage : setting->usage;
    accept(parser, "=");
    uint32_t shapes = parser->scene->world.shape_count;
    return (statement ? statement->read(parser) : read_setting(parser, setting)) &&
           (parser->scene->world.shape_count == shapes || read_shape_color(parser)) &&
           (peek(parser).length == 0 || misuse(parser, "too many values"));
}

bool scene_parse(Scene *scene, Span text, Problem *problem)
{
    Parser parser = {.scene = scene, .problem = problem};
    char *clean = memory_zeroed(text.length + 1, 1);
    bool read = true;
    for (Span line; read && lexer_take_line(&text, &line);) {
        parser.line++;
        parser.raw = line;
        parser.rest = clean;
        read = may_go_on(&parser) && lexer_clean_line(line, parser.line, clean, problem) &&
               read_statement(&parser);
    }
    free(clean);
    return read;
}
