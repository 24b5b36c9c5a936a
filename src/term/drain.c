#include "term/drain.h"

#include <stdlib.h>
#include <unistd.h>

#include "term/line.h"
#include "term/signals.h"

/* Seconds of quiet after which a burst of input is over. */
#define BURST_GAP 0.25

/* The most seconds that leaving waits: for a burst to end, with and without a fatal signal; for
 * the last answer, beyond a round trip; and for more input from a terminal that never answers. */
#define LONGEST_BURST 30.0
#define LONGEST_FATAL_BURST 5.0
#define LAST_ANSWER_WAIT 1.0
#define MUTE_WAIT 0.05

/* Seconds. */
#define NEARBY_ROUND_TRIP 0.1

/* A terminal that has not answered yet may be far away. Until so many seconds after the start,
 * leaving waits a while for it. */
#define FAR_TERMINAL_TIME 2.0
#define FAR_TERMINAL_WAIT 0.7

/* Seconds after the start until which the background may still come, later than the answers to
 * later queries. GNU screen gives those itself, and passes this one on over a link we cannot time.
 */
#define BACKGROUND_WAIT 0.5
#define RELAYED_BACKGROUND_WAIT 1.5

/* Reads and drops up to `most` bytes, waiting for them until `until`. False if there is no reason
 * to go on: the time has passed with nothing to read, or the input is no longer ours. */
static bool drop_input(Terminal *terminal, double until, size_t most)
{
    bool ready = terminal_await(terminal, until);
    if (terminal->gone || line_in_background())
        return false;
    if (ready)
        terminal_read(terminal, most);
    return ready || clock_now() < until;
}

static double round_trip(const Terminal *terminal)
{
    return terminal->pacer.heard ? terminal->pacer.round_trip : 0;
}

/* When a paste that is still arriving will have been silent long enough to be over. A terminal
 * that does not mark its pastes shows them only by their speed. */
static double burst_end(const Terminal *terminal)
{
    if (terminal->decoder.pasting)
        return terminal->pasted_at + LOST_END_WAIT;
    return terminal->burst_at + BURST_GAP + round_trip(terminal);
}

/* Drops input until `until` at least, and for as long as a burst lasts. */
static void drop_burst(Terminal *terminal, double until)
{
    double began = clock_now();
    while (clock_now() < began + (signals_fatal() ? LONGEST_FATAL_BURST : LONGEST_BURST) &&
           drop_input(terminal, greater(until, burst_end(terminal)), READ_BYTES))
        continue;
}

static void await_background(Terminal *terminal)
{
    double due = terminal->pacer.started_at + round_trip(terminal) +
                 (getenv("STY") ? RELAYED_BACKGROUND_WAIT : BACKGROUND_WAIT);
    while (terminal->asked_background &&
           (!terminal->background_known || terminal->decoder.state == AFTER_STRING) &&
           clock_now() < due && drop_input(terminal, due, READ_BYTES))
        continue;
}

/* It reads byte by byte, and no further than the last answer. What follows that was typed at the
 * sight of the shell's screen, and is meant for the shell. False if no last answer came. */
static bool await_answers(Terminal *terminal)
{
    const Pacer *pacer = &terminal->pacer;
    double began = clock_now();
    bool owed = pacer->unanswered > 0;
    while (pacer->unanswered > 0) {
        double least =
            pacer->heard ? began + pacer->round_trip + LAST_ANSWER_WAIT
                         : lesser(began + FAR_TERMINAL_WAIT, pacer->started_at + FAR_TERMINAL_TIME);
        double due = greater(least, pacer_answers_due(pacer));
        if (clock_now() >= due ||
            !drop_input(terminal, due, clock_now() < burst_end(terminal) ? READ_BYTES : 1))
            return false;
    }
    return owed;
}

/* An answer comes behind all that the terminal had sent before it, so the farewell asks for one. */
static bool needs_last_query(const Terminal *terminal)
{
    /* The shell waits only for the leader of a job. Any other may not be there for the answer. */
    if (line_in_background() || (signals_ousted() && getpgrp() != getpid()))
        return false;
    /* A query that has yet to reach the terminal serves as well, and its answer comes sooner. But a
     * drag goes on being reported until the farewell arrives. */
    return terminal->dragging || !pacer_query_on_its_way(&terminal->pacer, clock_now());
}

/* The screen goes back first, to travel while the last answers do. Echo stays off till they are in.
 */
static void give_back(Terminal *terminal)
{
    if (!line_claim_release())
        return;
    signals_allow_background(true);
    terminal->leaving = true;
    if (terminal->queued > 0) /* more came with the key that ends it, and more may follow */
        terminal->burst_at = terminal->typed_at;
    await_background(terminal);
    /* Nearby, a burst is waited out behind our own screen, so that nothing typed at the sight of
     * the shell's is lost with it. Far away, that wait is better shared with the one for answers.
     */
    if (!signals_fatal() && round_trip(terminal) < NEARBY_ROUND_TRIP)
        drop_burst(terminal, terminal->pacer.heard ? 0 : clock_now() + MUTE_WAIT);
    bool ask = needs_last_query(terminal) && pacer_sent(&terminal->pacer, clock_now(), 0, false);
    line_send(screen_farewell(ask).bytes);
    bool answered = await_answers(terminal);
    if (!answered || clock_now() < burst_end(terminal))
        drop_burst(terminal, 0);
    line_release();
    signals_allow_background(false);
}

void drain_and_close(Terminal *terminal)
{
    signals_answered();
    give_back(terminal);
    screen_close();
    diff_free(&terminal->diff);
    free(terminal->queue);
}

void drain_and_suspend(Terminal *terminal)
{
    give_back(terminal);
    signals_stop();
}
