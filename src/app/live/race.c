#include "app/live/race.h"

#include <inttypes.h>

#include "export/output.h"
#include "scene/result.h"

/* Changes that were all taken back have left no mark on a new start. */
void race_begin(Session *session)
{
    EditLog *log = session_log(session);
    if (!session_is_in_race(session))
        return;
    Standing standing = edits_sort_out(log, log->count);
    log->count = standing.done.count > 0 ? log->count : 0;
    standing_free(&standing);
    session->race = session->race == RACE_NONE ? RACE_OPEN : session->race;
}

/* The race is the first scene of the playlist. A restart drops a change that was only to the run.
 */
void race_follow(Session *session)
{
    const Scene *scene = &session->playback.run.scene;
    const EditLog *log = session_log(session);
    if (!session_is_in_race(session))
        return;
    if (log->count > 0 && log->edits->time.seconds < scene->world.ended)
        session->race = RACE_CHANGED;
    else if (scene->finisher_count > 0)
        session->race = RACE_WON;
    else if (session->race == RACE_CHANGED)
        session->race = RACE_OPEN;
}

Phrase race_options(const Session *session)
{
    const SceneWishes *wishes = &session->playlist.drafts->wishes;
    return phrase("--seed %" PRIu64 " --size %dx%d", wishes->seed, wishes->columns, wishes->rows);
}

/* The race is run again unseen, so the order is whole however soon after the win the user has quit.
 */
bool race_report(const Session *session, FILE *out, FILE *remarks)
{
    Scene scene;
    Run run;
    if (session->race != RACE_WON ||
        !draft_set_up(session->playlist.drafts, 0, &scene, &(Problem){0})) {
        fprintf(remarks, "ballbounce: no result, since the race %s\n",
                session->race == RACE_CHANGED ? "was changed by hand"
                                              : "ended before anyone had won");
        return false;
    }
    run_start(&run, scene);
    run_advance(&run, instant_at(OUTPUT_RESULT.usual_duration), SIZE_MAX, NULL, NULL);
    bool all_home = sim_has_ended(&run.sim);
    fprintf(remarks,
            all_home ? "ballbounce: %s repeats this race\n"
                     : "ballbounce: no result, since a marble never finishes\n",
            race_options(session).text);
    if (all_home)
        result_write(out, &run.scene);
    run_free(&run);
    return all_home;
}
