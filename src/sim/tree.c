#include "sim/tree.h"

#include <stdlib.h>

#include "sim/memory.h"

/* A branch's first child follows it in the array. */
struct TreeNode {
    Box box;
    uint32_t second_child; /* 0 for a leaf */
    uint32_t item;
    bool split_in_x;
};

static double centre_along(Box box, bool x)
{
    return x ? box_centre(box).x : box_centre(box).y;
}

static uint32_t grow_branch(Tree *tree, const Box *boxes, uint32_t *items, uint32_t count)
{
    uint32_t index = tree->node_count++;
    TreeNode *node = &tree->nodes[index];
    Box centres = BOX_EMPTY;
    *node = (TreeNode){.box = BOX_EMPTY, .item = items[0]};
    for (uint32_t i = 0; i < count; i++) {
        node->box = box_join(node->box, boxes[items[i]]);
        centres = box_with(centres, box_centre(boxes[items[i]]));
    }
    if (count == 1)
        return index;

    node->split_in_x = box_size(centres).x > box_size(centres).y;
    double middle = centre_along(centres, node->split_in_x);
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t item = items[i];
        if (centre_along(boxes[item], node->split_in_x) < middle) {
            items[i] = items[below];
            items[below++] = item;
        }
    }
    if (below == 0) /* they all share one centre */
        below = count / 2;
    grow_branch(tree, boxes, items, below);
    node->second_child = grow_branch(tree, boxes, items + below, count - below);
    return index;
}

Tree tree_build(const Box *boxes, uint32_t count)
{
    Tree tree = {memory_zeroed(2 * (size_t)count, sizeof(TreeNode)), 0};
    uint32_t *items = memory_zeroed(count, sizeof *items);
    for (uint32_t i = 0; i < count; i++)
        items[i] = i;
    if (count > 0)
        grow_branch(&tree, boxes, items, count);
    free(items);
    return tree;
}

void tree_free(Tree *tree)
{
    free(tree->nodes);
    *tree = (Tree){0};
}

/* x is linear in time, so it gives the times to look at; y must reach the box within them. */
static bool flight_enters(const TreeSearch *search, Box box)
{
    const Ball *ball = search->ball;
    double first = 0, last = search->span;
    if (ball->vel.x != 0) {
        double at_low = (box.low.x - ball->pos.x) / ball->vel.x;
        double at_high = (box.high.x - ball->pos.x) / ball->vel.x;
        first = greater(first, lesser(at_low, at_high));
        last = lesser(last, greater(at_low, at_high));
    } else if (ball->pos.x < box.low.x || ball->pos.x > box.high.x) {
        return false;
    }
    if (first > last)
        return false;
    Box swept = box_around(ball_pos_after(ball, search->gravity, first), 0);
    swept = box_with(swept, ball_pos_after(ball, search->gravity, last));
    if (search->gravity != 0) {
        double apex = clamp(-ball->vel.y / search->gravity, first, last);
        swept = box_with(swept, ball_pos_after(ball, search->gravity, apex));
    }
    return swept.low.y <= box.high.y && swept.high.y >= box.low.y;
}

static void search_branch(const Tree *tree, uint32_t index, TreeSearch *search)
{
    const TreeNode *node = &tree->nodes[index];
    search->work++;
    if (!flight_enters(search, box_grow(node->box, search->margin)))
        return;
    if (node->second_child == 0) {
        search->visit(search, node->item);
        return;
    }
    /* The nearer child goes first: a hit there shortens the search of the other. */
    bool forward = (node->split_in_x ? search->ball->vel.x : search->ball->vel.y) >= 0;
    search_branch(tree, forward ? index + 1 : node->second_child, search);
    search_branch(tree, forward ? node->second_child : index + 1, search);
}

void tree_search(const Tree *tree, TreeSearch *search)
{
    if (tree->node_count > 0)
        search_branch(tree, 0, search);
}
