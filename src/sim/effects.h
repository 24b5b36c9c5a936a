/* What a body can do when a ball hits it. One table serves the simulation, the parser, the writer
 * and the view. */
#ifndef SIM_EFFECTS_H
#define SIM_EFFECTS_H

#include "base/value.h"
#include "sim/collision.h"
#include "sim/search/grid.h"

/* The stages of a hit, in order. A touch that only bears a ball's weight has the first two. */
typedef enum {
    STAGE_LEAVING, /* sets the velocity, as the surface sees it, before the bounce is finished */
    STAGE_INSTEAD, /* the first of these that acts takes the place of the next stage */
    STAGE_BALL,
    STAGE_BODY,
    STAGE_NEVER /* the effect changes what can be hit, and not what a hit does */
} Stage;

/* A hit on a body. The effects change the body, and leave here what is to become of the ball. */
typedef struct {
    World *world;
    Grid *grid; /* as for contacts_find */
    Collision *side;
    Body *body;
    Vec normal; /* of length 1 */
    Ball ball, twin;
    size_t work;
} Hit;

typedef struct {
    const char *word;
    const Range *range;
    size_t offset; /* of its field in a Body */
    ValueKind kind;
    Stage stage;
    bool (*act)(Hit *hit); /* false if it cannot, this time */
    const char *caption;   /* for the overlay, once it has acted; or NULL */
    /* How a body with it looks, unless these are 0: its colour as 0xRRGGBB, and its ASCII. */
    uint32_t ink;
    char glyph;
} Effect;

extern const Effect EFFECTS[EFFECT_COUNT];

static inline double effect_of(const Body *body, EffectId id)
{
    return value_get(EFFECTS[id].kind, (const char *)body + EFFECTS[id].offset);
}

/* The last row that the body has and that gives it a look; or else a row with no look. */
const Effect *effects_look(const Body *body);

/* Whether it has any, or moves, or has broken. */
bool body_has_effects(const Body *body);

/* Whether it acts on a ball that only leans on it. */
bool body_acts_on_touch(const Body *body);

/* These note what has acted in the collision. The first is the stage STAGE_LEAVING, on the ball of
 * the collision itself. The second is all the later stages. */
void effects_send_off(World *world, Collision *side, Vec normal);
Hit effects_act(World *world, Grid *grid, Collision *side);

/* Whether leaning on the shape does anything to the ball just now. A warp may have no room. */
bool effects_heed_touch(World *world, Grid *grid, uint32_t ball, uint32_t shape);

/* The shape is no more. */
void effects_break(World *world, Collision *side);

#endif
