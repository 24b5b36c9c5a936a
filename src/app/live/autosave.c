#include "app/live/autosave.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "base/quote.h"

bool autosave_tend(Draft *draft, Problem *problem)
{
    if (!draft->rescue.stale)
        return true;
    char *path = draft->rescue.path;
    bool needed = draft_count_unsaved(draft) > 0, is_new = !files_exists(path);
    bool claimed =
        !is_new ||
        (needed && (files_claim_state_file(path) || problem_at(problem, 0, "%s", strerror(errno))));
    draft->rescue.failed = needed && !(claimed && draft_write(draft, path, problem));
    draft->rescue.stale = false;
    /* A name that was claimed and never written to would look like a rescued scene. */
    if (!needed || (is_new && draft->rescue.failed)) {
        if (claimed)
            unlink(path);
        path[0] = '\0';
    }
    return !draft->rescue.failed;
}

void autosave_finish(Draft *draft, FILE *out)
{
    Problem problem;
    draft_check_saved(draft);
    draft->rescue.stale |= draft->rescue.failed || !files_exists(draft->rescue.path);
    if (!autosave_tend(draft, &problem)) {
        fprintf(out, "ballbounce: cannot keep your work in a file: %s; here it is:\n",
                problem.text);
        EditLog work = edits_list_work(&draft->log);
        for (uint32_t i = 0; i < work.count; i++)
            if (work.edits[i].to.text)
                fprintf(out, "%s\n", work.edits[i].to.text);
        edits_free(&work);
    } else if (draft->rescue.path[0]) {
        fprintf(out,
                "Your unsaved work is kept. To open it again:\n  ballbounce --seed %" PRIu64 " ",
                draft->seed);
        quote_for_shell(out, draft->rescue.path);
        fputc('\n', out);
    }
}
