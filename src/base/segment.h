/* A straight line between two points. */
#ifndef BASE_SEGMENT_H
#define BASE_SEGMENT_H

#include "base/vec.h"

typedef struct {
    Vec a, b;
} Segment;

/* Where the perpendicular from `point` meets the segment's line: 0 at a, 1 at b. */
static inline double segment_foot(Segment segment, Vec point)
{
    Vec along = vec_sub(segment.b, segment.a);
    double squared = vec_dot(along, along);
    return squared > 0 ? vec_dot(vec_sub(point, segment.a), along) / squared : 0;
}

static inline Vec segment_point(Segment segment, double share)
{
    return vec_step(segment.a, vec_sub(segment.b, segment.a), share);
}

static inline double segment_distance(Segment segment, Vec point)
{
    return vec_distance(point, segment_point(segment, clamp(segment_foot(segment, point), 0, 1)));
}

static inline Vec segment_nearer_end(Segment segment, Vec point)
{
    return segment_foot(segment, point) < 0.5 ? segment.a : segment.b;
}

#endif
