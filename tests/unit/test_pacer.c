/* The pacing rule, on a simulated link with a simulated clock. */
#include "support.h"
#include "term/detail.h"
#include "term/pacer.h"

typedef struct {
    double rate, round_trip; /* bytes a second, and seconds */
    bool mute;
    double frame_interval;

    Pacer pacer;
    double now, frame_due, line_free;
    double answers[4096]; /* a ring of their times of arrival */
    unsigned asked, answered;
} Link;

typedef struct {
    double frames, whole_frames, bytes; /* each a second */
    double worst_backlog;               /* seconds */
} Traffic;

static void transmit(Link *link, double bytes, bool cut)
{
    link->line_free = greater(link->line_free, link->now) + bytes / link->rate;
    if (pacer_sent(&link->pacer, link->now, bytes, cut) && !link->mute)
        link->answers[link->asked++ % COUNT_OF(link->answers)] = link->line_free + link->round_trip;
}

static void connect(Link *link)
{
    if (link->frame_interval == 0)
        link->frame_interval = 1.0 / 30;
    pacer_start(&link->pacer, 0, true);
    transmit(link, 0, false);
}

/* Plays an animation whose every frame wants `demand` bytes. */
static Traffic play(Link *link, double seconds, double demand)
{
    Traffic traffic = {0};
    for (int tick = 0; tick < seconds * 1000; tick++) {
        link->now += 0.001;
        for (; link->answered < link->asked &&
               link->answers[link->answered % COUNT_OF(link->answers)] <= link->now;
             link->answered++)
            pacer_answered(&link->pacer, link->now);
        if (link->now < link->frame_due)
            continue;
        link->frame_due += link->frame_interval;
        double bytes = lesser(pacer_allowance(&link->pacer, link->now, demand), demand);
        if (bytes <= 0)
            continue;
        transmit(link, bytes, bytes < demand);
        traffic.frames += 1 / seconds;
        traffic.whole_frames += (bytes == demand) / seconds;
        traffic.bytes += bytes / seconds;
        traffic.worst_backlog = greater(traffic.worst_backlog, link->line_free - link->now);
    }
    return traffic;
}

TEST(a_slow_link_is_used_well_and_never_backs_up)
{
    const double rates[] = {1200, 2400, 7000, 30000}, demands[] = {300, 2000, 30000};
    for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(demands); i++) {
        name_case("%zu", i);
        Link link = {.rate = rates[i / 3], .round_trip = 0.2};
        connect(&link);
        Traffic traffic = play(&link, 60, demands[i % 3]);
        assert_between(traffic.worst_backlog, 0, 0.6);
        assert_between(traffic.bytes, 0.7 * lesser(link.rate, 30 * demands[i % 3]), INFINITY);
        assert_between(traffic.frames, 4, 31);
    }
}

TEST(a_fast_link_keeps_every_frame_whatever_its_round_trip)
{
    const double round_trips[] = {0, 0.05, 0.3, 0.6}, frame_rates[] = {1, 4, 10, 30};
    for (size_t i = 0; i < COUNT_OF(round_trips) * COUNT_OF(frame_rates); i++) {
        name_case("%zu", i);
        double fps = frame_rates[i % 4];
        Link link = {.rate = 1.25e6, .round_trip = round_trips[i / 4], .frame_interval = 1 / fps};
        connect(&link);
        play(&link, fps == 30 ? 1 + 10 * link.round_trip : 10, 7000);
        assert_near(play(&link, 20, 7000).whole_frames, fps, 0.1);
    }
}

TEST(the_rate_follows_a_link_that_slows_and_recovers)
{
    Link link = {.rate = 1e6, .round_trip = 0.1};
    connect(&link);
    play(&link, 5, 1000);
    link.rate = 3000;
    play(&link, 6, 1000);
    assert_between(play(&link, 20, 1000).worst_backlog, 0, 0.6);
    link.rate = 1e6;
    play(&link, 6, 1000);
    assert_near(play(&link, 5, 1000).whole_frames, 30, 0.3);
}

TEST(a_round_trip_that_grows_is_learned)
{
    Link link = {.rate = 1e6, .round_trip = 0.02};
    connect(&link);
    play(&link, 5, 500);
    link.round_trip = 0.5;
    play(&link, 20, 500);
    assert_near(play(&link, 5, 500).whole_frames, 30, 0.3);
}

TEST(a_mute_terminal_gets_every_frame_and_no_wait_at_exit)
{
    Link link = {.rate = 1e6, .mute = true};
    connect(&link);
    assert_between(play(&link, 1.5, 7000).frames, 8, 31);
    assert_true(pacer_answers_due(&link.pacer) < 1);
    int asked = link.pacer.unanswered;
    assert_near(play(&link, 5, 7000).whole_frames, 30, 0.3);
    assert_int_equal(link.pacer.unanswered, asked);
}

