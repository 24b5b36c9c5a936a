/* Decides how much to send, so that output never piles up on the way to the terminal.
 *
 * Nothing on this side of an SSH link shows a backlog. But a terminal answers a query only once it
 * has drawn all that came before, so each frame ends with one. An answer that takes longer than the
 * quickest did has waited in a queue. Times are seconds on any steady clock. */
#ifndef TERM_PACER_H
#define TERM_PACER_H

#include <stdbool.h>

enum { PACER_MOST_QUERIES = 256 };

typedef struct {
    double sent_at;
    double bytes;        /* of its frame */
    double in_flight;    /* the bytes of all frames then unanswered, its own among them */
    double counted_from; /* when those bytes began to cross */
    double held_to;      /* the rate, if the frame was sparse and cut short by it; else 0 */
} Query;

typedef struct {
    bool can_ask;
    bool heard;   /* an answer has come, at some time */
    bool probing; /* answers are overdue, and only a trickle is sent */
    bool sparse;  /* frames are too far apart to use the whole rate, so they measure too little */
    double started_at, heard_at, sent_at;
    double queued_at, clear_at;        /* the last answers that did and did not show a queue */
    double round_trip;                 /* of a small frame on an empty link */
    double last_delay;                 /* what the last answer took beyond the round trip */
    double rate;                       /* bytes a second */
    double credit, credited_at;        /* the token bucket, in bytes */
    Query queries[PACER_MOST_QUERIES]; /* a ring of the unanswered */
    int oldest, unanswered;
    double in_flight; /* the bytes of their frames */
} Pacer;

void pacer_start(Pacer *pacer, double now, bool can_ask);

/* The bytes that a frame may take now, or 0 to skip it. It holds out for `wanted` bytes where the
 * link can carry that many at once. */
double pacer_allowance(Pacer *pacer, double now, double wanted);

/* Notes a frame, `cut` if some of it had to wait. Returns whether a query must follow it. */
bool pacer_sent(Pacer *pacer, double now, double bytes, bool cut);

/* False if no answer was owed. */
bool pacer_answered(Pacer *pacer, double now);

/* Whether, as far as the last answers tell, the newest query has yet to reach the terminal. */
bool pacer_query_on_its_way(const Pacer *pacer, double now);

/* The last answer's delay, or more if a queue has shown since `time`. A full link is let empty now
 * and then, so one prompt answer proves little. */
double pacer_delay_since(const Pacer *pacer, double time);

/* Gives up on the answers that are owed. */
void pacer_forget_queries(Pacer *pacer);

/* Until when an answer may yet come; in the past if none will. */
double pacer_answers_due(const Pacer *pacer);

#endif
