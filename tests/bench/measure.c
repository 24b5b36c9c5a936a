/* Measures a command from outside, and prints one line of figures.
 *
 *   measure cpu COMMAND...
 *       CPU seconds and peak KiB, with its output thrown away.
 *   measure screen COLUMNS ROWS SECONDS BITS_A_SECOND ROUND_TRIP COMMAND...
 *       Plays a terminal at the far end of a link, then types q. Prints bytes a second, CPU in per
 *       cent, peak KiB, frames a second, and the seconds from q until the prompt would show.
 *   measure rewind COMMAND...
 *       Plays at 16 times the pace for 12 s, and then steps back 30 times. Prints the longest wait
 *       for a step's picture in seconds, and peak KiB. */
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PACKET_BYTES = 36 /* what SSH adds to a write */, MOST_ANSWERS = 4096 };

typedef struct {
    int master;
    double rate, round_trip, line_free;
    double bytes;
    size_t matched; /* bytes of a query seen so far */
    double answers[MOST_ANSWERS];
    unsigned asked, answered;
} Link;

static double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void check(bool succeeded, const char *what)
{
    if (!succeeded) {
        perror(what);
        exit(1);
    }
}

static pid_t launch(char **command, const char *device, bool is_terminal)
{
    pid_t child = fork();
    check(child >= 0, "fork");
    if (child > 0)
        return child;
    setsid();
    int fd = open(device, O_RDWR);
    dup2(fd, STDIN_FILENO);
    dup2(fd, STDOUT_FILENO);
    if (is_terminal)
        setenv("TERM", "xterm-256color", 1);
    execvp(command[0], command);
    perror(command[0]);
    _exit(127);
}

/* Waits for the command, and returns its CPU seconds. */
static double reap(pid_t child, long *peak_kib)
{
    int status = 0;
    struct rusage usage;
    waitpid(child, &status, 0);
    if (status != 0) {
        fputs("measure: the command failed\n", stderr);
        exit(1);
    }
    getrusage(RUSAGE_CHILDREN, &usage);
    *peak_kib = usage.ru_maxrss;
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

/* One step: passes on the answers that are due, and takes in output. False once it has ended. */
static bool carry(Link *link)
{
    static const char query[] = "\033[6n", answer[] = "\033[1;1R";
    for (; link->answered < link->asked &&
           link->answers[link->answered % MOST_ANSWERS] <= clock_now();
         link->answered++)
        check(write(link->master, answer, strlen(answer)) > 0, "write");
    if (poll(&(struct pollfd){link->master, POLLIN, 0}, 1, 1) <= 0)
        return true;

    char bytes[65536];
    ssize_t count = read(link->master, bytes, sizeof bytes);
    if (link->line_free < clock_now())
        link->line_free = clock_now();
    link->line_free += PACKET_BYTES / link->rate;
    for (ssize_t i = 0; i < count; i++) {
        link->bytes++;
        link->line_free += 1 / link->rate;
        link->matched = bytes[i] == query[link->matched] ? link->matched + 1 : bytes[i] == query[0];
        if (link->matched == strlen(query)) {
            link->answers[link->asked++ % MOST_ANSWERS] = link->line_free + link->round_trip;
            link->matched = 0;
        }
    }
    return count > 0;
}

static void open_terminal(Link *link, struct winsize size)
{
    link->master = posix_openpt(O_RDWR | O_NOCTTY);
    check(link->master >= 0 && grantpt(link->master) == 0 && unlockpt(link->master) == 0, "pty");
    ioctl(link->master, TIOCSWINSZ, &size);
}

/* Types the keys, and carries on for so many seconds or until the command ends. */
static void type_and_watch(Link *link, const char *keys, double seconds)
{
    double end = clock_now() + seconds;
    check(write(link->master, keys, strlen(keys)) >= 0, "write");
    while (clock_now() < end && carry(link))
        continue;
}

static void measure_rewind(char **command)
{
    static Link link = {.rate = 1e9};
    open_terminal(&link, (struct winsize){.ws_col = 80, .ws_row = 24});
    pid_t child = launch(command, ptsname(link.master), true);
    type_and_watch(&link, "", 0.5);
    type_and_watch(&link, "\033OA\033OA\033OA\033OA", 12);
    double longest = 0;
    for (int step = 0; step < 30; step++) {
        double typed = clock_now();
        type_and_watch(&link, "\033OD", 0.3);
        longest = link.line_free - typed > longest ? link.line_free - typed : longest;
    }
    type_and_watch(&link, "q", 10);
    long peak_kib;
    reap(child, &peak_kib);
    printf("%.3f %ld\n", longest, peak_kib);
}

static void measure_screen(char **arguments)
{
    double seconds = strtod(arguments[2], NULL);
    static Link link;
    link.rate = strtod(arguments[3], NULL) / 8;
    link.round_trip = strtod(arguments[4], NULL);
    open_terminal(&link,
                  (struct winsize){.ws_col = (unsigned short)strtoul(arguments[0], NULL, 10),
                                   .ws_row = (unsigned short)strtoul(arguments[1], NULL, 10)});

    pid_t child = launch(arguments + 5, ptsname(link.master), true);
    type_and_watch(&link, "", seconds);
    double bytes = link.bytes, frames = link.asked;
    double typed = clock_now() - link.round_trip / 2;
    type_and_watch(&link, "q", INFINITY);
    long peak_kib;
    double cpu = reap(child, &peak_kib), prompt = link.line_free + link.round_trip / 2;
    printf("%.0f %.2f %ld %.1f %.2f\n", bytes / seconds, 100 * cpu / seconds, peak_kib,
           frames / seconds, prompt - typed);
}

int main(int argc, char **argv)
{
    if (argc > 7 && strcmp(argv[1], "screen") == 0) {
        measure_screen(argv + 2);
    } else if (argc > 2 && strcmp(argv[1], "rewind") == 0) {
        measure_rewind(argv + 2);
    } else if (argc > 2 && strcmp(argv[1], "cpu") == 0) {
        long peak_kib;
        double cpu = reap(launch(argv + 2, "/dev/null", false), &peak_kib);
        printf("%.3f %ld\n", cpu, peak_kib);
    } else {
        fputs("measure: the top of measure.c tells how to call it\n", stderr);
        return 2;
    }
    return 0;
}
