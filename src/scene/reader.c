#include "scene/reader.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <wctype.h>

#include "base/interrupt.h"
#include "scene/label.h"

/* Lines and words, between looks for an interruption. A look costs more than a blank line. */
enum { STEPS_PER_LOOK = 256 };

bool may_go_on(Parser *parser)
{
    return ++parser->steps % STEPS_PER_LOOK != 0 || !interrupted() ||
           problem_at(parser->problem, 0, INTERRUPTED);
}

Span peek(const Parser *parser)
{
    const char *rest = parser->rest;
    return lexer_take(&rest);
}

bool accept_word(Parser *parser, const char *word)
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

bool at_name(const Parser *parser)
{
    const char *rest = parser->rest;
    return names_color(lexer_take(&rest)) || lexer_match(lexer_take(&rest), "=");
}

bool misuse(Parser *parser, const char *cause)
{
    return REFUSE(parser, "%s; write %s", cause, parser->usage);
}

bool check_comma(Parser *parser, Span left)
{
    const char *rest = parser->rest;
    if (isdigit((unsigned char)left.start[0]) && left.start[-1] == ',' &&
        strchr(" =(", left.start[-2]) && !lexer_match(peek(parser), ")"))
        return REFUSE(parser, ",%1$s is ambiguous; write .%1$s for a fraction, or %1$s alone",
                      phrase("%.*s", QUOTED(left)).text);
    if (rest[0] != ',' || !isdigit((unsigned char)rest[-1]) || !isdigit((unsigned char)rest[1]))
        return true;
    Span right = lexer_take(&rest);
    if (lexer_match(lexer_take(&rest), ")"))
        return true;
    bool may_be_thousands =
        strspn(right.start, "0123456789") == 3 && left.length <= 3 && left.start[0] != '0';
    return REFUSE(
        parser,
        may_be_thousands
            ? "%1$s,%2$s is ambiguous; write %1$s%2$s for thousands, %1$s.%2$s for a fraction, "
              "or %1$s, %2$s for two numbers"
            : "%1$s,%2$s is ambiguous; write %1$s.%2$s for one number, or %1$s, %2$s for two",
        phrase("%.*s", QUOTED(left)).text, phrase("%.*s", QUOTED(right)).text);
}

bool read_number(Parser *parser, const char *name, Range range, double *value)
{
    Span word = lexer_take(&parser->rest);
    if (word.length == 0 || lexer_match(peek(parser), "="))
        return misuse(parser, "too few numbers");
    if (!check_comma(parser, word))
        return false;
    if (!number_parse(word.start, word.length, value))
        return REFUSE(parser, "'%.*s' is not a number; write %s", QUOTED(word), parser->usage);
    if (!range_holds(range, *value))
        return REFUSE(parser, "%s %.*s is %s; it goes %s", name, QUOTED(word),
                      isfinite(*value) ? "out of range" : "not finite", range.words);
    return true;
}

bool read_point(Parser *parser, const char *name, Range range, Vec *point)
{
    bool bracketed = accept_word(parser, "(");
    if (!read_number(parser, name, range, &point->x) ||
        !read_number(parser, name, range, &point->y))
        return false;
    return !bracketed || accept_word(parser, ")") ||
           REFUSE(parser, "brackets hold two numbers, as in (20, 35)");
}

bool read_place(Parser *parser, Vec *point)
{
    return read_point(parser, "coordinate", RANGE_COORDINATE, point);
}

bool state(Parser *parser, const char *name, Stated *stated, double value)
{
    if (stated->line && stated->value != value)
        return REFUSE(parser, "line %u gives another %s; keep one of the two", stated->line, name);
    *stated = (Stated){value, parser->line};
    return true;
}

static bool read_switch(Parser *parser, const char *name, double *on)
{
    *on = accept_word(parser, "on");
    return *on != 0 || accept_word(parser, "off") ||
           REFUSE(parser, "%s '%.*s' is neither on nor off; write one of those", name,
                  QUOTED(peek(parser)));
}

static bool read_color(Parser *parser, bool of_ball, double *value)
{
    Color color;
    Span word = lexer_take(&parser->rest);
    if (!color_parse(word.start, word.length, &color))
        return REFUSE(parser, "'%.*s' is not a colour; use " COLOR_SPELLINGS, QUOTED(word));
    *value = color;
    return of_ball || color != COLOR_SPEED ||
           REFUSE(parser, "a wall has no speed; use " COLOR_SPELLINGS);
}

