/* Congestion control by delay, much as in TCP Vegas, with the terminal's answers as
 * acknowledgements.
 *
 * The round trip is how long an answer takes on an empty link. Whatever an answer takes beyond that
 * is its delay: the time that its frame spent in a queue. While the delay is small the rate is
 * raised, and once it passes AIMED_DELAY the rate drops below what the link was seen to carry.
 *
 * A token bucket turns the rate into frames. Credit, in bytes, flows in at the rate, up to about
 * one burst, and each frame spends its size. Apart from that, nothing is sent while an answer is
 * late. */
#include "term/pacer.h"

#include "base/vec.h"

/* Seconds of delay: what the rate aims at, and the most before frames stop until an answer comes.
 */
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

/* Seconds between frames while answers are overdue. */
#define PROBE_INTERVAL 0.4

/* Seconds of nothing but late answers, after which the round trip is measured afresh. */
#define LONG_LATE 1.5

/* Seconds: until the rate starts to double for a terminal not yet heard, and for each doubling. */
#define DOUBLING_STARTS 0.3
#define DOUBLING_TIME 0.12

/* The bucket holds this many bursts. Frames come only at fixed times, and a bucket of just one
 * would overflow while the next is awaited. */
#define BUCKET_BURSTS 1.25

/* Seconds: the most that one frame is given to cross a slow line, and the grace on top of it. */
#define LONGEST_CROSSING 4.0
#define ANSWER_GRACE 1.0

/* Seconds that one answer may add to the round trip, so that a single stall does little harm. */
#define MOST_ROUND_TRIP_RISE 0.2

/* The share of what the link carries that is sent while a queue drains. */
#define DRAINING_SHARE 0.85

/* The rate may exceed what the link has carried by a factor: the least just after a queue, and
 * growing by so much a second, up to the most. */
#define LEAST_GAIN 1.1
#define GAIN_GROWTH 0.2
#define MOST_GAIN 3.0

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

/* Until the first answer, a slow link and a terminal that never answers look alike. Starting slowly
 * spares the first, and doubling soon frees the second. */
static double unheard_rate(const Pacer *pacer, double now)
{
    return SLOW_RATE *
           (1 << (int)clamp((now - pacer->started_at - DOUBLING_STARTS) / DOUBLING_TIME, 0, 30));
}

double pacer_answers_due(const Pacer *pacer)
{
    if (pacer->unanswered == 0)
        return -INFINITY;
    if (!pacer->heard)
        return pacer->started_at + FIRST_ANSWER_WAIT;
    const Query *oldest = &pacer->queries[pacer->oldest];
    double crossing = lesser(oldest->bytes / SLOW_RATE, LONGEST_CROSSING);
    return greater(pacer->heard_at, oldest->sent_at) + pacer->round_trip + crossing + ANSWER_GRACE;
}

bool pacer_query_on_its_way(const Pacer *pacer, double now)
{
    return pacer->heard && pacer->unanswered > 0 &&
           now < pacer->sent_at + pacer->round_trip / 2 + pacer->last_delay;
}

double pacer_delay_since(const Pacer *pacer, double time)
{
    return greater(pacer->last_delay, pacer->queued_at > time ? AIMED_DELAY : 0);
}

void pacer_forget_queries(Pacer *pacer)
{
    pacer->unanswered = 0;
    pacer->in_flight = 0;
}

/* Answers are overdue: either the link has stalled or they are lost. A trickle of small frames is
 * right for both. Answers are matched to queries only by their order, so after a loss each seems
 * to be for an older query. That shows as an answer to the trickle with silence after it, where a
 * link that recovers would bring them all; the queries that remain are then given up. */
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
    if (pacer->credit < burst)
        pacer->credit =
            lesser(pacer->credit + pacer->rate * (now - pacer->credited_at), BUCKET_BURSTS * burst);
    pacer->sparse = now - pacer->credited_at > BURST_TIME;
    pacer->credited_at = now;

    if (pacer->heard && pacer->unanswered > 0) {
        if (now > pacer_answers_due(pacer))
            return allowance_in_silence(pacer, now);
        /* If answers are always late, the round trip itself may have grown. Only an empty link can
         * show that, so let it empty. */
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
    if (pacer->unanswered > 0) /* the earlier frames have been crossing for some time already */
        counted_from = greater(pacer->heard_at, pacer->queries[pacer->oldest].sent_at);
    pacer->in_flight += bytes;
    pacer->queries[(pacer->oldest + pacer->unanswered++) % PACER_MOST_QUERIES] =
        (Query){now, bytes, pacer->in_flight, counted_from, cut && pacer->sparse ? pacer->rate : 0};
    return true;
}

/* The round trip falls at once to any quicker answer. It rises only on the word of a frame that had
 * the link to itself, since that waited in no queue. A large frame takes time to cross even so, and
 * what a slow line would need for its extra bytes is not counted. */
static void learn_round_trip(Pacer *pacer, const Query *query, double took)
{
    double unexplained =
        took - greater(query->bytes - LEAST_BURST, 0) / SLOW_RATE - pacer->round_trip;
    if (query->in_flight <= query->bytes && unexplained > 0)
        pacer->round_trip += lesser(unexplained, MOST_ROUND_TRIP_RISE);
    pacer->round_trip = lesser(pacer->round_trip, took);
}

/* The bytes that were in flight when the query was sent have now all arrived, which tells what the
 * link has carried. With too much delay the rate goes below that, so that the queue drains. With
 * little, the link may have room for more, and the rate goes above it to find out. */
static void learn_rate(Pacer *pacer, const Query *query, double took)
{
    /* One late answer may be jitter, so the delay counts for little more than the last one's. */
    double delay = lesser(took - pacer->round_trip, pacer->last_delay + AIMED_DELAY / 2);
    pacer->last_delay = took - pacer->round_trip;
    double carried = query->in_flight / greater(pacer->heard_at - query->counted_from, 1e-4);
    if (delay >= AIMED_DELAY) {
        pacer->rate = greater(DRAINING_SHARE * carried, LEAST_RATE);
        pacer->credit = lesser(pacer->credit, LEAST_BURST);
        pacer->queued_at = pacer->heard_at;
        return;
    }
    pacer->clear_at = pacer->heard_at;
    /* Sparse frames leave the link idle between them, so what they carry says too little. One that
     * took all that its rate allowed, and met no queue, has proved that rate. */
    if (delay < AIMED_DELAY / 3)
        carried = greater(carried, query->held_to);
    double gain_by_time = LEAST_GAIN + GAIN_GROWTH * (pacer->heard_at - pacer->queued_at);
    double gain_by_delay =
        MOST_GAIN / (1 + (MOST_GAIN - 1) * delay / AIMED_DELAY); /* 1 at the aim */
    pacer->rate = greater(pacer->rate, carried * lesser(gain_by_delay, gain_by_time));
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
