/* A bounding-volume hierarchy over things that stand still. It finds those near a ball's flight. */
#ifndef SIM_TREE_H
#define SIM_TREE_H

#include <stddef.h>
#include <stdint.h>

#include "sim/ball.h"

/* The points within `radius` of the segment from a to b, which is all that the tree knows of an
 * item. Any shape fits in one: a disc has a = b, and a flat arc takes its chord and its height. A
 * capsule of no radius must be the item itself, since of equal ones only the first is kept. */
typedef struct {
    Vec a, b;
    double radius;
} Capsule;

typedef struct TreeNode TreeNode;

typedef struct {
    TreeNode *nodes;
    uint32_t node_count;
} Tree;

typedef struct TreeSearch {
    const Ball *ball;
    double gravity;
    double margin; /* how near the ball's centre must come to an item */
    double span;   /* seconds of flight to search; `visit` may shorten it, or make it negative */
    void (*visit)(struct TreeSearch *search, uint32_t item);
    void *context;
    size_t work; /* counts the boxes tested */
} TreeSearch;

Tree tree_of_capsules(const Capsule *capsules, uint32_t count);
void tree_free(Tree *tree);

/* Visits every item that the flight comes near, and perhaps others, roughly in order of time. */
void tree_search(const Tree *tree, TreeSearch *search);

#endif
