/* The geometry of one collision, as a lesson asks for it in three steps: how far the ball is from
 * the line or curve, whether the foot of the perpendicular is on the wall, and where the bounce
 * goes. */
#ifndef EXPLAIN_GEOMETRY_H
#define EXPLAIN_GEOMETRY_H

#include "explain/lookahead.h"
#include "scene/color.h"

typedef enum { STEP_NONE, STEP_LINE, STEP_FOOT, STEP_BOUNCE, STEP_AXES } Step;

/* Each step has one colour, in the diagram and in the panel. */
static inline Color step_color(Step step)
{
    static const Color colors[] = {COLOR_UNSET, 0xdcb000, 0x10b4d8, 0xdc48e0, 0x909090};
    return colors[step];
}

typedef struct {
    const World *world;
    Collision hit;
    double wait; /* seconds until it */
    Vec centre;  /* of the ball, now */

    /* As it is now. A peg, a ball and a wall of no length are filled discs, and have no foot. */
    Outline target;
    Body body;       /* all zero for a ball or an edge */
    Vec surface_vel; /* at the contact */
    Vec foot;        /* on the whole line or curve */
    bool foot_on_wall;

    Vec contact, normal;          /* the normal has length 1 */
    Vec incoming, outgoing;       /* velocities */
    bool arrives, leaves;         /* else it is at rest then, and has no heading */
    double incidence, reflection; /* degrees from the normal */
    double theta, alpha, heading; /* the surface's direction, and the ball's before and after */
    double mirrored;              /* 2 theta - alpha: the heading that a mirror would give */
    double normal_heading;

    /* A wall whose line the ball will touch first, but beyond its end. */
    struct {
        uint32_t wall; /* its number, or 0 if there is none */
        Vec centre, foot, end;
    } miss;

    bool has_partner; /* the other ball's side is known */
    Ball partner;     /* as it leaves */
    Vec partner_incoming;
} Geometry;

/* The look-ahead knows a collision at or after `now`. */
Geometry geometry_of(const World *world, const Lookahead *lookahead, Instant now);

#endif
