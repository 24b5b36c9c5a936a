/* Each node bounds its items by an oriented box, which lies along the longest of them. Upright
 * boxes would not do: those of long slanted walls all overlap, and a search would visit every wall.
 * For the same reason items are sorted by their direction and length as well as by their place.
 *
 * A search finds when the flight comes near each box by conservative advancement: it moves the
 * ball on only as far as it surely can without touching. So it is never late, and misses nothing.
 * A straight flight at a steady speed needs only the slab test of ray tracing. */
#include "sim/search/bvh.h"

#include <float.h>
#include <stdlib.h>

#include "base/memory.h"

/* Share of a box's coordinates by which it is grown, to cover the rounding in turning it. */
#define TURN_ROUNDING (8 * DBL_EPSILON)

/* Items that differ in length by less than this factor may share a box without much waste. */
#define LIKE_LENGTHS 4

/* Share of the margin. Advancement only tends to a box, so this near counts as there. */
#define NEAR_ENOUGH 1e-9

/* Steps of advancement to one box. Stopping early is safe, and the children go on from there. */
enum { MOST_STEPS = 3 };

/* A branch's first child follows it in the array. */
struct BvhNode {
    Vec axis;              /* a unit vector */
    Box box;               /* with x along the axis, and y across it */
    uint32_t second_child; /* 0 for a leaf */
    uint32_t item;
};

/* What items are sorted by. Each is a length, so that their ranges can be compared. */
enum { KEY_ALONG, KEY_ACROSS, KEY_TILT, KEY_LENGTH, KEY_COUNT };

typedef struct {
    double low[KEY_COUNT], high[KEY_COUNT];
} KeyRanges;

typedef struct {
    Capsule capsule;
    double length;
    uint32_t number;
} Item;

static Vec in_frame(Vec axis, Vec vec)
{
    return (Vec){vec_dot(axis, vec), vec_cross(axis, vec)};
}

static inline double key_of(const Item *item, Vec axis, int key)
{
    Vec a = in_frame(axis, item->capsule.a), b = in_frame(axis, item->capsule.b);
    switch (key) {
    case KEY_ALONG:
        return (a.x + b.x) / 2;
    case KEY_ACROSS:
        return (a.y + b.y) / 2;
    case KEY_TILT:
        return (b.y - a.y) * copysign(1, b.x - a.x);
    default:
        return item->length;
    }
}

static Vec axis_of_longest(const Item *items, uint32_t count)
{
    const Item *longest = items;
    for (uint32_t i = 1; i < count; i++)
        if (items[i].length > longest->length)
            longest = &items[i];
    Vec along = vec_sub(longest->capsule.b, longest->capsule.a);
    /* The square of a shorter one underflows, and would give an axis that is not a unit long. */
    return vec_dot(along, along) >= DBL_MIN ? vec_unit(along) : (Vec){1, 0};
}

/* Sets the node's axis and box, and returns the ranges of the keys along that axis. */
static KeyRanges enclose(BvhNode *node, const Item *items, uint32_t count)
{
    Vec axis = axis_of_longest(items, count);
    Box box = BOX_EMPTY;
    KeyRanges ranges;
    for (int key = 0; key < KEY_COUNT; key++)
        ranges.low[key] = ranges.high[key] = key_of(items, axis, key);
    for (const Item *item = items; item < items + count; item++) {
        Box ends = box_between(in_frame(axis, item->capsule.a), in_frame(axis, item->capsule.b));
        box = box_join(box, box_grow(ends, item->capsule.radius));
        for (int key = 0; key < KEY_COUNT; key++) {
            double value = key_of(item, axis, key);
            ranges.low[key] = lesser(ranges.low[key], value);
            ranges.high[key] = greater(ranges.high[key], value);
        }
    }
    double extent = greater(greater(-box.low.x, -box.low.y), greater(box.high.x, box.high.y));
    *node = (BvhNode){.axis = axis, .box = box_grow(box, TURN_ROUNDING * extent)};
    return ranges;
}

/* The key that most swells the box. */
static int widest_key(const KeyRanges *ranges)
{
    double widths[KEY_COUNT];
    for (int key = 0; key < KEY_COUNT; key++)
        widths[key] = ranges->high[key] - ranges->low[key];
    /* Items that overlap along the axis are not parted by sorting them along it. */
    widths[KEY_ALONG] -= ranges->high[KEY_LENGTH];
    widths[KEY_LENGTH] = ranges->high[KEY_LENGTH] - LIKE_LENGTHS * ranges->low[KEY_LENGTH];
    int widest = 0;
    for (int key = 1; key < KEY_COUNT; key++)
        widest = widths[key] > widths[widest] ? key : widest;
    return widest;
}

static void swap_items(Item *one, Item *other)
{
    Item kept = *one;
    *one = *other;
    *other = kept;
}

/* Moves the items in the lower half of the key's range to the front, and returns how many. */
static uint32_t partition(Item *items, uint32_t count, Vec axis, const KeyRanges *ranges)
{
    int key = widest_key(ranges);
    double middle = (ranges->low[key] + ranges->high[key]) / 2;
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++)
        if (key_of(&items[i], axis, key) < middle)
            swap_items(&items[i], &items[below++]);
    return below;
}

static bool same_segment(Capsule one, Capsule other)
{
    return one.radius == 0 && other.radius == 0 && vec_equal(one.a, other.a) &&
           vec_equal(one.b, other.b);
}

