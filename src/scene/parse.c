#include "scene/parse.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "scene/palette.h"
#include "scene/place/fill.h"
#include "scene/reader.h"
#include "sim/tap.h"

#define SHAPE_PROPERTIES                                                                           \
    ", then any of color= spin= swing-x= swing-y= hits= heat= kick= grow= split= group= warp-x= "  \
    "warp-y=, or absorb= goal= claim= escape= with on"

enum {
    COLOR,
    SPIN,
    PIVOT_X,
    PIVOT_Y,
    SWING_X,
    SWING_Y,
    PERIOD,
    PHASE,
    FIRST_EFFECT,
    BODY_PROPERTIES = FIRST_EFFECT + EFFECT_COUNT
};

static bool check_body(Parser *parser, const Stated *given, const Shape *first)
{
    if (given[SPIN].value != 0 && first->kind == SHAPE_ELLIPSE)
        return REFUSE(parser, "an ellipse cannot spin; take out spin=");
    if ((given[PIVOT_X].line || given[PIVOT_Y].line) && !given[SPIN].line)
        return REFUSE(parser, "a pivot does nothing by itself; add spin=");
    if ((given[PERIOD].line || given[PHASE].line) && !given[SWING_X].line && !given[SWING_Y].line)
        return REFUSE(parser,
                      "a period or a phase does nothing by itself; add swing-x= or swing-y=");
    if (given[FIRST_EFFECT + EFFECT_ESCAPE].value != 0 &&
        (first->kind != SHAPE_ARC || arc_is_whole(&first->arc)))
        return REFUSE(parser,
                      "only an arc with a gap can be escaped; write arc X Y RADIUS FROM TO, "
                      "or take out escape=");
    return true;
}

/* What may follow any shape, for the whole of its statement. */
static bool read_body_properties(Parser *parser)
{
    static const Range spins = {-MOST_SPIN, MOST_SPIN, "from -36000 to 36000 degrees a second"},
                       periods = {0.01, 1e6, "from 0.01 to 1e6 seconds"};
    Property properties[BODY_PROPERTIES] = {{"color", VALUE_COLOR, NULL},
                                            {"spin", VALUE_NUMBER, &spins},
                                            {"pivot-x", VALUE_NUMBER, &RANGE_COORDINATE},
                                            {"pivot-y", VALUE_NUMBER, &RANGE_COORDINATE},
                                            {"swing-x", VALUE_NUMBER, &RANGE_COORDINATE},
                                            {"swing-y", VALUE_NUMBER, &RANGE_COORDINATE},
                                            {"period", VALUE_NUMBER, &periods},
                                            {"phase", VALUE_NUMBER, &RANGE_COORDINATE}};
    for (int i = 0; i < EFFECT_COUNT; i++)
        properties[FIRST_EFFECT + i] =
            (Property){EFFECTS[i].word, EFFECTS[i].kind, EFFECTS[i].range};
    World *world = &parser->scene->world;
    Body *body = &world->bodies[world->body_count - 1];
    Stated given[BODY_PROPERTIES] = {{0}};
    if (!read_properties(parser, properties, BODY_PROPERTIES, given) ||
        !check_body(parser, given, &world->shapes[body->first]))
        return false;
    Vec centre = world_body_centre(world, body),
        swing = {given[SWING_X].value, given[SWING_Y].value};
    body->motion = (Motion){
        .pivot = {stated_or(given[PIVOT_X], centre.x), stated_or(given[PIVOT_Y], centre.y)},
        .spin = number_unless_negligible(given[SPIN].value)};
    if (number_unless_negligible(vec_length(swing)) != 0) {
        body->motion.swing = swing;
        body->motion.period = stated_or(given[PERIOD], USUAL_PERIOD);
        body->motion.phase = fmod(given[PHASE].value, 1);
    }
    for (int i = 0; i < EFFECT_COUNT; i++)
        value_put(EFFECTS[i].kind, (char *)body + EFFECTS[i].offset, given[FIRST_EFFECT + i].value);
    parser->scene->by_chance |= body->heat != 0 || body->twins != 0;
    parser->scene->body_styles[world->body_count - 1].color =
        (Color)stated_or(given[COLOR], COLOR_UNSET);
    return true;
}

static bool read_setting(Parser *parser, const Setting *setting)
{
    double value = 0;
    if (!read_value(parser, setting->word, setting->kind, setting->range, &value) ||
        !state(parser, setting->word, &parser->settings[setting - SETTINGS], value))
        return false;
    setting_put(setting, parser->scene, value);
    return true;
}

