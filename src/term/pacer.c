#include "term/pacer.h"

#include "sim/vec.h"

/* Seconds. The rate aims at a queue this long, and frames stop at one that is longer still. */
#define AIMED_DELAY 0.1
#define MOST_DELAY 0.13

/* Bytes a second: most of a 9600 bit/s line, and the least that is worth sending. */
#define SLOW_RATE 1000.0
#define LEAST_RATE 400.0

/* A frame may take this many seconds of the rate, and always this many bytes. */
#define BURST_TIME 0.07
#define LEAST_BURST 160.0

/* Seconds. A terminal that has not answered by then is taken to be one that never does. */
#define FIRST_ANSWER_WAIT 0.7

/* Seconds: between frames while answers are overdue, and of nothing but late answers. */
#define PROBE_INTERVAL 0.4
#define LONG_LATE 1.5

void pacer_start(Pacer *pacer, double now, bool can_ask)
{
    *pacer = (Pacer){.can_ask = can_ask,
                     .started_at = now,
                     .queued_at = -INFINITY,
                     .round_trip = INFINITY,
                     .rate = SLOW_RATE,
                     .credit = 2 * LEAST_BURST,
                     .credited_at = now};
}

/* Until the first answer, a slow link and a mute terminal look alike. Starting slow and doubling
 * suits both. */
static double unheard_rate(const Pacer *pacer, double now)
{
    return SLOW_RATE * (1 << (int)clamp((now - pacer->started_at - 0.3) / 0.12, 0, 30));
}

double pacer_answers_due(const Pacer *pacer)
{
    if (pacer->unanswered == 0)
        return -INFINITY;
    if (!pacer->heard)
        return pacer->started_at + FIRST_ANSWER_WAIT;
    const Query *oldest = &pacer->queries[pacer->oldest];
    double crossing = lesser(oldest->bytes / SLOW_RATE, 4);
    return greater(pacer->heard_at, oldest->sent_at) + pacer->round_trip + crossing + 1;
}

bool pacer_query_on_its_way(const Pacer *pacer, double now)
{
    return pacer->heard && pacer->unanswered > 0 &&
           now < pacer->sent_at + pacer->round_trip / 2 + pacer->last_delay;
}

void pacer_forget_queries(Pacer *pacer)
{
    pacer->unanswered = 0;
    pacer->in_flight = 0;
}

/* Answers are overdue: the link has stalled, or they are lost. A trickle of small frames serves
 * either. If one is answered and silence follows again, the older answers will never come. */
static double allowance_in_silence(Pacer *pacer, double now)
{
    if (pacer->probing && pacer->heard_at > pacer->sent_at)
        pacer_forget_queries(pacer);
    pacer->probing = pacer->unanswered > 0;
    return now - pacer->sent_at >= PROBE_INTERVAL ? LEAST_BURST : 0;
}

double pacer_allowance(Pacer *pacer, double now, double wanted)
{
    if (!pacer->can_ask)
        return INFINITY;
    if (!pacer->heard)
        pacer->rate = unheard_rate(pacer, now);
    double burst = greater(pacer->rate * BURST_TIME, LEAST_BURST);
    if (pacer->credit < burst) /* with a little over, since frames come only at certain times */
        pacer->credit =
            lesser(pacer->credit + pacer->rate * (now - pacer->credited_at), 1.25 * burst);
    pacer->sparse = now - pacer->credited_at > BURST_TIME;
    pacer->credited_at = now;

    if (pacer->heard && pacer->unanswered > 0) {
        if (now > pacer_answers_due(pacer))
            return allowance_in_silence(pacer, now);
        /* If it is always late, the round trip may have grown. Only an empty link can show that. */
        if (pacer->queued_at - pacer->clear_at > LONG_LATE)
            return 0;
        if (now - pacer->queries[pacer->oldest].sent_at > pacer->round_trip + MOST_DELAY ||
            pacer->unanswered == PACER_MOST_QUERIES)
            return 0;
    }
    return pacer->credit >= lesser(wanted, burst) ? pacer->credit : 0;
}

bool pacer_sent(Pacer *pacer, double now, double bytes, bool cut)
{
    pacer->credit = greater(pacer->credit - bytes, -LEAST_BURST);
    pacer->sent_at = now;
    bool mute = !pacer->heard && now > pacer->started_at + FIRST_ANSWER_WAIT;
    if (!pacer->can_ask || mute || pacer->unanswered == PACER_MOST_QUERIES)
        return false;
    double counted_from = now;
    if (pacer->unanswered > 0) /* part of those bytes had arrived before now */
        counted_from = greater(pacer->heard_at, pacer->queries[pacer->oldest].sent_at);
    pacer->in_flight += bytes;
    pacer->queries[(pacer->oldest + pacer->unanswered++) % PACER_MOST_QUERIES] =
        (Query){now, bytes, pacer->in_flight, counted_from, cut && pacer->sparse ? pacer->rate : 0};
    return true;
}

/* The quickest answer sets the round trip. A frame that had the link to itself may raise it again:
 * all its time counts, but for what a slow line would need for its size beyond the least. */
static void learn_round_trip(Pacer *pacer, const Query *query, double took)
{
    double unexplained =
        took - greater(query->bytes - LEAST_BURST, 0) / SLOW_RATE - pacer->round_trip;
    if (query->in_flight <= query->bytes && unexplained > 0)
        pacer->round_trip += lesser(unexplained, 0.2);
    pacer->round_trip = lesser(pacer->round_trip, took);
}

/* All that was in flight got through in the time taken, which measures the link. With no delay
 * there may be room for more, and the longer since the last queue, the more it dares to try. Past
 * the aimed delay, sending less lets the queue drain. */
static void learn_rate(Pacer *pacer, const Query *query, double took)
{
    /* One late answer is jitter; two are a queue. */
    double delay = lesser(took - pacer->round_trip, pacer->last_delay + AIMED_DELAY / 2);
    pacer->last_delay = took - pacer->round_trip;
    double carried = query->in_flight / greater(pacer->heard_at - query->counted_from, 1e-4);
    if (delay >= AIMED_DELAY) {
        pacer->rate = greater(0.85 * carried, LEAST_RATE);
        pacer->credit = lesser(pacer->credit, LEAST_BURST);
        pacer->queued_at = pacer->heard_at;
        return;
    }
    pacer->clear_at = pacer->heard_at;
    if (delay < AIMED_DELAY / 3)
        carried = greater(carried, query->held_to);
    double daring = lesser(1.1 + 0.2 * (pacer->heard_at - pacer->queued_at), 3);
    pacer->rate = greater(pacer->rate, carried * lesser(3 / (1 + 2 * delay / AIMED_DELAY), daring));
}

bool pacer_answered(Pacer *pacer, double now)
{
    if (pacer->unanswered == 0)
        return false;
    Query query = pacer->queries[pacer->oldest];
    pacer->oldest = (pacer->oldest + 1) % PACER_MOST_QUERIES;
    pacer->in_flight = --pacer->unanswered > 0 ? pacer->in_flight - query.bytes : 0;
    if (!pacer->heard) {
        pacer->rate = SLOW_RATE;
        pacer->credit = lesser(pacer->credit, LEAST_BURST);
    }
    pacer->heard = true;
    pacer->heard_at = now;
    learn_round_trip(pacer, &query, now - query.sent_at);
    learn_rate(pacer, &query, now - query.sent_at);
    if (now - query.sent_at < pacer->round_trip + MOST_DELAY)
        pacer->probing = false;
    return true;
}