/* Copies of a segment are all hit at once, so a search would have to visit each. This keeps the one
 * with the lowest number, and returns how many items are left. Segments that no key tells apart run
 * one way or the other, so it is enough to compare with two. */
static uint32_t drop_copies(Item *items, uint32_t count)
{
    uint32_t kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        Item *like = &items[same_segment(items[0].capsule, items[i].capsule) ? 0 : kept - 1];
        if (!same_segment(like->capsule, items[i].capsule))
            items[kept++] = items[i];
        else if (items[i].number < like->number)
            like->number = items[i].number;
    }
    return kept;
}

static uint32_t grow_branch(Bvh *tree, Item *items, uint32_t count)
{
    uint32_t index = tree->node_count++;
    BvhNode *node = &tree->nodes[index];
    KeyRanges ranges = enclose(node, items, count);
    uint32_t below = partition(items, count, node->axis, &ranges);
    if (below == 0 || below == count) { /* no key tells them apart */
        count = drop_copies(items, count);
        below = count / 2;
    }
    node->item = items[0].number;
    if (count > 1) {
        grow_branch(tree, items, below);
        node->second_child = grow_branch(tree, items + below, count - below);
    }
    return index;
}

Bvh bvh_build(const Capsule *capsules, uint32_t count)
{
    Bvh tree = {memory_zeroed(2 * (size_t)count, sizeof(BvhNode)), 0};
    Item *items = memory_zeroed(count, sizeof *items);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        Capsule capsule = capsules[i];
        if (capsule.radius >= 0)
            items[kept++] =
                (Item){capsule, vec_distance(capsule.a, capsule.b) + 2 * capsule.radius, i};
    }
    if (kept > 0)
        grow_branch(&tree, items, kept);
    free(items);
    return tree;
}

void bvh_free(Bvh *tree)
{
    free(tree->nodes);
    *tree = (Bvh){0};
}

/* How much longer a flight surely stays clear of the node's box, or -1 if it is there. The box lies
 * wholly behind the line that faces the ball at its nearest point, so it may go as far as that. */
static inline double clear_span(const Flight *flight, const BvhNode *node, double margin)
{
    double near = margin * (1 + NEAR_ENOUGH);
    Vec pos = in_frame(node->axis, flight->pos);
    Vec away = vec_sub(pos, box_clamp(node->box, pos));
    if (vec_dot(away, away) <= near * near)
        return -1;
    double distance = vec_length(away);
    Vec outward = vec_step(vec_scale(node->axis, away.x), vec_turn(node->axis), away.y);
    return flight_time_to_line(flight, (distance - margin) * distance, outward);
}

/* When a straight flight at a steady speed enters the node's box, grown by the margin, or INFINITY.
 * DBL_MIN keeps one that runs parallel to a side from dividing by zero. */
static inline double slab_entry(const BvhSearch *search, const BvhNode *node)
{
    Vec pos = in_frame(node->axis, search->flight.pos),
        vel = in_frame(node->axis, search->flight.vel);
    Box box = box_grow(node->box, search->margin * (1 + NEAR_ENOUGH));
    Vec pace = {1 / (vel.x + copysign(DBL_MIN, vel.x)), 1 / (vel.y + copysign(DBL_MIN, vel.y))};
    Vec low = {(box.low.x - pos.x) * pace.x, (box.low.y - pos.y) * pace.y};
    Vec high = {(box.high.x - pos.x) * pace.x, (box.high.y - pos.y) * pace.y};
    double enters = greater(greater(lesser(low.x, high.x), lesser(low.y, high.y)), 0);
    return enters <= lesser(greater(low.x, high.x), greater(low.y, high.y)) ? enters : INFINITY;
}

/* A time from `time` on, before which the flight stays clear of the node's box. `onward` is the
 * flight from `time`. */
static inline double entry_time(BvhSearch *search, const BvhNode *node, double time,
                                const Flight *onward)
{
    Flight later;
    search->work++;
    if (law_is_free(search->flight.law) && search->span > 0)
        return slab_entry(search, node);
    for (int step = 1;; step++) {
        double span = clear_span(onward, node, search->margin);
        if (span < 0)
            return time;
        time += span;
        if (step == MOST_STEPS || time > search->span || time == INFINITY)
            return time;
        later = flight_from(&search->flight, time);
        onward = &later;
    }
}

static void search_branch(const Bvh *tree, uint32_t index, double entry, BvhSearch *search)
{
    if (entry > search->span || entry == INFINITY)
        return;
    const BvhNode *node = &tree->nodes[index];
    if (node->second_child == 0) {
        search->visit(search, node->item);
        return;
    }
    uint32_t children[2] = {index + 1, node->second_child};
    Flight onward = flight_from(&search->flight, entry);
    double entries[2] = {entry_time(search, &tree->nodes[children[0]], entry, &onward),
                         entry_time(search, &tree->nodes[children[1]], entry, &onward)};
    /* The sooner child goes first: a hit there shortens the search of the other. */
    int sooner = entries[1] < entries[0];
    search_branch(tree, children[sooner], entries[sooner], search);
    search_branch(tree, children[!sooner], entries[!sooner], search);
}

void bvh_search(const Bvh *tree, BvhSearch *search)
{
    if (tree->node_count > 0)
        search_branch(tree, 0, entry_time(search, tree->nodes, 0, &search->flight), search);
}
