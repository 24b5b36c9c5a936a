#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

#include "sim/memory.h"

static volatile sig_atomic_t pending[NEWS_KINDS], fatal, out_of_time;
static int wake_pipe[2];

static void set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

/* When nobody reads the terminal, curses blocks in write and retries after any signal. Pointing
 * the output at /dev/null lets that write end, and the usual way out is taken. */
static void abandon_output(void)
{
    int nowhere = open("/dev/null", O_WRONLY);
    out_of_time = 1;
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
}

static void on_signal(int number)
{
    int saved_errno = errno;
    if (number == SIGWINCH) {
        pending[NEWS_RESIZED] = 1;
    } else if (number == SIGTSTP || number == SIGCONT) {
        pending[number == SIGTSTP ? NEWS_SUSPEND : NEWS_CONTINUED] = 1;
    } else if (number == SIGALRM) {
        if (fatal)
            abandon_output();
    } else if (!fatal) {
        fatal = number;
        set_handler(SIGTTOU, SIG_IGN); /* or a background job would stop, and not end */
        set_handler(SIGTTIN, SIG_IGN);
        alarm(1);
    }
    ssize_t ignored = write(wake_pipe[1], "", 1); /* a full pipe wakes the loop just as well */
    (void)ignored;
    errno = saved_errno;
}

int signals_catch(void)
{
    static const int caught[] = {SIGINT,   SIGTERM, SIGHUP,  SIGQUIT,
                                 SIGWINCH, SIGTSTP, SIGCONT, SIGALRM};
    if (pipe(wake_pipe) != 0)
        return -1;
    fcntl(wake_pipe[0], F_SETFL, O_NONBLOCK);
    fcntl(wake_pipe[1], F_SETFL, O_NONBLOCK);
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        set_handler(caught[i], on_signal);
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
    return fatal;
}

bool signals_out_of_time(void)
{
    return out_of_time;
}

void signals_stop(void)
{
    set_handler(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    set_handler(SIGTSTP, on_signal);
}

void signals_die(void)
{
    if (!fatal)
        return;
    set_handler(fatal, SIG_DFL);
    raise(fatal);
}
