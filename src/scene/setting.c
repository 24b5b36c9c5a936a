#include "scene/setting.h"

#include "base/memory.h"

#define NUMBER(field, range) VALUE_NUMBER, offsetof(Scene, field), &(range)
#define SWITCH(field) VALUE_SWITCH, offsetof(Scene, field), NULL
#define COLOR(field) VALUE_COLOR, offsetof(Scene, field), NULL

static const Range RANGE_DRAG = {0, 100, "from 0 to 100"};
static const Range RANGE_BOUNCES = {0, 1000, "from 0 to 1000"};
static const Range PLOTS = {1, PLOT_KINDS - 1, PLOT_WORDS};
const Range RANGE_STOP = {0, 1e12, "from 0 to 1e12"};

const Setting SETTINGS[] = {
    {"collide", "collide on, or collide off", SWITCH(world.collide)},
    {"gravity", "gravity ACCELERATION", NUMBER(world.law.gravity, RANGE_GRAVITY)},
    {"drag", "drag RATE", NUMBER(world.law.drag, RANGE_DRAG)},
    {"restitution", "restitution SHARE", NUMBER(world.restitution, RANGE_RESTITUTION)},
    {"stop", "stop SECONDS, or stop " STOP_WORDS, VALUE_STOP, offsetof(Scene, world.stop),
     &RANGE_STOP},
    {"puzzle", "puzzle BOUNCES", VALUE_COUNT, offsetof(Scene, world.puzzle.allowed),
     &RANGE_BOUNCES},
    {"trail", "trail SECONDS, or trail inf", NUMBER(trail, RANGE_TRAIL)},
    {"counter", "counter on, or counter off", SWITCH(counter)},
    {"border", "border on, or border off", SWITCH(border)},
    {"solid-paint", "solid-paint on, or solid-paint off", SWITCH(solid_paint)},
    {"wall-color", "wall-color COLOR", COLOR(wall_color)},
    {"plot", "plot " PLOT_WORDS, VALUE_CHOICE, offsetof(Scene, plot), &PLOTS},
};

const size_t SETTING_COUNT = COUNT_OF(SETTINGS);
_Static_assert(COUNT_OF(SETTINGS) <= MOST_SETTINGS, "raise MOST_SETTINGS");

const Setting *setting_find(Span word)
{
    if (lexer_match(word, "wall-colour"))
        word = span_of("wall-color");
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (lexer_match(word, SETTINGS[i].word))
            return &SETTINGS[i];
    return NULL;
}

double setting_get(const Setting *setting, const Scene *scene)
{
    return value_get(setting->kind, (const char *)scene + setting->offset);
}

void setting_put(const Setting *setting, Scene *scene, double value)
{
    value_put(setting->kind, (char *)scene + setting->offset, value);
}

bool setting_differs(const Setting *setting, const Scene *a, const Scene *b)
{
    return !number_same(setting_get(setting, a), setting_get(setting, b));
}
