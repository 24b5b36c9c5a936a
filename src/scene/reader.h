/* Reads the values in a scene's statements: numbers, points, colours, and NAME=VALUE pairs. Each
 * function returns false with the cause in the parser's problem. */
#ifndef SCENE_READER_H
#define SCENE_READER_H

#include "scene/lexer.h"
#include "scene/setting.h"

/* What a text may state only once, or again alike: statements come in any order, so a later one
 * cannot overrule an earlier one. */
typedef struct {
    double value;
    uint32_t line; /* 0 until it is stated */
} Stated;

typedef struct {
    Scene *scene;
    Problem *problem;
    const char *rest; /* of the clean line */
    uint32_t line, steps;
    const char *usage; /* of the statement being read */
    Stated width, height, seed, palette, settings[MOST_SETTINGS];
} Parser;

/* Blames the line that is being read, in words that are formatted as by printf. It is false. */
#define REFUSE(parser, ...) problem_at((parser)->problem, (parser)->line, __VA_ARGS__)

bool may_go_on(Parser *parser);
Span peek(const Parser *parser);

/* Takes the next word if it is this one. */
bool accept_word(Parser *parser, const char *word);

/* Whether the numbers have ended, and a named value comes next. */
bool at_name(const Parser *parser);

bool misuse(Parser *parser, const char *cause);
bool state(Parser *parser, const char *name, Stated *stated, double value);

/* Refuses the likes of 1,5 and ,5 unless a bracket closes after it. `left` has just been taken. */
bool check_comma(Parser *parser, Span left);

bool read_number(Parser *parser, const char *name, Range range, double *value);
bool read_point(Parser *parser, const char *name, Range range, Vec *point);
bool read_place(Parser *parser, Vec *point);

/* A value of any kind, as a double. A colour may be `speed` only if `range` is not NULL. */
bool read_value(Parser *parser, const char *name, ValueKind kind, const Range *range,
                double *value);

typedef struct {
    const char *name;
    ValueKind kind;
    const Range *range;
} Property;

/* Reads pairs to the end of the line. `values` has one for each property, all zero at first. */
bool read_properties(Parser *parser, const Property *properties, size_t count, Stated *values);

static inline double stated_or(Stated stated, double usual)
{
    return stated.line ? stated.value : usual;
}

#endif
