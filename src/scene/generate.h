/* Scenes that are laid out anew for each seed, to suit the screen and the options. */
#ifndef SCENE_GENERATE_H
#define SCENE_GENERATE_H

#include "scene/scene.h"

/* A generated world is 96 high, and a ball needs some room to move. */
#define GENERATED_MOST_RADIUS 47.0

typedef struct {
    double aspect;  /* the screen's width over its height */
    double radius;  /* that every ball will have, or NAN */
    uint32_t balls; /* the number asked for, or 0 */
    bool bare;      /* leave the most room for added balls, the same for every seed */
} Layout;

/* Fills a new scene, whose seed and gravity are set. Returns the number of balls that it should
 * have unless another is asked for. The caller drops those that are over, or adds copies of the
 * last. */
typedef uint32_t Generator(Scene *scene, Layout layout);

Generator generate_classic, generate_fan, generate_gas, generate_brownian;

#endif
