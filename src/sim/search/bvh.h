/* A bounding-volume hierarchy over things that stand still. It finds those near a ball's flight. */
#ifndef SIM_SEARCH_BVH_H
#define SIM_SEARCH_BVH_H

#include <stddef.h>
#include <stdint.h>

#include "sim/geometry/touch.h"

typedef struct BvhNode BvhNode;

typedef struct {
    BvhNode *nodes;
    uint32_t node_count;
} Bvh;

typedef struct BvhSearch {
    Flight flight;
    double margin; /* how near the flight must come to an item */
    double span;   /* seconds of flight to search; `visit` may shorten it, or make it negative */
    void (*visit)(struct BvhSearch *search, uint32_t item);
    void *context;
    size_t work; /* counts the boxes tested */
} BvhSearch;

/* Stands in the place of an item that is left out. */
#define BVH_NO_ITEM ((Capsule){.radius = -1})

Bvh bvh_build(const Capsule *capsules, uint32_t count);
void bvh_free(Bvh *tree);

/* Visits every item that the flight comes near, and perhaps others, roughly in order of time. */
void bvh_search(const Bvh *tree, BvhSearch *search);

#endif
