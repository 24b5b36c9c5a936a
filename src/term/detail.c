#include "term/detail.h"

/* The rungs are the finery, and then each Detail. These are the seconds for a frame above which one
 * is too much; the excess that is forgiven, as after a jump in time; and the seconds for a frame
 * above which only the last rung will do. */
static const double LONGEST_CROSSING[] = {0.12, 0.15, 0.35, INFINITY};
#define MOST_EXCESS 0.6
#define HOPELESS_CROSSING 1.4

/* More detail is tried if frames so many times as large would do, for so many seconds. That wait
 * doubles with each relapse. */
#define STEP_COST 4.0
#define CALM_TIME 0.5
enum { MOST_RELAPSES = 8 };

/* Seconds. Until answers are this late, the link may be far faster than it has been seen to be, and
 * the whole picture should not change its look for nothing. */
#define LEAST_TELLING_DELAY 0.02

bool detail_note_frame(DetailChooser *chooser, double now, double crossing, double delay)
{
    int finest = !chooser->has_finery, rung = chooser->detail > DETAIL_FULL || chooser->sheds_finery
                                                  ? (int)chooser->detail + 1
                                                  : finest;
    bool roomy = rung > finest && STEP_COST * crossing < LONGEST_CROSSING[rung - 1];
    if (chooser->changing || !roomy)
        chooser->calm_since = now;
    /* The frame that changes the detail also wipes the old one, so it counts for less. */
    crossing /= chooser->changing ? STEP_COST : 1;
    if (rung > 0 || delay > LEAST_TELLING_DELAY || crossing < LONGEST_CROSSING[0])
        chooser->excess = greater(chooser->excess + crossing - LONGEST_CROSSING[rung], 0);
    chooser->changing = false;

    bool lower = chooser->excess > MOST_EXCESS;
    if (!lower && now - chooser->calm_since < CALM_TIME * (1 << chooser->relapses))
        return false;
    rung += lower ? 1 : -1;
    /* Each rung that was tried in between would freeze the picture. */
    if (lower && delay > LEAST_TELLING_DELAY && crossing > HOPELESS_CROSSING)
        rung = DETAIL_BARE + 1;
    *chooser = (DetailChooser){
        (Detail)int_max(rung - 1, DETAIL_FULL),
        chooser->has_finery,
        rung > finest,
        .relapses = int_min(chooser->relapses + (lower && chooser->raised), MOST_RELAPSES),
        .raised = !lower,
        .changing = true};
    return true;
}