TEST(lost_answers_slow_it_only_for_a_while)
{
    Link link = {.rate = 1e6, .round_trip = 0.05};
    connect(&link);
    play(&link, 3, 500);
    link.mute = true;
    Traffic in_silence = play(&link, 20, 500);
    assert_between(in_silence.frames, 1, 4);
    assert_between(in_silence.bytes, 100, 1000);
    link.mute = false;
    play(&link, 15, 500);
    assert_near(play(&link, 5, 500).whole_frames, 30, 0.3);
}

TEST(a_terminal_without_the_query_is_never_asked_or_held_back)
{
    Pacer pacer;
    pacer_start(&pacer, 0, false);
    assert_false(pacer_sent(&pacer, 0, 1e6, false));
    assert_true(pacer_allowance(&pacer, 0, 1e6) >= 1e6);
    assert_false(pacer_answered(&pacer, 0));
}

/* Runs for so many seconds, in which a frame of each detail takes so long. Returns the changes. */
static int run_details(DetailChooser *chooser, double *now, double seconds,
                       const double crossings[3])
{
    int changes = 0;
    for (double end = *now + seconds; *now < end;) {
        double crossing = crossings[chooser->detail];
        changes += detail_note_frame(chooser, *now, crossing, 0.1);
        *now += greater(crossing, 1.0 / 30);
    }
    return changes;
}

TEST(detail_falls_until_frames_come_often_and_returns_with_the_link)
{
    DetailChooser chooser = {0};
    double now = 0;
    assert_false(detail_note_frame(&chooser, now, 0.5, 0.1)); /* one large frame is forgiven */
    assert_int_equal(run_details(&chooser, &now, 60, (double[]){0.1, 0.05, 0.02}), 0);
    assert_int_equal(run_details(&chooser, &now, 60, (double[]){0.6, 0.25, 0.15}), 1);
    assert_int_equal(chooser.detail, DETAIL_SOBER);
    assert_int_equal(run_details(&chooser, &now, 60, (double[]){9, 6, 2}), 1);
    assert_int_equal(chooser.detail, DETAIL_BARE);
    assert_int_equal(run_details(&chooser, &now, 2, (double[]){0.01, 0.01, 0.01}), 2);
    assert_int_equal(chooser.detail, DETAIL_FULL);
}

TEST(detail_that_keeps_failing_is_tried_ever_more_rarely)
{
    DetailChooser chooser = {0};
    double now = 0;
    const double crossings[] = {3, 2, 0.02};
    run_details(&chooser, &now, 200, crossings);
    assert_in_range(run_details(&chooser, &now, 250, crossings), 1, 5);
}

TEST(the_finery_goes_first_and_comes_back_last_but_not_before_the_link_has_been_late)
{
    DetailChooser chooser = {.has_finery = true};
    double now = 0;
    for (int i = 0; i < 50; i++)
        assert_false(detail_note_frame(&chooser, now, 20, 0.001));
    assert_int_equal(run_details(&chooser, &now, 60, (double[]){0.14, 0.05, 0.02}), 1);
    assert_true(chooser.sheds_finery && chooser.detail == DETAIL_FULL);
    assert_int_equal(run_details(&chooser, &now, 60, (double[]){0.6, 0.25, 0.15}), 1);
    assert_int_equal(run_details(&chooser, &now, 60, (double[]){0.035, 0.02, 0.01}), 1);
    assert_true(chooser.sheds_finery && chooser.detail == DETAIL_FULL);
    assert_int_equal(run_details(&chooser, &now, 60, (double[]){0.01, 0.01, 0.01}), 1);
    assert_false(chooser.sheds_finery);
}

TEST(a_frame_that_is_far_too_large_sheds_all_detail_at_once)
{
    DetailChooser late = {.has_finery = true}, untried = {0};
    assert_true(detail_note_frame(&late, 0, 3, 0.1));
    assert_int_equal(late.detail, DETAIL_BARE);
    assert_true(detail_note_frame(&untried, 0, 3, 0.001));
    assert_int_equal(untried.detail, DETAIL_SOBER);
}

RUN_TESTS(CASE(a_frame_that_is_far_too_large_sheds_all_detail_at_once),
          CASE(the_finery_goes_first_and_comes_back_last_but_not_before_the_link_has_been_late),
          CASE(detail_falls_until_frames_come_often_and_returns_with_the_link),
          CASE(detail_that_keeps_failing_is_tried_ever_more_rarely),
          CASE(a_slow_link_is_used_well_and_never_backs_up),
          CASE(a_fast_link_keeps_every_frame_whatever_its_round_trip),
          CASE(the_rate_follows_a_link_that_slows_and_recovers),
          CASE(a_round_trip_that_grows_is_learned),
          CASE(a_mute_terminal_gets_every_frame_and_no_wait_at_exit),
          CASE(lost_answers_slow_it_only_for_a_while),
          CASE(a_terminal_without_the_query_is_never_asked_or_held_back))
