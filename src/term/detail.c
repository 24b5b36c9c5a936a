#include "term/detail.h"

/* Seconds for a frame, above which a level of detail is too much; and the excess that is forgiven,
 * as after a jump in time. */
static const double LONGEST_CROSSING[] = {
    [DETAIL_FULL] = 0.15, [DETAIL_SOBER] = 0.35, [DETAIL_BARE] = INFINITY};
#define MOST_EXCESS 0.6

/* More detail is tried if frames so many times as large would do, for so many seconds. That wait
 * doubles with each relapse. */
#define STEP_COST 4.0
#define CALM_TIME 0.5
enum { MOST_RELAPSES = 8 };

bool detail_note_frame(DetailChooser *chooser, double now, double crossing)
{
    Detail detail = chooser->detail;
    bool roomy = detail > DETAIL_FULL && STEP_COST * crossing < LONGEST_CROSSING[detail - 1];
    if (chooser->changing || !roomy)
        chooser->calm_since = now;
    /* The frame that changes the detail also wipes the old one, so it counts for less. */
    crossing /= chooser->changing ? STEP_COST : 1;
    chooser->excess = greater(chooser->excess + crossing - LONGEST_CROSSING[detail], 0);
    chooser->changing = false;

    bool lower = chooser->excess > MOST_EXCESS;
    if (!lower && now - chooser->calm_since < CALM_TIME * (1 << chooser->relapses))
        return false;
    *chooser = (DetailChooser){
        .detail = lower ? detail + 1 : detail - 1,
        .relapses = int_min(chooser->relapses + (lower && chooser->raised), MOST_RELAPSES),
        .raised = !lower,
        .changing = true};
    return true;
}
