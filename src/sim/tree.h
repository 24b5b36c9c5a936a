/* A tree of nested boxes over things that stand still. It finds those near a ball's flight. */
#ifndef SIM_TREE_H
#define SIM_TREE_H

#include <stddef.h>
#include <stdint.h>

#include "sim/ball.h"

typedef struct TreeNode TreeNode;

typedef struct {
    TreeNode *nodes;
    uint32_t node_count;
} Tree;

typedef struct TreeSearch {
    const Ball *ball;
    double gravity;
    double margin; /* how near the ball's centre must come to a box */
    double span;   /* seconds of flight to search; `visit` may shorten it, or make it negative */
    void (*visit)(struct TreeSearch *search, uint32_t item);
    void *context;
    size_t work; /* counts the boxes tested */
} TreeSearch;

Tree tree_build(const Box *boxes, uint32_t count);
void tree_free(Tree *tree);
void tree_search(const Tree *tree, TreeSearch *search);

#endif
