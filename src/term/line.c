#include "term/line.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

/* Microseconds: for a terminal to take some output, and of the quiet that ends a flow of input. */
enum { READER_WAIT = 400000, INPUT_GAP = 100000 };

/* A rescue reads at most so many times, so that endless input cannot hold it up. */
enum { MOST_RESCUE_READS = 1000 };

static enum { SHELLS, OURS, BEING_RELEASED } volatile owner;
static int input_fd;
static struct termios found, ours;
static Outgoing last_words;
static bool is_raw, is_output_only;

bool line_input_is_null(void)
{
    struct stat input, null;
    return fstat(STDIN_FILENO, &input) == 0 && stat("/dev/null", &null) == 0 &&
           S_ISCHR(input.st_mode) && input.st_rdev == null.st_rdev;
}

int line_open(bool raw, bool output_only)
{
    is_raw = raw;
    is_output_only = output_only;
    input_fd = output_only            ? STDOUT_FILENO
               : isatty(STDIN_FILENO) ? STDIN_FILENO
                                      : open("/dev/tty", O_RDONLY);
    return isatty(input_fd) ? input_fd : -1;
}

bool line_in_background(void)
{
    pid_t foreground = tcgetpgrp(input_fd);
    return foreground > 0 && foreground != getpgrp();
}

void line_note_modes(void)
{
    if (owner == SHELLS)
        tcgetattr(input_fd, &found);
}

static void set_modes(const struct termios *modes)
{
    if (!is_output_only)
        tcsetattr(input_fd, TCSANOW, modes);
}

void line_take(Outgoing farewell)
{
    last_words = farewell;
    ours = found;
    ours.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | IGNCR | IXON); /* IXON lets Ctrl-S freeze it */
    ours.c_oflag &= ~(tcflag_t)(ONLCR | OCRNL);
    ours.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ECHONL | IEXTEN | ISIG);
    ours.c_lflag |=
        NOFLSH | (is_raw ? 0 : ISIG); /* a flush at Ctrl-C would lose queries and answers */
    ours.c_cc[VMIN] = 1;
    ours.c_cc[VTIME] = 0;
    ours.c_cc[VSUSP] = _POSIX_VDISABLE;
    owner = OURS;
    set_modes(&ours);
}

bool line_is_suspend_key(int key)
{
    return !is_raw && key == found.c_cc[VSUSP] && found.c_cc[VSUSP] != _POSIX_VDISABLE;
}

bool line_claim_release(void)
{
    if (owner != OURS)
        return false;
    owner = BEING_RELEASED;
    return true;
}

void line_release(void)
{
    /* A shell that has taken the terminal already may have set modes of its own. */
    struct termios present;
    if (!line_in_background() ||
        (tcgetattr(input_fd, &present) == 0 && present.c_cc[VSUSP] == ours.c_cc[VSUSP]))
        set_modes(&found);
    owner = SHELLS;
}

static bool becomes_ready(int fd, bool for_writing, int microseconds)
{
    fd_set set;
    FD_ZERO(&set);
    FD_SET(fd, &set);
    struct timeval wait = {.tv_usec = microseconds};
    return select(fd + 1, for_writing ? NULL : &set, for_writing ? &set : NULL, NULL, &wait) > 0;
}

bool line_has_input(void)
{
    return becomes_ready(input_fd, false, 0);
}

void line_send(const char *bytes)
{
    for (size_t left = strlen(bytes); left > 0;) {
        ssize_t count = write(STDOUT_FILENO, bytes, left);
        if (count >= 0) {
            bytes += count;
            left -= (size_t)count;
        } else if (errno == EAGAIN) {
            becomes_ready(STDOUT_FILENO, true, READER_WAIT);
        } else if (errno != EINTR) {
            return;
        }
    }
}

static void send_nowhere(int fd)
{
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, fd);
    close(nowhere);
}

void line_abandon_if_unread(void)
{
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO; fd++) {
        if (!becomes_ready(fd, true, fd == STDOUT_FILENO ? READER_WAIT : 0))
            send_nowhere(fd);
    }
}

bool line_rescue(void)
{
    if (!line_claim_release())
        return false;
    line_send(last_words.bytes);
    send_nowhere(STDOUT_FILENO);
    char unread[4096];
    for (int i = 0;
         i < MOST_RESCUE_READS && !is_output_only && becomes_ready(input_fd, false, INPUT_GAP); i++)
        if (read(input_fd, unread, sizeof unread) <= 0)
            break;
    line_release();
    return true;
}
