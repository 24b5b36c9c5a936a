#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

#include "base/memory.h"
#include "term/line.h"

enum { NO_STOP, STOP_BY_SIGNAL, STOP_BY_KEY };

static volatile sig_atomic_t pending[NEWS_KINDS], fatal, stop_wanted, rescued, answered;
static int wake_pipe[2];

static void set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static bool is_ignored(int number)
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static void set_blocked(int number, bool blocked)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    sigprocmask(blocked ? SIG_BLOCK : SIG_UNBLOCK, &set, NULL);
}

/* Runs once a second from a fatal signal on. */
static void hasten_end(void)
{
    if (rescued && !answered)
        signals_die();
    alarm(1);
    line_abandon_if_unread();
    rescued = line_rescue();
}

static void wake_loop(void)
{
    ssize_t ignored = write(wake_pipe[1], "", 1); /* a full pipe wakes the loop just as well */
    (void)ignored;
}

static void on_signal(int number)
{
    int saved_errno = errno;
    if (number == SIGWINCH) {
        pending[NEWS_RESIZED] = 1;
    } else if (number == SIGTSTP || number == SIGCONT) {
        pending[number == SIGTSTP ? NEWS_SUSPEND : NEWS_CONTINUED] = 1;
        stop_wanted = number == SIGTSTP ? STOP_BY_SIGNAL : NO_STOP;
    } else if (number == SIGALRM) {
        if (fatal)
            hasten_end();
    } else if (!fatal) {
        fatal = number;
        set_handler(SIGTTOU, SIG_IGN); /* or a background job would stop, and not end */
        set_handler(SIGTTIN, SIG_IGN);
        alarm(1);
    }
    wake_loop();
    errno = saved_errno;
}

int signals_catch(void)
{
    static const int unless_ignored[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};
    static const int always[] = {SIGWINCH, SIGCONT, SIGALRM};
    if (pipe(wake_pipe) != 0)
        return -1;
    fcntl(wake_pipe[0], F_SETFL, O_NONBLOCK);
    fcntl(wake_pipe[1], F_SETFL, O_NONBLOCK);
    for (size_t i = 0; i < COUNT_OF(unless_ignored); i++)
        if (!is_ignored(unless_ignored[i]))
            set_handler(unless_ignored[i], on_signal);
    for (size_t i = 0; i < COUNT_OF(always); i++)
        set_handler(always[i], on_signal);
    return wake_pipe[0];
}

void signals_acknowledge(void)
{
    char bytes[64];
    while (read(wake_pipe[0], bytes, sizeof bytes) > 0)
        continue;
}

bool signals_take(SignalNews news)
{
    if (!pending[news])
        return false;
    pending[news] = 0;
    return true;
}

int signals_fatal(void)
{
    return (int)fatal;
}

void signals_suspend_by_key(void)
{
    if (is_ignored(SIGTSTP) || stop_wanted)
        return;
    stop_wanted = STOP_BY_KEY;
    pending[NEWS_SUSPEND] = 1;
    wake_loop();
}

bool signals_ousted(void)
{
    return fatal || stop_wanted == STOP_BY_SIGNAL;
}

void signals_allow_background(bool allow)
{
    set_blocked(SIGTTOU, allow);
    set_blocked(SIGTTIN, allow);
}

/* If the job has been continued meanwhile, nobody would continue us a second time. So the stop is
 * first made pending, where a later SIGCONT cancels it, and is dropped if one came earlier. */
void signals_stop(void)
{
    set_blocked(SIGTSTP, true);
    set_handler(SIGTSTP, SIG_DFL);
    if (!fatal)
        kill(stop_wanted == STOP_BY_KEY ? 0 : getpid(), SIGTSTP);
    if (!stop_wanted)
        set_handler(SIGTSTP, SIG_IGN);
    set_blocked(SIGTSTP, false);
    stop_wanted = NO_STOP;
    pending[NEWS_SUSPEND] = 0;
    set_handler(SIGTSTP, on_signal);
}

void signals_answered(void)
{
    answered = 1;
}

void signals_die(void)
{
    int number = signals_fatal();
    if (!number)
        return;
    set_handler(number, SIG_DFL);
    set_blocked(number, false);
    raise(number);
}
