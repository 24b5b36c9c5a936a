/* The settings that hold for a whole scene, such as its gravity.
 *
 * One table serves reading, writing, saving and overriding them, and the list of words in an error.
 */
#ifndef SCENE_SETTING_H
#define SCENE_SETTING_H

#include "base/value.h"
#include "scene/lexer.h"
#include "scene/scene.h"

typedef struct {
    const char *word;
    const char *usage;
    ValueKind kind;
    size_t offset;      /* of its field in a Scene */
    const Range *range; /* of a number; or of a choice, whose words count from 1 */
} Setting;

extern const Range RANGE_STOP;

/* In the order in which they are written. */
extern const Setting SETTINGS[];
extern const size_t SETTING_COUNT;

/* NULL if there is none of that word. */
const Setting *setting_find(Span word);

double setting_get(const Setting *setting, const Scene *scene);
void setting_put(const Setting *setting, Scene *scene, double value);
bool setting_differs(const Setting *setting, const Scene *a, const Scene *b);

#endif
