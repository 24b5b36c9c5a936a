/* What the user has changed in a scene while it ran.
 *
 * The amendments are the only record of those changes. The scene that plays, the one that a restart
 * makes and the one that is saved are all derived from them. */
#ifndef SCENE_AMEND_H
#define SCENE_AMEND_H

#include "scene/setup.h"

/* A drawn wall, or a launched ball. */
typedef struct {
    uint32_t launch; /* 0 for a wall; else the number by which the scene knows the ball */
    Segment wall;
    Ball ball;
    bool saved; /* it is in a file of the user's */
} Addition;

static inline Shape addition_shape(Addition addition)
{
    return shape_segment(addition.wall.a, addition.wall.b);
}

typedef struct {
    Addition *additions;
    uint32_t count;
    uint32_t undone; /* those taken back follow the others, the next to put back first */
    uint32_t launches;
    uint32_t balls; /* besides the launched ones; 0 for as many as the scene has */
    double gravity; /* NAN for the scene's */
} Amendments;

#define NO_AMENDMENTS ((Amendments){.gravity = NAN})

void amendments_add(Amendments *amendments, Addition addition);

/* Each is false if there is nothing to take back, or to put back. */
bool amendments_undo(Amendments *amendments);
bool amendments_redo(Amendments *amendments);

bool amendments_unsaved(const Amendments *amendments);
bool amendments_have_wall(const Amendments *amendments, Segment wall);

/* Takes the gravity and the number of balls from an amended scene. */
void amendments_note_laws(Amendments *amendments, const Scene *scene);

/* Drops the additions that a scene's text has already, as it does once they were saved to it. */
void amendments_drop_known(Amendments *amendments, const Scene *scene);

bool scene_has_addition(const Scene *scene, Addition addition);
bool scene_has_launched(const Scene *scene, uint32_t launch);
uint32_t scene_unlaunched_balls(const Scene *scene);

/* Amends a scene that has just been set up. Balls that a wall covers move to the nearest free
 * places, and shrink if there are none: the walls are worth more. */
void amend_scene(Scene *scene, const Amendments *amendments, const SceneWishes *wishes);

/* Brings an amended scene up to date after one more change. All its balls are stated at one time.
 * It may end with fewer balls than were asked for, if there is no room. Returns how many of
 * its first balls keep their numbers. */
uint32_t amend_again(Scene *scene, const Amendments *amendments, const SceneWishes *wishes);

#endif