static bool add_shape(Parser *parser, Shape shape)
{
    Scene *scene = parser->scene;
    if (scene->world.shape_count >= MOST_OBSTACLES)
        return REFUSE(parser, "too many walls and pegs; the limit is 100,000");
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

static bool read_disc(Parser *parser, Disc *disc)
{
    return read_place(parser, &disc->centre) &&
           read_number(parser, "radius", RANGE_LENGTH, &disc->radius);
}

static bool read_peg(Parser *parser)
{
    Disc disc;
    return read_disc(parser, &disc) && add_shape(parser, shape_peg(disc.centre, disc.radius));
}

static bool read_circle(Parser *parser)
{
    Disc disc;
    return read_disc(parser, &disc) &&
           add_shape(parser, shape_arc(disc.centre, disc.radius, 0, 360));
}

static bool read_arc(Parser *parser)
{
    Disc disc;
    double from, to;
    return read_disc(parser, &disc) && read_number(parser, "angle", RANGE_COORDINATE, &from) &&
           read_number(parser, "angle", RANGE_COORDINATE, &to) &&
           add_shape(parser, shape_arc(disc.centre, disc.radius, from, to));
}

static bool read_ellipse(Parser *parser)
{
    Vec centre, half_axes;
    return read_place(parser, &centre) &&
           read_point(parser, "half-axis", RANGE_LENGTH, &half_axes) &&
           add_shape(parser, shape_ellipse(centre, half_axes));
}

/* A ball takes those before EVERY, and a fill all but LABEL. */
enum { BALL_COLOR, RADIUS, MASS, TRAIL, SPEED, ANGLE, GROUP, LABEL, EVERY, DELAY, FILL_PROPERTIES };

/* A tap can hold all that is said of a ball or a fill, but for their looks. */
static bool read_ball_properties(Parser *parser, size_t count, Stated given[FILL_PROPERTIES],
                                 Tap *tap, BallStyle *style)
{
    static const Range speeds = {0, 1e12, "from 0 to 1e12"},
                       intervals = {0.001, 1e12, "from 0.001 to 1e12 seconds"};
    static const Property properties[FILL_PROPERTIES] = {
        {"color", VALUE_COLOR, &speeds},     {"radius", VALUE_NUMBER, &RANGE_LENGTH},
        {"mass", VALUE_NUMBER, &RANGE_MASS}, {"trail", VALUE_NUMBER, &RANGE_TRAIL},
        {"speed", VALUE_NUMBER, &speeds},    {"angle", VALUE_NUMBER, &RANGE_COORDINATE},
        {"group", VALUE_GROUP, NULL},        {"name", VALUE_LABEL, NULL},
        {"every", VALUE_NUMBER, &intervals}, {"delay", VALUE_NUMBER, &RANGE_STOP}};
    if (!read_properties(parser, properties, count, given))
        return false;
    *tap = (Tap){.radius = stated_or(given[RADIUS], USUAL_RADIUS),
                 .mass = given[MASS].value,
                 .speed = stated_or(given[SPEED], USUAL_SPEED),
                 .heading = stated_or(given[ANGLE], NAN),
                 .delay = given[DELAY].value,
                 .every = given[EVERY].value,
                 .group = (uint16_t)given[GROUP].value,
                 .own_mass = given[MASS].line != 0};
    *style = (BallStyle){.trail = stated_or(given[TRAIL], NAN),
                         .color = (Color)stated_or(given[BALL_COLOR], COLOR_UNSET),
                         .line = parser->line,
                         .label = (uint32_t)given[LABEL].value};
    return true;
}

static bool has_room_for_balls(Parser *parser, double count)
{
    return parser->scene->world.ball_count + count <= MOST_BALLS ||
           REFUSE(parser, "too many balls; the limit is 100,000");
}

static bool read_ball(Parser *parser)
{
    Vec pos = {0, 0}, vel = {0, 0};
    Tap tap;
    BallStyle style;
    Stated given[FILL_PROPERTIES] = {{0}};
    if (!read_place(parser, &pos))
        return false;
    bool has_velocity = !at_name(parser);
    if ((has_velocity && !read_point(parser, "velocity", RANGE_VELOCITY, &vel)) ||
        !read_ball_properties(parser, EVERY, given, &tap, &style) || !has_room_for_balls(parser, 1))
        return false;
    if (has_velocity == (given[SPEED].line || given[ANGLE].line))
        return misuse(parser, has_velocity ? "two velocities" : "too few numbers");
    Ball ball = tap_ball(&tap);
    ball.pos = pos;
    ball.vel = has_velocity ? vel : vec_heading(tap.speed, given[ANGLE].value);
    scene_add_ball(parser->scene, ball, style);
    return true;
}

static bool read_fill(Parser *parser)
{
    static const Range counts = {0, INFINITY, "from 0 to 100,000, or with every=, up to inf"};
    Tap tap;
    BallStyle style;
    Stated given[FILL_PROPERTIES] = {{0}};
    double count = 0;
    Vec corner = {0, 0}, opposite = {0, 0};
    if (!read_number(parser, "number of balls", counts, &count))
        return false;
    bool needs_place = count > 0 || peek(parser).length > 0;
    if ((needs_place && !(read_place(parser, &corner) && read_place(parser, &opposite))) ||
        !read_ball_properties(parser, FILL_PROPERTIES, given, &tap, &style))
        return false;
    if (given[LABEL].line)
        return misuse(parser, "only a ball takes name=");
    if (count != floor(count))
        return misuse(parser, "the number of balls is not whole");
    if (!given[EVERY].line && (given[DELAY].line || count == INFINITY))
        return REFUSE(parser, "%s goes with every=; add that",
                      count == INFINITY ? "inf" : "delay=");
    if (given[EVERY].line && parser->scene->world.tap_count == MOST_TAPS)
        return REFUSE(parser, "too many fills with every=; the limit is 1,000");
    if (!given[EVERY].line && !has_room_for_balls(parser, count))
        return false;
    tap.area = box_between(corner, opposite);
    tap.owed = count;
    parser->scene->states_no_balls |= count == 0 && !given[EVERY].line;
    if (given[EVERY].line)
        scene_add_tap(parser->scene, tap, style);
    else
        fill_add(parser->scene, tap, style);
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
    if (!check_comma(parser, word))
        return false;
    if (!number_parse_whole(word.start, word.length, &seed))
        return REFUSE(parser, "'%.*s' is not a seed; give a whole number " SEED_RANGE,
                      QUOTED(word));
    if (!state(parser, "seed", &parser->seed, scene->states_seed && seed != scene->world.seed))
        return false;
    scene->world.seed = seed;
    scene->states_seed = true;
    return true;
}

static bool read_palette(Parser *parser)
{
    Palette palette, *stated = &parser->scene->palette;
    if (!palette_parse(&palette, parser->rest, "palette", parser->problem)) {
        parser->problem->in_options = false;
        parser->problem->line = parser->line;
        return false;
    }
    bool differs = parser->palette.line && !palette_equal(&palette, stated);
    *stated = palette;
    parser->rest = "";
    return state(parser, "palette", &parser->palette, differs);
}

typedef struct {
    const char *word, *usage;
    bool (*read)(Parser *);
} Form;

/* Every statement but the settings, which have a table of their own. */
static const Form forms[] = {
    {"size", "size WIDTH HEIGHT", read_size},
    {"wall", "wall X Y X Y, with more points for a chain" SHAPE_PROPERTIES, read_wall},
    {"polygon", "polygon X Y X Y X Y, with three points or more" SHAPE_PROPERTIES, read_polygon},
    {"circle", "circle X Y RADIUS" SHAPE_PROPERTIES, read_circle},
    {"arc", "arc X Y RADIUS FROM TO, in degrees clockwise from +x" SHAPE_PROPERTIES, read_arc},
    {"ellipse", "ellipse X Y HALF-WIDTH HALF-HEIGHT" SHAPE_PROPERTIES, read_ellipse},
    {"peg", "peg X Y RADIUS" SHAPE_PROPERTIES, read_peg},
    {"ball",
     "ball X Y VX VY or ball X Y speed= angle=, then any of radius= mass= color= trail= group= "
     "name=",
     read_ball},
    {"fill",
     "fill N X0 Y0 X1 Y1, then any of radius= speed= angle= mass= color= trail= group= every= "
     "delay=",
     read_fill},
    {"seed", "seed NUMBER", read_seed},
    {"palette", "palette LIST", read_palette},
};

static const Form *form_find(Span word)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (lexer_match(word, forms[i].word))
            return &forms[i];
    return NULL;
}