/* A name is one plain word, so that it is the same in a panel, in CSV and in a file. */
static bool is_plain_name(const char *name)
{
    wchar_t letters[GROUP_NAME_SIZE];
    size_t count = mbstowcs(letters, name, GROUP_NAME_SIZE);
    bool plain = count > 0 && count < GROUP_NAME_SIZE;
    for (size_t i = 0; plain && i < count; i++)
        plain = iswalnum((wint_t)letters[i]) || (i > 0 && wcschr(L"-_.", letters[i]));
    return plain;
}

static bool read_group(Parser *parser, double *number)
{
    Span word = lexer_take(&parser->rest);
    if (word.length >= GROUP_NAME_SIZE || !is_plain_name(phrase("%.*s", QUOTED(word)).text) ||
        lexer_match(word, "all"))
        return REFUSE(
            parser,
            "'%.*s' cannot name a group; use up to 31 letters, digits, - or _, other than all",
            QUOTED(word));
    *number = scene_find_group(parser->scene, word);
    return *number != 0 || REFUSE(parser, "too many groups; the limit is 64");
}

static bool read_label(Parser *parser, double *label)
{
    Span word = lexer_take(&parser->rest);
    char text[LABEL_BYTES + 1];
    size_t length = 0, quoted = span_starts_with(word, "\"");
    for (size_t at = quoted; at + quoted < word.length && length < sizeof text; at++) {
        at += quoted && word.start[at] == '\\' && strchr("\"\\", word.start[at + 1]);
        text[length++] = word.start[at];
    }
    const char *fault =
        length == 0 || (!quoted && lexer_match(peek(parser), "=")) ? "is empty"
        : !quoted && (text[0] == '\'' || (peek(parser).length > 0 && !at_name(parser)))
            ? "needs double quotes, as in name=\"Ana Lima\""
            : label_fault((Span){text, length});
    *label = fault ? 0 : label_add(parser->scene, (Span){text, length});
    return !fault || REFUSE(parser, "the name %s", fault);
}

bool read_value(Parser *parser, const char *name, ValueKind kind, const Range *range, double *value)
{
    if (kind == VALUE_LABEL)
        return read_label(parser, value);
    if (kind == VALUE_GROUP)
        return read_group(parser, value);
    if (kind == VALUE_COLOR)
        return read_color(parser, range != NULL, value);
    if (kind == VALUE_SWITCH)
        return read_switch(parser, name, value);
    if (kind == VALUE_CHOICE) {
        *value = lexer_choice_number(range->words, lexer_take(&parser->rest));
        return *value != 0 || misuse(parser, "no such choice");
    }
    if (kind == VALUE_STOP && (*value = -lexer_choice_number(STOP_WORDS, peek(parser))) != 0)
        return lexer_take(&parser->rest).length > 0;
    return read_number(parser, name, *range, value) &&
           (kind != VALUE_COUNT || *value == floor(*value) ||
            REFUSE(parser, "%s takes a whole number, %s", name, range->words));
}

bool read_properties(Parser *parser, const Property *properties, size_t count, Stated *values)
{
    for (Span name; (name = lexer_take(&parser->rest)).length > 0;) {
        size_t i = 0;
        double value;
        while (i < count &&
               !lexer_match(names_color(name) ? span_of("color") : name, properties[i].name))
            i++;
        if (number_parse(name.start, name.length, &value))
            return misuse(parser, "too many numbers");
        bool named = accept_word(parser, "=");
        Guess guess = {.typed = name};
        for (size_t k = 0; k < count && i == count; k++)
            lexer_guess(&guess, properties[k].name);
        if (guess.meant)
            return REFUSE(parser, "unknown word '%.*s'; did you mean %s=?", QUOTED(name),
                          guess.meant);
        if (!named || i == count)
            return REFUSE(parser, "%s '%.*s'; write %s", named ? "unknown word" : "no = after",
                          QUOTED(name), parser->usage);
        const char *word = properties[i].kind == VALUE_COLOR ? "colour" : properties[i].name;
        if (!read_value(parser, word, properties[i].kind, properties[i].range, &value) ||
            !state(parser, word, &values[i], value) || !may_go_on(parser))
            return false;
    }
    return true;
}
