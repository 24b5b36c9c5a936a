/* The tools of the left button. One that makes a part is only the statement that it makes, so the
 * preview, the edit and the saved line cannot differ. */
#ifndef APP_LIVE_TOOLS_H
#define APP_LIVE_TOOLS_H

#include "app/live/pointing.h"
#include "app/live/stroke.h"

/* A tool's key is the last digit of its number. With NO_TOOL there is no bar, and Draw is in use.
 */
typedef enum {
    NO_TOOL,
    TOOL_DRAW,
    TOOL_MOVE,
    TOOL_ERASE,
    TOOL_SHOOT,
    TOOL_TAP,
    TOOL_DRAIN,
    TOOL_BRICK,
    TOOL_BUMPER,
    TOOL_WHEEL,
    TOOL_GOAL,
    TOOL_END
} ToolId;

/* Seconds in which a launched ball, and one that is shot, would fly the length of the drag. */
#define LAUNCH_TIME 0.8
#define SHOT_TIME 0.35

typedef struct {
    const char *name, *hint;
    const char *color; /* of its parts, where their effect gives them none */
    /* A tool that is `freehand` turns a drag into a wall. Its parts have this much of an effect. */
    double amount;
    EffectId effect;
    bool freehand;
} Tool;

extern const Tool TOOLS[TOOL_END];

static inline ToolId tool_of_key(int key)
{
    return key == '0' ? TOOL_GOAL : key > '0' && key <= '9' ? (ToolId)(key - '0') : NO_TOOL;
}

/* A world that ends with its last ball is a game. It opens with Shoot, and a drag that starts on no
 * ball shoots the first, since a new one would only spoil it. */
static inline bool tool_plays_pool(const World *world)
{
    return world->stop == STOP_LAST;
}

static inline Phrase tool_advice(ToolId tool)
{
    return phrase("%s: %s", TOOLS[tool].name, TOOLS[tool].hint);
}

Color tool_color(ToolId id);

/* That of a ball which the user adds: as large as the last. */
double tool_ball_radius(const World *world);

/* Moves the middle of a tap, in round numbers, to where no wall is in its way. False if there is no
 * such place. */
bool tool_place_tap(Sight sight, Tap *tap, Vec middle);

/* Makes the part of a click or a drag, as a scene of one statement, which the caller frees. False
 * if there is no room for it. A click's path has one point. */
bool tool_make_part(ToolId id, Sight sight, const Stroke *path, Scene *part);

#endif