static bool refuse_word(Parser *parser, Span word)
{
    Phrase known = {""};
    size_t own = COUNT_OF(forms), count = own + SETTING_COUNT;
    Guess guess = {.typed = word};
    for (size_t i = 0; i < count; i++) {
        const char *other = i < own ? forms[i].word : SETTINGS[i - own].word;
        lexer_guess(&guess, other);
        known = phrase("%s%s%s", known.text, i == 0 ? "" : i + 1 < count ? ", " : " or ", other);
    }
    if (guess.meant)
        return REFUSE(parser, "unknown word '%.*s'; did you mean %s?", QUOTED(word), guess.meant);
    return REFUSE(parser, "unknown word '%.*s'; a line starts with %s", QUOTED(word), known.text);
}

static bool read_statement(Parser *parser)
{
    Span word = lexer_take(&parser->rest);
    const Form *form = form_find(word);
    const Setting *setting = form ? NULL : setting_find(word);
    if (!form && !setting)
        return word.length == 0 || refuse_word(parser, word);
    parser->usage = form ? form->usage : setting->usage;
    accept_word(parser, "=");
    uint32_t shapes = parser->scene->world.shape_count;
    return (form ? form->read(parser) : read_setting(parser, setting)) &&
           (parser->scene->world.shape_count == shapes || read_body_properties(parser)) &&
           (peek(parser).length == 0 || misuse(parser, "too many values"));
}

bool scene_parse(Scene *scene, Span text, Problem *problem)
{
    Parser parser = {.scene = scene, .problem = problem};
    char *clean = memory_zeroed(text.length + 1, 1);
    bool read = true;
    for (Span line; read && lexer_take_line(&text, &line);) {
        parser.line++;
        parser.rest = clean;
        read = may_go_on(&parser) && lexer_clean_line(line, parser.line, clean, problem) &&
               read_statement(&parser);
    }
    free(clean);
    return read;
}
