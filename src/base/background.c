#include "base/background.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/memory.h"

static void work_as_child(int report, BackgroundWork *work, const void *context)
{
    setsid(); /* out of reach of Ctrl-C, Ctrl-Z and a hang-up */
    interrupt_set_check(NULL, NULL);
    memory_set_last_act(NULL);
    Problem problem = {0};
    if (work(context, &problem))
        problem.text[0] = '\0';
    _exit(write(report, &problem, sizeof problem) < 0);
}

bool background_start(Background *job, BackgroundWork *work, const void *context, Problem *problem)
{
    int ends[2];
    if (pipe(ends) != 0)
        return problem_at(problem, 0, "%s", strerror(errno));
    /* The child keeps every signal blocked: the handlers that it inherits act on the terminal. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    pid_t child = fork();
    if (child == 0)
        work_as_child(ends[1], work, context);
    sigprocmask(SIG_SETMASK, &before, NULL);
    if (child > 0) {
        *job = (Background){child, ends[0]};
    } else {
        problem_at(problem, 0, "%s", strerror(errno));
        close(ends[0]);
    }
    close(ends[1]);
    return child > 0;
}

BackgroundStatus background_wait(Background *job, int milliseconds, Problem *problem)
{
    while (poll(&(struct pollfd){job->report, POLLIN, 0}, 1, milliseconds) <= 0)
        if (milliseconds >= 0)
            return BACKGROUND_RUNNING;
    while (waitpid(job->child, NULL, 0) < 0 && errno == EINTR)
        continue;
    if (read(job->report, problem, sizeof *problem) != sizeof *problem)
        problem_at(problem, 0, "the work was cut short");
    close(job->report);
    *job = (Background){0};
    return problem->text[0] ? BACKGROUND_FAILED : BACKGROUND_DONE;
}
